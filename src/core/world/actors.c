/* Spawning, destroying and finding actors. */
#include "combat/health.h"
#include "state/access.h"
#include "state/call.h"
#include "state/entities.h"
#include "state/faults.h"
#include "state/hooks.h"
#include "state/records.h"
#include "state/refresh.h"
#include "state/stats.h"
#include "state/timers.h"
#include "state/vitals.h"
#include "world/actor_fields.h"
#include "world/give.h"
#include "world/give_request.h"
#include "world/options.h"

enum { OPTION_NAME, OPTION_DATA, OPTION_STATS };
static const char *const own_options[] = {
    [OPTION_NAME] = "name", [OPTION_DATA] = "data", [OPTION_STATS] = "stats"};
static const option_table spawn_options = {"spawn", "the options of spawn", own_options,
                                           COUNT_OF(own_options), &gmbi_actor_fields};

const char *gmb_spawn_option_name(int index)
{
    return gmbi_option_name(&spawn_options, index);
}

typedef struct spawn_request {
    const definition *form;
    const char *name;
    gmb_value data, stats;
    field_value fields[MAX_INSTANCE_FIELDS];
} spawn_request;

static gmb_status read_options(gmb_world *world, gmb_value options, spawn_request *request)
{
    given_options given;
    CHECK(gmbi_sort_options(world, &spawn_options, options, &given));
    const gmb_value *actor_name = given.own[OPTION_NAME];
    if (actor_name)
        CHECK(gmbi_check_name_value(&world->errors, *actor_name, "the name of an actor"));
    request->name = actor_name ? actor_name->string : request->form->name->text;
    if (given.own[OPTION_DATA]) request->data = *given.own[OPTION_DATA];
    CHECK(gmbi_read_data(world, &request->data));
    if (given.own[OPTION_STATS]) request->stats = *given.own[OPTION_STATS];
    CHECK(gmbi_check_stats(world, &request->stats));

    if (given.fields[GMB_ACTOR_HEALTH] &&
        !gmbi_find_entry(&request->form->actor.vitals, world->health))
        return FAIL(&world->errors, GMB_INVALID,
                    "cannot set 'health': template '%s' has no such vital",
                    request->form->name->text);
    for (size_t i = 0; i < gmbi_actor_fields.count; i++)
        if (given.fields[i])
            CHECK(gmbi_read_actor_field(world, (gmb_actor_field)i, *given.fields[i],
                                        &request->fields[i]));
    return GMB_OK;
}

static bool is_defined(gmb_world *world, const name *spelling, name_space space)
{
    return gmbi_defined(spelling, space) || gmbi_require(&world->catalog, space, spelling->text);
}

static gmb_status check_template(gmb_world *world, const definition *form)
{
    const template_form *parts = &form->actor;
    bool complete = !parts->skeleton || is_defined(world, parts->skeleton, SPACE_SKELETON);
    for (size_t i = 0; complete && i < parts->vitals.count; i++)
        complete = is_defined(world, parts->vitals.at[i].name, SPACE_VITAL);
    for (size_t i = 0; complete && i < parts->items.count; i++)
        complete = gmbi_read_givable(world, parts->items.at[i].name->text) != NULL;
    if (complete && gmbi_require_stats(world, &parts->stats) == GMB_OK) return GMB_OK;
    return FAIL(&world->errors, GMB_INVALID, "cannot spawn template '%s': %s", form->name->text,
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
        vital->since = gmbi_now(world);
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
static actor_state *create(gmb_world *world, const spawn_request *request)
{
    actor_state *actor = gmbi_pool_take(&world->heap, &world->state.actors);
    if (!actor || gmbi_register_actor(world, actor, world->state.values.next_id, request->name,
                                      request->form->actor.vitals.count) != GMB_OK)
        return NULL;
    actor->definition = request->form;
    for (size_t i = 0; i < gmbi_actor_fields.count; i++)
        if (request->fields[i].given && i != GMB_ACTOR_HEALTH)
            gmbi_store_actor_field(actor, (gmb_actor_field)i, &request->fields[i]);
    gmbi_refresh_actor(actor);

    if (add_vitals(world, actor) != GMB_OK ||
        gmbi_data_merge(&world->heap, &actor->data, request->data) != GMB_OK ||
        gmbi_merge_stats(world, &actor->own_stats, request->stats) != GMB_OK ||
        reserve_for(world, &request->form->actor) != GMB_OK) {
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

    const name_list *items = &request->form->actor.items;
    gmbi_begin_give(actor);
    for (size_t i = 0; i < items->count; i++) {
        item_state *given = NULL;
        const definition *form = gmbi_defined(items->at[i].name, SPACE_ITEM);
        gmbi_succeeded(world, gmbi_give(world, actor, form, gmb_nil(), &given));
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
    spawn_request request = {.form = gmbi_require(&world->catalog, SPACE_TEMPLATE,
                                                  template_name ? template_name : "default")};
    if (!request.form) return gmbi_failed(world);
    if (world->state.values.next_id == MOST_NUMBERS)
        return FAIL(&world->errors, GMB_LIMIT, "the world has used up its 1e15 ids of actors");
    CHECK(check_template(world, request.form));
    CHECK(read_options(world, options, &request));

    actor_state *actor = create(world, &request);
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
        if (actor->dead && gmbi_same_actor(handle, world->call.blast_source))
            world->call.blast_source_awaits_destroy = true;
        else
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
