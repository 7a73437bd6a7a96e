/* Listing and removing an actor's items. */
#include "combat/armor_order.h"
#include "combat/bones.h"
#include "combat/hit_arguments.h"
#include "combat/removal.h"
#include "state/bag.h"
#include "state/call.h"
#include "state/journal.h"

gmb_status gmb_item_remove(gmb_world *world, gmb_item handle)
{
    item_state *item = gmbi_edit_item(world, handle);
    if (!item) return gmbi_failed(world);
    if (item->presence == ITEM_STOWED)
        CHECK(gmbi_remove_stowed(world, item));
    else
        gmbi_remove_item(world, item, "removed");
    return gmbi_finish(world);
}

gmb_status gmb_actor_items(gmb_world *world, gmb_actor handle, const char *text,
                           gmb_item_list *list)
{
    CHECK(gmbi_check_output(world, list));
    list->count = 0;
    const actor_state *actor = gmbi_read_actor(world, handle, "actor");
    if (!actor) return gmbi_failed(world);
    const name *key = gmbi_find_key(&world->catalog.names, text);
    for (const item_state *item = actor->items; item; item = item->next)
        if (!text || gmbi_has_label(item->definition, key))
            list->items[list->count++] = gmbi_item_handle(item);
    return GMB_OK;
}

gmb_item gmb_first_stowed(const gmb_world *world, gmb_actor handle)
{
    const actor_state *actor = world ? gmbi_find_actor(world, handle) : NULL;
    return gmbi_item_handle(actor ? gmbi_stowed_at(actor->bag) : NULL);
}

gmb_item gmb_next_stowed(const gmb_world *world, gmb_item handle)
{
    const item_state *item = world ? gmbi_find_item(world, handle) : NULL;
    const bool is_stowed = item && item->presence == ITEM_STOWED;
    return gmbi_item_handle(is_stowed ? gmbi_stowed_at(item->in_bag.next) : NULL);
}

gmb_item gmb_actor_find_item(gmb_world *world, gmb_actor handle, uint64_t id)
{
    const actor_state *actor = world ? gmbi_find_actor(world, handle) : NULL;
    if (!actor) return (gmb_item){0};
    FOR_EACH_OWNED_ITEM (item, actor) {
        world->work += WORK_PER_ITEM;
        if (item->id == id) return gmbi_item_handle(item);
    }
    return (gmb_item){0};
}

static void list_armor(gmb_world *world, hit_state *probe, gmb_item_list *list)
{
    if (probe->bone) gmbi_locate_bone(probe, gmbi_skeleton_of(probe->target));
    list->count = gmbi_sort_armor(world, probe);
    for (size_t i = 0; i < list->count; i++)
        list->items[i] = gmbi_item_handle(probe->armor[i].item);
}

gmb_status gmb_actor_armor(gmb_world *world, gmb_actor handle, gmb_name type, gmb_name bone_name,
                           gmb_item_list *list)
{
    CHECK(gmbi_check_output(world, list));
    list->count = 0;
    hit_state probe;
    const gmb_part whole = {0, type};
    CHECK(gmbi_read_hit(world, &probe, handle, &whole, 1, bone_name, NULL));
    const bool asks_hooks = probe.target->cache.traits & TRAIT_PRIORITY_HOOK;
    if (asks_hooks) CHECK(gmbi_provide_record(world, &probe));

    /* A question changes nothing, whatever the hooks do. But inside a hook there can be no try, so
     * there what they do stays. */
    const bool undoes = asks_hooks && !world->call.frame;
    gmb_status status = undoes ? gmbi_begin_try(world) : GMB_OK;
    if (status == GMB_OK) list_armor(world, &probe, list);
    gmbi_close_hit(world, &probe);
    if (status != GMB_OK || !undoes) return status;
    status = gmbi_finish(world);
    gmbi_undo_try(world);
    return status;
}
