#include "state/copies.h"

#include "state/timers.h"

#include <string.h>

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

static void add_item(array *copies, const item_state *item)
{
    const size_t size = sizeof *item + (item->details ? sizeof(item_details) : 0);
    item_state *copy = add_header(copies, size, true);
    *copy = *item;
    if (item->details) gmbi_copy_details((void *)(copy + 1), item->details);
}

gmb_status gmbi_append_item(memory *heap, array *copies, const item_state *item)
{
    CHECK(gmbi_array_reserve(heap, copies, LARGEST_ITEM, 1));
    add_item(copies, item);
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
        add_item(copies, item);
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
    actor->cache.stats_are_current = false; /* the values themselves are not copied */

    for (size_t i = 0; i < actor->vital_count; i++) {
        const timer_place place = vitals[i].timer;
        vitals[i] = gmbi_copied_vitals(copy)[i];
        vitals[i].timer = place;
        if (place) gmbi_schedule_vital(world, actor, &vitals[i]);
    }
}

void gmbi_put_back(gmb_world *world, const copy_header *copy)
{
    if (copy->is_item)
        put_back_item(world, copy);
    else
        put_back_actor(world, copy);
}
