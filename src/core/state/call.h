/* The end of an outer call: queued work runs, what was removed is freed, faults are delivered. */
#ifndef GMBI_CALL_H
#define GMBI_CALL_H

#include "state/world.h"

/* From a hook: counts one more follow-up, and says whether it may be queued. */
bool gmbi_may_defer(gmb_world *world);
void gmbi_defer(gmb_world *world, deferred *job);

/* Frees the items that were removed and the actors that were destroyed. No hit or hook may be
 * running, and what "destroy" listeners queue is left for gmbi_run_queue. */
void gmbi_sweep(gmb_world *world);

/* Sweeps and runs the queue until it is empty. */
void gmbi_run_queue(gmb_world *world);

gmb_status gmbi_finish_outer_call(gmb_world *world);

/* Every call that can reach a hook or remove something returns through this. */
static inline gmb_status gmbi_finish(gmb_world *world)
{
    return world->call.unfinished && !world->call.frame ? gmbi_finish_outer_call(world) : GMB_OK;
}

/* The same for a call that may have failed after hooks ran: the failure comes first. */
gmb_status gmbi_finish_with(gmb_world *world, gmb_status status);

#endif
