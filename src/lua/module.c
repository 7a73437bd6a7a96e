/* What `require` gives a host: the module, and the Lua files that ship inside it. */
#include <gambeson/gambeson_lua.h>

#include "api/internal.h"
#include "api/world.h"
#include "embedded.h"

/* Stock Lua looks for these when it is asked for "gambeson.balance" before "gambeson". */
GMB_LUA_OPEN int luaopen_gambeson_balance(lua_State *L);
GMB_LUA_OPEN int luaopen_gambeson_check(lua_State *L);
GMB_LUA_OPEN int luaopen_gambeson_repl(lua_State *L);
GMB_LUA_OPEN int luaopen_gambeson_internal(lua_State *L);

static int run_embedded(lua_State *L)
{
    const gmbl_embedded_file *file = lua_touserdata(L, lua_upvalueindex(1));
    const char *chunk_name = lua_pushfstring(L, "@%s.lua", luaL_gsub(L, file->name, ".", "/"));
    if (luaL_loadbuffer(L, (const char *)file->text, file->size, chunk_name) != LUA_OK)
        gmbl_rethrow(L);
    lua_pushstring(L, file->name);
    lua_call(L, 1, 1);
    return 1;
}

/* Leaves package.preload on the stack. */
static void preload_embedded(lua_State *L)
{
    luaL_checkversion(L);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    for (const gmbl_embedded_file *file = gmbl_embedded_files; file->name; file++) {
        if (gmbl_pack_name(file)) continue;
        lua_pushlightuserdata(L, (void *)file);
        lua_pushcclosure(L, run_embedded, 1);
        lua_setfield(L, -2, file->name);
    }
    lua_pushcfunction(L, luaopen_gambeson_internal);
    lua_setfield(L, -2, "gambeson.internal");
}

static int open_embedded(lua_State *L, const char *name)
{
    preload_embedded(L);
    lua_getfield(L, -1, name);
    lua_call(L, 0, 1);
    return 1;
}

int luaopen_gambeson_balance(lua_State *L)
{
    return open_embedded(L, "gambeson.balance");
}

int luaopen_gambeson_check(lua_State *L)
{
    return open_embedded(L, "gambeson.check");
}

int luaopen_gambeson_repl(lua_State *L)
{
    return open_embedded(L, "gambeson.repl");
}

int luaopen_gambeson_internal(lua_State *L)
{
    gmbl_push_internal(L);
    return 1;
}

static int type_of(lua_State *L)
{
    const gmbl_object *object = gmbl_to_object(L, 1);
    lua_pushstring(L, object ? object->class->name : NULL);
    return 1;
}

int luaopen_gambeson(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"world", gmbl_create_world},
        {"type", type_of},
        {NULL, NULL},
    };
    preload_embedded(L);
    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
    lua_pushstring(L, gmb_version());
    lua_setfield(L, -2, "version");
    return 1;
}
