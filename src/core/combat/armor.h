/* Absorbing: step 6 of a hit. */
#ifndef GMBI_ARMOR_H
#define GMBI_ARMOR_H

#include "state/state.h"

void gmbi_absorb_with_armor(gmb_world *world, hit_state *hit);

/* The percentage that the item absorbs of this type. */
double gmbi_absorption_of(const item_state *item, const definition *type);

/* Absorbs from `amount`, wears the item, and returns what is left. If that empties the item, it is
 * marked `broke`, and a breakable one is detached. No hook fires. */
double gmbi_soak(gmb_world *world, item_state *item, double amount, double percent,
                 double penetration);

#endif
