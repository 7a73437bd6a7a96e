#include "state/journal.h"

#include "state/entities.h"
#include "state/listeners.h"
#include "state/timers.h"

#include <string.h>

/* The journal is a run of bytes: for each actor its state, then its vitals, then its items. */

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

static char *append(char *end, const void *bytes, size_t size)
{
    memcpy(end, bytes, size);
    return end + size;
}

gmb_status gmbi_copy_actor(gmb_world *world, actor_state *actor)
{
    size_t size = state_size(actor) + actor->vital_count * sizeof(vital_state) +
                  actor->item_count * sizeof(item_state);
    CHECK(gmbi_array_reserve(&world->heap, &world->journal, size, 1));
    char *end = (char *)world->journal.entries + world->journal.count;
    world->journal.count += size;

    copy_state((void *)end, actor);
    end += state_size(actor);
    gmbi_data_share(actor->data);
    for (size_t i = 0; i < actor->vital_count; i++)
        end = append(end, &actor->vitals[i], sizeof(vital_state));
    for (const item_state *item = actor->items; item; item = item->next) {
        end = append(end, item, sizeof *item);
        gmbi_data_share(item->data);
    }
    actor->saved_at_depth = world->try_depth;
    return GMB_OK;
}

static void free_items_from(gmb_world *world, const actor_state *actor, uint64_t number)
{
    for (item_state *item = actor->items, *next = NULL; item; item = next) {
        next = item->next;
        if (item->number >= number) gmbi_free_item(world, item);
    }
}

static void put_back_vital(gmb_world *world, actor_state *actor, vital_state *vital,
                           const vital_state *copy)
{
    timer_place place = vital->timer;
    *vital = *copy;
    vital->timer = place;
    if (place) gmbi_schedule_vital(world, actor, vital);
}

static void put_back_item(gmb_world *world, const item_state *copy)
{
    item_state *item = gmbi_pool_at(&world->state.items, copy->handle.slot, sizeof *item);
    gmbi_data_release(&world->heap, item->data);
    timer_place place = item->timer;
    *item = *copy;
    item->timer = place;
    if (place) gmbi_schedule_item(world, item);
}

/* Returns the end of the actor's copy. */
static const char *put_back_actor(gmb_world *world, const char *next, const try_mark *mark)
{
    const actor_state *copy = (const void *)next;
    actor_state *actor = gmbi_pool_at(&world->state.actors, copy->handle.slot, sizeof *actor);
    if (world->state.values.next_item != mark->values.next_item)
        free_items_from(world, actor, mark->values.next_item);
    gmbi_data_release(&world->heap, actor->data);
    copy_state(actor, copy);
    next += state_size(copy);

    for (size_t i = 0; i < actor->vital_count; i++, next += sizeof(vital_state))
        put_back_vital(world, actor, &actor->vitals[i], (const void *)next);
    for (size_t i = 0; i < actor->item_count; i++, next += sizeof(item_state))
        put_back_item(world, (const void *)next);
    return next;
}

gmb_status gmbi_begin_try(gmb_world *world)
{
    CHECK(gmbi_array_reserve(&world->heap, &world->try_marks, 1, sizeof(try_mark)));
    try_mark *mark = (try_mark *)world->try_marks.entries + world->try_marks.count++;
    mark->values = world->state.values;
    mark->options = world->options;
    mark->max_memory = world->heap.limit;
    mark->journal_size = world->journal.count;
    mark->next_listener = world->listeners.next_number;
    gmbi_data_share(mark->values.data);
    world->try_depth++;
    return GMB_OK;
}

void gmbi_undo_try(gmb_world *world)
{
    const try_mark *mark = gmbi_current_try(world);
    world_state *state = &world->state;
    while (state->values.next_id != mark->values.next_id && state->by_age &&
           gmbi_id_of(gmbi_actor_at(state->by_age->previous)) >= mark->values.next_id)
        gmbi_discard_actor(world, gmbi_actor_at(state->by_age->previous));

    const char *bytes = world->journal.entries;
    for (size_t done = mark->journal_size; done < world->journal.count;)
        done = (size_t)(put_back_actor(world, bytes + done, mark) - bytes);
    world->journal.count = mark->journal_size;

    gmbi_data_release(&world->heap, state->values.data);
    state->values = mark->values;
    world->options = mark->options;
    world->heap.limit = mark->max_memory;
    world->try_marks.count = --world->try_depth;
    if (world->listeners.unsettled) gmbi_settle_listeners(world, mark);
}
