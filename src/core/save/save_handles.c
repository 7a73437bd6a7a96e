#include "save/save_handles.h"

#include "save/decode.h"
#include "state/actor.h"
#include "state/listeners.h"

#include <stdlib.h>
#include <string.h>

/* ---- The handles of recent saves ------------------------------------------------------------- */

enum { FEWEST_ROSTERS = 2, MOST_ROSTERS = 256, MOST_ROSTER_BYTES = 8 * 1024 * 1024 };

static size_t roster_size(size_t actor_count, size_t item_count)
{
    return sizeof(roster) + (actor_count + item_count) * sizeof(roster_entry);
}

static roster *new_roster(memory *heap, size_t actor_count, size_t item_count)
{
    roster *handles = gmbi_allocate(heap, roster_size(actor_count, item_count));
    if (!handles) return NULL;
    handles->actor_count = actor_count;
    handles->item_count = item_count;
    return handles;
}

void gmbi_free_roster(memory *heap, roster *handles)
{
    if (handles) gmbi_free(heap, handles, roster_size(handles->actor_count, handles->item_count));
}

/* The world's rosters lie in order of use, the latest last. */
static roster *take_out(array *rosters, size_t index)
{
    roster **all = rosters->entries;
    roster *taken = all[index];
    memmove(all + index, all + index + 1, (--rosters->count - index) * sizeof(roster *));
    return taken;
}

static void forget(gmb_world *world, size_t index)
{
    roster *old = take_out(&world->rosters, index);
    world->roster_bytes -= roster_size(old->actor_count, old->item_count);
    gmbi_free_roster(&world->heap, old);
}

roster *gmbi_recall_save(gmb_world *world, uint64_t checksum)
{
    roster **all = world->rosters.entries;
    for (size_t i = world->rosters.count; i-- > 0;) {
        if (all[i]->checksum != checksum) continue;
        roster *found = take_out(&world->rosters, i);
        all[world->rosters.count++] = found;
        return found;
    }
    return NULL;
}

static roster *list_handles(gmb_world *world)
{
    size_t actor_count = 0;
    size_t item_count = 0;
    FOR_EACH_ACTOR (actor, world) {
        actor_count++;
        item_count += actor->item_count + actor->bag_count;
    }
    roster *list = new_roster(&world->heap, actor_count, item_count);
    if (!list) return NULL;

    roster_entry *next_actor = list->entries;
    roster_entry *next_item = gmbi_roster_items(list);
    FOR_EACH_ACTOR (actor, world) {
        *next_actor++ = gmbi_roster_entry_of(&actor->handle);
        FOR_EACH_OWNED_ITEM (item, actor)
            *next_item++ = gmbi_roster_entry_of(&item->handle);
    }
    return list;
}

gmb_status gmbi_remember_save(gmb_world *world, uint64_t checksum)
{
    array *rosters = &world->rosters;
    CHECK(gmbi_array_reserve(&world->heap, rosters, 1, sizeof(roster *)));
    roster *list = list_handles(world);
    if (!list) return gmbi_last_failure(&world->errors);
    list->checksum = checksum;

    if (gmbi_recall_save(world, checksum)) forget(world, rosters->count - 1);
    ((roster **)rosters->entries)[rosters->count++] = list;
    world->roster_bytes += roster_size(list->actor_count, list->item_count);
    while (rosters->count > MOST_ROSTERS ||
           (rosters->count > FEWEST_ROSTERS && world->roster_bytes > MOST_ROSTER_BYTES)) {
        forget(world, 0);
        world->forgot_saves = true;
    }
    return GMB_OK;
}

void gmbi_free_rosters(gmb_world *world)
{
    while (world->rosters.count)
        forget(world, world->rosters.count - 1);
    gmbi_array_free(&world->heap, &world->rosters);
}

/* ---- Matching by id -------------------------------------------------------------------------- */

static bool matches(const actor_state *live, const listed_actor *saved, actor_match rule)
{
    return live && live->definition == saved->definition &&
           (rule == SAME_ID_AND_TEMPLATE || strcmp(live->name->text, saved->name) == 0);
}

static int by_matched_id(const void *left, const void *right)
{
    const uint64_t first = ((const listed_item *)left)->id;
    const uint64_t second = ((const listed_item *)right)->id;
    return (first > second) - (first < second);
}

/* `saved` holds the `count` items of the owner in the save, sorted by id. */
static void match_items(roster *handles, const actor_state *owner, const listed_item *saved,
                        size_t count)
{
    FOR_EACH_OWNED_ITEM (live, owner) {
        const listed_item wanted = {.id = live->id};
        const listed_item *found = bsearch(&wanted, saved, count, sizeof *saved, by_matched_id);
        if (found && found->definition == live->definition)
            gmbi_roster_items(handles)[found->index] = gmbi_roster_entry_of(&live->handle);
    }
}

static void match_actors(const gmb_world *world, const save_listing *listing, actor_match rule,
                         roster *handles)
{
    size_t first_item = 0;
    for (size_t i = 0; i < listing->actors.count; i++) {
        const listed_actor *saved = (const listed_actor *)listing->actors.entries + i;
        const actor_state *live = gmbi_actor_with_id(&world->state, saved->id);
        first_item += saved->item_count;
        if (!matches(live, saved, rule)) continue;
        handles->entries[i] = gmbi_roster_entry_of(&live->handle);
        if (saved->item_count == 0) continue;

        listed_item *items = (listed_item *)listing->items.entries + first_item - saved->item_count;
        qsort(items, saved->item_count, sizeof *items, by_matched_id);
        match_items(handles, live, items, saved->item_count);
    }
}

roster *gmbi_match_live_handles(gmb_world *world, const save_body *body, actor_match rule)
{
    save_listing listing = {{0}, {0}};
    roster *handles = gmbi_list_save(world, body, &listing) == GMB_OK
                          ? new_roster(&world->heap, listing.actors.count, listing.items.count)
                          : NULL;
    if (handles) match_actors(world, &listing, rule, handles);
    gmbi_array_free(&world->heap, &listing.actors);
    gmbi_array_free(&world->heap, &listing.items);
    return handles;
}

/* ---- Replacing the state --------------------------------------------------------------------- */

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

static gmb_status reserve_former_slots(gmb_world *world, former_state *former)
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
    if (reserve_former_slots(world, former) != GMB_OK) {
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
