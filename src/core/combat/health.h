/* The calls that change vitals but are no hit or heal: add, remove, write, kill and revive. */
#ifndef GMBI_HEALTH_H
#define GMBI_HEALTH_H

#include "state/world.h"

/* Writes a checked value to a vital of a touched actor. The caller finishes the call. */
gmb_status gmbi_write_vital(gmb_world *world, actor_state *actor, vital_state *vital, double value);

/* The actor's vital of that name, or NULL after saying that it has none. */
vital_state *gmbi_read_vital(gmb_world *world, const actor_state *actor, const char *text);

#endif
