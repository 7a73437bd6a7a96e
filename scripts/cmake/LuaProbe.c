/* LuaRuntime.cmake builds this, as C or C++, to see whether Lua's headers and library agree. */
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif
#include <lauxlib.h>
#include <lualib.h>
#ifdef __cplusplus
}
#endif

#if LUA_MAXINTEGER < 0x7FFFFFFFFFFFFFFF || LUA_FLOAT_TYPE != LUA_FLOAT_DOUBLE
#error NUMBERS_ARE_NARROW
#endif

static int check_version(lua_State *L)
{
    luaL_checkversion(L);
    /* Only 5.4 exports both of these functions, so no other Lua links. */
    luaL_openlibs(L);
    lua_newuserdatauv(L, 1, 0);
    return 0;
}

int main(void)
{
    lua_State *L = luaL_newstate();
    if (!L) return 1;
    lua_pushcfunction(L, check_version);
    if (lua_pcall(L, 0, 0, 0) != LUA_OK) puts(lua_tostring(L, -1));
    lua_close(L);
    return 0;
}
