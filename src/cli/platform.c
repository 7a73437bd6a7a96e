#include "platform.h"

#include <gambeson/gambeson_lua.h>

#include <errno.h>
#include <lauxlib.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

/* ---- Files ----------------------------------------------------------------------------------- */

static mode_t mode_of_new_files(void)
{
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

bool files_write_all(int file, const char *bytes, size_t size)
{
    while (size > 0) {
        const ssize_t written = write(file, bytes, size);
        if (written < 0) return false;
        bytes += written;
        size -= (size_t)written;
    }
    return true;
}

/* Fills a new file beside `path`, then renames it. `temporary` is a template for mkstemp. */
static bool replace(const char *path, char *temporary, mode_t mode, const char *bytes, size_t size)
{
    const int file = mkstemp(temporary);
    if (file < 0) return false;
    (void)fchmod(file, mode); /* not every file system has modes */
    const bool written = files_write_all(file, bytes, size) && fsync(file) == 0;
    if (close(file) == 0 && written && rename(temporary, path) == 0) return true;
    const int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

int files_replace(lua_State *L)
{
    const char *path = luaL_checkstring(L, 1);
    size_t size = 0;
    const char *bytes = luaL_checklstring(L, 2, &size);

    char resolved[PATH_MAX];
    const char *target = realpath(path, resolved) ? resolved : path; /* a link stays a link */
    struct stat old;
    const bool exists = stat(target, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        lua_pushnil(L);
        lua_pushfstring(L, "%s: Not a regular file", path);
        return 2;
    }
    if (exists && access(target, W_OK) != 0) return luaL_fileresult(L, false, path);

    char temporary[PATH_MAX + sizeof ".XXXXXX"];
    snprintf(temporary, sizeof temporary, "%s.XXXXXX", target);
    const mode_t mode = exists ? old.st_mode & 0777 : mode_of_new_files();
    return luaL_fileresult(L, replace(target, temporary, mode, bytes, size), path);
}

/* ---- The terminal ---------------------------------------------------------------------------- */

enum { DEFAULT_WIDTH = 80 };

bool terminal_is_attached(FILE *stream)
{
    return isatty(fileno(stream)) == 1;
}

bool terminal_wants_color(FILE *stream)
{
    const char *no_color = getenv("NO_COLOR");
    const char *kind = getenv("TERM");
    if (no_color && no_color[0]) return false;
    return terminal_is_attached(stream) && !(kind && strcmp(kind, "dumb") == 0);
}

int terminal_width(void)
{
    struct winsize size;
    const bool known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return known ? size.ws_col : DEFAULT_WIDTH;
}

void terminal_write_escaped(const char *text, FILE *stream)
{
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        if ((*byte < ' ' && *byte != '\n' && *byte != '\t') || *byte == 0x7F) {
            fprintf(stream, "\\x%02X", *byte);
        } else {
            fputc(*byte, stream);
        }
    }
}

/* ---- Ctrl-C ---------------------------------------------------------------------------------- */

enum {
    PRESSES_TO_QUIT = 3, /* ends the process if a C function never returns */
    COROUTINE_POLL_INSTRUCTIONS = 1000
};

static volatile sig_atomic_t presses;
static lua_State *volatile running;

/* This hook raises at every instruction until the chunk has ended, so no pcall can carry on. */
static void stop_if_pressed(lua_State *L, lua_Debug *event)
{
    (void)event;
    if (!presses) return;
    lua_sethook(L, stop_if_pressed, LUA_MASKCOUNT, 1);
    lua_pushliteral(L, "interrupted");
    lua_error(L);
}

static void note_press(int signal_number)
{
    presses = presses + 1;
    if (!running) return;
    if (presses >= PRESSES_TO_QUIT) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
    }
    /* Lua makes this one call safe in a signal handler. */
    lua_sethook(running, stop_if_pressed, LUA_MASKCOUNT, 1);
}

struct sigaction interrupt_set_handler(int signal_number, void (*handler)(int))
{
    struct sigaction wanted = {.sa_handler = handler};
    struct sigaction previous;
    sigemptyset(&wanted.sa_mask);
    sigaction(signal_number, &wanted, &previous);
    return previous;
}

void interrupt_catch(void)
{
    interrupt_set_handler(SIGINT, note_press);
}

bool interrupt_is_pending(void)
{
    return presses > 0;
}

void interrupt_clear(void)
{
    presses = 0;
}

int interrupt_xpcall(lua_State *L)
{
    enum { CHUNK = 1, HANDLER = 2 };
    lua_settop(L, HANDLER);
    lua_pushvalue(L, CHUNK);

    const struct sigaction previous = interrupt_set_handler(SIGINT, note_press);
    running = L;
    const int status = lua_pcall(L, 0, LUA_MULTRET, HANDLER);
    running = NULL;
    sigaction(SIGINT, &previous, NULL);
    if (lua_gethook(L) == stop_if_pressed) lua_sethook(L, NULL, 0, 0);

    luaL_checkstack(L, 1, "too many results");
    if (presses && status != LUA_OK) {
        lua_pop(L, 1); /* the message may list every hook that was interrupted */
        lua_pushliteral(L, "interrupted");
    }
    interrupt_clear();
    lua_pushboolean(L, status == LUA_OK);
    lua_replace(L, HANDLER);
    return lua_gettop(L) - CHUNK;
}

/* A signal handler cannot tell which coroutine is running, so each of them polls. */
static int create_polling_coroutine(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_settop(L, 1);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, 1, 1);
    if (lua_isfunction(L, 1)) lua_getupvalue(L, 1, 1); /* coroutine.wrap's coroutine */
    lua_State *coroutine = lua_tothread(L, -1);
    if (coroutine) {
        lua_sethook(coroutine, stop_if_pressed, LUA_MASKCOUNT, COROUTINE_POLL_INSTRUCTIONS);
    }
    lua_settop(L, 1);
    return 1;
}

void interrupt_cover_coroutines(lua_State *L)
{
    static const char *const makers[] = {"create", "wrap"};
    if (lua_getglobal(L, "coroutine") == LUA_TTABLE) {
        for (size_t i = 0; i < sizeof makers / sizeof makers[0]; i++) {
            lua_getfield(L, -1, makers[i]);
            lua_pushcclosure(L, create_polling_coroutine, 1);
            lua_setfield(L, -2, makers[i]);
        }
    }
    lua_pop(L, 1);
}

static bool is_pressed(void *context)
{
    (void)context;
    return interrupt_is_pending();
}

/* A mod runs in a Lua state of its own, which the signal handler cannot reach, so its world polls.
 */
static int create_polling_world(lua_State *L)
{
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, 1);
    gmb_world *world = gmb_lua_to_world(L, 1);
    if (gmb_lua_set_interrupt(world, is_pressed, NULL) != GMB_OK) {
        return luaL_error(L, "%s", gmb_message(world));
    }
    return 1;
}

void interrupt_cover_mods(lua_State *L)
{
    lua_getglobal(L, "gambeson");
    lua_getfield(L, -1, "world");
    lua_pushcclosure(L, create_polling_world, 1);
    lua_setfield(L, -2, "world");
    lua_pop(L, 1);
}
