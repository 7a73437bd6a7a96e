/* Step 10 of a hit: telling hooks and listeners what happened. */
#ifndef GMBI_ANNOUNCE_H
#define GMBI_ANNOUNCE_H

#include "state/world.h"

/* `as_hit` is false for a kill, which has no on_hit. */
void gmbi_announce(gmb_world *world, hit_state *hit, bool as_hit);

/* For a vital that was emptied outside a hit. */
void gmbi_announce_empty(gmb_world *world, actor_state *actor, const vital_state *vital);

#endif
