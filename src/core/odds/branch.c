#include "odds/branch.h"

#include "state/actor.h"
#include "state/item.h"
#include "state/journal.h"
#include "state/timers.h"

#include <string.h>

/* ---- Taking one ------------------------------------------------------------------------------ */

static bool is_new(const gmb_world *world, const item_state *item)
{
    return item->id >= gmbi_current_try(world)->values.next_item;
}

/* With its held items, and the new ones in its bag. */
static gmb_status draft_actor(gmb_world *world, branch *draft, const actor_state *actor)
{
    CHECK(gmbi_append_actor(&world->heap, &draft->copies, actor));
    for (const item_state *item = actor->items; item; item = item->next)
        draft->new_items += is_new(world, item);
    for (const item_state *item = gmbi_earlier_touched_in_bag(world, actor, NULL); item;
         item = gmbi_earlier_touched_in_bag(world, actor, item)) {
        if (!is_new(world, item)) continue;
        CHECK(gmbi_append_item(&world->heap, &draft->copies, item));
        draft->new_items++;
    }
    return GMB_OK;
}

/* NULL if the try has spawned none that is still there. */
static actor_state *oldest_spawned(const gmb_world *world)
{
    const uint64_t first_id = gmbi_current_try(world)->values.next_id;
    list_link *first = world->state.by_age;
    actor_state *oldest = NULL;
    for (list_link *link = first ? first->previous : NULL;
         link && gmbi_id_of(gmbi_actor_at(link)) >= first_id;
         link = link == first ? NULL : link->previous)
        oldest = gmbi_actor_at(link);
    return oldest;
}

gmb_status gmbi_draft_branch(gmb_world *world, branch *draft)
{
    draft->values = world->state.values;
    draft->options = world->options;
    draft->max_memory = world->heap.limit;
    draft->copies.count = draft->spawned.count = draft->new_items = 0;
    for (const actor_state *actor = oldest_spawned(world); actor;
         actor = gmbi_actor_at(actor->in_world.next)) {
        spawned_actor spawned = {gmbi_id_of(actor), actor->pointer, ""};
        memcpy(spawned.name, actor->name->text, strlen(actor->name->text));
        CHECK(gmbi_array_push(&world->heap, &draft->spawned, &spawned, sizeof spawned));
        CHECK(draft_actor(world, draft, actor));
    }
    FOR_EACH_COPY (copy, &world->journal, gmbi_current_try(world)->journal_size) {
        if (!copy->is_item)
            CHECK(draft_actor(world, draft, gmbi_original_actor(world, copy)));
        else if (gmbi_original_item(world, copy)->presence != ITEM_HELD)
            CHECK(gmbi_append_item(&world->heap, &draft->copies, gmbi_original_item(world, copy)));
    }
    return GMB_OK;
}

void gmbi_free_draft(memory *heap, branch *draft)
{
    gmbi_array_free(heap, &draft->copies);
    gmbi_array_free(heap, &draft->spawned);
}

gmb_status gmbi_keep_branch(memory *heap, const branch *draft, branch *kept)
{
    array copies;
    array spawned;
    CHECK(gmbi_array_copy(heap, &draft->copies, 1, &copies));
    gmb_status status = gmbi_array_copy(heap, &draft->spawned, sizeof(spawned_actor), &spawned);
    if (status != GMB_OK) {
        gmbi_array_free(heap, &copies);
        return status;
    }
    *kept = *draft;
    kept->copies = copies;
    kept->spawned = spawned;
    gmbi_data_share(kept->values.data);
    FOR_EACH_COPY (copy, &kept->copies, 0)
        gmbi_share_maps(copy);
    return GMB_OK;
}

void gmbi_free_branch(memory *heap, branch *kept)
{
    gmbi_data_release(heap, kept->values.data);
    FOR_EACH_COPY (copy, &kept->copies, 0)
        gmbi_release_maps(heap, copy);
    gmbi_free_draft(heap, kept);
    *kept = (branch){.new_items = 0};
}

/* ---- Entering one ---------------------------------------------------------------------------- */

/* What the rounds made comes back in the same slot and with the same serial, so all pointers and
 * handles in the copies hold. The slot is free, as it was when they first took it. */
static gmb_status respawn(gmb_world *world, const copy_header *copy, const spawned_actor *spawned)
{
    const actor_state *saved = gmbi_copied_actor(copy);
    actor_state *actor =
        gmbi_pool_claim(&world->state.actors, saved->handle.slot, saved->handle.serial);
    CHECK(gmbi_register_actor(world, actor, spawned->id, spawned->name, saved->vital_count));
    actor->pointer = spawned->pointer;
    for (size_t i = 0; i < actor->vital_count; i++)
        if (gmbi_copied_vitals(copy)[i].timer)
            CHECK(gmbi_add_timer(world, &actor->vitals[i].timer));
    return GMB_OK;
}

/* All that can fail. What it leaves behind, undoing the try takes away. */
static gmb_status reserve_for_branch(gmb_world *world, const branch *kept)
{
    size_t actor_count = 0;
    FOR_EACH_COPY (copy, &kept->copies, 0) {
        if (copy->is_item) continue;
        if (actor_count < kept->spawned.count)
            CHECK(
                respawn(world, copy, (const spawned_actor *)kept->spawned.entries + actor_count++));
        else
            CHECK(gmbi_touch(world, gmbi_original_actor(world, copy)));
    }
    FOR_EACH_COPY (copy, &kept->copies, 0)
        if (copy->is_item && !is_new(world, gmbi_copied_item(copy)))
            CHECK(gmbi_touch_item(world, gmbi_original_item(world, copy)));
    CHECK(gmbi_pool_reserve(&world->heap, &world->state.details, kept->new_items));
    return gmbi_array_reserve(&world->heap, &world->state.timers, kept->new_items, sizeof(timer));
}

/* It cannot fail, since there is room. */
static void remake_item(gmb_world *world, const copy_header *copy)
{
    const item_state *saved = gmbi_copied_item(copy);
    item_state *item =
        gmbi_pool_claim(&world->state.items, saved->handle.slot, saved->handle.serial);
    if (gmbi_copied_details(copy)->expires_at != NEVER || saved->definition->item.every)
        gmbi_provide_item_timer(world, item);
    else if (saved->details)
        gmbi_provide_details(world, item);
}

gmb_status gmbi_enter_branch(gmb_world *world, const branch *kept)
{
    gmbi_data_release(&world->heap, world->state.values.data);
    world->state.values = kept->values;
    world->options = kept->options;
    world->heap.limit = kept->max_memory;
    gmbi_data_share(kept->values.data);
    CHECK(reserve_for_branch(world, kept));

    FOR_EACH_COPY (copy, &kept->copies, 0) {
        if (copy->is_item && is_new(world, gmbi_copied_item(copy))) remake_item(world, copy);
        gmbi_share_maps(copy);
        gmbi_put_back(world, copy);
        if (!copy->is_item && !gmbi_copied_actor(copy)->present)
            gmbi_hide_actor(world, gmbi_original_actor(world, copy));
    }
    return GMB_OK;
}
