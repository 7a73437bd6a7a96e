#include "state/bag.h"

#include "state/items.h"
#include "state/journal.h"
#include "state/timers.h"

gmb_status gmbi_check_bag_room(gmb_world *world, const actor_state *actor, size_t more)
{
    if (actor->bag_count + more <= GMB_MAX_STOWED) return GMB_OK;
    return FAIL(&world->errors, GMB_LIMIT,
                "'%s' is limited to %d stowed items (65,535); remove some, or move them to another "
                "actor",
                actor->name->text, GMB_MAX_STOWED);
}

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

void gmbi_link_into_bag(actor_state *actor, item_state *item)
{
    item->owner = actor;
    item->presence = ITEM_STOWED;
    gmbi_list_append(&actor->bag, &item->in_bag);
    actor->bag_count++;
}

static flicks time_left(flicks deadline, flicks now)
{
    return deadline == NEVER ? NEVER : deadline - now;
}

void gmbi_add_to_bag(gmb_world *world, actor_state *actor, item_state *item)
{
    gmbi_link_into_bag(actor, item);
    item_details *details = item->details;
    if (!details) return;
    details->expires_at = time_left(details->expires_at, gmbi_now(world));
    details->next_period = time_left(details->next_period, gmbi_now(world));
    gmbi_schedule_item(world, item);
}

void gmbi_take_from_bag(gmb_world *world, item_state *item)
{
    gmbi_list_remove(&item->owner->bag, &item->in_bag);
    item->owner->bag_count--;
    item_details *details = item->details;
    if (!details) return;
    details->expires_at = gmbi_later(gmbi_now(world), details->expires_at);
    details->next_period = gmbi_later(gmbi_now(world), details->next_period);
}

gmb_status gmbi_remove_stowed(gmb_world *world, item_state *item)
{
    CHECK(gmbi_reach_into_bag(world, item));
    gmbi_take_from_bag(world, item);
    gmbi_mark_removed(world, item);
    return GMB_OK;
}
