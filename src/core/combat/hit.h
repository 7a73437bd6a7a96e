/* The one path that every hit takes. */
#ifndef GMBI_HIT_H
#define GMBI_HIT_H

#include "state/records.h"

/* Where a hit joins the path. */
typedef enum hit_entry {
    ENTER_AT_GATE,
    ENTER_AS_KILL,   /* at the subtraction, for all that the vital has */
    ENTER_AS_DRAINED /* at death, with the vital already at 0 */
} hit_entry;

/* Runs an open hit, outside any hook. It fails, unchanged, only if the target cannot be touched. */
gmb_status gmbi_run_hit(gmb_world *world, hit_state *hit, hit_entry entry);

/* Runs and closes a hit from within a larger call. `hit` is NULL if opening it failed, and failures
 * are noted as faults. */
void gmbi_land_hit(gmb_world *world, hit_state *hit, hit_entry entry, gmb_outcome *outcome);

/* From a hook: `work` gets the hit's `job` later, and must close the hit. */
void gmbi_queue_hit(gmb_world *world, hit_state *hit, deferred_work *work);

/* The whole of a public call: runs and closes the hit and finishes, or from a hook queues it. */
gmb_status gmbi_send_hit(gmb_world *world, hit_state *hit, hit_entry entry, gmb_outcome *outcome);

/* gmb_actor_hit, with a record and all ten steps. */
gmb_status gmbi_full_hit(gmb_world *world, gmb_actor target, double amount, gmb_name type,
                         gmb_name bone_name, const gmb_hit_options *options, gmb_outcome *outcome);

/* Finds the bone in the target's skeleton, and gives the hit its spelling and region. */
const bone *gmbi_locate_bone(hit_state *hit, const definition *skeleton);

#endif
