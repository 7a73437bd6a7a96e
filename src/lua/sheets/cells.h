/* Numbers and booleans as spreadsheets write them. */
#ifndef GMBL_CELLS_H
#define GMBL_CELLS_H

#include "base/text.h"

typedef enum gmbl_number_verdict {
    GMBL_IS_NUMBER,
    GMBL_NOT_A_NUMBER,
    GMBL_AMBIGUOUS_NUMBER, /* "1,500": a decimal mark, or digits in groups? */
    GMBL_STRAY_DECIMAL_COMMA
} gmbl_number_verdict;

/* `separator` is the file's. A decimal comma is read only where that is a semicolon. */
gmbl_number_verdict gmbl_read_number(gmbl_span cell, char separator, double *number);

/* What is wrong with a cell and how to mend it, as the rest of a sentence that starts with the
 * cell.
 */
const char *gmbl_explain_verdict(gmbl_number_verdict verdict);

/* Drops a last '%', and returns whether there was one. */
bool gmbl_drop_percent_sign(gmbl_span *cell);

/* Returns whether the cell is true, false, yes or no. */
bool gmbl_read_boolean(gmbl_span cell, bool *boolean);

#endif
