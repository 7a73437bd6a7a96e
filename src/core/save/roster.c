#include "save/roster.h"

#include "state/entities.h"

#include <string.h>

enum { FEWEST_ROSTERS = 2, MOST_ROSTERS = 256, MOST_ROSTER_BYTES = 8 * 1024 * 1024 };

static size_t roster_size(size_t actor_count, size_t item_count)
{
    return sizeof(roster) + (actor_count + item_count) * sizeof(struct roster_entry);
}

/* Rosters lie in order of use, the latest last. */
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
    size_t size = roster_size(old->actor_count, old->item_count);
    world->roster_bytes -= size;
    gmbi_free(&world->heap, old, size);
}

const roster *gmbi_recall_save(gmb_world *world, uint64_t checksum)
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
        item_count += actor->item_count;
    }
    roster *list = gmbi_reallocate(&world->heap, NULL, 0, roster_size(actor_count, item_count));
    if (!list) return NULL;
    list->actor_count = actor_count;
    list->item_count = item_count;

    struct roster_entry *next_actor = list->entries;
    struct roster_entry *next_item = list->entries + actor_count;
    FOR_EACH_ACTOR (actor, world) {
        *next_actor++ = (struct roster_entry){actor->handle.slot, actor->handle.serial};
        for (const item_state *item = actor->items; item; item = item->next)
            *next_item++ = (struct roster_entry){item->handle.slot, item->handle.serial};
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
