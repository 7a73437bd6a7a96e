/* A game with its own lua_State, whose C code and level script share one world. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include <gambeson/gambeson_lua.h>

/* shoot(actor): one of the game's own functions, for its scripts. */
static int shoot(lua_State *L)
{
    gmb_world *world = lua_touserdata(L, lua_upvalueindex(1));
    const gmb_actor target = gmb_lua_to_actor(L, 1, world);
    luaL_argexpected(L, gmb_actor_valid(world, target), 1, "actor");

    if (gmb_actor_hit(world, target, 40, NULL, NULL, NULL, NULL) != GMB_OK) {
        return luaL_error(L, "%s", gmb_message(world));
    }
    return 0;
}

static bool start_level(lua_State *L, gmb_world *world, gmb_actor player)
{
    luaL_openlibs(L);
    luaL_requiref(L, "gambeson", luaopen_gambeson, 1);
    lua_pop(L, 1);

    gmb_lua_push_world(L, world);
    lua_setglobal(L, "world");
    lua_pushlightuserdata(L, world);
    lua_pushcclosure(L, shoot, 1);
    lua_setglobal(L, "shoot");

    if (luaL_loadfile(L, "level.lua") == LUA_OK) {
        gmb_lua_push_actor(L, world, player);
        if (lua_pcall(L, 1, 0, 0) == LUA_OK) return true;
    }
    fprintf(stderr, "%s\n", lua_tostring(L, -1));
    return false;
}

static bool succeeded(gmb_world *world, gmb_status status)
{
    if (status != GMB_OK) fprintf(stderr, "%s\n", gmb_message(world));
    return status == GMB_OK;
}

static bool play(lua_State *L, gmb_world *world)
{
    gmb_actor player;
    if (!succeeded(world, gmb_spawn(world, NULL, gmb_nil(), &player))) return false;
    if (!start_level(L, world, player)) return false;

    /* The script's effect and its listener run inside these calls. */
    for (int second = 1; second <= 3; second++) {
        if (!succeeded(world, gmb_tick(world, 1))) return false;
        printf("C sees health %g\n",
               gmb_to_number(gmb_actor_get(world, player, GMB_ACTOR_HEALTH), 0));
    }
    return true;
}

int main(void)
{
    gmb_world *world = gmb_world_create(NULL);
    lua_State *L = luaL_newstate();
    const bool played = world && L && play(L, world);

    gmb_world_destroy(world);
    if (L) lua_close(L);
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}
