/* Giving, equipping, stowing and moving items. */
#ifndef GMBI_GIVE_H
#define GMBI_GIVE_H

#include "state/gmb_world.h"

/* The item's definition, if it and all that it needs are defined. Otherwise NULL. */
const definition *gmbi_read_givable(gmb_world *world, const char *text);

/* The actor must be touched, and the caller finishes the call. `*given` is NULL for a refusal. */
gmb_status gmbi_give(gmb_world *world, actor_state *actor, const definition *def, gmb_value options,
                     item_state **given);

#endif
