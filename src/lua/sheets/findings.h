/* What is wrong or doubtful in a sheet, gathered so that one run tells of it all. */
#ifndef GMBL_FINDINGS_H
#define GMBL_FINDINGS_H

#include "sheets/csv.h"

/* A message holds 1,023 bytes, and a mod's name is still to be added to this one. */
enum { GMBL_MISTAKES_SIZE = 880 };

/* All zeroes is none. */
typedef struct gmbl_mistakes {
    char text[GMBL_MISTAKES_SIZE];
    size_t length;
    size_t unlisted_count; /* of those that did not fit */
} gmbl_mistakes;

/* If `status` is GMB_INVALID, this lists the world's message under the row that was read last, and
 * returns GMB_OK so that reading goes on. It blames the row for any other failure. */
gmb_status gmbl_note_mistake(gmbl_mistakes *mistakes, const gmbl_csv *csv, gmb_status status);

/* Fails with the list, unless it is empty. */
gmb_status gmbl_refuse_mistakes(const gmbl_mistakes *mistakes, const gmbl_csv *csv,
                                bool has_read_all);

/* One warning, for all the cells or rows that share its cause. All zeroes is none. */
typedef struct gmbl_doubt {
    size_t count;
    size_t row; /* of the first, as are the next two */
    char cell[GMBL_QUOTED_LENGTH + 1];
    const char *heading;
} gmbl_doubt;

void gmbl_note_doubt(gmbl_doubt *doubt, size_t row, const char *cell, const char *heading);

/* `reason` is the rest of a sentence that starts with the cell. */
gmb_status gmbl_warn_of_cells(const gmbl_doubt *doubt, const gmbl_csv *csv, const char *reason);
gmb_status gmbl_warn_of_skipped_rows(const gmbl_doubt *doubt, const gmbl_csv *csv);

#endif
