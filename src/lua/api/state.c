/* Time, chance and trying. */
#include "api/methods.h"
#include "api/world.h"
#include "bridge/arguments.h"

int gmbl_world_tick(lua_State *L)
{
    gmbl_link *link = gmbl_self_host_world(L, "tick");
    double seconds = gmbl_check_number(L, 2, "the time");
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_tick(call.world, seconds));
    return 0;
}

static int push_random_fraction(lua_State *L, gmbl_link *link)
{
    double fraction = 0;
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_random(call.world, &fraction));
    lua_pushnumber(L, (lua_Number)fraction);
    return 1;
}

int gmbl_world_random(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    int bound_count = lua_gettop(L) - 1;
    if (bound_count == 0) return push_random_fraction(L, link);
    if (bound_count > 2) gmbl_raise(L, "random takes at most 2 bounds, got %d", bound_count);

    int64_t low = bound_count == 2 ? gmbl_check_integer(L, 2, "the lower bound") : 1;
    int64_t high = gmbl_check_integer(L, bound_count + 1, "the upper bound");
    if (bound_count == 1 && high == 0) { /* as in math.random: any integer */
        low = INT64_MIN;
        high = INT64_MAX;
    }
    int64_t result = 0;
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_random_between(call.world, low, high, &result));
    gmbl_push_integer(L, result);
    return 1;
}

int gmbl_world_chance(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    double percent = gmbl_check_number(L, 2, "the percentage");
    bool happens = false;
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_chance(call.world, percent, &happens));
    lua_pushboolean(L, happens);
    return 1;
}

int gmbl_world_seed(lua_State *L)
{
    gmbl_link *link = gmbl_self_host_world(L, "reseed");
    int64_t seed = gmbl_check_integer(L, 2, "the seed");
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_seed(call.world, (uint64_t)seed));
    return 0;
}

int gmbl_world_try(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    gmbl_check_function(L, 2, "what to try");
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_try_begin(call.world));

    int status = lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, 0);
    gmb_try_end(call.world); /* the world cannot be closed inside a try */
    if (status != LUA_OK) gmbl_rethrow(L);
    return lua_gettop(L) - 1;
}
