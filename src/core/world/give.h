/* Giving an item: blocks, accept, removals, creation or refill, on_give. */
#ifndef GMBI_GIVE_H
#define GMBI_GIVE_H

#include "state/world.h"

/* The actor must be touched, and the caller finishes the call. `*given` is NULL for a refusal. */
gmb_status gmbi_give(gmb_world *world, actor_state *actor, const definition *form,
                     gmb_value options, item_state **given);

#endif
