/* Brings actors and items in line with their definitions, and fills an actor's cache. Nothing here
 * fires a hook, and the actor must be touched. */
#ifndef GMBI_REFRESH_H
#define GMBI_REFRESH_H

#include "state/world.h"

/* An item with a period must have a timer. */
void gmbi_refresh_item(gmb_world *world, item_state *item);

void gmbi_refresh_actor(actor_state *actor);

/* Takes in the coming or going of one of the owner's items, or a change to it. */
void gmbi_item_changed(gmb_world *world, const item_state *item);

#endif
