/* Adding an exported actor to the world, wholly or not at all. */
#include "save/decode.h"
#include "state/access.h"
#include "state/entities.h"
#include "world/missing.h"

enum { WORK_PER_IMPORTED_BYTE = 4 };

/* `actor` is NULL if the import did not get as far as taking a slot. */
static void undo_import(gmb_world *world, actor_state *actor, const world_state *before)
{
    world_state *state = &world->state;
    if (actor && actor->present)
        gmbi_discard_actor(world, actor);
    else if (actor && actor->handle.serial)
        gmbi_pool_release(&state->actors, &actor->handle);
    state->values.next_id = before->values.next_id;
    state->values.next_item = before->values.next_item;
    gmbi_pool_shrink(&world->heap, &state->actors, before->actors.capacity);
    gmbi_pool_shrink(&world->heap, &state->items, before->items.capacity);
    gmbi_pool_shrink(&world->heap, &state->details, before->details.capacity);
}

gmb_status gmb_import(gmb_world *world, const void *bytes, size_t size, gmb_actor *handle,
                      gmb_value *dropped)
{
    if (handle) *handle = (gmb_actor){0};
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "import"));
    save_body body = {.bytes = NULL};
    CHECK(gmbi_open_save(&world->errors, ACTOR_EXPORT, bytes, size, &body));
    if (world->state.values.next_id == MOST_NUMBERS)
        return FAIL(&world->errors, GMB_LIMIT, "the world has used up its 1e15 ids of actors");
    world->work += size * WORK_PER_IMPORTED_BYTE;

    const world_state before = world->state;
    decoded result = {{0}, {0}, {0}};
    gmb_status status = gmbi_decode_export(world, &body, &result);
    actor_state *actor = result.actors.count ? *(void **)result.actors.entries : NULL;
    if (status == GMB_OK) {
        /* Without its template, nothing would be left of the actor. */
        const bool has_template = actor && actor->present;
        status =
            gmbi_report_missing(world, &result.missing, has_template ? dropped : NULL, "the export",
                                has_template ? ", or import with drop_missing = true" : "");
    }
    gmbi_free_decoded(&world->heap, &result);
    if (status != GMB_OK)
        undo_import(world, actor, &before);
    else if (handle)
        *handle = gmbi_actor_handle(actor);
    return status;
}
