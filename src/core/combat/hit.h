/* The one path that every hit takes. */
#ifndef GMBI_HIT_H
#define GMBI_HIT_H

#include "state/world.h"

/* Where a hit joins the path. */
typedef enum hit_entry {
    ENTER_AT_GATE,
    ENTER_AS_KILL,    /* at the subtraction, for all that the vital has */
    ENTER_AS_EMPTIED, /* as a kill, after writing 0 to the hit's vital */
    ENTER_AS_DRAINED  /* at death, with the vital already at 0 */
} hit_entry;

/* Runs an open hit, outside any hook. If memory runs out, that is before anything has changed. */
gmb_status gmbi_run_hit(gmb_world *world, hit_state *hit, hit_entry entry);

/* Runs and closes a hit from within a larger call. A failure is noted as a fault. */
void gmbi_land_hit(gmb_world *world, hit_state *hit, hit_entry entry, gmb_outcome *outcome);

/* The whole of a public call: runs and closes the hit and finishes, or from a hook queues it. */
gmb_status gmbi_send_hit(gmb_world *world, hit_state *hit, hit_entry entry, gmb_outcome *outcome);

#endif
