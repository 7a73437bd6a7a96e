/* Actors: spawning and finding them, their fields, and what they hold. */
#include "api/l_api.h"
#include "bridge/arguments.h"
#include "bridge/convert.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* ---- Lists ----------------------------------------------------------------------------------- */

static int actor_give(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    gmbl_link *link = self->object.link;
    const char *name = gmbl_check_text(L, 2, "the item's name");
    gmbl_reader reader;
    gmb_value options = gmbl_read_argument(&reader, L, link, 3);

    gmb_item item;
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_actor_give(call.world, self->actor, name, options, &item));

    const char *known_name = NULL; /* for an item that has used itself up */
    if (!gmb_item_valid(call.world, item)) {
        known_name = gmb_defined_name(call.world, GMB_KIND_ITEM, name);
        if (!known_name) known_name = gmb_defined_name(call.world, GMB_KIND_EFFECT, name);
    }
    gmbl_push_item(L, link, item, known_name);
    return 1;
}

static gmbl_link *find_items(lua_State *L, unsigned kinds, gmb_item_list *list)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    const char *label = gmbl_optional_text(L, 2, "the name or tag");
    gmbl_lint_label(L, self->object.link, kinds, label);
    gmbl_call call = gmbl_enter(L, self->object.link);
    gmbl_leave(L, call, gmb_actor_items(call.world, self->actor, label, list));
    return call.link;
}

static int push_items(lua_State *L, gmbl_link *link, const gmb_item *items, size_t count)
{
    gmbl_charge_link(L, link, (double)count * GMBL_FIELD_COST);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        gmbl_push_item(L, link, items[i], NULL);
        gmbl_append_unless_nil(L);
    }
    return 1;
}

static int push_gear_or_effects(lua_State *L, bool wants_effects)
{
    gmb_item_list list;
    gmbl_link *link =
        find_items(L, GMB_KIND_BIT(wants_effects ? GMB_KIND_EFFECT : GMB_KIND_ITEM), &list);
    size_t count = 0;
    for (size_t i = 0; i < list.count; i++)
        if (gmb_item_get(link->world, list.items[i], GMB_ITEM_IS_EFFECT).boolean == wants_effects)
            list.items[count++] = list.items[i];
    return push_items(L, link, list.items, count);
}

static int actor_items(lua_State *L)
{
    return push_gear_or_effects(L, false);
}

static int actor_effects(lua_State *L)
{
    return push_gear_or_effects(L, true);
}

static int actor_item(lua_State *L)
{
    gmb_item_list list;
    gmbl_link *link = find_items(L, GMB_ITEMS_AND_EFFECTS, &list);
    gmbl_push_item(L, link, list.count > 0 ? list.items[0] : (gmb_item){0, 0}, NULL);
    return 1;
}

static int actor_slot(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    const char *slot = gmbl_check_text(L, 2, "the slot");
    gmbl_push_item(L, self->object.link,
                   gmb_actor_slot(gmbl_live_world(L, self), self->actor, slot), NULL);
    return 1;
}

static int actor_armor(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    gmbl_link *link = self->object.link;
    gmb_name type = gmbl_optional_name(L, link, 2, "the damage type");
    gmb_name bone = gmbl_optional_name(L, link, 3, "the bone");
    gmb_item_list list;
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_actor_armor(call.world, self->actor, type, bone, &list));
    return push_items(L, link, list.items, list.count);
}

static size_t count_stowed(const gmb_world *world, gmb_actor actor)
{
    size_t count = 0;
    for (gmb_item item = gmb_first_stowed(world, actor); item.serial != 0; count++)
        item = gmb_next_stowed(world, item);
    return count;
}

static int actor_stowed(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    gmbl_link *link = self->object.link;
    const char *label = gmbl_optional_text(L, 2, "the name or tag");
    gmbl_lint_label(L, link, GMB_KIND_BIT(GMB_KIND_ITEM), label);
    size_t capacity = count_stowed(gmbl_live_world(L, self), self->actor);
    gmbl_charge_link(L, link, (double)capacity * GMBL_FIELD_COST);

    /* All are listed before any is pushed, since a finalizer could move the one being visited. */
    gmbl_reader reader;
    gmbl_start_reader(&reader, L, link);
    gmb_item *items = gmbl_reader_allocate(&reader, capacity * sizeof *items);
    gmb_world *world = gmbl_world(L, link);
    size_t count = 0;
    for (gmb_item item = gmb_first_stowed(world, self->actor); item.serial != 0 && count < capacity;
         item = gmb_next_stowed(world, item))
        if (!label || gmb_to_boolean(gmb_item_is(world, item, label), false)) items[count++] = item;
    return push_items(L, link, items, count);
}

static int actor_find_item(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    gmbl_check_number(L, 2, "the item's id");
    gmb_world *world = gmbl_live_world(L, self);
    gmb_item item = {0, 0};
    int64_t id;
    if (gmbl_to_integer(L, 2, &id) && id > 0)
        item = gmb_actor_find_item(world, self->actor, (uint64_t)id);
    gmbl_push_item(L, self->object.link, item, NULL);
    return 1;
}

/* ---- Spawning and finding -------------------------------------------------------------------- */

static const char *spawned_name(gmb_world *world, const char *template_name, gmb_value options)
{
    for (size_t i = 0; options.type == GMB_MAP && i < options.count; i++)
        if (strcmp(options.map[i].key, "name") == 0 && options.map[i].value.type == GMB_STRING)
            return options.map[i].value.string;
    return gmb_defined_name(world, GMB_KIND_TEMPLATE, template_name ? template_name : "default");
}

int gmbl_world_spawn(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    if (lua_istable(L, 2))
        gmbl_raise_message(
            L, "the template must be a string, got table: write world:spawn(\"default\", {...})");
    const char *template_name = gmbl_optional_text(L, 2, "the template");
    gmbl_reader reader;
    gmb_value options = gmbl_read_argument(&reader, L, link, 3);

    gmb_actor actor;
    gmbl_charge_link_later(link, GMBL_CREATION_COST);
    gmbl_call call = gmbl_enter(L, link);
    gmb_mute_reads(call.world, true);
    uint64_t id = (uint64_t)gmb_world_get(call.world, GMB_WORLD_NEXT_ID).number;
    gmb_mute_reads(call.world, false);
    gmbl_leave(L, call, gmb_spawn(call.world, template_name, options, &actor));
    if (gmb_actor_valid(call.world, actor))
        gmbl_push_actor(L, link, actor);
    else /* a hook has destroyed it already */
        gmbl_push_known_actor(L, link, actor, id, spawned_name(call.world, template_name, options));
    return 1;
}

int gmbl_world_actors(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    const char *label = gmbl_optional_text(L, 2, "the name or tag");
    gmbl_lint_label(L, link, GMB_KIND_BIT(GMB_KIND_TEMPLATE), label);
    size_t capacity = gmb_list_actors(gmbl_world(L, link), NULL, 0);
    gmbl_charge_link(L, link, (double)capacity * GMBL_CALL_COST);

    /* All are listed before any is pushed, since a finalizer could destroy the one being visited.
     */
    gmbl_reader reader;
    gmbl_start_reader(&reader, L, link);
    gmb_actor *actors = gmbl_reader_allocate(&reader, capacity * sizeof *actors);
    gmb_world *world = gmbl_world(L, link);
    size_t count = 0;
    for (gmb_actor actor = gmb_first_actor(world); actor.serial != 0 && count < capacity;
         actor = gmb_next_actor(world, actor))
        if (!label || gmb_to_boolean(gmb_actor_is(world, actor, label), false))
            actors[count++] = actor;

    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        gmbl_push_actor(L, link, actors[i]);
        gmbl_append_unless_nil(L);
    }
    return 1;
}

int gmbl_world_find(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    const gmb_world *world = gmbl_world(L, link);
    gmb_actor actor = {0, 0};
    if (lua_type(L, 2) == LUA_TNUMBER) {
        int64_t id;
        if (gmbl_to_integer(L, 2, &id) && id > 0) actor = gmb_find_by_id(world, (uint64_t)id);
    } else if (lua_type(L, 2) == LUA_TSTRING) {
        actor = gmb_find_by_name(world, gmbl_check_text(L, 2, "the name"));
    } else {
        gmbl_raise_wrong_type(L, 2, "what to find", "an id or a name");
    }
    gmbl_push_actor(L, link, actor);
    return 1;
}

/* ---- Fields and methods ---------------------------------------------------------------------- */

static gmb_actor actor_of(const gmbl_object *object)
{
    return ((const gmbl_handle *)object)->actor;
}

static void get_actor_field(lua_State *L, gmbl_object *object, int field)
{
    gmb_world *world = gmbl_world(L, object->link);
    gmbl_push_value(L, object->link,
                    gmb_actor_get(world, actor_of(object), (gmb_actor_field)field));
}

static void get_dead(lua_State *L, gmbl_object *object, int field)
{
    const double dead = gmbl_read_dead((const gmbl_handle *)object);
    if (isnan(dead))
        get_actor_field(L, object, field);
    else
        lua_pushboolean(L, dead == 1);
}

static void get_health(lua_State *L, gmbl_object *object, int field)
{
    const double health = gmbl_read_health((const gmbl_handle *)object);
    if (isnan(health))
        get_actor_field(L, object, field);
    else
        gmbl_push_number(L, health);
}

static void set_actor_field(lua_State *L, gmbl_object *object, int field)
{
    gmbl_reader reader;
    gmb_value value = gmbl_read_argument(&reader, L, object->link, 3);
    gmbl_call call = gmbl_enter(L, object->link);
    gmbl_leave(L, call, gmb_actor_set(call.world, actor_of(object), (gmb_actor_field)field, value));
}

/* The id and the name still read when the actor is gone. */
static void get_actor_identity(lua_State *L, gmbl_object *object, int field)
{
    const gmbl_handle *self = (const gmbl_handle *)object;
    if (field == GMB_ACTOR_ID)
        gmbl_push_integer(L, (int64_t)gmbl_read_id(self));
    else if (gmbl_handle_is_valid(self))
        get_actor_field(L, object, field); /* a restore that keeps handles can rename it */
    else
        lua_pushstring(L, self->name);
}

static gmbl_accessor *getter_of(int field)
{
    switch (field) {
    case GMB_ACTOR_ID:
    case GMB_ACTOR_NAME: return get_actor_identity;
    case GMB_ACTOR_DEAD: return get_dead;
    case GMB_ACTOR_HEALTH: return get_health;
    default: return get_actor_field;
    }
}

static gmbl_field actor_core_field(int field)
{
    return (gmbl_field){gmb_actor_field_name(field), getter_of(field),
                        gmb_actor_field_writable(field) ? set_actor_field : NULL, field};
}

/* It is not state, so a mod that read it would play differently after a restore. */
static void get_revision(lua_State *L, gmbl_object *object, int unused)
{
    (void)unused;
    gmbl_refuse_mod(L, object->link, "read an actor's revision");
    const gmb_world *world = gmbl_live_world(L, (const gmbl_handle *)object);
    gmbl_push_integer(L, (int64_t)gmb_actor_revision(world, actor_of(object)));
}

enum { LAST_HIT, REACTION };

static void get_point_hit(lua_State *L, gmbl_object *object, int which)
{
    gmb_world *world = gmbl_live_world(L, (const gmbl_handle *)object);
    const gmb_point_hit *found = which == REACTION ? gmb_actor_reaction(world, actor_of(object))
                                                   : gmb_actor_last_hit(world, actor_of(object));
    if (!found) {
        lua_pushnil(L);
        return;
    }
    gmb_point_hit point = *found;
    lua_createtable(L, 0, 6);
    gmbl_set_text(L, object->link, "bone", point.bone);
    gmbl_push_vector(L, point.has_direction ? &point.direction : NULL);
    lua_setfield(L, -2, "direction");
    gmbl_push_vector(L, point.has_location ? &point.location : NULL);
    lua_setfield(L, -2, "location");
    if (which != REACTION) return;
    gmbl_set_text(L, object->link, "region", point.region);
    gmbl_set_number(L, "impulse", point.impulse);
    gmbl_set_number(L, "weight", point.weight);
}

static void explain_unknown(lua_State *L)
{
    const gmbl_handle *self = gmbl_test(L, 1, &gmbl_actor_class);
    if (!self || lua_type(L, 2) != LUA_TSTRING) return;
    gmb_value vital =
        gmb_vital_get(self->object.link->world, self->actor, lua_tostring(L, 2), GMB_VITAL_NAME);
    if (vital.type != GMB_STRING || strcmp(vital.string, "health") == 0) return;
    const char *key = gmbl_push_quoted(L, lua_tostring(L, 2), lua_rawlen(L, 2));
    gmbl_raise(L, "unknown field %s in an actor (it is a vital: use actor.vitals[%s].value)", key,
               key);
}

static int actor_stat(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    gmbl_link *link = self->object.link;
    gmb_name stat = gmbl_optional_name(L, link, 2, "the stat");
    if (!stat) gmbl_raise_wrong_type(L, 2, "the stat", "a string");
    double value = 0;
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_actor_stat(call.world, self->actor, stat, &value));
    gmbl_push_number(L, value);
    return 1;
}

static int actor_is(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    gmbl_link *link = self->object.link;
    const char *label = gmbl_check_text(L, 2, "the name or tag");
    gmbl_lint_label(L, link, GMB_KIND_BIT(GMB_KIND_TEMPLATE), label);
    gmbl_push_value(L, link, gmb_actor_is(gmbl_world(L, link), self->actor, label));
    return 1;
}

static int actor_revive(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    double storage;
    const double *health = gmbl_optional_number(L, 2, "the health", &storage);
    bool revived = false;
    gmbl_call call = gmbl_enter(L, self->object.link);
    gmbl_leave(L, call, gmb_actor_revive(call.world, self->actor, health, &revived));
    lua_pushboolean(L, revived);
    return 1;
}

static int actor_tick(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    gmbl_refuse_mod(L, self->object.link, "tick");
    double seconds = gmbl_check_number(L, 2, "the time");
    gmbl_tell_observer(L, self->object.link, "tick");
    gmbl_call call = gmbl_enter(L, self->object.link);
    gmbl_leave(L, call, gmb_actor_tick(call.world, self->actor, seconds));
    return 0;
}

static int actor_destroy(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    gmbl_call call = gmbl_enter(L, self->object.link);
    gmbl_leave(L, call, gmb_actor_destroy(call.world, self->actor));
    return 0;
}

static int actor_tostring(lua_State *L)
{
    gmbl_handle *self = gmbl_self(L, &gmbl_actor_class);
    char id[sizeof "18446744073709551615"];
    snprintf(id, sizeof id, "%" PRIu64, gmbl_read_id(self));
    get_actor_identity(L, &self->object, GMB_ACTOR_NAME);
    lua_pushfstring(L, "actor %s %s%s", id,
                    gmbl_push_quoted(L, lua_tostring(L, -1), lua_rawlen(L, -1)),
                    gmbl_handle_is_valid(self) ? "" : " (gone)");
    return 1;
}

static const gmbl_field actor_fields[] = {
    {"valid", gmbl_get_handle_valid, NULL, 0},
    {"vitals", gmbl_get_handle_view, NULL, GMBL_VITALS_VIEW},
    {"data", gmbl_get_handle_view, NULL, GMBL_DATA_VIEW},
    {"own_stats", gmbl_get_handle_view, NULL, GMBL_OWN_STATS_VIEW},
    {"revision", get_revision, NULL, 0},
    {"last_hit", get_point_hit, NULL, LAST_HIT},
    {"reaction", get_point_hit, NULL, REACTION},
    {NULL, NULL, NULL, 0},
};

static const luaL_Reg actor_methods[] = {
    {"hit", gmbl_actor_hit},       {"preview", gmbl_actor_preview},
    {"kill", gmbl_actor_kill},     {"fall", gmbl_actor_fall},
    {"land", gmbl_actor_land},     {"on", gmbl_actor_on},
    {"stat", actor_stat},          {"is", actor_is},
    {"heal", gmbl_actor_heal},     {"revive", actor_revive},
    {"destroy", actor_destroy},    {"give", actor_give},
    {"items", actor_items},        {"effects", actor_effects},
    {"item", actor_item},          {"armor", actor_armor},
    {"stowed", actor_stowed},      {"find_item", actor_find_item},
    {"slot", actor_slot},          {"tick", actor_tick},
    {"export", gmbl_actor_export}, {NULL, NULL},
};

static const luaL_Reg actor_metamethods[] = {
    {"__eq", gmbl_handles_equal},
    {"__tostring", actor_tostring},
    {NULL, NULL},
};

const gmbl_class gmbl_actor_class = {
    .name = "actor",
    .noun = "an actor",
    .methods = actor_methods,
    .metamethods = actor_metamethods,
    .core_field = actor_core_field,
    .fields = actor_fields,
    .explain_unknown = explain_unknown,
    .add_compiled_reads = gmbl_read_actors_through_ffi,
};
