/* Taking gear off, putting it on, and handing it to another actor. */
#include "combat/removal.h"
#include "state/access.h"
#include "state/bag.h"
#include "state/call.h"
#include "state/faults.h"
#include "state/hooks.h"
#include "state/items.h"
#include "state/journal.h"
#include "state/refresh.h"
#include "state/vitals.h"
#include "world/admission.h"
#include "world/give_request.h"

/* NULL if the item is gone or is an effect, after saying so. */
static item_state *read_gear(gmb_world *world, gmb_item handle, const char *action)
{
    item_state *item = gmbi_read_item(world, handle);
    return item && gmbi_check_gear(world, item->definition, action) == GMB_OK ? item : NULL;
}

static gmb_status stow(gmb_world *world, item_state *item)
{
    if (item->presence != ITEM_HELD) return GMB_OK;
    CHECK(gmbi_check_bag_room(world, item->owner, 1));
    CHECK(gmbi_open_bag(world, item->owner));
    gmbi_stow_item(world, item);
    return GMB_OK;
}

gmb_status gmb_item_stow(gmb_world *world, gmb_item handle)
{
    item_state *item = read_gear(world, handle, "stowed");
    return item ? gmbi_finish_with(world, stow(world, item)) : gmbi_failed(world);
}

/* Any hook in here may remove the item. */
static gmb_status put_on(const arrival *coming, item_state *item, bool *equipped)
{
    gmb_world *world = coming->world;
    if (!gmbi_is_accepted(coming) || item->presence != ITEM_STOWED) return GMB_OK;
    if (coming->form->item.stacking == STACK_IGNORE && gmbi_twin_of(coming)) return GMB_OK;
    CHECK(gmbi_check_room(coming));
    const size_t displaced = gmbi_count_displaced_gear(coming);
    CHECK(gmbi_check_bag_room(world, coming->actor, displaced ? displaced - 1 : 0));
    gmbi_make_way(coming);
    if (item->presence != ITEM_STOWED) return GMB_OK;
    CHECK(gmbi_check_room(coming));
    CHECK(gmbi_reach_into_bag(world, item));

    gmbi_take_from_bag(world, item);
    gmbi_attach_item(coming->actor, item);
    item->age = world->state.values.next_item++;
    gmbi_refresh_item(world, item);
    gmbi_item_changed(world, item);
    *equipped = true;
    gmbi_fire_equip(world, item);
    return GMB_OK;
}

static gmb_status equip(gmb_world *world, item_state *item, bool *equipped)
{
    *equipped = item->presence == ITEM_HELD;
    if (item->presence != ITEM_STOWED) return GMB_OK;
    actor_state *actor = item->owner;
    CHECK(gmbi_open_bag(world, actor));
    CHECK(gmbi_reach_into_bag(world, item));

    const arrival coming = {world, actor, item->definition, gmbi_details(item)->source, true};
    gmbi_begin_give(actor);
    gmb_status status = put_on(&coming, item, equipped);
    gmbi_end_give(world, actor);
    return status;
}

static gmb_status move(gmb_world *world, item_state *item, actor_state *owner)
{
    if (owner == item->owner) return stow(world, item);
    CHECK(gmbi_check_bag_room(world, owner, 1));
    CHECK(gmbi_open_bag(world, owner));
    CHECK(stow(world, item));
    if (item->presence != ITEM_STOWED) return GMB_OK; /* its on_remove hook removed it */
    CHECK(gmbi_check_bag_room(world, owner, 1));
    CHECK(gmbi_reach_into_bag(world, item));
    gmbi_take_from_bag(world, item);
    gmbi_add_to_bag(world, owner, item);
    return GMB_OK;
}

/* An equip, or with an owner a move. Both relink items, which no walk over hooks could survive. */
typedef struct queued_change {
    deferred job;
    gmb_item item;
    gmb_actor owner;
} queued_change;

static void run_queued(gmb_world *world, deferred *job)
{
    const queued_change change = *CONTAINER_OF(job, queued_change, job);
    gmbi_free(&world->heap, job, sizeof change);
    item_state *item = gmbi_find_item(world, change.item);
    actor_state *owner = gmbi_find_actor(world, change.owner);
    bool equipped = false;
    if (item && owner) gmbi_succeeded(world, move(world, item, owner));
    if (item && !change.owner.serial) gmbi_succeeded(world, equip(world, item, &equipped));
}

static gmb_status queue(gmb_world *world, gmb_item item, gmb_actor owner)
{
    if (!gmbi_may_defer(world)) return GMB_OK;
    queued_change *change = gmbi_allocate(&world->heap, sizeof *change);
    if (!change) return gmbi_failed(world);
    *change = (queued_change){.job.run = run_queued, .item = item, .owner = owner};
    if (owner.serial) change->job.moved_item = item;
    gmbi_defer(world, &change->job);
    return GMB_OK;
}

gmb_status gmb_item_equip(gmb_world *world, gmb_item handle, bool *equipped)
{
    bool ignored = false;
    if (!equipped) equipped = &ignored;
    *equipped = false;
    item_state *item = read_gear(world, handle, "equipped");
    if (!item) return gmbi_failed(world);
    if (world->call.frame) return queue(world, handle, (gmb_actor){0});
    return gmbi_finish_with(world, equip(world, item, equipped));
}

gmb_status gmb_item_move(gmb_world *world, gmb_item handle, gmb_actor owner_handle)
{
    item_state *item = read_gear(world, handle, "moved");
    actor_state *owner = item ? gmbi_read_actor(world, owner_handle, "new owner") : NULL;
    if (!owner) return gmbi_failed(world);
    if (world->call.frame) return queue(world, handle, owner_handle);
    return gmbi_finish_with(world, move(world, item, owner));
}
