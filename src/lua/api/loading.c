/* Loading mods from a script. */
#include "api/methods.h"
#include "api/world.h"
#include "bridge/arguments.h"
#include "mods/loader.h"

/* A load costs a mod about this much, even if it does nothing. */
enum { LOAD_COST = 5000 };

static int append_text(lua_State *L)
{
    lua_pushstring(L, lua_touserdata(L, 2));
    lua_rawseti(L, 1, (lua_Integer)lua_rawlen(L, 1) + 1);
    return 0;
}

static bool try_append(lua_State *L, int list, const char *text)
{
    int top = lua_gettop(L);
    lua_pushcfunction(L, append_text);
    lua_pushvalue(L, list);
    lua_pushlightuserdata(L, (void *)text);
    int status = gmbl_pcall_undisturbed(L, 2, 0);
    lua_settop(L, top);
    return status == LUA_OK;
}

static bool note(void *context, const char *subject, const char *failure)
{
    lua_State *L = context;
    int names = lua_gettop(L);
    if (!failure) return try_append(L, names, subject);
    return try_append(L, names - 1, failure) && try_append(L, names - 1, subject);
}

/* Pushes a list of failures, each followed by its path, and then the list of the mods' names. */
static bool try_load(lua_State *L, gmbl_link *link, gmbl_request request)
{
    gmbl_charge_link(L, link, LOAD_COST);
    lua_newtable(L);
    lua_newtable(L);
    request.note = note;
    request.context = L;
    gmbl_call call = gmbl_enter(L, link);
    gmb_status status = gmbl_load(call.world, &request);
    gmbl_leave_quietly(call);
    return status == GMB_OK;
}

static void load(lua_State *L, gmbl_link *link, gmbl_request_kind kind, const char *what)
{
    const char *subject = gmbl_check_text(L, 2, what);
    if (!try_load(L, link, (gmbl_request){.kind = kind, .subjects = &subject, .count = 1}))
        gmbl_raise_message(L, gmb_message(link->world));
}

int gmbl_world_use(lua_State *L)
{
    load(L, gmbl_self_world(L), GMBL_USE_PACK, "the pack's name");
    return 0;
}

int gmbl_world_load(lua_State *L)
{
    load(L, gmbl_self_host_world(L, "load paths"), GMBL_LOAD_MOD, "the path");
    lua_rawgeti(L, -1, 1);
    return 1;
}

int gmbl_world_load_all(lua_State *L)
{
    load(L, gmbl_self_host_world(L, "load paths"), GMBL_LOAD_FOLDER, "the path");
    return 1;
}

int gmbl_world_reload(lua_State *L)
{
    load(L, gmbl_self_host_world(L, "reload mods"), GMBL_RELOAD, "the mod's name");
    return 0;
}

/* With a function as its third argument, it keeps going, and passes that each failure and path. */
int gmbl_world_load_paths(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    gmbl_request request = {.kind = GMBL_LOAD_ANY, .keeps_going = lua_isfunction(L, 3)};
    request.subjects = gmbl_check_texts(L, 2, "the paths", &request.count);
    if (!try_load(L, link, request)) {
        lua_pushstring(L, gmb_message(link->world));
        gmbl_rethrow(L);
    }
    int failures = lua_gettop(L) - 1;
    for (lua_Integer i = 1; i < (lua_Integer)lua_rawlen(L, failures); i += 2) {
        lua_pushvalue(L, 3);
        lua_rawgeti(L, failures, i);
        lua_rawgeti(L, failures, i + 1);
        lua_call(L, 2, 0);
    }
    return 1;
}

int gmbl_world_unload(lua_State *L)
{
    gmbl_link *link = gmbl_self_host_world(L, "unload mods");
    const char *name = gmbl_check_text(L, 2, "the mod's name");
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_mod_unload(call.world, name));
    return 0;
}

int gmbl_world_mods(lua_State *L)
{
    const gmbl_link *link = gmbl_self_world(L);
    lua_newtable(L);
    for (size_t i = 0; lua_pushstring(L, gmb_mod_name(gmbl_world(L, link), i)); i++)
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    lua_pop(L, 1);
    return 1;
}
