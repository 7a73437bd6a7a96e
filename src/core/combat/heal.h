/* Healing, and adding to other vitals. The actor must be touched. */
#ifndef GMBI_HEAL_H
#define GMBI_HEAL_H

#include "state/world.h"

/* `amount` as the actor's items scale what this vital recovers. */
double gmbi_recovery(const actor_state *actor, const vital_state *vital, double amount);

/* Adds up to `cap`, and returns what the vital gained. */
double gmbi_gain(gmb_world *world, actor_state *actor, vital_state *vital, double amount,
                 double cap);

/* Each of the last three may be NULL. Returns how much it healed. */
double gmbi_heal(gmb_world *world, actor_state *actor, double amount, const actor_state *source,
                 const item_state *item, const double *cap);

#endif
