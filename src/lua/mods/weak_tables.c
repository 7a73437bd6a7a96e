#include "mods/weak_tables.h"

#include "bridge/budget.h"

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
