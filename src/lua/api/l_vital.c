/* `actor.vitals`, and each vital in it. */
#include "bridge/arguments.h"
#include "bridge/convert.h"
#include "bridge/object.h"

#include <stdio.h>
#include <string.h>

typedef struct vital {
    gmbl_view view; /* its owner is the actor's `vitals` */
    gmb_actor actor;
    char name[GMB_MAX_NAME + 1];
} vital;

static void get_vital_field(lua_State *L, gmbl_object *object, int field)
{
    const vital *self = (const vital *)object;
    gmbl_link *link = object->link;
    if (field == GMB_VITAL_NAME) /* which still reads when the actor is gone */
        lua_pushstring(L, self->name);
    else
        gmbl_push_value(
            L, link,
            gmb_vital_get(gmbl_world(L, link), self->actor, self->name, (gmb_vital_field)field));
}

static void set_vital_field(lua_State *L, gmbl_object *object, int field)
{
    const vital *self = (const vital *)object;
    gmbl_reader reader;
    gmb_value value = gmbl_read_argument(&reader, L, object->link, 3);
    gmbl_call call = gmbl_enter(L, object->link);
    gmbl_leave(L, call,
               gmb_vital_set(call.world, self->actor, self->name, (gmb_vital_field)field, value));
}

static gmbl_field vital_core_field(int field)
{
    return (gmbl_field){gmb_vital_field_name(field), get_vital_field,
                        gmb_vital_field_writable(field) ? set_vital_field : NULL, field};
}

static void get_vital_valid(lua_State *L, gmbl_object *object, int unused)
{
    (void)unused;
    const gmb_world *world = object->link->world;
    lua_pushboolean(L, world && gmb_actor_valid(world, ((const vital *)object)->actor));
}

static int vital_add(lua_State *L)
{
    const vital *self = gmbl_self(L, &gmbl_vital_class);
    double amount = gmbl_check_number(L, 2, "the amount");
    double added = 0;
    gmbl_call call = gmbl_enter(L, self->view.object.link);
    gmbl_leave(L, call, gmb_vital_add(call.world, self->actor, self->name, amount, &added));
    gmbl_push_number(L, added);
    return 1;
}

static int vital_remove(lua_State *L)
{
    const vital *self = gmbl_self(L, &gmbl_vital_class);
    double amount = gmbl_check_number(L, 2, "the amount");
    gmb_outcome outcome;
    gmbl_call call = gmbl_enter(L, self->view.object.link);
    gmbl_leave(L, call, gmb_vital_remove(call.world, self->actor, self->name, amount, &outcome));
    gmbl_push_value(L, call.link, outcome.queued ? gmb_nil() : gmb_number(outcome.dealt));
    return 1;
}

static int vital_tostring(lua_State *L)
{
    const vital *self = gmbl_self(L, &gmbl_vital_class);
    lua_pushfstring(L, "vital %s", gmbl_push_quoted(L, self->name, strlen(self->name)));
    return 1;
}

static const gmbl_field vital_fields[] = {
    {"valid", get_vital_valid, NULL, 0},
    {NULL, NULL, NULL, 0},
};

static const luaL_Reg vital_methods[] = {
    {"add", vital_add},
    {"remove", vital_remove},
    {NULL, NULL},
};

static const luaL_Reg vital_metamethods[] = {
    {"__tostring", vital_tostring},
    {NULL, NULL},
};

const gmbl_class gmbl_vital_class = {
    .name = "vital",
    .noun = "a vital",
    .is_view = true,
    .methods = vital_methods,
    .metamethods = vital_metamethods,
    .core_field = vital_core_field,
    .fields = vital_fields,
};

static const gmbl_handle *owner_of_vitals(lua_State *L)
{
    const gmbl_view *vitals = gmbl_self(L, &gmbl_vitals_class);
    return (const gmbl_handle *)vitals->owner;
}

/* The `vitals` at index 1 remembers each vital by its name as defined, which is on top. */
static void push_vital(lua_State *L, gmb_actor actor)
{
    int name = lua_gettop(L);
    gmbl_push_view_cache(L);
    lua_pushvalue(L, name);
    if (lua_rawget(L, name + 1) == LUA_TNIL) {
        vital *made = gmbl_new_view(L, &gmbl_vital_class, sizeof *made);
        made->actor = actor;
        snprintf(made->name, sizeof made->name, "%s", lua_tostring(L, name));
        lua_pushvalue(L, name);
        lua_pushvalue(L, -2);
        lua_rawset(L, name + 1);
    }
    lua_copy(L, -1, name + 1);
    lua_settop(L, name + 1);
}

static int vitals_get(lua_State *L)
{
    const gmbl_handle *owner = owner_of_vitals(L);
    gmb_world *world = gmbl_live_world(L, owner);
    if (lua_type(L, 2) != LUA_TSTRING) return 0;
    const char *name = gmbl_check_text(L, 2, "a vital's name");
    gmbl_push_value(L, owner->object.link,
                    gmb_vital_get(world, owner->actor, name, GMB_VITAL_NAME));
    if (!lua_isnil(L, -1)) push_vital(L, owner->actor);
    return 1;
}

static int vitals_set(lua_State *L)
{
    gmbl_raise_message(L, "actor.vitals is read-only: write to a vital's value, as in "
                          "actor.vitals.health.value = 50");
}

static int vitals_next(lua_State *L)
{
    const gmbl_handle *owner = owner_of_vitals(L);
    const char *previous = gmbl_optional_text(L, 2, "the key");
    gmb_world *world = gmbl_live_world(L, owner);
    for (size_t i = 0;; i++) {
        const char *name = gmb_actor_vital_name(world, owner->actor, i);
        if (!name) return 0;
        if (!previous) {
            lua_pushstring(L, name);
            push_vital(L, owner->actor);
            return 2;
        }
        if (strcmp(name, previous) == 0) previous = NULL;
    }
}

static int vitals_pairs(lua_State *L)
{
    return gmbl_push_iteration(L, vitals_next);
}

static const luaL_Reg vitals_metamethods[] = {
    {"__index", vitals_get},
    {"__newindex", vitals_set},
    {"__pairs", vitals_pairs},
    {"__tostring", gmbl_view_tostring},
    {NULL, NULL},
};

const gmbl_class gmbl_vitals_class = {
    .name = "vitals",
    .noun = "an actor's vitals",
    .is_view = true,
    .metamethods = vitals_metamethods,
};
