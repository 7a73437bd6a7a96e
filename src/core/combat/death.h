/* Step 9 of a hit, for a fatal vital that is at 0. */
#ifndef GMBI_DEATH_H
#define GMBI_DEATH_H

#include "state/world.h"

/* The target is rescued, dies, or (if it is invulnerable) lives on at 0. */
void gmbi_rescue_or_kill(gmb_world *world, hit_state *hit, vital_state *vital);

#endif
