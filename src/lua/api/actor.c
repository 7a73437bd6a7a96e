/* An actor's fields, and the methods that no other file has. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "api/methods.h"
#include "bridge/arguments.h"
#include "bridge/push.h"
#include "bridge/reader.h"

static gmb_actor actor_of(const gmbl_object *object)
{
    return ((const gmbl_handle *)object)->actor;
}

static void get_core_field(lua_State *L, gmbl_object *object, int field)
{
    gmb_world *world = gmbl_world(L, object->link);
    gmbl_push_value(L, object->link,
                    gmb_actor_get(world, actor_of(object), (gmb_actor_field)field));
}

static void set_core_field(lua_State *L, gmbl_object *object, int field)
{
    gmbl_reader reader;
    gmb_value value = gmbl_read_argument(&reader, L, object->link, 3);
    gmbl_call call = gmbl_enter(L, object->link);
    gmbl_leave(L, call, gmb_actor_set(call.world, actor_of(object), (gmb_actor_field)field, value));
}

/* The id and the name still read when the actor is gone. */
static void get_identity(lua_State *L, gmbl_object *object, int field)
{
    const gmbl_handle *self = (const gmbl_handle *)object;
    if (field == GMB_ACTOR_ID)
        gmbl_push_integer(L, (int64_t)object->order);
    else if (gmbl_handle_is_valid(self))
        get_core_field(L, object, field); /* a restore that keeps handles can rename it */
    else
        lua_pushstring(L, self->name);
}

static gmbl_field core_field(int field)
{
    bool is_identity = field == GMB_ACTOR_ID || field == GMB_ACTOR_NAME;
    return (gmbl_field){gmb_actor_field_name(field), is_identity ? get_identity : get_core_field,
                        gmb_actor_field_writable(field) ? set_core_field : NULL, field};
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
    snprintf(id, sizeof id, "%" PRIu64, self->object.order);
    get_identity(L, &self->object, GMB_ACTOR_NAME);
    lua_pushfstring(L, "actor %s %s%s", id,
                    gmbl_push_quoted(L, lua_tostring(L, -1), lua_rawlen(L, -1)),
                    gmbl_handle_is_valid(self) ? "" : " (gone)");
    return 1;
}

static const gmbl_field fields[] = {
    {"valid", gmbl_get_handle_valid, NULL, 0},
    {"vitals", gmbl_get_handle_view, NULL, GMBL_VITALS_VIEW},
    {"data", gmbl_get_handle_view, NULL, GMBL_DATA_VIEW},
    {"own_stats", gmbl_get_handle_view, NULL, GMBL_OWN_STATS_VIEW},
    {"revision", get_revision, NULL, 0},
    {"last_hit", get_point_hit, NULL, LAST_HIT},
    {"reaction", get_point_hit, NULL, REACTION},
    {NULL, NULL, NULL, 0},
};

static const luaL_Reg methods[] = {
    {"hit", gmbl_actor_hit},       {"preview", gmbl_actor_preview},
    {"kill", gmbl_actor_kill},     {"fall", gmbl_actor_fall},
    {"land", gmbl_actor_land},     {"on", gmbl_actor_on},
    {"stat", actor_stat},          {"is", actor_is},
    {"heal", gmbl_actor_heal},     {"revive", actor_revive},
    {"destroy", actor_destroy},    {"give", gmbl_actor_give},
    {"items", gmbl_actor_items},   {"effects", gmbl_actor_effects},
    {"item", gmbl_actor_item},     {"armor", gmbl_actor_armor},
    {"stowed", gmbl_actor_stowed}, {"find_item", gmbl_actor_find_item},
    {"export", gmbl_actor_export}, {NULL, NULL},
};

static const luaL_Reg metamethods[] = {
    {"__eq", gmbl_handles_equal},
    {"__tostring", actor_tostring},
    {NULL, NULL},
};

const gmbl_class gmbl_actor_class = {
    .name = "actor",
    .noun = "an actor",
    .methods = methods,
    .metamethods = metamethods,
    .core_field = core_field,
    .fields = fields,
    .explain_unknown = explain_unknown,
};
