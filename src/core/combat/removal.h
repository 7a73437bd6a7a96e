/* Items leaving their owner, with their hooks. The owner must be touched. */
#ifndef GMBI_REMOVAL_H
#define GMBI_REMOVAL_H

#include "state/world.h"

/* Does nothing if the item has left already. */
void gmbi_remove_item(gmb_world *world, item_state *item, const char *why);

/* If the item is marked `broke`: fires on_break, and on_remove if breaking removed it. */
void gmbi_announce_break(gmb_world *world, item_state *item, const hit_state *hit);

/* Removes the effects that are older than `first_to_stay`, as their owner has died. */
void gmbi_end_effects(gmb_world *world, const actor_state *actor, uint64_t first_to_stay);

/* Takes off held gear. The owner's bag must be open. */
void gmbi_stow_item(gmb_world *world, item_state *item);

#endif
