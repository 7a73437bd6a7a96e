/* Step 6 of a hit: each piece in the line of armor meets each part. */
#ifndef GMBI_ARMOR_H
#define GMBI_ARMOR_H

#include "state/world.h"

void gmbi_absorb_with_armor(gmb_world *world, hit_state *hit);

#endif
