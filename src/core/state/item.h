/* An item's place with its owner: held, stowed or removed. */
#ifndef GMBI_ITEM_H
#define GMBI_ITEM_H

#include "state/gmb_world.h"

/* These make sure that the item's details can be written, and that it can be scheduled. They change
 * no state, so there is nothing to take back if the call fails later. */
gmb_status gmbi_provide_details(gmb_world *world, item_state *item);
gmb_status gmbi_provide_item_timer(gmb_world *world, item_state *item);

/* Adds the item as the newest. */
void gmbi_attach_item(actor_state *actor, item_state *item);

/* Takes the item out of the list, and leaves it readable until the next sweep. */
void gmbi_detach_item(gmb_world *world, item_state *item);

/* Infinite if the item never wears out. */
static inline double gmbi_max_charge(const item_state *item)
{
    if (item->own & OWN_MAX_CHARGE) return item->details->max_charge;
    return item->definition->item.charge == UNSET ? HUGE_VAL : item->definition->item.charge;
}

/* Whether it is locked gear that a living actor wears. */
static inline bool gmbi_is_locked_on(const item_state *item)
{
    const definition *def = item->definition;
    return (item->own & OWN_LOCKED ? item->details->locked : def->item.locked) &&
           def->kind != GMB_KIND_EFFECT && item->presence == ITEM_HELD && !item->owner->dead;
}

/* A death ends the effects that are older than `first_to_stay`. */
static inline bool gmbi_ends_at_death(const item_state *item, uint64_t first_to_stay)
{
    return item->age < first_to_stay && item->definition->kind == GMB_KIND_EFFECT;
}

/* Touches all that gmbi_add_to_bag will write, from now until the try ends. */
gmb_status gmbi_open_bag(gmb_world *world, actor_state *actor);

/* Touches all that gmbi_take_from_bag would write now. */
gmb_status gmbi_reach_into_bag(gmb_world *world, item_state *item);

/* Both take a touched item, whose clock has stopped. Between the two it is in no list. */
void gmbi_add_to_bag(actor_state *actor, item_state *item);
void gmbi_take_from_bag(item_state *item);

/* Takes a stowed item away for good, and leaves it readable until the next sweep. */
gmb_status gmbi_remove_stowed(gmb_world *world, item_state *item);

/* Does nothing if the item has left already. */
void gmbi_remove_item(gmb_world *world, item_state *item, const char *why);

/* If the item is marked `broke`: fires on_break, and on_remove if breaking removed it. */
void gmbi_announce_break(gmb_world *world, item_state *item, const hit_state *hit);

/* Removes the effects that are older than `first_to_stay`, as their owner has died. */
void gmbi_end_effects(gmb_world *world, const actor_state *actor, uint64_t first_to_stay);

/* Takes off held gear. The owner's bag must be open. */
void gmbi_stow_item(gmb_world *world, item_state *item);

#endif
