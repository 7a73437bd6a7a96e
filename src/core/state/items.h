/* An actor's list of items. Nothing here fires a hook, and the actor must be touched. */
#ifndef GMBI_ITEMS_H
#define GMBI_ITEMS_H

#include "state/world.h"

/* These make sure that the item's details can be written, and that it can be scheduled. They change
 * no state, so there is nothing to take back if the call fails later. */
gmb_status gmbi_provide_details(gmb_world *world, item_state *item);
gmb_status gmbi_provide_item_timer(gmb_world *world, item_state *item);

/* Adds the item as the newest. */
void gmbi_attach_item(actor_state *actor, item_state *item);

/* Takes the item out of the list, and leaves it readable until the next sweep. */
void gmbi_detach_item(gmb_world *world, item_state *item);

/* The two halves of that. The caller sees to the owner's cache. */
void gmbi_unlink_item(item_state *item);
void gmbi_mark_removed(gmb_world *world, item_state *item);

/* Infinite if the item never wears out. */
static inline double gmbi_max_charge(const item_state *item)
{
    if (item->own & OWN_MAX_CHARGE) return item->details->max_charge;
    return item->definition->item.charge == UNSET ? HUGE_VAL : item->definition->item.charge;
}

/* A death ends the effects that are older than `first_to_stay`. */
static inline bool gmbi_ends_at_death(const item_state *item, uint64_t first_to_stay)
{
    return item->age < first_to_stay && item->definition->kind == GMB_KIND_EFFECT;
}

#endif
