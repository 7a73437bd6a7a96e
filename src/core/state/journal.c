#include "state/journal.h"

#include "state/actor.h"
#include "state/listeners.h"
#include "state/timers.h"

#include <string.h>

/* ---- Copies ---------------------------------------------------------------------------------- */

enum {
    FIXED_SIZE = offsetof(actor_state, credits),
    LARGEST_ITEM = sizeof(copy_header) + sizeof(item_state) + sizeof(item_details) + sizeof(double)
};

static size_t state_size(const actor_state *actor)
{
    return FIXED_SIZE + actor->credit_count * sizeof(credit);
}

/* There must be room. Returns where the copy goes. */
static void *add_header(array *copies, size_t size, bool is_item)
{
    copy_header *header = (void *)((char *)copies->entries + copies->count);
    *header = (copy_header){(uint32_t)gmbi_aligned(sizeof *header + size), is_item};
    copies->count += header->size;
    return header + 1;
}

static void copy_item(array *copies, const item_state *item)
{
    const size_t size = sizeof *item + (item->details ? sizeof(item_details) : 0);
    item_state *copy = add_header(copies, size, true);
    *copy = *item;
    if (item->details) gmbi_copy_details((void *)(copy + 1), item->details);
}

gmb_status gmbi_append_item(memory *heap, array *copies, const item_state *item)
{
    CHECK(gmbi_array_reserve(heap, copies, LARGEST_ITEM, 1));
    copy_item(copies, item);
    return GMB_OK;
}

gmb_status gmbi_append_actor(memory *heap, array *copies, const actor_state *actor)
{
    const size_t size = state_size(actor) + actor->vital_count * sizeof(vital_state);
    const size_t most =
        gmbi_aligned(sizeof(copy_header) + size) + (size_t)actor->item_count * LARGEST_ITEM;
    CHECK(gmbi_array_reserve(heap, copies, most, 1));

    char *copy = memcpy(add_header(copies, size, false), actor, FIXED_SIZE);
    if (actor->credit_count)
        memcpy(copy + FIXED_SIZE, actor->credits, actor->credit_count * sizeof(credit));
    vital_state *vitals = (void *)(copy + state_size(actor));
    for (size_t i = 0; i < actor->vital_count; i++)
        vitals[i] = actor->vitals[i];
    for (const item_state *item = actor->items; item; item = item->next)
        copy_item(copies, item);
    return GMB_OK;
}

const vital_state *gmbi_copied_vitals(const copy_header *copy)
{
    const actor_state *actor = gmbi_copied_actor(copy);
    return (const void *)((const char *)actor + state_size(actor));
}

void gmbi_share_maps(const copy_header *copy)
{
    gmbi_data_share(copy->is_item ? gmbi_copied_details(copy)->data
                                  : gmbi_copied_actor(copy)->data);
    gmbi_data_share(copy->is_item ? gmbi_copied_details(copy)->own_stats
                                  : gmbi_copied_actor(copy)->own_stats);
}

static void release_actor_maps(memory *heap, const actor_state *actor)
{
    gmbi_data_release(heap, actor->data);
    gmbi_data_release(heap, actor->own_stats);
}

void gmbi_release_maps(memory *heap, const copy_header *copy)
{
    if (copy->is_item)
        gmbi_release_details(heap, gmbi_copied_details(copy));
    else
        release_actor_maps(heap, gmbi_copied_actor(copy));
}

static void put_back_item(gmb_world *world, const copy_header *copy)
{
    item_state *item = gmbi_original_item(world, copy);
    const pooled handle = item->handle;
    item_details *details = item->details;
    *item = *gmbi_copied_item(copy);
    item->handle = handle;
    item->pins = 0; /* the copy may be from the middle of a call */
    item->details = details;
    if (!details) return;
    gmbi_release_details(&world->heap, details);
    gmbi_copy_details(details, gmbi_copied_details(copy));
    gmbi_schedule_item(world, item);
}

static void put_back_actor(gmb_world *world, const copy_header *copy)
{
    const actor_state *saved = gmbi_copied_actor(copy);
    actor_state *actor = gmbi_original_actor(world, copy);
    vital_state *vitals = actor->vitals;
    release_actor_maps(&world->heap, actor);
    memcpy((char *)actor + sizeof(pooled), (const char *)saved + sizeof(pooled),
           FIXED_SIZE - sizeof(pooled));
    if (saved->credit_count)
        memcpy(actor->credits, saved->credits, saved->credit_count * sizeof(credit));
    actor->vitals = vitals;
    actor->pins = 0;
    gmbi_forget_stats(actor); /* the values themselves are not copied */

    for (size_t i = 0; i < actor->vital_count; i++) {
        const timer_position position = vitals[i].timer;
        vitals[i] = gmbi_copied_vitals(copy)[i];
        vitals[i].timer = position;
        if (position) gmbi_schedule_vital(world, actor, &vitals[i]);
    }
}

void gmbi_put_back(gmb_world *world, const copy_header *copy)
{
    if (copy->is_item)
        put_back_item(world, copy);
    else
        put_back_actor(world, copy);
}

/* ---- Journal --------------------------------------------------------------------------------- */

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
