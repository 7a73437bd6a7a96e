#include "state/items.h"

#include "state/refresh.h"
#include "state/timers.h"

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

void gmbi_unlink_item(item_state *item)
{
    *link_to(item->owner, item) = item->next;
    item->owner->item_count--;
}

void gmbi_mark_removed(gmb_world *world, item_state *item)
{
    item->presence = ITEM_REMOVED;
    gmbi_schedule_item(world, item);
    gmbi_slot_push(&world->call.removed_items, &item->handle);
    world->call.unfinished = true;
}

void gmbi_detach_item(gmb_world *world, item_state *item)
{
    gmbi_unlink_item(item);
    gmbi_mark_removed(world, item);
    gmbi_item_changed(world, item);
}
