#define _POSIX_C_SOURCE 200809L
#include "scripts.h"

#include <gambeson/gambeson_lua.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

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

static void set_up_search_path(lua_State *L)
{
    lua_getglobal(L, "package");
    lua_pushliteral(L, BENCH_FOLDER "?.lua");
    lua_setfield(L, -2, "path");
}

runner lua_runner(const char *name, const char *script, const char *argument)
{
    lua_State *L = luaL_newstate();
    if (!L) give_up(name, "out of memory");
    luaL_openlibs(L);
    luaL_requiref(L, "gambeson", luaopen_gambeson, 0);
    set_up_search_path(L);
    if (luaL_loadfile(L, lua_pushfstring(L, BENCH_FOLDER "%s", script)) != LUA_OK)
        give_up(name, lua_tostring(L, -1));
    if (argument) lua_pushstring(L, argument);
    if (lua_pcall(L, argument ? 1 : 0, 1, 0) != LUA_OK) give_up(name, lua_tostring(L, -1));
    return (runner){.name = name, .run = run_lua, .subject = L};
}

void close_lua_runner(runner *self)
{
    lua_close(self->subject);
}

static double run_luajit(runner *self, long count)
{
    /* The first call warms the compiler up. The environment carries the path unquoted. */
    const char *quote = self->argument ? "'" : "";
    char command[512];
    snprintf(command, sizeof command,
             "luajit -e \"local run = loadfile(os.getenv('BENCH_SCRIPT'))(%s%s%s) run(%ld) local "
             "start = "
             "os.clock() local total = run(%ld) print(('%%.9f %%.17g'):format(os.clock() - start, "
             "total))\"",
             quote, self->argument ? self->argument : "", quote, count / 4, count);
    char path[sizeof BENCH_FOLDER + 64];
    snprintf(path, sizeof path, BENCH_FOLDER "%s", (const char *)self->subject);
    setenv("BENCH_SCRIPT", path, 1);
    FILE *output = popen(command, "r"); /* NOLINT(cert-env33-c): the command is a constant */
    char line[128] = "";
    if (!output || !fgets(line, sizeof line, output) || pclose(output) != 0)
        give_up(self->name, "cannot run luajit");
    char *rest = NULL;
    self->own_seconds = strtod(line, &rest);
    return strtod(rest, NULL);
}

runner luajit_runner(const char *name, const char *script, const char *argument)
{
    return (runner){
        .name = name, .run = run_luajit, .subject = (void *)script, .argument = argument};
}
