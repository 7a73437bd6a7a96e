#include "save/rebuild.h"

#include "save/reader.h"
#include "save/roster.h"
#include "state/entities.h"
#include "state/instance_fields.h"
#include "state/items.h"
#include "state/refresh.h"
#include "state/timers.h"
#include "state/vitals.h"

#include <stdlib.h>
#include <string.h>

/* An actor that the save lists, and the slot that it gets. */
typedef struct listed_actor {
    uint64_t id;
    actor_state *actor;
    gmb_actor handle;
    const actor_state *former; /* the one in the old state that it takes over from, if by id */
} listed_actor;

typedef struct rebuilder {
    reader in;
    gmb_world *world;
    const world_state *old;
    const world_state *trial; /* the same save, read once already; or NULL */
    const roster *known;      /* NULL unless the world remembers this save */
    size_t items_read;
    array *missing;
    array listed, vitals, key;
} rebuilder;

static bool is_sound(const rebuilder *job)
{
    return job->in.status == GMB_OK;
}

/* ---- Slots ----------------------------------------------------------------------------------- */

static void *take_slot(rebuilder *job, pool *slots, const struct roster_entry *wanted)
{
    if (!is_sound(job)) return NULL;
    void *entry = wanted ? gmbi_pool_claim(slots, wanted->slot, wanted->serial)
                         : gmbi_pool_take(job->in.heap, slots);
    if (!entry && wanted) gmbi_expect(&job->in, false);
    if (!entry) gmbi_expect_success(&job->in, gmbi_last_failure(&job->world->errors));
    return entry;
}

static const actor_state *find_former(const rebuilder *job, uint64_t id)
{
    const actor_state *former = gmbi_actor_with_id(job->old, id);
    const actor_state *saved = gmbi_actor_with_id(job->trial, id);
    bool alike = former && saved && former->definition == saved->definition &&
                 strcmp(former->name->text, saved->name->text) == 0;
    return alike ? former : NULL;
}

static void assign_actor_slot(rebuilder *job, uint64_t id)
{
    listed_actor place = {.id = id};
    struct roster_entry wanted = {0};
    if (job->known) {
        if (!gmbi_expect(&job->in, job->listed.count < job->known->actor_count)) return;
        wanted = job->known->entries[job->listed.count];
    } else if (job->trial) {
        place.former = find_former(job, id);
        if (place.former)
            wanted = (struct roster_entry){place.former->handle.slot, place.former->handle.serial};
    }
    place.actor = take_slot(job, &job->world->state.actors, wanted.serial ? &wanted : NULL);
    place.handle = gmbi_actor_handle(place.actor);
    if (place.actor)
        gmbi_expect_success(&job->in,
                            gmbi_array_push(job->in.heap, &job->listed, &place, sizeof place));
}

static item_state *assign_item_slot(rebuilder *job, const listed_actor *owner,
                                    const definition *form, uint64_t number)
{
    struct roster_entry wanted = {0};
    if (job->known) {
        if (!gmbi_expect(&job->in, job->items_read <= job->known->item_count)) return NULL;
        wanted = job->known->entries[job->known->actor_count + job->items_read - 1];
    }
    for (const item_state *old = owner->former ? owner->former->items : NULL; old; old = old->next)
        if (old->age == number && old->definition == form)
            wanted = (struct roster_entry){old->handle.slot, old->handle.serial};
    return take_slot(job, &job->world->state.items, wanted.serial ? &wanted : NULL);
}

/* ---- Small parts ----------------------------------------------------------------------------- */

static int by_id(const void *id, const void *place)
{
    uint64_t wanted = *(const uint64_t *)id;
    return (wanted > ((const listed_actor *)place)->id) -
           (wanted < ((const listed_actor *)place)->id);
}

static gmb_actor get_reference(rebuilder *job)
{
    uint64_t id = gmbi_get_count(&job->in, job->listed.count ? MOST_NUMBERS : 0);
    if (!id) return (gmb_actor){0};
    const listed_actor *place =
        bsearch(&id, job->listed.entries, job->listed.count, sizeof(listed_actor), by_id);
    gmbi_expect(&job->in, place != NULL);
    return place ? place->handle : (gmb_actor){0};
}

static flicks get_past(rebuilder *job)
{
    flicks now = gmbi_now(job->world);
    return now - (flicks)gmbi_get_count(&job->in, (uint64_t)now);
}

static flicks get_deadline(rebuilder *job)
{
    flicks now = gmbi_now(job->world);
    flicks wait = (flicks)gmbi_get_count(&job->in, (uint64_t)(NEVER - now));
    return wait ? now + (wait - 1) : NEVER;
}

static unsigned get_mask(rebuilder *job, unsigned allowed)
{
    unsigned mask = (unsigned)gmbi_get_count(&job->in, allowed);
    return gmbi_expect(&job->in, !(mask & ~allowed)) ? mask : 0;
}

static unsigned own_bits(const field_table *table)
{
    unsigned all = 0;
    FOR_EACH_OVERRIDE (row, *table)
        all |= row->own_bit;
    return all;
}

/* `details` is NULL but for an item. */
static void get_overrides(rebuilder *job, const field_table *table, unsigned own, void *instance,
                          item_details *details)
{
    FOR_EACH_OVERRIDE (row, *table) {
        if (!(own & row->own_bit)) continue;
        field_value value = {.given = true};
        if (row->kind == HOLDS_BOOLEAN)
            value.boolean = gmbi_get_boolean(&job->in);
        else if (row->kind == HOLDS_NAME)
            value.name = gmbi_get_name(&job->in);
        else
            value.number = gmbi_get_number(&job->in, row->stored_range);
        gmbi_store_field(row, row->in_details ? details : instance, own, &value);
    }
}

/* NULL if it is missing. */
static const definition *get_definition(rebuilder *job, name_space space)
{
    name *spelling = gmbi_get_name(&job->in);
    const definition *form = gmbi_defined(spelling, space);
    if (!gmbi_expect(&job->in, spelling != NULL) || !spelling || form) return form;
    size_t *number = gmbi_name_number(job->in.heap, &job->world->scratch.name_numbers, spelling);
    if (!number) {
        gmbi_expect_success(&job->in, gmbi_last_failure(&job->world->errors));
    } else if (!*number) {
        gmbi_expect_success(&job->in,
                            gmbi_array_push(job->in.heap, job->missing, &spelling, sizeof(name *)));
        *number = job->missing->count;
    }
    return NULL;
}

static gmb_value get_datum(rebuilder *job)
{
    uint64_t tag = gmbi_get_count(&job->in, SAVED_ACTOR);
    if (tag == SAVED_NUMBER) return gmb_number(gmbi_get_number(&job->in, RANGE_SIGNED));
    if (tag == SAVED_ACTOR) return (gmb_value){.type = GMB_ACTOR, .actor = get_reference(job)};
    if (tag != SAVED_STRING) return gmb_boolean(tag == SAVED_TRUE);
    gmb_value string = {.type = GMB_STRING};
    string.string = gmbi_get_string(&job->in, MAX_DATA_STRING, &string.count);
    return string;
}

static data_map *get_data(rebuilder *job)
{
    data_map *data = NULL;
    for (uint64_t left = gmbi_get_count(&job->in, MAX_DATA_KEYS); left > 0; left--) {
        size_t length = 0;
        const char *bytes = gmbi_get_string(&job->in, MAX_DATA_STRING, &length);
        gmb_value value = get_datum(job);
        if (!gmbi_expect(&job->in, !memchr(bytes, 0, length)) ||
            !gmbi_expect_success(&job->in,
                                 gmbi_array_reserve(job->in.heap, &job->key, length + 1, 1)))
            break;
        char *key = memcpy(job->key.entries, bytes, length);
        key[length] = '\0';
        gmbi_expect_success(&job->in, gmbi_data_put(job->in.heap, &data, key, value));
    }
    return data;
}

/* ---- Vitals ---------------------------------------------------------------------------------- */

typedef struct saved_vital {
    vital_state state;
    double value_now;
} saved_vital;

static saved_vital get_vital(rebuilder *job)
{
    reader *in = &job->in;
    vital_state vital = {.definition = get_definition(job, SPACE_VITAL),
                         .since = gmbi_now(job->world)};
    vital.own = (uint8_t)get_mask(job, own_bits(&gmbi_vital_fields));
    get_overrides(job, &gmbi_vital_fields, vital.own, &vital, NULL);
    double value_now = vital.value = gmbi_snap(gmbi_get_number(in, RANGE_AMOUNT));
    vital.hurt_at = (flicks)gmbi_get_count(in, (uint64_t)gmbi_now(job->world) + 1) - 1;
    if (gmbi_get_boolean(in)) {
        vital.value = gmbi_get_number(in, RANGE_AMOUNT);
        vital.since = get_past(job);
    }
    return (saved_vital){vital, value_now};
}

/* Leaves those that are defined in `job->vitals`. */
static void get_vitals(rebuilder *job)
{
    job->vitals.count = 0;
    for (uint64_t left = gmbi_get_count(&job->in, UINT16_MAX); left > 0 && is_sound(job); left--) {
        const saved_vital vital = get_vital(job);
        if (!vital.state.definition) continue;
        const saved_vital *earlier = job->vitals.entries;
        for (size_t i = 0; i < job->vitals.count; i++)
            gmbi_expect(&job->in, earlier[i].state.definition != vital.state.definition);
        if (is_sound(job))
            gmbi_expect_success(&job->in,
                                gmbi_array_push(job->in.heap, &job->vitals, &vital, sizeof vital));
    }
}

static void resume_vitals(rebuilder *job, actor_state *actor)
{
    gmb_world *world = job->world;
    const saved_vital *saved = job->vitals.entries;
    for (size_t i = 0; i < actor->vital_count; i++) {
        vital_state *vital = &actor->vitals[i];
        *vital = saved[i].state;
        if (!gmbi_expect_success(&job->in, gmbi_prepare_vital(world, actor, vital))) return;
        gmbi_resume_vital(world, actor, vital);
        /* Rates that were rebalanced since the save apply from now on, not backwards. */
        if (gmbi_vital_value(world, vital) != saved[i].value_now ||
            vital->empties_at < gmbi_now(world)) {
            vital->value = saved[i].value_now;
            vital->since = gmbi_now(world);
            gmbi_resume_vital(world, actor, vital);
        }
    }
}

/* ---- Items ----------------------------------------------------------------------------------- */

static item_details get_item_fields(rebuilder *job, item_state *item)
{
    reader *in = &job->in;
    item_details details = gmbi_no_details;
    unsigned given = get_mask(job, own_bits(&gmbi_item_fields) | SAVED_CHARGE);
    item->own = (uint8_t)(given & ~SAVED_CHARGE);
    item->charge = given & SAVED_CHARGE ? gmbi_get_number(in, RANGE_AMOUNT) : HUGE_VAL;
    get_overrides(job, &gmbi_item_fields, item->own, item, &details);
    item->stacks = (uint32_t)gmbi_get_count(in, (uint64_t)MAX_STACKS);
    gmbi_expect(in, item->stacks > 0);
    details.source = get_reference(job);
    details.expires_at = get_deadline(job);
    details.next_period = get_deadline(job);
    details.data = get_data(job);
    return details;
}

/* Takes over their data, also if it fails. */
static void give_details(rebuilder *job, item_state *item, item_details details)
{
    bool has_timer = details.expires_at != NEVER || item->definition->item.every;
    if (!has_timer && !details.source.serial && !details.data && !(item->own & OWN_MAX_CHARGE))
        return;
    if (!gmbi_expect_success(&job->in, gmbi_provide_details(job->world, item))) {
        gmbi_data_release(job->in.heap, details.data);
        return;
    }
    gmbi_copy_details(item->details, &details);
    if (has_timer) gmbi_expect_success(&job->in, gmbi_provide_item_timer(job->world, item));
}

/* `actor` is NULL if it is being dropped. */
static void get_items(rebuilder *job, const listed_actor *place, actor_state *actor)
{
    uint64_t last_number = 0;
    for (uint64_t left = gmbi_get_count(&job->in, GMB_MAX_ITEMS); left > 0 && is_sound(job);
         left--) {
        const definition *form = get_definition(job, SPACE_ITEM);
        uint64_t number = gmbi_get_count(&job->in, job->world->state.values.next_item - 1);
        gmbi_expect(&job->in, number > last_number);
        last_number = number;
        job->items_read++;

        item_state *item = actor && form ? assign_item_slot(job, place, form, number) : NULL;
        if (!item) {
            item_state dropped = {.own = 0};
            gmbi_data_release(job->in.heap, get_item_fields(job, &dropped).data);
            continue;
        }
        item->definition = form;
        item->id = item->age = number;
        give_details(job, item, get_item_fields(job, item));
        gmbi_attach_item(actor, item);
        gmbi_refresh_item(job->world, item);
    }
}

/* ---- Actors and the world -------------------------------------------------------------------- */

static void get_flagged_parts(rebuilder *job, actor_state *actor)
{
    reader *in = &job->in;
    unsigned flags = get_mask(job, SAVED_ALL_FLAGS);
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
        actor->reaction_start = get_past(job);
    }
}

static void get_actor(rebuilder *job, const listed_actor *place)
{
    gmb_world *world = job->world;
    actor_state *actor = place->actor;
    char text[GMB_MAX_NAME + 1];
    actor->definition = get_definition(job, SPACE_TEMPLATE);
    gmbi_get_text(&job->in, text);
    get_vitals(job);
    actor->own = (uint16_t)get_mask(job, own_bits(&gmbi_actor_fields));
    get_overrides(job, &gmbi_actor_fields, actor->own, actor, NULL);
    get_flagged_parts(job, actor);
    actor->credit_count = (uint8_t)gmbi_get_count(&job->in, MAX_CREDITS);
    for (size_t i = 0; i < actor->credit_count; i++) {
        actor->credits[i].attacker = get_reference(job);
        actor->credits[i].at = get_past(job);
    }
    data_map *data = get_data(job);

    if (!actor->definition) gmbi_pool_release(&world->state.actors, &actor->handle);
    bool kept = actor->definition && is_sound(job) &&
                gmbi_expect_success(&job->in, gmbi_register_actor(world, actor, place->id, text,
                                                                  job->vitals.count));
    if (kept)
        actor->data = data;
    else
        gmbi_data_release(job->in.heap, data);
    get_items(job, place, kept ? actor : NULL);
    if (!kept) return;
    gmbi_refresh_actor(actor);
    resume_vitals(job, actor);
}

static void get_world(rebuilder *job)
{
    reader *in = &job->in;
    world_values *values = &job->world->state.values;
    values->now = (flicks)gmbi_get_count(in, NEVER - 1);
    values->random = gmbi_get_word(in);
    values->next_id = gmbi_get_count(in, MOST_NUMBERS);
    values->next_item = gmbi_get_count(in, MOST_NUMBERS);
    values->friendly_fire = gmbi_get_number(in, RANGE_AMOUNT);
    values->gravity = gmbi_get_number(in, RANGE_POSITIVE);
    values->assist_window = (flicks)gmbi_get_count(in, NEVER);
    if (!gmbi_expect(in, values->next_id > 0 && values->next_item > 0)) return;

    for (uint64_t id = 0;;) {
        uint64_t step = gmbi_get_count(in, values->next_id - 1 - id);
        if (!step) break;
        id += step;
        assign_actor_slot(job, id);
    }
    values->data = get_data(job);
    for (size_t i = 0; i < job->listed.count && is_sound(job); i++)
        get_actor(job, (const listed_actor *)job->listed.entries + i);
    gmbi_expect(in, in->next == in->end);
}

static gmb_status rebuild(gmb_world *world, const world_state *old, const world_state *trial,
                          const save_body *body, array *missing)
{
    rebuilder job = {.in = {.heap = &world->heap,
                            .names = &world->catalog.names,
                            .next = body->bytes,
                            .end = body->bytes + body->size},
                     .world = world,
                     .old = old,
                     .trial = trial,
                     .known = gmbi_recall_save(world, body->checksum),
                     .missing = missing};
    gmbi_forget_name_numbers(&world->scratch.name_numbers);
    missing->count = 0;
    CHECK(gmbi_pool_start_from(&world->heap, &world->state.actors, &old->actors));
    CHECK(gmbi_pool_start_from(&world->heap, &world->state.items, &old->items));
    get_world(&job);
    gmbi_pool_gather(&world->state.actors);
    gmbi_pool_gather(&world->state.items);

    array *const arrays[] = {&job.in.seen_names, &job.listed, &job.vitals, &job.key};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        gmbi_array_free(&world->heap, arrays[i]);
    return job.in.status;
}

gmb_status gmbi_rebuild_state(gmb_world *world, const world_state *old, const save_body *body,
                              array *missing)
{
    CHECK(rebuild(world, old, NULL, body, missing));
    if (!world->forgot_saves || gmbi_recall_save(world, body->checksum)) return GMB_OK;

    /* It may be one of ours that is too old to have a roster. Now that its actors are known, it is
     * read again, and those that the world still has keep their handles. */
    world_state trial = world->state;
    gmbi_init_state(&world->state);
    gmb_status status = rebuild(world, old, &trial, body, missing);
    gmbi_free_state(world, &trial);
    return status;
}
