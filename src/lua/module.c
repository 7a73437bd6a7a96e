/* The functions that Lua's `require` looks up by name. */
#include <gambeson/gambeson_lua.h>

#include "api/l_api.h"

/* Stock Lua looks for these when it is asked for "gambeson.balance" before "gambeson". */
GMB_LUA_OPEN int luaopen_gambeson_balance(lua_State *L);
GMB_LUA_OPEN int luaopen_gambeson_check(lua_State *L);
GMB_LUA_OPEN int luaopen_gambeson_repl(lua_State *L);
GMB_LUA_OPEN int luaopen_gambeson_internal(lua_State *L);

int luaopen_gambeson(lua_State *L)
{
    gmbl_open_module(L, "gambeson");
    return 1;
}

int luaopen_gambeson_balance(lua_State *L)
{
    gmbl_open_module(L, "gambeson.balance");
    return 1;
}

int luaopen_gambeson_check(lua_State *L)
{
    gmbl_open_module(L, "gambeson.check");
    return 1;
}

int luaopen_gambeson_repl(lua_State *L)
{
    gmbl_open_module(L, "gambeson.repl");
    return 1;
}

int luaopen_gambeson_internal(lua_State *L)
{
    gmbl_open_module(L, "gambeson.internal");
    return 1;
}
