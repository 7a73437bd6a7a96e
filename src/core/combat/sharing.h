/* Dividing a total among the parts of a hit. */
#ifndef GMBI_SHARING_H
#define GMBI_SHARING_H

#include "state/running.h"

/* Sets the chosen parts so that they add up to `total`, rounded once by `rule`. They share it in
 * proportion to `weights`, which is by index, or if that is NULL or all 0 to their own amounts.
 * Under rounding the shares are whole, and the largest remainders get what is over. */
void gmbi_share_total(hit_state *hit, part_mask chosen, double total, const double *weights,
                      rounding rule);

#endif
