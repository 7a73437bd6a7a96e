#include "sandbox/sandbox.h"

#include <lualib.h>
#include <string.h>

/* ---- Weak tables ----------------------------------------------------------------------------- */

enum { TURN_NUMBER = 0 }; /* the key under which a table holds the turn that it is for */

void gmbl_register_weak_table(lua_State *L, const void *key)
{
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_rawsetp(L, LUA_REGISTRYINDEX, key);
}

void gmbl_push_table_of_turn(lua_State *L, const void *key)
{
    lua_Integer turn_number = (lua_Integer)gmbl_budget_of(L)->turn_number;
    lua_rawgetp(L, LUA_REGISTRYINDEX, key);
    lua_rawgeti(L, -1, TURN_NUMBER);
    bool is_current = lua_tointeger(L, -1) == turn_number;
    lua_pop(L, 1);
    if (is_current) return;

    lua_createtable(L, 0, 2);
    lua_getmetatable(L, -2);
    lua_setmetatable(L, -2);
    lua_replace(L, -2);
    lua_pushinteger(L, turn_number);
    lua_rawseti(L, -2, TURN_NUMBER);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, key);
}

/* ---- The libraries --------------------------------------------------------------------------- */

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

static bool has_raw_field(lua_State *L, int table, const char *key)
{
    lua_pushstring(L, key);
    bool has_field = lua_rawget(L, table) != LUA_TNIL;
    lua_pop(L, 1);
    return has_field;
}

/* Whether calling the table at index 1 would pass through too many __call values that are no
 * functions, once it has the metatable at index 2. Lua follows such a chain within one instruction,
 * where no limit can stop it. */
static bool would_call_without_end(lua_State *L)
{
    enum { OBJECT = 1, METATABLE, CALLED, MAX_CALL_CHAIN = 100 };
    lua_settop(L, METATABLE);
    lua_pushvalue(L, OBJECT);
    int length = 0;
    for (; length <= MAX_CALL_CHAIN && lua_istable(L, CALLED); length++) {
        if (lua_rawequal(L, CALLED, OBJECT))
            lua_pushvalue(L, METATABLE);
        else if (!lua_getmetatable(L, CALLED))
            break;
        lua_pushliteral(L, "__call");
        lua_rawget(L, -2);
        lua_replace(L, CALLED);
        lua_pop(L, 1);
    }
    lua_settop(L, METATABLE);
    gmbl_charge_later(gmbl_budget_of(L), (double)length * GMBL_FIELD_COST);
    return length > MAX_CALL_CHAIN;
}

static int guarded_setmetatable(lua_State *L)
{
    if (!lua_istable(L, 2)) return gmbl_call_original(L);
    /* Lua counts no instructions in a finalizer. */
    if (has_raw_field(L, 2, "__gc")) gmbl_raise_message(L, "a mod cannot use __gc");
    if (would_call_without_end(L))
        gmbl_raise_message(L, "__call leads from table to table in a circle, or through more than "
                              "100 of them: make __call a function");
    return gmbl_call_original(L);
}

void gmbl_open_sandbox(lua_State *L, lua_CFunction random, gmbl_identify *identify)
{
    gmbl_budget_of(L)->identify = identify;
    int world = lua_gettop(L);
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++)
        open_library(L, &libraries[i]);
    gmbl_meter_libraries(L);
    gmbl_wrap(L, LUA_GNAME, "setmetatable", guarded_setmetatable);
    gmbl_open_printing(L);
    gmbl_open_ordering(L);
    gmbl_open_protected_calls(L);

    lua_getglobal(L, LUA_TABLIBNAME);
    lua_pushcfunction(L, gmbl_stable_sort);
    lua_setfield(L, -2, "sort");
    lua_getglobal(L, LUA_MATHLIBNAME);
    lua_pushvalue(L, world);
    lua_pushcclosure(L, random, 1);
    lua_setfield(L, -2, "random");
    lua_settop(L, world);
    lua_setglobal(L, "world");
}
