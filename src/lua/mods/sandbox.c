#include "mods/sandbox.h"

#include <string.h>

#include <lualib.h>

#include "api/methods.h"
#include "bridge/budget.h"
#include "mods/metering.h"
#include "mods/ordering.h"
#include "mods/printing.h"
#include "mods/sorting.h"

/* What is taken from Lua's own libraries. Whatever a later Lua adds stays out. */
static const struct library {
    const char *name;
    lua_CFunction open;
    const char *allowed;
} libraries[] = {
    {LUA_GNAME, luaopen_base,
     "_G _VERSION assert error getmetatable ipairs rawequal rawget rawlen rawset select "
     "setmetatable tonumber type"},
    {LUA_MATHLIBNAME, luaopen_math,
     "abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min mininteger modf "
     "pi rad sin sqrt tan tointeger type ult"},
    {LUA_STRLIBNAME, luaopen_string,
     "byte char find format gmatch gsub len lower match pack packsize rep reverse sub unpack "
     "upper"},
    {LUA_TABLIBNAME, luaopen_table, "concat insert move pack remove unpack"},
    {LUA_UTF8LIBNAME, luaopen_utf8, "char charpattern codepoint codes len offset"},
};

static bool is_among(const char *word, const char *words)
{
    size_t length = strlen(word);
    for (const char *at = strstr(words, word); at; at = strstr(at + 1, word))
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    return false;
}

static void open_library(lua_State *L, const struct library *library)
{
    luaL_requiref(L, library->name, library->open, true);
    for (lua_pushnil(L); lua_next(L, -2);) {
        lua_pop(L, 1);
        if (is_among(lua_tostring(L, -1), library->allowed)) continue;
        lua_pushvalue(L, -1);
        lua_pushnil(L);
        lua_rawset(L, -4);
    }
    lua_pop(L, 1);
}

/* The limits that the core and Lua itself enforce, and not the budget. */
static bool is_limit_error(lua_State *L)
{
    const char *message = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "";
    const char *overflow = strstr(message, "stack overflow");
    return strstr(message, "the world needs more than max_memory") ||
           (overflow && strcmp(overflow, "stack overflow") == 0);
}

/* The results follow one spare slot. A limit is raised again, so that no mod can catch it. */
static int finish_protected_call(lua_State *L, int status)
{
    gmbl_budget_review(gmbl_budget_of(L), L, status);
    gmbl_reserve_stack(L, 2);
    gmbl_charge(L, status == LUA_OK ? GMBL_FIELD_COST : GMBL_ERROR_COST);
    if (status != LUA_OK && is_limit_error(L)) gmbl_rethrow(L);
    lua_pushboolean(L, status == LUA_OK);
    lua_replace(L, 1);
    return lua_gettop(L);
}

static int guarded_pcall(lua_State *L)
{
    luaL_checkany(L, 1);
    lua_pushnil(L);
    lua_insert(L, 1);
    return finish_protected_call(L, lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, 0));
}

/* Lua counts no instructions in a handler for an error that the counter itself raised. */
static int guarded_handler(lua_State *L)
{
    if (gmbl_budget_of(L)->is_exceeded || is_limit_error(L)) return 1;
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, 1);
    return 1;
}

static int guarded_xpcall(lua_State *L)
{
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 2);
    lua_pushcclosure(L, guarded_handler, 1);
    lua_copy(L, 1, 2);
    lua_replace(L, 1);
    return finish_protected_call(L, lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, 1));
}

/* Lua counts no instructions in a finalizer, either. */
static int guarded_setmetatable(lua_State *L)
{
    if (lua_istable(L, 2)) {
        lua_pushliteral(L, "__gc");
        if (lua_rawget(L, 2) != LUA_TNIL) gmbl_raise_message(L, "a mod cannot use __gc");
        lua_pop(L, 1);
    }
    return gmbl_call_original(L);
}

static int world_random(lua_State *L)
{
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    return gmbl_world_random(L);
}

void gmbl_open_sandbox(lua_State *L)
{
    static const luaL_Reg globals[] = {{"next", gmbl_ordered_next},
                                       {"pairs", gmbl_ordered_pairs},
                                       {"pcall", guarded_pcall},
                                       {"xpcall", guarded_xpcall},
                                       {NULL, NULL}};

    int world = lua_gettop(L);
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++)
        open_library(L, &libraries[i]);
    gmbl_meter_libraries(L);
    gmbl_wrap(L, LUA_GNAME, "setmetatable", guarded_setmetatable);
    gmbl_open_printing(L);
    gmbl_open_ordering(L);

    lua_pushglobaltable(L);
    luaL_setfuncs(L, globals, 0);
    lua_getglobal(L, LUA_TABLIBNAME);
    lua_pushcfunction(L, gmbl_stable_sort);
    lua_setfield(L, -2, "sort");
    lua_getglobal(L, LUA_MATHLIBNAME);
    lua_pushvalue(L, world);
    lua_pushcclosure(L, world_random, 1);
    lua_setfield(L, -2, "random");
    lua_settop(L, world);
    lua_setglobal(L, "world");
}
