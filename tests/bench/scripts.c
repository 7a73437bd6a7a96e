#define _POSIX_C_SOURCE 200809L
#include "scripts.h"

#include <gambeson/gambeson_lua.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

#define FOLDER GAMBESON_SOURCE_DIR "/tests/bench/"

static double run_lua(runner *self, long count)
{
    lua_State *L = self->subject;
    lua_pushvalue(L, -1);
    lua_pushinteger(L, count);
    if (lua_pcall(L, 1, 1, 0) != LUA_OK) give_up(self->name, lua_tostring(L, -1));
    double total = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return total;
}

runner lua_runner(const char *name, const char *script, const char *argument)
{
    lua_State *L = luaL_newstate();
    if (!L) give_up(name, "out of memory");
    luaL_openlibs(L);
    luaL_requiref(L, "gambeson", luaopen_gambeson, 0);
    if (luaL_loadfile(L, lua_pushfstring(L, FOLDER "%s", script)) != LUA_OK)
        give_up(name, lua_tostring(L, -1));
    if (argument) lua_pushfstring(L, FOLDER "%s", argument);
    if (lua_pcall(L, argument ? 1 : 0, 1, 0) != LUA_OK) give_up(name, lua_tostring(L, -1));
    return (runner){.name = name, .run = run_lua, .subject = L};
}

void close_lua_runner(runner *self)
{
    lua_close(self->subject);
}

static double run_luajit(runner *self, long count)
{
    /* The first call warms the compiler up. The path goes by the environment, to need no quoting.
     */
    char command[512];
    snprintf(command, sizeof command,
             "luajit -e \"local run = dofile(os.getenv('BENCH_SCRIPT')) run(1e5) local start = "
             "os.clock() local total = run(%ld) print(('%%.9f %%.17g'):format(os.clock() - start, "
             "total))\"",
             count);
    setenv("BENCH_SCRIPT", FOLDER "plain.lua", 1);
    FILE *output = popen(command, "r"); /* NOLINT(cert-env33-c): the command is a constant */
    char line[128] = "";
    if (!output || !fgets(line, sizeof line, output) || pclose(output) != 0)
        give_up(self->name, "cannot run luajit");
    char *rest = NULL;
    self->own_seconds = strtod(line, &rest);
    return strtod(rest, NULL);
}

runner luajit_runner(void)
{
    return (runner){.name = "LuaJIT", .run = run_luajit};
}
