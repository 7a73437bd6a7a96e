/* Turns one row of a sheet into the fields of a definition. */
#ifndef GMBL_SHEET_FIELDS_H
#define GMBL_SHEET_FIELDS_H

#include "sheets/columns.h"

/* `fields` becomes a map in `memory`, or nil if the row has only a name. The core judges the
 * values; this fails only where a cell cannot be read as its column's type. */
gmb_status gmbl_read_fields(const gmbl_csv *csv, gmbl_arena *memory, const gmbl_columns *columns,
                            gmbl_row row, gmb_value *fields);

#endif
