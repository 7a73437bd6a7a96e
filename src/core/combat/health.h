/* Healing, killing and reviving, and adding to or removing from a vital. */
#ifndef GMBI_HEALTH_H
#define GMBI_HEALTH_H

#include "state/gmb_world.h"

/* Each of the last three may be NULL. Returns how much it healed. */
double gmbi_heal(gmb_world *world, actor_state *actor, double amount, const actor_state *source,
                 const item_state *item, const double *cap);

/* Writes a checked value to a vital of a touched actor. The caller finishes the call. */
gmb_status gmbi_write_vital(gmb_world *world, actor_state *actor, vital_state *vital, double value);

/* The actor's vital of that name, or NULL after saying that it has none. */
vital_state *gmbi_read_vital(gmb_world *world, const actor_state *actor, const char *text);

#endif
