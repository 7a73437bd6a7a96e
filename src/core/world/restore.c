/* Replacing the world's state by a save's, wholly or not at all. */
#include "save/rebuild.h"
#include "state/access.h"
#include "state/entities.h"
#include "state/listeners.h"
#include "world/describe.h"

#include <stdio.h>
#include <string.h>

enum { MOST_MISSING_NAMED = 8 };

static gmb_status refuse_missing(gmb_world *world, gmb_value names)
{
    char list[MOST_MISSING_NAMED * (GMB_MAX_NAME + 8) + 32] = "";
    for (size_t i = 0, used = 0; i < names.count && i <= MOST_MISSING_NAMED;
         i++, used = strlen(list)) {
        if (i < MOST_MISSING_NAMED)
            (void)snprintf(list + used, sizeof list - used, "%s'%s'", i ? ", " : "",
                           names.list[i].string);
        else
            (void)snprintf(list + used, sizeof list - used, " and %.0f more",
                           (double)(names.count - i));
    }
    return FAIL(
        &world->errors, GMB_BAD_SAVE,
        "the save needs definitions that are missing: %s; load their mods first, or restore "
        "with drop_missing = true",
        list);
}

static gmb_status account_for_missing(gmb_world *world, const array *missing, gmb_value *dropped)
{
    world->scratch.listed_names.count = 0;
    for (size_t i = 0; i < missing->count; i++)
        CHECK(gmbi_list_name(world, ((const name *const *)missing->entries)[i]));
    gmb_value names = gmbi_sorted_names(world);
    if (dropped) *dropped = names;
    return dropped || names.count == 0 ? GMB_OK : refuse_missing(world, names);
}

/* Listeners are not state: they stay with each actor whose handle stays valid. */
static void move_listeners(gmb_world *world, const world_state *old)
{
    for (list_link *link = old->by_age; link; link = link->next) {
        actor_state *former = gmbi_actor_at(link);
        if (!former->listeners) continue;
        actor_state *successor = gmbi_find_actor(world, gmbi_actor_handle(former));
        if (!successor) {
            gmbi_orphan_listeners(world, former);
            continue;
        }
        successor->listeners = former->listeners;
        for (list_link *each = former->listeners; each; each = each->next)
            CONTAINER_OF(each, listener_state, link)->actor = successor;
    }
    gmbi_sweep_listeners(world, NULL);
}

gmb_status gmb_restore(gmb_world *world, const void *bytes, size_t size, gmb_value *dropped)
{
    CHECK(gmbi_allow(world, NOT_IN_HOOK | NOT_IN_TRY | NOT_IN_LOAD, "restore"));
    save_body body = {0};
    CHECK(gmbi_open_save(&world->errors, bytes, size, &body));

    world_state old = world->state;
    gmbi_init_state(&world->state);
    array missing = {0};
    gmb_status status = gmbi_rebuild_state(world, &old, &body, &missing);
    if (status == GMB_OK) status = account_for_missing(world, &missing, dropped);
    gmbi_array_free(&world->heap, &missing);

    if (status == GMB_OK) {
        move_listeners(world, &old);
        gmbi_free_state(world, &old);
    } else {
        gmbi_free_state(world, &world->state);
        world->state = old;
    }
    return status;
}
