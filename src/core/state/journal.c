#include "state/journal.h"

#include "state/entities.h"
#include "state/listeners.h"
#include "state/timers.h"

#include <string.h>

/* The journal is a run of entries. Each is a header and then a copy: of an actor with its vitals,
 * or of an item with its details. */
typedef struct entry_header {
    uint32_t size;
    uint32_t is_item;
} entry_header;

/* An actor's state ends with its credits, of which only those in use are copied. */
enum { FIXED_SIZE = offsetof(actor_state, credits) };

static size_t state_size(const actor_state *actor)
{
    return FIXED_SIZE + actor->credit_count * sizeof(credit);
}

static void copy_state(actor_state *to, const actor_state *from)
{
    memcpy(to, from, FIXED_SIZE);
    if (from->credit_count) memcpy(to->credits, from->credits, from->credit_count * sizeof(credit));
}

enum { LARGEST_ITEM_ENTRY = sizeof(entry_header) + sizeof(item_state) + sizeof(item_details) + 8 };

/* There must be room. Returns where the copy goes. */
static void *add_entry(array *journal, size_t size, bool is_item)
{
    entry_header *header = (void *)((char *)journal->entries + journal->count);
    *header = (entry_header){(uint32_t)gmbi_aligned(sizeof *header + size), is_item};
    journal->count += header->size;
    return header + 1;
}

static void add_item(gmb_world *world, item_state *item)
{
    item_state *copy =
        add_entry(&world->journal, sizeof *item + (item->details ? sizeof(item_details) : 0), true);
    *copy = *item;
    if (item->details) {
        gmbi_copy_details((void *)(copy + 1), item->details);
        gmbi_data_share(item->details->data);
        gmbi_data_share(item->details->own_stats);
    }
    item->saved_at_depth = world->try_depth;
}

gmb_status gmbi_copy_item(gmb_world *world, item_state *item)
{
    CHECK(gmbi_array_reserve(&world->heap, &world->journal, LARGEST_ITEM_ENTRY, 1));
    add_item(world, item);
    return GMB_OK;
}

gmb_status gmbi_copy_actor(gmb_world *world, actor_state *actor)
{
    const size_t size = state_size(actor) + actor->vital_count * sizeof(vital_state);
    const size_t most =
        gmbi_aligned(sizeof(entry_header) + size) + (size_t)actor->item_count * LARGEST_ITEM_ENTRY;
    CHECK(gmbi_array_reserve(&world->heap, &world->journal, most, 1));

    actor_state *copy = add_entry(&world->journal, size, false);
    copy_state(copy, actor);
    vital_state *vitals = (void *)((char *)copy + state_size(actor));
    for (size_t i = 0; i < actor->vital_count; i++)
        vitals[i] = actor->vitals[i];
    gmbi_data_share(actor->data);
    gmbi_data_share(actor->own_stats);
    actor->saved_at_depth = world->try_depth;

    for (item_state *item = actor->items; item; item = item->next)
        if (item->saved_at_depth != world->try_depth) add_item(world, item);
    return GMB_OK;
}

static actor_state *original_of(const gmb_world *world, const actor_state *copy)
{
    return gmbi_pool_at(&world->state.actors, copy->handle.slot, sizeof *copy);
}

static void free_new_items(gmb_world *world, const actor_state *actor, const try_mark *mark)
{
    for (item_state *item = actor->items, *next = NULL; item; item = next) {
        next = item->next;
        if (item->id >= mark->values.next_item) gmbi_free_item(world, item);
    }

    /* What came into the bag during the try is at its end, and has been touched. */
    list_link *link = actor->bag ? actor->bag->previous : NULL;
    for (size_t left = actor->bag_count; link && left > 0; left--) {
        item_state *item = gmbi_stowed_at(link);
        if (item->saved_at_depth != world->try_depth) break;
        link = link->previous;
        if (item->id >= mark->values.next_item) gmbi_free_item(world, item);
    }
}

static void put_back_item(gmb_world *world, const item_state *copy)
{
    item_state *item = gmbi_pool_at(&world->state.items, copy->handle.slot, sizeof *item);
    item_details *details = item->details;
    *item = *copy;
    item->details = details;
    if (!details) return;
    gmbi_release_details(&world->heap, details);
    gmbi_copy_details(details, copy->details ? (const void *)(copy + 1) : &gmbi_no_details);
    gmbi_schedule_item(world, item);
}

static void put_back_actor(gmb_world *world, const actor_state *copy)
{
    actor_state *actor = original_of(world, copy);
    gmbi_data_release(&world->heap, actor->data);
    gmbi_data_release(&world->heap, actor->own_stats);
    copy_state(actor, copy);
    actor->cache.stats_are_current = false; /* the values themselves are not copied */

    const vital_state *copies = (const void *)((const char *)copy + state_size(copy));
    for (size_t i = 0; i < actor->vital_count; i++) {
        vital_state *vital = &actor->vitals[i];
        timer_place place = vital->timer;
        *vital = copies[i];
        vital->timer = place;
        if (place) gmbi_schedule_vital(world, actor, vital);
    }
}

/* NULL at the end of the journal. */
static const entry_header *entry_at(const gmb_world *world, size_t offset)
{
    if (offset == world->journal.count) return NULL;
    return (const void *)((const char *)world->journal.entries + offset);
}

static void free_what_is_new(gmb_world *world, const try_mark *mark)
{
    world_state *state = &world->state;
    while (state->values.next_id != mark->values.next_id && state->by_age &&
           gmbi_id_of(gmbi_actor_at(state->by_age->previous)) >= mark->values.next_id)
        gmbi_discard_actor(world, gmbi_actor_at(state->by_age->previous));
    if (state->values.next_item == mark->values.next_item) return;

    const entry_header *entry = NULL;
    for (size_t at = mark->journal_size; (entry = entry_at(world, at)); at += entry->size)
        if (!entry->is_item)
            free_new_items(world, original_of(world, (const void *)(entry + 1)), mark);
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
    const entry_header *entry = NULL;
    for (size_t at = mark->journal_size; (entry = entry_at(world, at)); at += entry->size) {
        if (entry->is_item)
            put_back_item(world, (const void *)(entry + 1));
        else
            put_back_actor(world, (const void *)(entry + 1));
    }
    world->journal.count = mark->journal_size;

    gmbi_data_release(&world->heap, world->state.values.data);
    world->state.values = mark->values;
    world->options = mark->options;
    world->heap.limit = mark->max_memory;
    world->try_marks.count = --world->try_depth;
    if (world->listeners.pending) gmbi_sweep_listeners(world, mark);
}
