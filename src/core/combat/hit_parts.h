/* The parts of a hit: reading a list of them, and sharing an amount among them. */
#ifndef GMBI_HIT_PARTS_H
#define GMBI_HIT_PARTS_H

#include "base/value.h"
#include "state/gmb_world.h"
#include "state/running.h"

/* Sets the chosen parts so that they add up to `total`, rounded once by `rule`. They share it in
 * proportion to `weights`, which is by index, or if that is NULL or all 0 to their own amounts.
 * Under rounding the shares are whole, and the largest remainders get what is over. */
void gmbi_share_total(hit_state *hit, part_mask chosen, double total, const double *weights,
                      rounding rule);

typedef struct part_list {
    size_t count;
    gmb_part at[GMB_MAX_PARTS]; /* each has a defined type */
} part_list;

/* `allowed` is the range of an amount. The list may come out empty. */
gmb_status gmbi_read_part_list(gmb_world *world, gmb_value value, range allowed, part_list *list);

gmb_status gmbi_refuse_part_count(gmb_world *world, size_t count);

#endif
