/* A mod's `pcall` and `xpcall`, which catch every error but those of a limit. */
#include "sandbox/budget.h"
#include "sandbox/sandbox.h"

static int call_deeper(lua_State *L)
{
    lua_Integer levels = lua_tointeger(L, 1);
    if (levels == 0) return 0;
    lua_pushcfunction(L, call_deeper);
    lua_pushinteger(L, levels - 1);
    lua_call(L, 1, 0);
    return 0;
}

/* Lua marks an overflow only by its text, which a mod's own error may share. But a handler for an
 * overflow runs on a small reserve of slots and C calls, so asking for more tells them apart. */
static void look_for_overflow(lua_State *L)
{
    enum { MORE_SLOTS = 1000, MORE_C_CALLS = 30 };
    gmbl_budget *budget = gmbl_budget_of(L);
    if (budget->has_overflowed || budget->is_exceeded) return;
    if (budget->used > LUAI_MAXSTACK && !lua_checkstack(L, MORE_SLOTS)) {
        budget->has_overflowed = true;
        return;
    }
    int top = lua_gettop(L);
    lua_pushcfunction(L, call_deeper);
    lua_pushinteger(L, MORE_C_CALLS);
    budget->has_overflowed = lua_pcall(L, 1, 0, 0) == LUA_ERRERR;
    lua_settop(L, top);
}

static int handle_error(lua_State *L)
{
    look_for_overflow(L);
    return 1;
}

int gmbl_pcall_in_mod(lua_State *L, int argument_count, int result_count)
{
    int handler = lua_gettop(L) - argument_count;
    lua_pushcfunction(L, handle_error);
    lua_insert(L, handler);
    int status = lua_pcall(L, argument_count, result_count, handler);
    lua_remove(L, handler);
    return status;
}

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
    return finish_protected_call(L, gmbl_pcall_in_mod(L, lua_gettop(L) - 2, LUA_MULTRET), refusals);
}

/* The mod's handler never sees a limit: Lua would not count its instructions if the count hook
 * raised the error. The upvalues are that handler and the earlier count of refusals. */
static int guarded_handler(lua_State *L)
{
    look_for_overflow(L);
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
