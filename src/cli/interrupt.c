#include "interrupt.h"

#include "platform.h"

#include <gambeson/gambeson_lua.h>

#include <lauxlib.h>
#include <signal.h>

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

static bool note_press(void)
{
    presses = presses + 1;
    lua_State *L = running;
    if (!L) return true;
    /* Lua makes this one call safe in a signal handler. */
    lua_sethook(L, stop_if_pressed, LUA_MASKCOUNT, 1);
    return presses < PRESSES_TO_QUIT;
}

void interrupt_catch(void)
{
    ctrl_c_catch(note_press);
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

    ctrl_c_catch(note_press);
    running = L;
    const int status = lua_pcall(L, 0, LUA_MULTRET, HANDLER);
    running = NULL;
    ctrl_c_release();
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
