/* An engine that contains LuaJIT. Its scripts run there, and its mods on Gambeson's private Lua. */
#include <stdio.h>
#include <stdlib.h>

#include <lauxlib.h>
#include <lualib.h>

#include <gambeson/gambeson_lua.h>

static const char script[] = "local player = world:spawn('ut_player')\n"
                             "player:give('body_armor')\n"
                             "print(_VERSION, jit ~= nil, player:hit(100, 'shot'))";

int main(void)
{
    gmb_world *world = gmb_world_create(NULL);
    if (!world) return EXIT_FAILURE;
    if (gmb_lua_use(world, "ut99") != GMB_OK) {
        fprintf(stderr, "%s\n", gmb_message(world));
        gmb_world_destroy(world);
        return EXIT_FAILURE;
    }

    lua_State *L = luaL_newstate();
    if (!L) return EXIT_FAILURE;
    luaL_openlibs(L);
    gmb_lua_push_world(L, world);
    lua_setglobal(L, "world");
    const int failed = luaL_dostring(L, script);
    if (failed) fprintf(stderr, "%s\n", lua_tostring(L, -1));

    lua_close(L);
    gmb_world_destroy(world);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
