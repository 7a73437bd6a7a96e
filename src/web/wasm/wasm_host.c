/* The workbench's host: one Lua state with the module in it. Files are all that it shares with the
 * worker, so Lua has no way into JavaScript. */
#include <gambeson/gambeson_lua.h>

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>

static lua_State *new_state(void)
{
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    luaL_requiref(L, "gambeson", luaopen_gambeson, true);
    return L;
}

/* Runs /request.lua, in the same state each time. */
bool run_request(void)
{
    static lua_State *L;
    if (!L) L = new_state();
    const bool failed = luaL_dofile(L, "/request.lua");
    if (failed) fprintf(stderr, "%s\n", lua_tostring(L, -1));
    lua_settop(L, 0);
    return !failed;
}
