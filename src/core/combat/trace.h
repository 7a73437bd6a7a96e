/* The steps of a hit: noting them, and writing them as a table. */
#ifndef GMBI_TRACE_H
#define GMBI_TRACE_H

#include "state/hit_record.h"

/* Adds a step from where the last one ended to the amount as it stands. `by` is NULL for the
 * world's friendly fire. Returns NULL if there was no room, which is noted as a fault. */
gmb_step *gmbi_add_step(gmb_world *world, hit_state *hit, const char *step, const definition *by);

void gmbi_add_step_if_changed(gmb_world *world, hit_state *hit, const char *step,
                              const definition *by);

/* Call this after anything that may have changed the amount. */
static ALWAYS_INLINE void gmbi_trace(gmb_world *world, hit_state *hit, const char *step,
                                     const definition *by)
{
    if (RARELY(hit->traced)) gmbi_add_step_if_changed(world, hit, step, by);
}

void gmbi_start_trace(gmb_world *world, hit_state *hit);
/* The list of armor that has no step. The last two pass over an item that is not in it. */
void gmbi_add_skipped(gmb_world *world, hit_state *hit, const item_state *item, const char *why);
void gmbi_explain_skipped(hit_state *hit, const item_state *item, const char *why);
void gmbi_unlist_skipped(hit_state *hit, const item_state *item);

/* Makes the parts as they stand the start of the next step. */
void gmbi_remember_parts(hit_state *hit);

/* Lists the hit among the follow-ups of the one being previewed. */
void gmbi_list_followup(gmb_world *world, const hit_state *hit);

#endif
