/* The world's state as a whole: time, chance, trying, saving and restoring. */
#include <inttypes.h>
#include <stdio.h>

#include "api/methods.h"
#include "api/world.h"
#include "bridge/arguments.h"
#include "bridge/push.h"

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
        low = LUA_MININTEGER;
        high = LUA_MAXINTEGER;
    }
    int64_t result = 0;
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_random_between(call.world, low, high, &result));
    lua_pushinteger(L, (lua_Integer)result);
    return 1;
}

int gmbl_world_seed(lua_State *L)
{
    gmbl_link *link = gmbl_self_host_world(L, "reseed");
    lua_Integer seed = gmbl_check_integer(L, 2, "the seed");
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

    int status = link->budget ? gmbl_budget_pcall(L, lua_gettop(L) - 2, LUA_MULTRET)
                              : lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, 0);
    gmb_try_end(call.world); /* the world cannot be closed inside a try */
    if (status != LUA_OK) gmbl_rethrow(L);
    return lua_gettop(L) - 1;
}

int gmbl_world_save(lua_State *L)
{
    const void *bytes = NULL;
    size_t size = 0;
    gmbl_call call = gmbl_enter(L, gmbl_self_host_world(L, "save"));
    gmbl_leave(L, call, gmb_save(call.world, &bytes, &size));
    lua_pushlstring(L, bytes, size);
    return 1;
}

/* Takes the world, the save, and whether to drop what is missing. */
static int restore(lua_State *L)
{
    gmbl_link *link = lua_touserdata(L, 1);
    size_t size;
    const char *bytes = lua_tolstring(L, 2, &size);
    bool drops_missing = lua_toboolean(L, 3);
    gmb_value dropped = gmb_nil();
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_restore(call.world, bytes, size, drops_missing ? &dropped : NULL));
    gmbl_push_value(L, link, dropped);
    return drops_missing ? 1 : 0;
}

int gmbl_world_restore(lua_State *L)
{
    static const char *const keys[] = {"drop_missing"};
    gmbl_self_host_world(L, "restore");
    if (lua_type(L, 2) != LUA_TSTRING) gmbl_raise_wrong_type(L, 2, "the save", "a string");
    int option = gmbl_push_options(L, 3, "the options of restore", keys, 1);
    if (!lua_isnil(L, option) && !lua_isboolean(L, option))
        gmbl_raise_wrong_type(L, option, "drop_missing", "a boolean");
    lua_copy(L, option, 3);
    lua_settop(L, 3);
    return lua_toboolean(L, 3) ? gmbl_tail_call_undisturbed(L, restore) : restore(L);
}

int gmbl_world_hash(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    double bytes = gmb_world_get(gmbl_world(L, link), GMB_WORLD_MEMORY).number;
    gmbl_charge_link(L, link, bytes / GMBL_BYTES_PER_INSTRUCTION);

    uint64_t hash = 0;
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_hash(call.world, &hash));
    char digits[sizeof "0123456789abcdef"];
    snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    lua_pushstring(L, digits);
    return 1;
}
