#include "combat/removal.h"

#include "state/bag.h"
#include "state/hooks.h"
#include "state/items.h"
#include "state/refresh.h"

static void announce_removal(gmb_world *world, const item_state *item, const char *why)
{
    const gmb_value argument = gmb_string(why);
    gmbi_fire_on_item(world, GMB_ON_REMOVE, item, NULL, &argument);
}

void gmbi_remove_item(gmb_world *world, item_state *item, const char *why)
{
    if (item->presence != ITEM_HELD) return;
    gmbi_detach_item(world, item);
    announce_removal(world, item, why);
}

void gmbi_announce_break(gmb_world *world, item_state *item, const hit_state *hit)
{
    if (!item->broke) return;
    item->broke = false;
    gmbi_fire_on_item(world, GMB_ON_BREAK, item, hit, NULL);
    if (item->definition->item.breakable) announce_removal(world, item, "broken");
}

void gmbi_end_effects(gmb_world *world, const actor_state *actor, uint64_t first_to_stay)
{
    for (item_state *item = actor->items; item; item = item->next)
        if (gmbi_ends_at_death(item, first_to_stay)) gmbi_remove_item(world, item, "death");
}

void gmbi_stow_item(gmb_world *world, item_state *item)
{
    gmbi_unlink_item(item);
    gmbi_add_to_bag(world, item->owner, item);
    gmbi_item_changed(world, item);
    announce_removal(world, item, "stowed");
}
