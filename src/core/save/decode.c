#include "save/decode.h"

#include "save/decode_items.h"
#include "save/decode_vitals.h"
#include "state/entities.h"
#include "state/refresh.h"

/* ---- Actors ---------------------------------------------------------------------------------- */

/* Gives the next actor of the save its handle, before anything can refer to it. */
static void add_actor(decoder *job, uint64_t id)
{
    saved_actor added = {.id = id};
    if (!job->listing)
        added.handle = gmbi_actor_handle(gmbi_entry_for(job, &job->world->state.actors,
                                                        &job->result->actors, job->actors.count));
    gmbi_append(job, &job->actors, &added, sizeof added);
}

static void get_flagged_parts(decoder *job, actor_state *actor, unsigned flags)
{
    reader *in = &job->in;
    actor->dead = flags & SAVED_DEAD;
    actor->has_position = flags & SAVED_POSITION;
    actor->was_point_hit = flags & SAVED_POINT_HIT;
    actor->has_direction = flags & SAVED_DIRECTION;
    actor->has_location = flags & SAVED_LOCATION;
    actor->reacting = flags & SAVED_REACTION;
    if (actor->has_position) actor->position = gmbi_get_vector(in);
    if (actor->was_point_hit) {
        actor->last_bone = gmbi_get_name(in);
        actor->last_region = gmbi_get_name(in);
    }
    if (actor->has_direction) actor->last_direction = gmbi_get_vector(in);
    if (actor->has_location) actor->last_location = gmbi_get_vector(in);
    if (actor->reacting) {
        actor->reaction_impulse = gmbi_get_number(in, RANGE_AMOUNT);
        actor->reaction_start = job->version == 1
                                    ? gmbi_get_past(job)
                                    : gmbi_time_before_now(job, gmbi_get_count(in, UINT64_MAX));
    }
    if (flags & SAVED_MASTER) actor->master = gmbi_get_reference(job);
    actor->own_stats = flags & SAVED_ACTOR_STATS ? gmbi_get_stats(job) : NULL;
}

static void get_credits(decoder *job, actor_state *actor)
{
    actor->credit_count = (uint8_t)gmbi_get_count(&job->in, MAX_CREDITS);
    for (size_t i = 0; i < actor->credit_count; i++) {
        actor->credits[i].attacker = gmbi_get_reference(job);
        actor->credits[i].at = gmbi_get_past(job);
    }
}

/* Reads an actor into its pool entry, and registers it unless its template is missing. While
 * listing, `actor` is only a place to read into. */
static void get_actor(decoder *job, actor_state *actor, uint64_t id)
{
    reader *in = &job->in;
    listed_actor listed = {.id = id, .definition = gmbi_get_definition(job, SPACE_TEMPLATE, NULL)};
    actor->definition = listed.definition;
    gmbi_get_text(in, listed.name);
    gmbi_get_vitals(job);
    const bool is_kept =
        !job->listing && listed.definition && gmbi_is_decoding(job) &&
        gmbi_expect_success(
            in, gmbi_register_actor(job->world, actor, id, listed.name, job->vitals.count));
    if (!gmbi_is_decoding(job)) return; /* a failed registration has released the entry */

    actor->own = (uint16_t)gmbi_get_count(in, UINT16_MAX);
    gmbi_get_overrides(job, &gmbi_actor_fields, actor->own, actor, NULL);
    const unsigned flags =
        gmbi_get_mask(in, job->version == 1 ? VERSION_1_ACTOR_FLAGS : ALL_ACTOR_FLAGS);
    get_flagged_parts(job, actor, flags);
    if (!gmbi_is_export(job)) get_credits(job, actor);
    actor->data = gmbi_get_data(job);

    const size_t first_item = job->items_read;
    gmbi_get_held_items(job, is_kept ? actor : NULL);
    if (flags & SAVED_BAG) gmbi_get_stowed_items(job, is_kept ? actor : NULL);
    listed.item_count = job->items_read - first_item;
    if (job->listing) gmbi_append(job, &job->listing->actors, &listed, sizeof listed);
    if (is_kept) {
        gmbi_refresh_actor(actor);
        gmbi_resume_saved_vitals(job, actor);
    } else {
        gmbi_data_release(in->heap, actor->data);
        gmbi_data_release(in->heap, actor->own_stats);
    }
}

static saved_actor *master_of(const decoder *job, const saved_actor *servant)
{
    const actor_state *actor = gmbi_find_actor(job->world, servant->handle);
    if (!actor || !actor->master.serial) return NULL;
    const actor_state *master = gmbi_find_actor(job->world, actor->master);
    if (!master) return NULL;
    return gmbi_find_saved_actor(job, gmbi_is_export(job) ? EXPORTED_ID : gmbi_id_of(master));
}

/* Refuses a circle. A walk ends where an earlier one has been, so each actor is passed once. */
static void check_masters(decoder *job)
{
    for (size_t i = 0; i < job->actors.count && gmbi_is_decoding(job); i++) {
        saved_actor *start = (saved_actor *)job->actors.entries + i;
        saved_actor *reached = start;
        for (; reached && !reached->reached_from; reached = master_of(job, reached))
            reached->reached_from = start;
        gmbi_expect(&job->in, !reached || reached->reached_from != start);
    }
}

static actor_state *entry_of_actor(const decoder *job, size_t index)
{
    return ((void **)job->result->actors.entries)[index];
}

/* ---- The world ------------------------------------------------------------------------------- */

static void get_world_values(decoder *job)
{
    reader *in = &job->in;
    world_values *values = job->values;
    values->now = (flicks)gmbi_get_count(in, NEVER - 1);
    values->random = gmbi_get_word(in);
    values->next_id = gmbi_get_count(in, MOST_NUMBERS);
    values->next_item = gmbi_get_count(in, MOST_NUMBERS);
    values->friendly_fire = gmbi_get_number(in, RANGE_AMOUNT);
    values->gravity = gmbi_get_number(in, RANGE_POSITIVE);
    values->assist_window = (flicks)gmbi_get_count(in, NEVER);
    gmbi_expect(in, values->next_id > 0 && values->next_item > 0);
}

static void get_world(decoder *job)
{
    get_world_values(job);
    for (uint64_t id = 0; gmbi_is_decoding(job);) {
        const uint64_t step = gmbi_get_count(&job->in, job->values->next_id - 1 - id);
        if (!step) break;
        id += step;
        add_actor(job, id);
    }
    job->values->data = gmbi_get_data(job);

    actor_state unbuilt;
    const saved_actor *actors = job->actors.entries;
    for (size_t i = 0; i < job->actors.count && gmbi_is_decoding(job); i++)
        get_actor(job, job->listing ? &unbuilt : entry_of_actor(job, i), actors[i].id);
}

/* ---- The three kinds of read ----------------------------------------------------------------- */

gmb_status gmbi_decode_world(gmb_world *world, const save_body *body, decoded *result)
{
    decoder job = gmbi_open_decoder(world, body, result);
    get_world(&job);
    check_masters(&job);
    gmbi_check_item_numbers(&job);
    CHECK(gmbi_close_decoder(&job));
    if (body->version == 1) gmbi_complete_version_1_items(world);
    return GMB_OK;
}

gmb_status gmbi_decode_export(gmb_world *world, const save_body *body, decoded *result)
{
    decoder job = gmbi_open_decoder(world, body, result);
    add_actor(&job, EXPORTED_ID);
    if (gmbi_is_decoding(&job)) get_actor(&job, entry_of_actor(&job, 0), job.values->next_id++);
    check_masters(&job);
    return gmbi_close_decoder(&job);
}

gmb_status gmbi_list_save(gmb_world *world, const save_body *body, save_listing *listing)
{
    world_values values = {0};
    decoder job = gmbi_open_decoder(world, body, NULL);
    job.values = &values;
    job.listing = listing;
    get_world(&job);
    return gmbi_close_decoder(&job);
}

void gmbi_free_decoded(memory *heap, decoded *result)
{
    gmbi_array_free(heap, &result->actors);
    gmbi_array_free(heap, &result->items);
    gmbi_array_free(heap, &result->missing);
}
