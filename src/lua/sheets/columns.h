/* What each column of a sheet stands for: the name, a note, or a place in a definition's fields. */
#ifndef GMBL_COLUMNS_H
#define GMBL_COLUMNS_H

#include "sheets/csv.h"

enum { GMBL_MAX_FIELD_DEPTH = 4 };

typedef struct gmbl_column {
    size_t index;        /* of its cell in a row */
    const char *heading; /* as the sheet has it */
    const char *keys[GMBL_MAX_FIELD_DEPTH];
    size_t depth;
    gmb_field_type type;
} gmbl_column;

typedef struct gmbl_columns {
    gmb_kind kind;
    size_t name_index;
    gmbl_column *fields; /* sorted by their keys, so those of one table lie together */
    size_t field_count;
} gmbl_columns;

/* `columns` has its kind. The header has a cell "name". */
gmb_status gmbl_read_columns(gmb_world *world, gmbl_arena *memory, gmbl_row header,
                             gmbl_columns *columns);

/* Whether the table at the column's first `depth` keys takes any name as a key, as a map by damage
 * type does. Other tables take fixed fields, or the positions of a list. */
bool gmbl_takes_any_key(gmb_kind kind, const gmbl_column *column, size_t depth);

#endif
