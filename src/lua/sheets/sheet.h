/* Makes a definition of each row of a CSV file, all or none. */
#ifndef GMBL_SHEET_H
#define GMBL_SHEET_H

#include "sheets/csv.h"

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
