/* What `require` gives a host: "gambeson", "gambeson.internal", and the Lua files that ship inside
 * the library. */
#include "api/l_api.h"
#include "bridge/arguments.h"
#include "embedded.h"

static int type_of(lua_State *L)
{
    const gmbl_object *object = gmbl_to_object(L, 1);
    lua_pushstring(L, object ? object->class->name : NULL);
    return 1;
}

static int next_of_table(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    return lua_next(L, 1) ? 2 : 0;
}

/* Lua 5.4's `pairs`, for LuaJIT's ignores __pairs. */
static int pairs_of(lua_State *L)
{
    if (!lua_isnone(L, 1) && luaL_getmetafield(L, 1, "__pairs")) {
        lua_pushvalue(L, 1);
        lua_call(L, 1, 3);
        return 3;
    }
    if (!lua_istable(L, 1))
        gmbl_raise_wrong_type(L, 1, "what to walk", "a table, or a map such as actor.data");
    return gmbl_push_iteration(L, next_of_table);
}

static void push_main_module(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"world", gmbl_create_world},
        {"type", type_of},
        {"pairs", pairs_of},
        {NULL, NULL},
    };
    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
    lua_pushstring(L, gmb_version());
    lua_setfield(L, -2, "version");
}

static const char main_name[] = "gambeson", internal_name[] = "gambeson.internal";

/* NULL for a pack, which is a mod and no module. */
static const gmbl_embedded_file *find_embedded(const char *name)
{
    for (const gmbl_embedded_file *file = gmbl_embedded_files; file->name; file++)
        if (strcmp(file->name, name) == 0 && !gmbl_pack_name(file)) return file;
    return NULL;
}

/* The `require` that embedded files see. Some hosts, such as Luanti, take Lua's own away. */
static int require_for_embedded(lua_State *L)
{
    const char *name = luaL_checkstring(L, 1);
    if (strcmp(name, main_name) == 0 || strcmp(name, internal_name) == 0 || find_embedded(name)) {
        gmbl_require(L, name);
    } else {
        lua_getglobal(L, "require");
        lua_pushvalue(L, 1);
        lua_call(L, 1, 1);
    }
    return 1;
}

static void run_embedded(lua_State *L, const gmbl_embedded_file *file)
{
    int first = lua_gettop(L) + 1;
    const char *chunk_name = lua_pushfstring(L, "@%s.lua", luaL_gsub(L, file->name, ".", "/"));
    lua_pushliteral(L, "local _, require = ...; "); /* on the first line, so no line moves */
    lua_pushlstring(L, (const char *)file->text, file->size);
    lua_concat(L, 2);
    if (luaL_loadbuffer(L, lua_tostring(L, -1), lua_rawlen(L, -1), chunk_name) != LUA_OK)
        gmbl_rethrow(L);
    lua_replace(L, first);
    lua_settop(L, first);
    lua_pushstring(L, file->name);
    lua_pushcfunction(L, require_for_embedded);
    lua_call(L, 2, 1);
}

static void push_module(lua_State *L, const char *name)
{
    const gmbl_embedded_file *file = find_embedded(name);
    if (file)
        run_embedded(L, file);
    else if (strcmp(name, internal_name) == 0)
        gmbl_push_internal(L);
    else
        push_main_module(L);
}

static void push_registry_table(lua_State *L, const char *key)
{
    if (lua_getfield(L, LUA_REGISTRYINDEX, key) == LUA_TTABLE) return;
    lua_pop(L, 1);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, key);
}

void gmbl_require(lua_State *L, const char *name)
{
    push_registry_table(L, LUA_LOADED_TABLE);
    int type = lua_getfield(L, -1, name);
    if (type != LUA_TTABLE && type != LUA_TFUNCTION) {
        lua_pop(L, 1);
        push_module(L, name);
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, name);
    }
    lua_remove(L, -2);
}

/* Its upvalue is the module's name. */
static int load_preloaded(lua_State *L)
{
    push_module(L, lua_tostring(L, lua_upvalueindex(1)));
    return 1;
}

static void preload(lua_State *L, const char *name)
{
    lua_pushstring(L, name);
    lua_pushcclosure(L, load_preloaded, 1);
    lua_setfield(L, -2, name);
}

void gmbl_open_module(lua_State *L, const char *name)
{
    gmbl_check_lua(L);
    push_registry_table(L, LUA_PRELOAD_TABLE);
    for (const gmbl_embedded_file *file = gmbl_embedded_files; file->name; file++)
        if (!gmbl_pack_name(file)) preload(L, file->name);
    preload(L, internal_name);
    lua_pop(L, 1);
    push_module(L, name);
}
