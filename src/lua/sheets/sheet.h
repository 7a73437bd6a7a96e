/* Makes a definition of each row of a CSV file, all or none. */
#ifndef GMBL_SHEET_H
#define GMBL_SHEET_H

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

typedef struct gmbl_sheet {
    gmbl_csv csv; /* needs its world and path; after a failure, its row is the one to blame, or 0 */
    gmbl_span file;
    gmb_kind kind;
    bool redefines;               /* as gmb_redefine does */
    size_t row_count, cell_count; /* how many have been read, for a mod's budget */
} gmbl_sheet;

/* Adds the definitions' names to `names`, in `answer`. */
gmb_status gmbl_define_sheet(gmbl_sheet *sheet, gmbl_arena *answer, gmbl_list *names);

#endif
