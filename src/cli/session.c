#include "session.h"

#include "platform.h"

#include <gambeson/gambeson_lua.h>

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <string.h>

typedef struct warning_state {
    bool muted;
    bool inside_message; /* Lua hands a warning over in pieces */
} warning_state;

static void write_warning(void *context, const char *piece, int more_follows)
{
    warning_state *state = context;
    const bool is_first = !state->inside_message;
    state->inside_message = more_follows;
    if (is_first && !more_follows && piece[0] == '@') {
        if (strcmp(piece, "@off") == 0) state->muted = true;
        if (strcmp(piece, "@on") == 0) state->muted = false;
        return;
    }
    if (state->muted) return;
    if (is_first) {
        fflush(stdout);
        fputs("warning: ", stderr);
    }
    terminal_write_escaped(piece, stderr);
    if (more_follows) return;
    fputc('\n', stderr);
    fflush(stderr);
}

void host_open(lua_State *L, const options *given)
{
    static warning_state warnings;
    lua_setwarnf(L, write_warning, &warnings);
    luaL_openlibs(L);
    terminal_prepare_io_library(L);
    luaL_requiref(L, "gambeson", luaopen_gambeson, true);
    lua_pop(L, 1);

    /* As in stock Lua: the script is arg[0], and what comes before it has negative indices. */
    lua_newtable(L);
    for (int i = 0; i < given->argc; i++) {
        lua_pushstring(L, given->argv[i]);
        lua_rawseti(L, -2, i - given->script);
    }
    lua_setglobal(L, "arg");
}

void host_push_function(lua_State *L, const char *module, const char *name)
{
    lua_getglobal(L, "require");
    lua_pushstring(L, module);
    lua_call(L, 1, 1);
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
}

void host_push_words(lua_State *L, word_list list)
{
    lua_createtable(L, list.count, 0);
    for (int i = 0; i < list.count; i++) {
        lua_pushstring(L, list.words[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

/* Calls a function of gambeson.tools.settings with the world on top of the stack, which stays. */
static void pass_settings(lua_State *L, const options *given, const char *function)
{
    if (given->settings.count == 0) return;
    host_push_function(L, "gambeson.tools.settings", function);
    lua_pushvalue(L, -2);
    host_push_words(L, given->settings);
    lua_call(L, 2, 0);
}

void host_warn_of_unused_settings(lua_State *L, const options *given)
{
    lua_getglobal(L, "world");
    if (gmb_lua_to_world(L, -1)) pass_settings(L, given, "warn_unused");
    lua_pop(L, 1);
}

void host_push_world(lua_State *L, const options *given)
{
    host_push_function(L, "gambeson", "world");
    lua_newtable(L);
    lua_pushinteger(L, given->seed);
    lua_setfield(L, -2, "seed");
    lua_call(L, 1, 1);
    const int world = lua_gettop(L);
    pass_settings(L, given, "configure");

    for (int i = 0; i < given->packs.count; i++) {
        lua_getfield(L, world, "use");
        lua_pushvalue(L, world);
        lua_pushstring(L, given->packs.words[i]);
        lua_call(L, 2, 0);
    }
    if (given->mods.count > 0) {
        host_push_function(L, "gambeson.internal", "load_paths");
        lua_pushvalue(L, world);
        host_push_words(L, given->mods);
        lua_call(L, 2, 0);
    }
}

void host_push_display(lua_State *L)
{
    lua_newtable(L);
    lua_pushboolean(L, terminal_wants_color(stdout));
    lua_setfield(L, -2, "color");
    lua_pushinteger(L, terminal_width());
    lua_setfield(L, -2, "width");
}
