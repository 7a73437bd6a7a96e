#include "prompt.h"

#include <stdio.h>
#include <string.h>

#include <lauxlib.h>

#include "editor.h"
#include "interrupt.h"
#include "platform.h"
#include "session.h"

/* A session is a Lua userdata, so that its finalizer restores the terminal even after an error. */
typedef struct session {
    lua_State *L;
    int console;    /* the stack index of the gambeson.repl console */
    bool is_typed;  /* standard input is a terminal */
    editor *editor; /* NULL for plain input */
} session;

/* Pushes a method of the console, and the console as its first argument. */
static void push_method(const session *self, const char *name)
{
    lua_pushinteger(self->L, terminal_width());
    lua_setfield(self->L, self->console, "width");
    lua_getfield(self->L, self->console, name);
    lua_pushvalue(self->L, self->console);
}

/* The strings that it returns stay on the Lua stack until the next completion or line. */
static completion complete(void *context, const char *before_cursor, size_t length)
{
    const session *self = context;
    lua_State *L = self->L;
    lua_settop(L, self->console + 1); /* keeps the prompt */
    push_method(self, "complete");
    lua_pushlstring(L, before_cursor, length);
    if (lua_pcall(L, 2, 3, 0) != LUA_OK) return (completion){NULL, NULL};
    return (completion){lua_tostring(L, -3), lua_tostring(L, -1)};
}

static bool push_plain_line(lua_State *L)
{
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    int byte = 0;
    while ((byte = getchar()) != EOF && byte != '\n') {
        luaL_addchar(&line, (char)byte);
    }
    luaL_pushresult(&line);
    if (ferror(stdin)) clearerr(stdin);
    return !interrupt_is_pending() && (byte != EOF || lua_rawlen(L, -1) > 0);
}

/* Returns false at the end of input, and after Ctrl-C. */
static bool push_line(const session *self)
{
    lua_State *L = self->L;
    push_method(self, "prompt");
    lua_call(L, 1, 1);
    const char *prompt = lua_tostring(L, -1);
    if (self->is_typed && !self->editor) fputs(prompt, stdout);
    fflush(stdout);
    if (!self->editor) return push_plain_line(L);

    const char *line = editor_read(self->editor, prompt);
    if (line) lua_pushstring(L, line);
    return line != NULL;
}

static bool call_method(const session *self, const char *name, int argument_count)
{
    push_method(self, name);
    lua_rotate(self->L, -(argument_count + 2), 2);
    lua_call(self->L, argument_count + 1, 1);
    return lua_toboolean(self->L, -1);
}

static bool has_quit(const session *self)
{
    lua_getfield(self->L, self->console, "done");
    const bool done = lua_toboolean(self->L, -1);
    lua_settop(self->L, self->console);
    return done;
}

/* Returns whether every line succeeded. */
static bool read_and_evaluate(const session *self)
{
    bool succeeded = true;
    while (!has_quit(self)) {
        if (push_line(self)) {
            succeeded &= call_method(self, "feed", 1);
            continue;
        }
        if (self->is_typed) putchar('\n');
        if (!interrupt_is_pending()) return call_method(self, "finish", 0) && succeeded;
        interrupt_clear();
        call_method(self, "cancel", 0);
    }
    return succeeded;
}

static int make_world(lua_State *L)
{
    host_push_world(L, lua_touserdata(L, lua_upvalueindex(1)));
    return 1;
}

/* Its upvalue is the session. */
static int remember(lua_State *L)
{
    const session *self = lua_touserdata(L, lua_upvalueindex(1));
    if (self->editor) editor_remember(self->editor, lua_pushfstring(L, "%s\n", lua_tostring(L, 1)));
    return 0;
}

static void push_console(lua_State *L, const options *given, session *self)
{
    const luaL_Reg services[] = {
        {"new_world", make_world},
        {"write_file", files_replace},
        {"xpcall", interrupt_xpcall},
        {NULL, NULL},
    };
    host_push_function(L, "gambeson.repl", "new");
    host_push_display(L);
    lua_pushlightuserdata(L, (void *)given);
    luaL_setfuncs(L, services, 1);
    lua_pushlightuserdata(L, self);
    lua_pushcclosure(L, remember, 1);
    lua_setfield(L, -2, "remember");
    lua_pushboolean(L, terminal_wants_color(stderr));
    lua_setfield(L, -2, "error_color");
    lua_pushboolean(L, given->watch);
    lua_setfield(L, -2, "watch");
    lua_pushboolean(L, given->packs.count == 0 && given->mods.count == 0);
    lua_setfield(L, -2, "use_packs");
    lua_call(L, 1, 1);
}

static int close_session(lua_State *L)
{
    editor_close(((session *)lua_touserdata(L, 1))->editor);
    return 0;
}

bool prompt_run(lua_State *L, const options *given)
{
    session *self = lua_newuserdatauv(L, sizeof *self, 0);
    *self = (session){.L = L, .is_typed = terminal_is_attached(stdin)};
    lua_newtable(L);
    lua_pushcfunction(L, close_session);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);

    interrupt_cover_coroutines(L);
    push_console(L, given, self);
    self->console = lua_gettop(L);
    if (!self->is_typed) return read_and_evaluate(self);

    interrupt_catch();
    if (terminal_is_attached(stdout)) self->editor = editor_open(complete, self);
    call_method(self, "greet", 0);
    read_and_evaluate(self);
    return true;
}
