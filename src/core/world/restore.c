/* Replacing the world's state by a save's, wholly or not at all. */
#include "save/decode.h"
#include "save/former_state.h"
#include "save/matching.h"
#include "state/access.h"
#include "world/missing.h"

/* Gives each place in `entries` that has none yet the handle that `wanted` has for it, unless that
 * slot is taken. */
static gmb_status claim_slots(memory *heap, pool *slots, array *entries, const roster_entry *wanted,
                              size_t count)
{
    const void *none = NULL;
    while (entries->count < count)
        CHECK(gmbi_array_push(heap, entries, &none, sizeof none));
    void **claimed = entries->entries;
    for (size_t i = 0; i < count; i++)
        if (!claimed[i] && wanted[i].serial)
            claimed[i] = gmbi_pool_claim(slots, wanted[i].slot, wanted[i].serial);
    return GMB_OK;
}

/* `handles` may be NULL. */
static gmb_status claim_handles(gmb_world *world, roster *handles, decoded *result)
{
    if (!handles) return GMB_OK;
    CHECK(claim_slots(&world->heap, &world->state.actors, &result->actors, handles->entries,
                      handles->actor_count));
    return claim_slots(&world->heap, &world->state.items, &result->items,
                       gmbi_roster_items(handles), handles->item_count);
}

/* Releases the slots of what was dropped, or with `all` every slot that the restore has taken. */
static void release_slots(world_state *state, const decoded *result, bool all)
{
    for (size_t i = 0; i < result->actors.count; i++) {
        actor_state *actor = ((void **)result->actors.entries)[i];
        if (actor && actor->handle.serial && (all || !actor->present))
            gmbi_pool_release(&state->actors, &actor->handle);
    }
    for (size_t i = 0; i < result->items.count; i++) {
        item_state *item = ((void **)result->items.entries)[i];
        if (item && (all || item->presence == ITEM_ABSENT))
            gmbi_pool_release(&state->items, &item->handle);
    }
}

/* Where the two rosters disagree, the handles in `live` win. Either may be NULL. */
static gmb_status replace_state(gmb_world *world, const save_body *body, roster *live,
                                roster *remembered, gmb_value *dropped)
{
    former_state former;
    CHECK(gmbi_set_state_aside(world, &former));
    decoded result = {{0}, {0}, {0}};
    gmb_status status = claim_handles(world, live, &result);
    if (status == GMB_OK) status = claim_handles(world, remembered, &result);
    if (status == GMB_OK) status = gmbi_decode_world(world, body, &result);
    if (status == GMB_OK)
        status = gmbi_report_missing(world, &result.missing, dropped, "the save",
                                     ", or restore with drop_missing = true");

    if (status != GMB_OK) gmbi_free_unfinished_state(world);
    release_slots(&world->state, &result, status != GMB_OK);
    gmbi_free_decoded(&world->heap, &result);
    if (status == GMB_OK)
        gmbi_free_former_state(world, &former);
    else
        gmbi_put_state_back(world, &former);
    return status;
}

static gmb_status restore(gmb_world *world, const void *bytes, size_t size, bool keep_handles,
                          gmb_value *dropped)
{
    CHECK(gmbi_allow(world, NOT_IN_HOOK | NOT_IN_TRY | NOT_IN_LOAD, "restore"));
    save_body body = {.bytes = NULL};
    CHECK(gmbi_open_save(&world->errors, WHOLE_SAVE, bytes, size, &body));

    /* A save without a roster may still be one of this world's, which it has forgotten. */
    roster *remembered = gmbi_recall_save(world, body.checksum);
    roster *live = NULL;
    if (keep_handles || (!remembered && world->forgot_saves)) {
        live = gmbi_match_live_handles(
            world, &body, keep_handles ? SAME_ID_AND_TEMPLATE : SAME_ID_TEMPLATE_AND_NAME);
        if (!live) return gmbi_failed(world);
    }
    const gmb_status status = replace_state(world, &body, live, remembered, dropped);
    gmbi_free_roster(&world->heap, live);
    return status;
}

gmb_status gmb_restore(gmb_world *world, const void *bytes, size_t size, gmb_value *dropped)
{
    return restore(world, bytes, size, false, dropped);
}

gmb_status gmb_restore_keeping_handles(gmb_world *world, const void *bytes, size_t size,
                                       gmb_value *dropped)
{
    return restore(world, bytes, size, true, dropped);
}
