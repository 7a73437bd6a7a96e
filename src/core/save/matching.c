#include "save/matching.h"

#include "save/decode.h"
#include "state/entities.h"

#include <stdlib.h>
#include <string.h>

static bool matches(const actor_state *live, const listed_actor *saved, actor_match rule)
{
    return live && live->definition == saved->definition &&
           (rule == SAME_ID_AND_TEMPLATE || strcmp(live->name->text, saved->name) == 0);
}

static int by_id(const void *left, const void *right)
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
        const listed_item *found = bsearch(&wanted, saved, count, sizeof *saved, by_id);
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
        qsort(items, saved->item_count, sizeof *items, by_id);
        match_items(handles, live, items, saved->item_count);
    }
}

roster *gmbi_match_live_handles(gmb_world *world, const save_body *body, actor_match rule)
{
    save_listing listing = {{0}, {0}};
    roster *handles = gmbi_list_save(world, body, &listing) == GMB_OK
                          ? gmbi_new_roster(&world->heap, listing.actors.count, listing.items.count)
                          : NULL;
    if (handles) match_actors(world, &listing, rule, handles);
    gmbi_array_free(&world->heap, &listing.actors);
    gmbi_array_free(&world->heap, &listing.items);
    return handles;
}
