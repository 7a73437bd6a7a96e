/* Changing a hit's amount, and keeping the steps that explain it. */
#ifndef GMBI_TRACE_H
#define GMBI_TRACE_H

#include "state/state.h"

/* Adds a step from `before` to the amount as it stands. `by` is NULL for the world's friendly fire.
 * Returns NULL if there was no room, which is noted as a fault. */
gmb_step *gmbi_add_step(gmb_world *world, hit_state *hit, const char *step, const definition *by,
                        double before);

/* Sets the amount to `result`, kept within bounds and rounded as the target's template says. */
static ALWAYS_INLINE void gmbi_change_amount(gmb_world *world, hit_state *hit, const char *step,
                                             const definition *by, double result)
{
    double before = hit->shown.amount;
    hit->shown.amount = gmbi_bound(result, (rounding)hit->rounding);
    if (RARELY(hit->shown.traced) && hit->shown.amount != before)
        gmbi_add_step(world, hit, step, by, before);
}

/* Lists the hit among the follow-ups of the one being previewed. */
void gmbi_list_followup(gmb_world *world, hit_state *hit);

#endif
