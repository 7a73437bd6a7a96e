#include "save/former_state.h"

#include "state/entities.h"
#include "state/listeners.h"

#include <string.h>

/* Exchanges all of two states but their pools of actors and items. */
static void swap_all_but_slots(world_state *left, world_state *right)
{
    const world_state was_left = *left;
    const world_state was_right = *right;
    *left = was_right;
    *right = was_left;
    left->actors = was_left.actors;
    left->items = was_left.items;
    right->actors = was_right.actors;
    right->items = was_right.items;
}

static pooled *copy_at(const pool *slots, const array *copies, size_t index)
{
    return (void *)((char *)copies->entries + index * slots->entry_size);
}

static pooled *original_of(const pool *slots, const pooled *copy)
{
    return gmbi_pool_at(slots, copy->slot, slots->entry_size);
}

static void free_copies(memory *heap, former_state *former)
{
    gmbi_array_free(heap, &former->actors);
    gmbi_array_free(heap, &former->items);
}

/* ---- Setting aside --------------------------------------------------------------------------- */

static gmb_status make_room(gmb_world *world, former_state *former)
{
    size_t actor_count = 0;
    size_t item_count = 0;
    FOR_EACH_ACTOR (actor, world) {
        actor_count++;
        item_count += actor->item_count + actor->bag_count;
    }
    CHECK(gmbi_array_reserve(&world->heap, &former->actors, actor_count, sizeof(actor_state)));
    return gmbi_array_reserve(&world->heap, &former->items, item_count, sizeof(item_state));
}

/* Backwards, so that new entries take these slots in their old order. */
static void release_originals(pool *slots, const array *copies)
{
    for (size_t i = copies->count; i-- > 0;)
        gmbi_pool_release(slots, original_of(slots, copy_at(slots, copies, i)));
}

gmb_status gmbi_set_state_aside(gmb_world *world, former_state *former)
{
    world_state *state = &world->state;
    *former = (former_state){.actor_capacity = state->actors.capacity,
                             .item_capacity = state->items.capacity};
    if (make_room(world, former) != GMB_OK) {
        free_copies(&world->heap, former);
        return gmbi_last_failure(&world->errors);
    }
    FOR_EACH_ACTOR (actor, world) {
        ((actor_state *)former->actors.entries)[former->actors.count++] = *actor;
        FOR_EACH_OWNED_ITEM (item, actor)
            ((item_state *)former->items.entries)[former->items.count++] = *item;
    }
    release_originals(&state->actors, &former->actors);
    release_originals(&state->items, &former->items);
    gmbi_init_state(&former->rest);
    swap_all_but_slots(state, &former->rest);
    return GMB_OK;
}

/* ---- After a failure ------------------------------------------------------------------------- */

void gmbi_free_unfinished_state(gmb_world *world)
{
    world_state unfinished;
    gmbi_init_state(&unfinished);
    swap_all_but_slots(&world->state, &unfinished);
    gmbi_free_state(world, &unfinished);
}

static void put_back_originals(pool *slots, const array *copies)
{
    for (size_t i = 0; i < copies->count; i++) {
        const pooled *copy = copy_at(slots, copies, i);
        pooled *entry = gmbi_pool_claim(slots, copy->slot, copy->serial);
        memcpy(entry + 1, copy + 1, slots->entry_size - sizeof *entry);
    }
}

void gmbi_put_state_back(gmb_world *world, former_state *former)
{
    world_state *state = &world->state;
    swap_all_but_slots(state, &former->rest);
    put_back_originals(&state->actors, &former->actors);
    put_back_originals(&state->items, &former->items);
    gmbi_pool_shrink(&world->heap, &state->actors, former->actor_capacity);
    gmbi_pool_shrink(&world->heap, &state->items, former->item_capacity);
    free_copies(&world->heap, former);
}

/* ---- After a success ------------------------------------------------------------------------- */

/* Exchanges the contents of each copy and its slot. The slots' headers stay as they are. */
static inline void swap_with_slots(const pool *slots, const array *copies, size_t entry_size)
{
    unsigned char spare[sizeof(actor_state)];
    const size_t size = entry_size - sizeof(pooled);
    for (size_t i = 0; i < copies->count; i++) {
        pooled *copy = copy_at(slots, copies, i);
        pooled *entry = original_of(slots, copy);
        memcpy(spare, entry + 1, size);
        memcpy(entry + 1, copy + 1, size);
        memcpy(copy + 1, spare, size);
    }
}

static void swap_copies(const world_state *state, const former_state *former)
{
    _Static_assert(sizeof(item_state) <= sizeof(actor_state), "the spare room fits either");
    swap_with_slots(&state->actors, &former->actors, sizeof(actor_state));
    swap_with_slots(&state->items, &former->items, sizeof(item_state));
}

/* A successor has the same slot, so the listeners point at the right place already. */
static void pass_on_to_successor(gmb_world *world, actor_state *copy)
{
    actor_state *successor = gmbi_find_actor(world, gmbi_actor_handle(copy));
    if (!successor) {
        gmbi_orphan_listeners(world, copy);
        return;
    }
    successor->listeners = copy->listeners;
    successor->pointer = copy->pointer;
}

void gmbi_free_former_state(gmb_world *world, former_state *former)
{
    for (size_t i = 0; i < former->actors.count; i++)
        pass_on_to_successor(world, (actor_state *)former->actors.entries + i);

    /* The old actors and items point at each other's slots, so they go back there to be freed. */
    swap_copies(&world->state, former);
    gmbi_free_state(world, &former->rest);
    swap_copies(&world->state, former);
    free_copies(&world->heap, former);
    gmbi_sweep_listeners(world, NULL);
}
