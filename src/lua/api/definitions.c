/* Making, changing and inspecting definitions. */
#include "api/methods.h"
#include "api/world.h"
#include "bridge/arguments.h"
#include "bridge/push.h"
#include "bridge/reader.h"

/* What a mod pays to have every definition checked. */
enum { CHECK_COST = 100000 };

typedef gmb_status definer(gmb_world *, gmb_kind, const char *, gmb_value, const char *);

/* The name is at `first`, and the fields follow it. */
static int add_layer(lua_State *L, gmbl_link *link, definer *add, gmb_kind kind, int first)
{
    const char *name = gmbl_check_text(L, first, "the name");
    gmbl_charge_later(link->budget, GMBL_CREATION_COST);
    char where[GMBL_WHERE_SIZE];
    bool is_placed = gmbl_find_where(L, where);

    gmbl_reader reader;
    gmb_value fields;
    lua_settop(L, first + 1);
    gmbl_start_reader(&reader, L, link);
    reader.takes_hooks = true;
    gmbl_read(&reader, first + 1, &fields);

    gmbl_world(L, link);
    gmbl_make_read_hooks(&reader);
    gmbl_call call = gmbl_enter(L, link);
    gmb_status status = add(call.world, kind, name, fields, is_placed ? where : NULL);
    if (status != GMB_OK && status != GMB_HOOK_FAILED) gmbl_release_read_hooks(&reader);
    gmbl_leave(L, call, status);
    return 0;
}

static int define(lua_State *L, gmb_kind kind)
{
    gmbl_link *link = gmbl_self_world(L);
    return add_layer(L, link, link->may_redefine ? gmb_redefine : gmb_define, kind, 2);
}

int gmbl_world_vital(lua_State *L)
{
    return define(L, GMB_KIND_VITAL);
}

int gmbl_world_damage_type(lua_State *L)
{
    return define(L, GMB_KIND_DAMAGE_TYPE);
}

int gmbl_world_skeleton(lua_State *L)
{
    return define(L, GMB_KIND_SKELETON);
}

int gmbl_world_item(lua_State *L)
{
    return define(L, GMB_KIND_ITEM);
}

int gmbl_world_effect(lua_State *L)
{
    return define(L, GMB_KIND_EFFECT);
}

int gmbl_world_template(lua_State *L)
{
    return define(L, GMB_KIND_TEMPLATE);
}

int gmbl_world_rule(lua_State *L)
{
    return define(L, GMB_KIND_RULE);
}

/* A patch resolves every layer of the definition again. The count is rounded to a power of two. */
static double count_layers(gmb_world *world, gmb_kind kind, const char *name)
{
    size_t count = 1;
    while (gmb_describe_layer(world, kind, name, count).type == GMB_MAP)
        count *= 2;
    return (double)count;
}

int gmbl_world_patch(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    gmb_kind kind = gmbl_check_kind(L, 2);
    const char *name = gmbl_check_text(L, 3, "the name");
    if (link->budget) gmbl_charge(L, count_layers(link->world, kind, name) * GMBL_CALL_COST);
    return add_layer(L, link, gmb_patch, kind, 3);
}

static int describe(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    gmb_kind kind = gmbl_check_kind(L, 2);
    const char *name = gmbl_check_text(L, 3, "the name");
    gmb_world *world = gmbl_world(L, link);
    gmbl_push_value(L, link, gmb_describe(world, kind, name));
    if (lua_isnil(L, -1)) return 1;

    lua_newtable(L);
    for (size_t i = 0;; i++) {
        gmb_value layer = gmb_describe_layer(world, kind, name, i);
        if (layer.type == GMB_NIL) return 2;
        gmbl_push_value(L, link, layer);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

int gmbl_world_describe(lua_State *L)
{
    gmbl_self_world(L);
    return gmbl_tail_call_undisturbed(L, describe);
}

static int names(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    gmb_kind kind = gmbl_check_kind(L, 2);
    gmbl_push_value(L, link, gmb_names(gmbl_world(L, link), kind));
    return 1;
}

int gmbl_world_names(lua_State *L)
{
    gmbl_self_world(L);
    return gmbl_tail_call_undisturbed(L, names);
}

static int append_problem(lua_State *L)
{
    const gmb_problem *problem = lua_touserdata(L, 2);
    const gmbl_link *link = lua_touserdata(L, 3);
    lua_createtable(L, 0, 4);
    lua_pushboolean(L, problem->is_error);
    lua_setfield(L, -2, "is_error");
    gmbl_set_text(L, link, "origin", problem->origin);
    gmbl_set_text(L, link, "where", problem->where);
    gmbl_set_text(L, link, "message", problem->message);
    lua_rawseti(L, 1, (lua_Integer)lua_rawlen(L, 1) + 1);
    return 0;
}

/* The stack holds the world and the list, and then the error if there has been one. */
static void collect_problem(void *context, const gmb_problem *problem)
{
    lua_State *L = context;
    if (lua_gettop(L) > 2) return;
    lua_pushcfunction(L, append_problem);
    lua_pushvalue(L, 2);
    lua_pushlightuserdata(L, (void *)problem);
    lua_pushvalue(L, 1);
    lua_pcall(L, 3, 0, 0);
}

static int problems(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    gmbl_charge_link(L, link, CHECK_COST);
    lua_settop(L, 1);
    lua_newtable(L);
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_check(call.world, collect_problem, L));
    if (lua_gettop(L) > 2) gmbl_rethrow(L);

    return 1;
}

int gmbl_world_problems(lua_State *L)
{
    gmbl_self_world(L);
    return gmbl_tail_call_undisturbed(L, problems);
}

int gmbl_world_check(lua_State *L)
{
    gmbl_world_problems(L);
    int list = lua_gettop(L);
    for (lua_Integer i = 1; lua_rawgeti(L, list, i) != LUA_TNIL; i++) {
        lua_getfield(L, list + 1, "where");
        lua_getfield(L, list + 1, "message");
        const char *where = lua_tostring(L, -2);
        if (where && where[0]) lua_pushfstring(L, "%s: %s", where, lua_tostring(L, -1));
        lua_rawseti(L, list, i);
        lua_settop(L, list);
    }
    lua_settop(L, list);
    return 1;
}
