#include "mods/protected_calls.h"

#include "bridge/budget.h"

static lua_Integer count_memory_refusals(lua_State *L)
{
    return (lua_Integer)gmb_memory_refusals(gmbl_budget_of(L)->world);
}

/* Whether the error comes from a stack overflow or from `max_memory`. `earlier_refusals` is what
 * count_memory_refusals gave before the call. */
static bool is_limit_error(lua_State *L, lua_Integer earlier_refusals)
{
    return gmbl_budget_of(L)->has_overflowed || count_memory_refusals(L) != earlier_refusals;
}

/* The results follow one spare slot. A limit is raised again, so that no mod can catch it. */
static int finish_protected_call(lua_State *L, int status, lua_Integer earlier_refusals)
{
    gmbl_budget_review(gmbl_budget_of(L), L, status);
    gmbl_reserve_stack(L, 2);
    gmbl_charge(L, status == LUA_OK ? GMBL_FIELD_COST : GMBL_ERROR_COST);
    if (status != LUA_OK && is_limit_error(L, earlier_refusals)) gmbl_rethrow(L);
    lua_pushboolean(L, status == LUA_OK);
    lua_replace(L, 1);
    return lua_gettop(L);
}

static int guarded_pcall(lua_State *L)
{
    luaL_checkany(L, 1);
    lua_pushnil(L);
    lua_insert(L, 1);
    lua_Integer refusals = count_memory_refusals(L);
    return finish_protected_call(L, gmbl_budget_pcall(L, lua_gettop(L) - 2, LUA_MULTRET), refusals);
}

/* The mod's handler never sees a limit: Lua would not count its instructions if the count hook
 * raised the error. The upvalues are that handler and the earlier count of refusals. */
static int guarded_handler(lua_State *L)
{
    gmbl_look_for_overflow(L);
    if (gmbl_budget_of(L)->is_exceeded || is_limit_error(L, lua_tointeger(L, lua_upvalueindex(2))))
        return 1;
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, 1);
    return 1;
}

static int guarded_xpcall(lua_State *L)
{
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_Integer refusals = count_memory_refusals(L);
    lua_pushvalue(L, 2);
    lua_pushinteger(L, refusals);
    lua_pushcclosure(L, guarded_handler, 2);
    lua_copy(L, 1, 2);
    lua_replace(L, 1);
    return finish_protected_call(L, lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, 1), refusals);
}

void gmbl_open_protected_calls(lua_State *L)
{
    lua_register(L, "pcall", guarded_pcall);
    lua_register(L, "xpcall", guarded_xpcall);
}
