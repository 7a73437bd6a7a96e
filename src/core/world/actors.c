/* Spawning, destroying and finding actors. */
#include "combat/health.h"
#include "state/access.h"
#include "state/call.h"
#include "state/entities.h"
#include "state/faults.h"
#include "state/hooks.h"
#include "state/items.h"
#include "state/records.h"
#include "state/timers.h"
#include "state/vitals.h"
#include "world/actor_fields.h"
#include "world/give.h"

#include <string.h>

typedef struct spawn_order {
    const definition *form;
    const char *name;
    gmb_value data;
    actor_setting settings[WRITABLE_ACTOR_FIELDS];
    unsigned given; /* a bit for each setting */
} spawn_order;

static gmb_status read_option(gmb_world *world, spawn_order *order, const gmb_field *option)
{
    static const char *const own[] = {"name", "data", NULL};
    if (strcmp(option->key, "name") == 0) {
        order->name = option->value.string;
        return gmbi_check_name_value(&world->errors, option->value, "the name of an actor");
    }
    if (strcmp(option->key, "data") == 0) {
        order->data = option->value;
        return gmbi_read_data(world, &order->data);
    }
    int which = gmbi_find_option(world, option->key, gmb_actor_field_name, WRITABLE_ACTOR_FIELDS,
                                 own, "spawn");
    if (which < 0) return GMB_INVALID;
    if (which == GMB_ACTOR_HEALTH && !gmbi_find_entry(&order->form->actor.vitals, world->health))
        return FAIL(&world->errors, GMB_INVALID,
                    "cannot set 'health': template '%s' has no such vital",
                    order->form->name->text);
    order->given |= WRITTEN(which);
    return gmbi_read_actor_setting(world, (gmb_actor_field)which, option->value,
                                   &order->settings[which]);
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
    if (complete) return GMB_OK;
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
    CHECK(gmbi_pool_reserve(&world->heap, &world->state.items, parts->items.count));
    return gmbi_add_spare_hit(world);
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
        vital->hurt_at = -1;
        CHECK(gmbi_prepare_vital(world, actor, vital));
        gmbi_resume_vital(world, actor, vital);
        gmbi_set_vital(world, actor, vital, gmbi_vital_start(actor, vital));
    }
    return GMB_OK;
}

/* Returns NULL, with nothing left behind, if it fails. */
static actor_state *create(gmb_world *world, const spawn_order *order)
{
    actor_state *actor = gmbi_pool_take(&world->heap, &world->state.actors);
    if (!actor || gmbi_enrol_actor(world, actor, world->state.values.next_id, order->name,
                                   order->form->actor.vitals.count) != GMB_OK)
        return NULL;
    actor->definition = order->form;
    for (int which = GMB_ACTOR_HEALTH + 1; which < WRITABLE_ACTOR_FIELDS; which++)
        if (order->given & WRITTEN(which))
            gmbi_store_actor_setting(actor, (gmb_actor_field)which, order->settings[which]);
    gmbi_refresh_actor(actor);

    if (add_vitals(world, actor) != GMB_OK ||
        gmbi_data_merge(&world->heap, &actor->data, order->data) != GMB_OK ||
        reserve_for(world, &order->form->actor) != GMB_OK) {
        gmbi_discard_actor(world, actor);
        return NULL;
    }
    world->state.values.next_id++;
    return actor;
}

static void bring_to_life(gmb_world *world, actor_state *actor, const spawn_order *order)
{
    bool sets_health = order->given & WRITTEN(GMB_ACTOR_HEALTH);
    double health = order->settings[GMB_ACTOR_HEALTH].number;
    if (sets_health && health > 0) gmbi_set_vital(world, actor, actor->vitals, health);

    const name_list *items = &order->form->actor.items;
    for (size_t i = 0; i < items->count; i++) {
        item_state *given = NULL;
        const definition *form = gmbi_defined(items->at[i].name, SPACE_ITEM);
        gmbi_succeeded(world, gmbi_give(world, actor, form, gmb_nil(), &given));
    }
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
    spawn_order order = {.form = gmbi_require(&world->catalog, SPACE_TEMPLATE,
                                              template_name ? template_name : "default")};
    if (!order.form) return gmbi_failed(world);
    order.name = order.form->name->text;
    if (world->state.values.next_id == MOST_NUMBERS)
        return FAIL(&world->errors, GMB_LIMIT, "the world has used up its 1e15 ids of actors");
    CHECK(check_template(world, order.form));
    CHECK(gmbi_check_map(&world->errors, &options, "the options of spawn"));
    for (size_t i = 0; i < options.count; i++)
        if (options.map[i].value.type != GMB_NIL)
            CHECK(read_option(world, &order, &options.map[i]));

    actor_state *actor = create(world, &order);
    if (!actor) return gmbi_failed(world);
    if (handle) *handle = gmbi_actor_handle(actor);
    bring_to_life(world, actor, &order);
    return gmbi_finish(world);
}

gmb_status gmb_actor_destroy(gmb_world *world, gmb_actor handle)
{
    actor_state *actor = gmbi_edit_actor(world, handle);
    if (!actor) return gmbi_failed(world);
    if (!actor->doomed) gmbi_slot_push(&world->call.doomed_actors, &actor->handle);
    actor->doomed = true;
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
    const label *found = world && text ? gmbi_find_label(&world->state, text) : NULL;
    for (list_link *link = found ? found->bearers : NULL; link; link = link->next) {
        const actor_state *actor = CONTAINER_OF(link, actor_state, among_namesakes);
        if (actor->present) return gmbi_actor_handle(actor);
    }
    return (gmb_actor){0};
}

gmb_actor gmb_first_actor(const gmb_world *world)
{
    return gmbi_actor_handle(world ? gmbi_present_from(world->state.by_age) : NULL);
}

gmb_actor gmb_next_actor(const gmb_world *world, gmb_actor handle)
{
    const actor_state *actor = world ? gmbi_find_actor(world, handle) : NULL;
    return gmbi_actor_handle(actor ? gmbi_present_from(actor->in_world.next) : NULL);
}
