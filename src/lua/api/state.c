/* The world's state as a whole: time, chance, trying, saving and restoring. */
#include <inttypes.h>
#include <stdio.h>

#include "api/methods.h"
#include "api/options.h"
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

int gmbl_world_save(lua_State *L)
{
    const void *bytes = NULL;
    size_t size = 0;
    gmbl_call call = gmbl_enter(L, gmbl_self_host_world(L, "save"));
    gmbl_leave(L, call, gmb_save(call.world, &bytes, &size));
    lua_pushlstring(L, bytes, size);
    return 1;
}

int gmbl_world_restore(lua_State *L)
{
    gmbl_link *link = gmbl_self_host_world(L, "restore");
    if (lua_type(L, 2) != LUA_TSTRING) gmbl_raise_wrong_type(L, 2, "the save", "a string");
    size_t size;
    const char *bytes = lua_tolstring(L, 2, &size);
    gmbl_options given;
    gmbl_push_options(L, link, 3, &gmbl_restore_options, &given);
    bool drops_missing =
        gmbl_optional_boolean(L, given.at[GMBL_RESTORE_DROP_MISSING], "drop_missing");

    gmb_value dropped = gmb_nil();
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_restore(call.world, bytes, size, drops_missing ? &dropped : NULL));
    gmbl_push_value(L, link, dropped);
    gmbl_keep_restored_handles(L, link);
    return drops_missing ? 1 : 0;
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
