/* Defines or patches from each row of a CSV file, all or none. */
#ifndef GMBL_SHEET_H
#define GMBL_SHEET_H

#include "sheets/csv.h"

typedef struct gmbl_sheet {
    gmbl_csv csv; /* needs its world and path; after a failure, its row is not 0 if one is blamed */
    gmbl_span file;
    gmb_kind kind;
    gmb_value columns; /* a map from the file's headings to ours, or nil if it has ours */
    bool patches;
    uint32_t number;              /* as for gmb_sheet_begin */
    bool is_read_again;           /* so its rows replace the ones that it had */
    size_t row_count, cell_count; /* how many have been read, for a mod's budget */
} gmbl_sheet;

/* Adds the definitions' names to `names`, in `answer`. */
gmb_status gmbl_apply_sheet(gmbl_sheet *sheet, gmbl_arena *answer, gmbl_list *names);

#endif
