/* The gambeson command: a client of the Lua module, like any other host. */
#include <stdio.h>
#include <stdlib.h>

#include <lauxlib.h>

#include <gambeson/gambeson.h>

#include "command_line.h"
#include "interrupt.h"
#include "platform.h"
#include "prompt.h"
#include "session.h"

static void run_chunks(lua_State *L, const options *given)
{
    for (int i = 0; i < given->chunks.count; i++) {
        host_push_function(L, "gambeson.tools.script", "run_code");
        lua_pushstring(L, given->chunks.words[i]);
        lua_call(L, 1, 0);
    }
}

static void run_script(lua_State *L, const options *given)
{
    const int word_count = given->argc - given->script;
    host_push_function(L, "gambeson.tools.script", "run_file");
    luaL_checkstack(L, word_count, "too many arguments for the script");
    for (int i = given->script; i < given->argc; i++) {
        lua_pushstring(L, given->argv[i]);
    }
    lua_call(L, word_count, 0);
}

static bool run_check(lua_State *L, const options *given)
{
    host_push_function(L, "gambeson.check", "command");
    lua_getglobal(L, "world");
    host_push_words(L, given->paths);
    host_push_display(L);
    lua_call(L, 3, 1);
    return lua_toboolean(L, -1);
}

/* After a script, which may define what its mods refer to. */
static void warn_of_problems(lua_State *L, int world)
{
    host_push_function(L, "gambeson.check", "warn");
    lua_pushvalue(L, world);
    lua_call(L, 1, 0);
}

/* A count of 0 was not given, and leaves the field nil. */
static void set_count(lua_State *L, const char *field, long long count)
{
    if (count == 0) return;
    lua_pushinteger(L, count);
    lua_setfield(L, -2, field);
}

static void run_balance(lua_State *L, const options *given)
{
    host_push_function(L, "gambeson.balance.command", "run");
    lua_getglobal(L, "world");
    lua_pushstring(L, given->paths.words[0]);
    host_push_display(L);
    lua_pushboolean(L, given->csv);
    lua_setfield(L, -2, "csv");
    lua_pushboolean(L, given->decimal_comma);
    lua_setfield(L, -2, "decimal_comma");
    lua_pushboolean(L, terminal_is_attached(stderr));
    lua_setfield(L, -2, "progress");
    lua_pushboolean(L, given->exact);
    lua_setfield(L, -2, "exact");
    set_count(L, "runs", given->runs);
    set_count(L, "within", given->within);
    lua_pushstring(L, given->against);
    lua_setfield(L, -2, "against");
    lua_pushstring(L, given->sweep);
    lua_setfield(L, -2, "sweep");
    if (given->patches.count > 0) {
        host_push_words(L, given->patches);
        lua_setfield(L, -2, "with");
    }
    lua_call(L, 3, 0);
}

/* A Lua function, called in protected mode. It takes the options, and returns whether all
 * succeeded. */
static int run_protected(lua_State *L)
{
    const options *given = lua_touserdata(L, 1);
    host_open(L, given);
    if (given->prompt) interrupt_cover_mods(L);
    host_push_world(L, given);
    const int world = lua_gettop(L);
    lua_pushvalue(L, world);
    lua_setglobal(L, "world");
    run_chunks(L, given);

    bool succeeded = true;
    if (given->script) run_script(L, given);
    if (given->action == ACTION_BALANCE) run_balance(L, given);
    if (given->action == ACTION_CHECK) succeeded = run_check(L, given);
    if (given->action == ACTION_RUN && given->mods.count > 0 && !given->prompt)
        warn_of_problems(L, world);
    host_warn_of_unused_settings(L, given);
    if (given->prompt) succeeded = prompt_run(L, given);
    lua_pushboolean(L, succeeded);
    return 1;
}

static void report_error(const char *message)
{
    fflush(stdout);
    fputs("gambeson: ", stderr);
    terminal_write_escaped(message ? message : "an error with no message", stderr);
    fputc('\n', stderr);
}

static int run_lua(options *given)
{
    lua_State *L = luaL_newstate();
    if (!L) {
        report_error("not enough memory");
        return EXIT_FAILURE;
    }
    lua_pushcfunction(L, run_protected);
    lua_pushlightuserdata(L, given);
    const bool finished = lua_pcall(L, 1, 1, 0) == LUA_OK;
    if (!finished) report_error(lua_tostring(L, -1));
    const bool succeeded = finished && lua_toboolean(L, -1);
    lua_close(L);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run(options *given)
{
    switch (given->action) {
    case ACTION_HELP: fputs(options_help, stdout); return EXIT_SUCCESS;
    case ACTION_VERSION: printf("gambeson %s\n", gmb_version()); return EXIT_SUCCESS;
    default: return run_lua(given);
    }
}

int main(int argc, char **argv)
{
    terminal_prepare();
    options given;
    int status = options_parse(&given, argc, argv);
    if (status == EXIT_SUCCESS) status = run(&given);
    options_free(&given);

    if (fflush(stdout) != 0 || ferror(stdout)) {
        report_error("cannot write to standard output");
        return EXIT_FAILURE;
    }
    return status;
}
