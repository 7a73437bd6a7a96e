#include "state/journal.h"

#include "state/copies.h"
#include "state/entities.h"
#include "state/listeners.h"

/* An item's owner is touched before the item is, so no held item is ever copied twice. */
gmb_status gmbi_copy_actor(gmb_world *world, actor_state *actor)
{
    const size_t start = world->journal.count;
    CHECK(gmbi_append_actor(&world->heap, &world->journal, actor));
    FOR_EACH_COPY (copy, &world->journal, start)
        gmbi_share_maps(copy);
    actor->saved_at_depth = world->try_depth;
    for (item_state *item = actor->items; item; item = item->next)
        item->saved_at_depth = world->try_depth;
    return GMB_OK;
}

gmb_status gmbi_copy_item(gmb_world *world, item_state *item)
{
    const size_t start = world->journal.count;
    CHECK(gmbi_append_item(&world->heap, &world->journal, item));
    gmbi_share_maps(gmbi_copy_at(&world->journal, start));
    item->saved_at_depth = world->try_depth;
    return GMB_OK;
}

item_state *gmbi_earlier_touched_in_bag(const gmb_world *world, const actor_state *actor,
                                        const item_state *item)
{
    if (!actor->bag || (item && &item->in_bag == actor->bag)) return NULL;
    item_state *earlier = gmbi_stowed_at(item ? item->in_bag.previous : actor->bag->previous);
    return earlier->saved_at_depth == world->try_depth ? earlier : NULL;
}

static void free_new_items(gmb_world *world, const actor_state *actor, const try_mark *mark)
{
    for (item_state *item = actor->items, *next = NULL; item; item = next) {
        next = item->next;
        if (item->id >= mark->values.next_item) gmbi_free_item(world, item);
    }
    for (item_state *item = gmbi_earlier_touched_in_bag(world, actor, NULL), *next = NULL; item;
         item = next) {
        next = gmbi_earlier_touched_in_bag(world, actor, item);
        if (item->id >= mark->values.next_item) gmbi_free_item(world, item);
    }
}

static void free_what_is_new(gmb_world *world, const try_mark *mark)
{
    world_state *state = &world->state;
    while (state->values.next_id != mark->values.next_id && state->by_age &&
           gmbi_id_of(gmbi_actor_at(state->by_age->previous)) >= mark->values.next_id)
        gmbi_discard_actor(world, gmbi_actor_at(state->by_age->previous));
    if (state->values.next_item == mark->values.next_item) return;

    FOR_EACH_COPY (copy, &world->journal, mark->journal_size)
        if (!copy->is_item) free_new_items(world, gmbi_original_actor(world, copy), mark);
}

gmb_status gmbi_begin_try(gmb_world *world)
{
    CHECK(gmbi_array_reserve(&world->heap, &world->try_marks, 1, sizeof(try_mark)));
    try_mark *mark = (try_mark *)world->try_marks.entries + world->try_marks.count++;
    mark->values = world->state.values;
    mark->options = world->options;
    mark->max_memory = world->heap.limit;
    mark->journal_size = world->journal.count;
    mark->hidden_actors = world->hidden_actors;
    mark->next_listener = world->listeners.next_number;
    gmbi_data_share(mark->values.data);
    world->try_depth++;
    return GMB_OK;
}

void gmbi_undo_try(gmb_world *world)
{
    const try_mark *mark = gmbi_current_try(world);
    free_what_is_new(world, mark);
    gmbi_relink_hidden_actors(world, mark);
    FOR_EACH_COPY (copy, &world->journal, mark->journal_size)
        gmbi_put_back(world, copy);
    world->journal.count = mark->journal_size;

    gmbi_data_release(&world->heap, world->state.values.data);
    world->state.values = mark->values;
    world->options = mark->options;
    world->heap.limit = mark->max_memory;
    world->try_marks.count = --world->try_depth;
    if (world->listeners.pending) gmbi_sweep_listeners(world, mark);
}
