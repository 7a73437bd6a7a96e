/* Numbers, booleans and the errors of formulas, as spreadsheets write them in any language. */
#ifndef GMBL_CELLS_H
#define GMBL_CELLS_H

#include "base/text.h"

/* What a file shows of the way it writes numbers. */
typedef struct gmbl_number_style {
    char separator;                  /* between the file's cells */
    size_t point_votes, comma_votes; /* numbers whose decimal mark can only be that one */
} gmbl_number_style;

/* Counts the cell, which may end in '%', if it is a number that reads only one way. */
void gmbl_count_vote(gmbl_number_style *style, gmbl_span cell);

typedef enum gmbl_number_verdict {
    GMBL_IS_NUMBER,
    GMBL_GUESSED_FRACTION,  /* "1.500" as 1.5, with no vote for that */
    GMBL_GUESSED_THOUSANDS, /* "1.500" as 1500, on a single vote */

    /* With the rest there is no number. */
    GMBL_NOT_A_NUMBER,
    GMBL_BROKEN_FORMULA,
    GMBL_AMBIGUOUS_NUMBER, /* "1,500": a decimal mark, or digits in groups? */
    GMBL_STRAY_DECIMAL_COMMA,
    GMBL_VERDICT_COUNT
} gmbl_number_verdict;

static inline bool gmbl_has_number(gmbl_number_verdict verdict)
{
    return verdict < GMBL_NOT_A_NUMBER;
}

/* All of the file's votes must have been counted. */
gmbl_number_verdict gmbl_read_number(gmbl_span cell, const gmbl_number_style *style,
                                     double *number);

/* What is wrong or doubtful and how to mend it, as the rest of a sentence that starts with the
 * cell. NULL for GMBL_IS_NUMBER. */
const char *gmbl_explain_verdict(gmbl_number_verdict verdict);

/* Drops a last '%', and returns whether there was one. */
bool gmbl_drop_percent_sign(gmbl_span *cell);

/* Returns whether the cell is true, false, yes or no, or a spreadsheet's word in another language.
 * Those may be ordinary words too, such as "faux", so they need capitals unless `is_expected`. */
bool gmbl_read_boolean(gmbl_span cell, bool is_expected, bool *boolean);

/* Whether the cell is #REF!, Err:502 or the like. */
bool gmbl_is_broken_formula(gmbl_span cell);

/* Like strcmp, but it ignores the case of Latin, Greek and Cyrillic letters, takes a line end for
 * a space, and a run of quotes for one. */
int gmbl_compare_cells(gmbl_span left, gmbl_span right);

#endif
