/* Turning stats into damage: a damage type's `offense` and `defense`. */
#ifndef GMBI_STAT_STEPS_H
#define GMBI_STAT_STEPS_H

#include "state/world.h"

/* The first needs a source. */
void gmbi_apply_offense(gmb_world *world, hit_state *hit);
void gmbi_apply_defense(gmb_world *world, hit_state *hit);

#endif
