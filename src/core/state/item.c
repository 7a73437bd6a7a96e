#include "state/item.h"

#include "state/actor.h"
#include "state/hooks.h"
#include "state/journal.h"
#include "state/state.h"
#include "state/timers.h"

const item_details gmbi_no_details = {.expires_at = NEVER, .next_period = NEVER};

/* ---- Held items ------------------------------------------------------------------------------ */

gmb_status gmbi_provide_details(gmb_world *world, item_state *item)
{
    if (item->details) return GMB_OK;
    item->details = gmbi_pool_take(&world->heap, &world->state.details);
    if (!item->details) return gmbi_last_failure(&world->errors);
    gmbi_copy_details(item->details, &gmbi_no_details);
    item->details->item = item;
    return GMB_OK;
}

gmb_status gmbi_provide_item_timer(gmb_world *world, item_state *item)
{
    CHECK(gmbi_provide_details(world, item));
    return gmbi_add_timer(world, &item->details->timer);
}

/* The link that points at `item`; for NULL, the end of the list. */
static item_state **link_to(actor_state *actor, const item_state *item)
{
    item_state **link = &actor->items;
    while (*link && *link != item)
        link = &(*link)->next;
    return link;
}

void gmbi_attach_item(actor_state *actor, item_state *item)
{
    item->owner = actor;
    item->presence = ITEM_HELD;
    item->next = NULL;
    *link_to(actor, NULL) = item;
    actor->item_count++;
}

/* Its clock stops. */
static void unlink_item(const gmb_world *world, item_state *item)
{
    *link_to(item->owner, item) = item->next;
    item->owner->item_count--;
    gmbi_shift_item_times(item, -gmbi_item_clock(world, item));
}

static void mark_removed(gmb_world *world, item_state *item)
{
    item->presence = ITEM_REMOVED;
    gmbi_schedule_item(world, item);
    gmbi_slot_push(&world->call.removed_items, &item->handle);
    world->call.unfinished = true;
}

void gmbi_detach_item(gmb_world *world, item_state *item)
{
    unlink_item(world, item);
    mark_removed(world, item);
    gmbi_item_changed(world, item);
}

/* ---- The bag --------------------------------------------------------------------------------- */

static gmb_status touch_link(gmb_world *world, list_link *link)
{
    return link ? gmbi_touch_item(world, gmbi_stowed_at(link)) : GMB_OK;
}

gmb_status gmbi_open_bag(gmb_world *world, actor_state *actor)
{
    CHECK(gmbi_touch(world, actor));
    CHECK(touch_link(world, actor->bag));
    return touch_link(world, actor->bag ? actor->bag->previous : NULL);
}

gmb_status gmbi_reach_into_bag(gmb_world *world, item_state *item)
{
    CHECK(gmbi_touch_item(world, item));
    CHECK(touch_link(world, item->owner->bag));
    CHECK(touch_link(world, item->in_bag.previous));
    return touch_link(world, item->in_bag.next);
}

void gmbi_add_to_bag(actor_state *actor, item_state *item)
{
    item->owner = actor;
    item->presence = ITEM_STOWED;
    gmbi_list_append(&actor->bag, &item->in_bag);
    actor->bag_count++;
}

void gmbi_take_from_bag(item_state *item)
{
    gmbi_list_remove(&item->owner->bag, &item->in_bag);
    item->owner->bag_count--;
}

gmb_status gmbi_remove_stowed(gmb_world *world, item_state *item)
{
    CHECK(gmbi_reach_into_bag(world, item));
    gmbi_take_from_bag(item);
    mark_removed(world, item);
    return GMB_OK;
}

/* ---- Removing -------------------------------------------------------------------------------- */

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
    unlink_item(world, item);
    gmbi_add_to_bag(item->owner, item);
    gmbi_schedule_item(world, item);
    gmbi_item_changed(world, item);
    announce_removal(world, item, "stowed");
}
