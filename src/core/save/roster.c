#include "save/roster.h"

#include "state/entities.h"

#include <string.h>

enum { FEWEST_ROSTERS = 2, MOST_ROSTERS = 256, MOST_ROSTER_BYTES = 8 * 1024 * 1024 };

static size_t roster_size(size_t actor_count, size_t item_count)
{
    return sizeof(roster) + (actor_count + item_count) * sizeof(roster_entry);
}

roster *gmbi_new_roster(memory *heap, size_t actor_count, size_t item_count)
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
    roster *list = gmbi_new_roster(&world->heap, actor_count, item_count);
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
