/* The calls of actors.h: spawning, finding and destroying actors, and their fields and vitals. */

#include "api/give.h"
#include "combat/health.h"
#include "state/actor.h"
#include "state/call.h"
#include "state/hit_record.h"
#include "state/hooks.h"
#include "state/instance_fields.h"
#include "state/journal.h"
#include "state/lint.h"
#include "state/stats.h"
#include "state/timers.h"
#include "state/vital.h"

/* ---- An actor's fields ----------------------------------------------------------------------- */

gmb_value gmb_actor_get(gmb_world *world, gmb_actor handle, gmb_actor_field which)
{
    const actor_state *actor = gmbi_read_actor(world, handle, "actor");
    const instance_field *row =
        actor ? gmbi_field_row(world, &gmbi_actor_fields, (int)which) : NULL;
    if (!row) return gmbi_failed_value(world);
    switch (which) {
    case GMB_ACTOR_HEALTH: {
        const vital_state *health = gmbi_health_of(world, actor);
        return health ? gmb_number(gmbi_vital_value(world, actor, health)) : gmb_nil();
    }
    case GMB_ACTOR_POSITION:
        if (!actor->has_position) return gmb_nil();
        return gmb_xyz(actor->position.x, actor->position.y, actor->position.z);
    case GMB_ACTOR_INVULNERABLE: return gmb_boolean(gmbi_is_invulnerable(actor));
    case GMB_ACTOR_IMMUNE: return gmb_boolean(actor->cache.traits & TRAIT_IMMUNE);
    case GMB_ACTOR_PAUSED: return gmb_boolean(actor->paused);
    case GMB_ACTOR_MASTER:
        return gmb_actor_value(gmbi_actor_handle(gmbi_find_actor(world, actor->master)));
    case GMB_ACTOR_ID:
        gmb_note_read(world, GMB_READ_ACTOR_ID, gmbi_id_of(actor));
        return gmb_number((double)gmbi_id_of(actor));
    case GMB_ACTOR_NAME: return gmb_string(actor->name->text);
    case GMB_ACTOR_TEMPLATE: return gmb_string(actor->definition->name->text);
    default: return gmbi_load_field(row, (const char *)actor + row->offset);
    }
}

double gmb_actor_health(const gmb_world *world, gmb_actor handle)
{
    return world ? gmb_vital_value(world, handle, world->health) : 0;
}

bool gmb_actor_dead(const gmb_world *world, gmb_actor handle)
{
    const actor_state *actor = world ? gmbi_find_actor(world, handle) : NULL;
    return !actor || actor->dead;
}

uint64_t gmb_actor_revision(const gmb_world *world, gmb_actor handle)
{
    const actor_state *actor = world ? gmbi_find_actor(world, handle) : NULL;
    return actor ? actor->revision : 0;
}

gmb_status gmb_actor_set_pointer(gmb_world *world, gmb_actor handle, void *pointer)
{
    actor_state *actor = gmbi_read_actor(world, handle, "actor");
    if (!actor) return gmbi_failed(world);
    actor->pointer = pointer;
    return GMB_OK;
}

void *gmb_actor_pointer(const gmb_world *world, gmb_actor handle)
{
    const actor_state *actor = world ? gmbi_find_actor(world, handle) : NULL;
    return actor ? actor->pointer : NULL;
}

gmb_value gmb_actor_is(gmb_world *world, gmb_actor handle, const char *label)
{
    const actor_state *actor = gmbi_read_actor(world, handle, "actor");
    if (!actor) return gmbi_failed_value(world);
    const bool matches =
        gmbi_has_label(actor->definition, gmbi_find_key(&world->catalog.names, label));
    if (gmbi_lints(world)) gmbi_check_label(world, GMB_KIND_BIT(GMB_KIND_TEMPLATE), label);
    return gmb_boolean(matches);
}

gmb_status gmb_actor_stat(gmb_world *world, gmb_actor handle, gmb_name stat_name, double *value)
{
    CHECK(gmbi_check_output(world, value));
    actor_state *actor = gmbi_read_actor(world, handle, "actor");
    if (!actor) return gmbi_failed(world);
    if (!stat_name) return FAIL(&world->errors, GMB_INVALID, "the name of the stat is missing");
    const definition *stat = gmbi_read_definition(world, stat_name, SPACE_STAT);
    if (!stat) return gmbi_failed(world);
    *value = gmbi_stat(actor, stat);
    return GMB_OK;
}

static gmb_status read_actor_field(gmb_world *world, gmb_actor_field which, gmb_value value,
                                   field_value *result)
{
    const instance_field *row = gmbi_writable_row(world, &gmbi_actor_fields, (int)which);
    if (!row) return gmbi_failed(world);
    if (row->kind != HOLDS_OTHER) return gmbi_read_field(world, row, value, result);

    *result = (field_value){.vector = {0}, .given = value.type != GMB_NIL && !gmbi_is_false(value)};
    if (!result->given) return GMB_OK;
    if (which == GMB_ACTOR_MASTER) {
        if (value.type != GMB_ACTOR)
            return MISMATCH(&world->errors, value, row->quoted, "an actor or nil");
        result->actor = value.actor;
        return gmbi_read_actor(world, value.actor, "master") ? GMB_OK : gmbi_failed(world);
    }
    return gmbi_read_vector(&world->errors, value, row->quoted, &result->vector);
}

/* For all but health, which is a vital's. The caller refreshes the actor. */
static void store_actor_field(actor_state *actor, gmb_actor_field which, const field_value *value)
{
    if (which == GMB_ACTOR_POSITION) {
        actor->position = value->vector;
        actor->has_position = value->given;
    } else if (which == GMB_ACTOR_MASTER) {
        actor->master = value->given ? value->actor : (gmb_actor){0};
    } else if (which == GMB_ACTOR_PAUSED) {
        actor->paused = value->given && value->boolean;
    } else {
        const instance_field *row = &gmbi_actor_fields.rows[which];
        actor->own = (uint16_t)gmbi_store_field(row, actor, actor->own, value);
    }
}

static gmb_status check_master(gmb_world *world, const actor_state *actor, gmb_actor master)
{
    for (const actor_state *above = gmbi_find_actor(world, master); above;
         above = gmbi_find_actor(world, above->master), world->work += WORK_PER_ACTOR)
        if (above == actor)
            return FAIL(&world->errors, GMB_INVALID,
                        "'%s' cannot be its own master, or its master's; set the other's master to "
                        "nil first",
                        actor->name->text);
    return GMB_OK;
}

gmb_status gmb_actor_set(gmb_world *world, gmb_actor handle, gmb_actor_field which, gmb_value value)
{
    actor_state *actor = gmbi_read_actor(world, handle, "actor");
    if (!actor) return gmbi_failed(world);
    field_value setting = {.given = false};
    CHECK(read_actor_field(world, which, value, &setting));
    if (which == GMB_ACTOR_MASTER && setting.given)
        CHECK(check_master(world, actor, setting.actor));
    const uint64_t revision = actor->revision;
    CHECK(gmbi_touch(world, actor));
    if (which == GMB_ACTOR_POSITION) actor->revision = revision; /* it changes in every frame */

    if (which == GMB_ACTOR_HEALTH) {
        vital_state *health = gmbi_read_vital(world, actor, "health");
        if (!health) return gmbi_failed(world);
        return gmbi_finish_with(world, gmbi_write_vital(world, actor, health, setting.number));
    }
    const flicks old_clock = gmbi_actor_clock(world, actor);
    store_actor_field(actor, which, &setting);
    if (which == GMB_ACTOR_PAUSED)
        gmbi_shift_times(world, actor, gmbi_actor_clock(world, actor) - old_clock);
    if (which != GMB_ACTOR_POSITION) gmbi_refresh_actor(actor);
    if (which == GMB_ACTOR_INVULNERABLE) gmbi_refresh_vitals(world, actor);
    return GMB_OK;
}

/* ---- A vital's fields ------------------------------------------------------------------------ */

const char *gmb_actor_vital_name(gmb_world *world, gmb_actor handle, size_t index)
{
    const actor_state *actor = gmbi_read_actor(world, handle, "actor");
    return actor && index < actor->vital_count ? actor->vitals[index].definition->name->text : NULL;
}

gmb_value gmb_vital_get(gmb_world *world, gmb_actor handle, const char *text, gmb_vital_field which)
{
    const actor_state *actor = gmbi_read_actor(world, handle, "actor");
    if (!actor) return gmbi_failed_value(world);
    const name *key = gmbi_find_key(&world->catalog.names, text);
    const vital_state *vital = gmbi_find_vital(actor, gmbi_defined(key, SPACE_VITAL));
    if (!vital) return gmb_nil();
    const instance_field *row = gmbi_field_row(world, &gmbi_vital_fields, (int)which);
    if (!row) return gmbi_failed_value(world);
    switch (which) {
    case GMB_VITAL_VALUE: return gmb_number(gmbi_vital_value(world, actor, vital));
    case GMB_VITAL_MAX: return gmb_number(vital->flow.max);
    case GMB_VITAL_NAME: return gmb_string(vital->definition->name->text);
    default: return gmbi_load_field(row, (const char *)vital + row->offset);
    }
}

/* NULL if `actor` is, or has no such vital. */
static const vital_state *find_vital(const actor_state *actor, gmb_name vital)
{
    return actor ? gmbi_find_vital(actor, gmbi_defined(vital, SPACE_VITAL)) : NULL;
}

double gmb_vital_value(const gmb_world *world, gmb_actor handle, gmb_name vital_name)
{
    const actor_state *actor = world ? gmbi_find_actor(world, handle) : NULL;
    const vital_state *vital = find_vital(actor, vital_name);
    return vital ? gmbi_vital_value(world, actor, vital) : 0;
}

double gmb_vital_max(const gmb_world *world, gmb_actor handle, gmb_name vital_name)
{
    const actor_state *actor = world ? gmbi_find_actor(world, handle) : NULL;
    const vital_state *vital = find_vital(actor, vital_name);
    return vital ? vital->flow.max : 0;
}

gmb_status gmb_vital_set(gmb_world *world, gmb_actor handle, const char *text,
                         gmb_vital_field which, gmb_value value)
{
    actor_state *actor = gmbi_edit_actor(world, handle);
    vital_state *vital = gmbi_read_vital(world, actor, text);
    const instance_field *row =
        vital ? gmbi_writable_row(world, &gmbi_vital_fields, (int)which) : NULL;
    if (!row) return gmbi_failed(world);
    field_value setting;
    CHECK(gmbi_read_field(world, row, value, &setting));
    if (which == GMB_VITAL_VALUE)
        return gmbi_finish_with(world, gmbi_write_vital(world, actor, vital, setting.number));

    if (which == GMB_VITAL_DRAIN) CHECK(gmbi_add_timer(world, &vital->timer));
    if (which == GMB_VITAL_MAX) {
        vital->has_floor = setting.given && setting.number >= 1;
        /* What is written is the max with today's items, and the vital's own is what is stored. */
        const vital_modifiers items = gmbi_vital_modifiers(actor, vital);
        if (items.max_scale > 0) setting.number /= items.max_scale;
        setting.number = gmbi_signed_amount(setting.number - items.max_bonus);
    }
    vital->own = (uint16_t)gmbi_store_field(row, vital, vital->own, &setting);
    gmbi_refresh_vital(world, actor, vital);
    return GMB_OK;
}

/* ---- Spawning, finding and destroying -------------------------------------------------------- */

enum { SPAWN_NAME, SPAWN_DATA, SPAWN_STATS };
static const char *const spawn_option_names[] = {
    [SPAWN_NAME] = "name", [SPAWN_DATA] = "data", [SPAWN_STATS] = "stats"};
static const option_table spawn_options = {"spawn", "the options of spawn", spawn_option_names,
                                           COUNT_OF(spawn_option_names), &gmbi_actor_fields};

const char *gmb_spawn_option_name(int index)
{
    return gmbi_option_name(&spawn_options, index);
}

typedef struct spawn_request {
    const definition *definition;
    const char *name;
    gmb_value data, stats;
    field_value fields[MAX_INSTANCE_FIELDS];
} spawn_request;

static gmb_status read_options(gmb_world *world, gmb_value options, spawn_request *request)
{
    given_options given;
    CHECK(gmbi_sort_options(world, &spawn_options, options, &given));
    const gmb_value *actor_name = given.own[SPAWN_NAME];
    if (actor_name)
        CHECK(gmbi_check_name_value(&world->errors, *actor_name, "the name of an actor"));
    request->name = actor_name ? actor_name->string : request->definition->name->text;
    if (given.own[SPAWN_DATA]) request->data = *given.own[SPAWN_DATA];
    CHECK(gmbi_read_data(world, &request->data));
    if (given.own[SPAWN_STATS]) request->stats = *given.own[SPAWN_STATS];
    CHECK(gmbi_check_stats(world, &request->stats));

    if (given.fields[GMB_ACTOR_HEALTH] &&
        !gmbi_find_entry(&request->definition->actor.vitals, world->health))
        return FAIL(&world->errors, GMB_INVALID,
                    "cannot set 'health': template '%s' has no such vital",
                    request->definition->name->text);
    for (size_t i = 0; i < gmbi_actor_fields.count; i++)
        if (given.fields[i])
            CHECK(
                read_actor_field(world, (gmb_actor_field)i, *given.fields[i], &request->fields[i]));
    return GMB_OK;
}

static bool is_defined(gmb_world *world, const name *spelling, name_space space)
{
    return gmbi_defined(spelling, space) || gmbi_require(&world->catalog, space, spelling->text);
}

static gmb_status check_template(gmb_world *world, const definition *def)
{
    const template_form *parts = &def->actor;
    bool complete = !parts->skeleton || is_defined(world, parts->skeleton, SPACE_SKELETON);
    for (size_t i = 0; complete && i < parts->vitals.count; i++)
        complete = is_defined(world, parts->vitals.at[i].name, SPACE_VITAL);
    for (size_t i = 0; complete && i < parts->items.count; i++)
        complete = gmbi_read_givable(world, parts->items.at[i].name->text) != NULL;
    if (complete && gmbi_require_stats(world, &parts->stats) == GMB_OK) return GMB_OK;
    return FAIL(&world->errors, GMB_INVALID, "cannot spawn template '%s': %s", def->name->text,
                world->errors.message);
}

/* So that no give runs out of memory once the actor exists, unless hooks use it up. */
static gmb_status reserve_for(gmb_world *world, const template_form *parts)
{
    size_t timers = 0;
    for (size_t i = 0; i < parts->items.count; i++) {
        const item_form *item = &gmbi_defined(parts->items.at[i].name, SPACE_ITEM)->item;
        timers += item->duration || item->every;
    }
    CHECK(gmbi_array_reserve(&world->heap, &world->state.timers, timers, sizeof(timer)));
    CHECK(gmbi_pool_reserve(&world->heap, &world->state.details, timers));
    CHECK(gmbi_pool_reserve(&world->heap, &world->state.items, parts->items.count));
    return gmbi_reserve_record(world);
}

/* Health comes first, as most hits look for it. The others stay in order of name. */
static gmb_status add_vitals(gmb_world *world, actor_state *actor)
{
    const name_list *listed = &actor->definition->actor.vitals;
    size_t next = gmbi_find_entry(listed, world->health) ? 1 : 0;
    for (size_t i = 0; i < listed->count; i++) {
        const name *spelling = listed->at[i].name;
        vital_state *vital = &actor->vitals[spelling->key == world->health ? 0 : next++];
        vital->definition = gmbi_defined(spelling, SPACE_VITAL);
        vital->since = gmbi_actor_clock(world, actor);
        vital->hurt_at = NEVER_HURT;
        CHECK(gmbi_prepare_vital(world, actor, vital));
        gmbi_resume_vital(world, actor, vital);
        gmbi_set_vital(world, actor, vital, gmbi_vital_start(actor, vital));
        vital->starts_full =
            gmbi_vital_settings(actor->definition, vital->definition).start == UNSET;
    }
    return GMB_OK;
}

/* Returns NULL, with nothing left behind, if it fails. */
static actor_state *create_actor(gmb_world *world, const spawn_request *request)
{
    actor_state *actor = gmbi_pool_take(&world->heap, &world->state.actors);
    if (!actor || gmbi_register_actor(world, actor, world->state.values.next_id, request->name,
                                      request->definition->actor.vitals.count) != GMB_OK)
        return NULL;
    actor->definition = request->definition;
    for (size_t i = 0; i < gmbi_actor_fields.count; i++)
        if (request->fields[i].given && i != GMB_ACTOR_HEALTH)
            store_actor_field(actor, (gmb_actor_field)i, &request->fields[i]);
    gmbi_refresh_actor(actor);

    if (add_vitals(world, actor) != GMB_OK ||
        gmbi_data_merge(&world->heap, &actor->data, request->data) != GMB_OK ||
        gmbi_merge_stats(world, &actor->own_stats, request->stats) != GMB_OK ||
        reserve_for(world, &request->definition->actor) != GMB_OK) {
        gmbi_discard_actor(world, actor);
        return NULL;
    }
    world->state.values.next_id++;
    return actor;
}

static void finish_spawn(gmb_world *world, actor_state *actor, const spawn_request *request)
{
    bool sets_health = request->fields[GMB_ACTOR_HEALTH].given;
    double health = request->fields[GMB_ACTOR_HEALTH].number;
    if (sets_health && health > 0) gmbi_set_vital(world, actor, actor->vitals, health);

    const name_list *items = &request->definition->actor.items;
    gmbi_begin_give(actor);
    for (size_t i = 0; i < items->count; i++) {
        item_state *given = NULL;
        const definition *def = gmbi_defined(items->at[i].name, SPACE_ITEM);
        gmbi_succeeded(world, gmbi_give(world, actor, def, gmb_nil(), &given));
    }
    for (size_t i = 0; i < actor->vital_count; i++) {
        vital_state *vital = &actor->vitals[i];
        if (vital->starts_full) gmbi_set_vital(world, actor, vital, vital->flow.max);
    }
    gmbi_end_give(world, actor);
    gmbi_fire(world, GMB_ON_SPAWN, actor, NULL);
    /* It has to be born before it can die. */
    if (sets_health && health == 0)
        gmbi_succeeded(world, gmbi_write_vital(world, actor, actor->vitals, 0));
}

gmb_status gmb_spawn(gmb_world *world, const char *template_name, gmb_value options,
                     gmb_actor *handle)
{
    if (handle) *handle = (gmb_actor){0};
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "spawn"));
    spawn_request request = {.definition = gmbi_require(&world->catalog, SPACE_TEMPLATE,
                                                        template_name ? template_name : "default")};
    if (!request.definition) return gmbi_failed(world);
    if (world->state.values.next_id == MOST_NUMBERS)
        return FAIL(&world->errors, GMB_LIMIT, "the world has used up its 1e15 ids of actors");
    CHECK(check_template(world, request.definition));
    CHECK(read_options(world, options, &request));

    actor_state *actor = create_actor(world, &request);
    if (!actor) return gmbi_failed(world);
    if (handle) *handle = gmbi_actor_handle(actor);
    finish_spawn(world, actor, &request);
    return gmbi_finish(world);
}

gmb_status gmb_actor_destroy(gmb_world *world, gmb_actor handle)
{
    actor_state *actor = gmbi_edit_actor(world, handle);
    if (!actor) return gmbi_failed(world);
    if (!actor->destroy_pending) {
        gmbi_slot_push(&world->call.actors_to_destroy, &actor->handle);
        /* Listeners that destroy one actor after another are a chain like any other. */
        actor->destroy_is_silent =
            world->call.in_destroy_listener && !gmbi_extend_chain(world, world->call.frame->hook);
    }
    actor->destroy_pending = true;
    world->call.unfinished = true;
    return gmbi_finish(world);
}

bool gmb_actor_valid(const gmb_world *world, gmb_actor handle)
{
    return world && gmbi_find_actor(world, handle);
}

bool gmb_actor_equal(gmb_actor left, gmb_actor right)
{
    return gmbi_same_actor(left, right);
}

gmb_actor gmb_find_by_id(const gmb_world *world, uint64_t id)
{
    gmb_note_read(world, GMB_READ_ACTOR_ID, id);
    const actor_state *actor = world ? gmbi_actor_with_id(&world->state, id) : NULL;
    return gmbi_actor_handle(actor && actor->present ? actor : NULL);
}

gmb_actor gmb_find_by_name(const gmb_world *world, const char *text)
{
    const name_group *found = world && text ? gmbi_find_name_group(&world->state, text) : NULL;
    if (!found || !found->actors) return (gmb_actor){0};
    return gmbi_actor_handle(CONTAINER_OF(found->actors, actor_state, in_name_group));
}

gmb_actor gmb_first_actor(const gmb_world *world)
{
    return gmbi_actor_handle(world ? gmbi_actor_at(world->state.by_age) : NULL);
}

gmb_actor gmb_next_actor(const gmb_world *world, gmb_actor handle)
{
    const actor_state *actor = world ? gmbi_find_actor(world, handle) : NULL;
    return gmbi_actor_handle(actor ? gmbi_actor_at(actor->in_world.next) : NULL);
}

size_t gmb_list_actors(const gmb_world *world, gmb_actor *actors, size_t capacity)
{
    size_t count = 0;
    for (list_link *link = world ? world->state.by_age : NULL; link; link = link->next, count++)
        if (actors && count < capacity) actors[count] = gmbi_actor_handle(gmbi_actor_at(link));
    return count;
}
