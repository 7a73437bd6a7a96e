/* All that differs between Lua 5.4, Lua 5.5 and LuaJIT 2.1. The bindings are written against 5.4,
 * and include Lua's headers only through this one. */
#ifndef GMBL_COMPAT_H
#define GMBL_COMPAT_H

#include <lauxlib.h>
#include <limits.h>
#include <lua.h>
#include <lualib.h>
#include <stdbool.h>
#include <stdint.h>

/* LuaJIT 2.0 lacks LUA_GCISRUNNING. */
#if LUA_VERSION_NUM == 501 && defined(LUA_JITLIBNAME) && defined(LUA_GCISRUNNING)
#define GMBL_LUAJIT 1
#elif (LUA_VERSION_NUM == 504 && LUA_VERSION_RELEASE_NUM >= 50404) || LUA_VERSION_NUM == 505
#define GMBL_LUAJIT 0
#else
#error "Gambeson needs Lua 5.4 (5.4.4 or later), Lua 5.5 or LuaJIT 2.1"
#endif

#if !GMBL_LUAJIT && (LUA_MAXINTEGER != INT64_MAX || LUA_FLOAT_TYPE != LUA_FLOAT_DOUBLE)
#error "Gambeson needs a Lua with 64-bit integers and doubles: build Lua without LUA_32BITS"
#endif

#if LUA_VERSION_NUM != 504 && !defined(GMBL_HOST_HALF)
#error "Mods run on Lua 5.4: only the host half of the bindings can be built for another Lua"
#endif

/* Why the Lua that the program links is not the one that this was compiled for, or NULL. */
const char *gmbl_lua_mismatch(void);

/* Every way into the bindings calls this first. It raises an error if the state is another Lua's,
 * and prepares the state for gmbl_protect. */
void gmbl_check_lua(lua_State *L);

/* Calls `function` as lua_pcall would, on the arguments at the top of the stack. Unlike pushing a
 * C function on LuaJIT, it cannot itself raise an error. It needs two spare slots. */
typedef int gmbl_protected(lua_State *L, void *context);
int gmbl_protect(lua_State *L, gmbl_protected *function, void *context, int argument_count,
                 int result_count);

/* The same without arguments, and with the message handler that is at the index `handler`. */
int gmbl_protect_with(lua_State *L, int handler, gmbl_protected *function, void *context,
                      int result_count);

/* Passes a message to Lua's `warn`. LuaJIT has none, so there it goes to standard error. */
void gmbl_warn(lua_State *L, const char *message);

/* Takes a block from the state's allocator without running a finalizer, or raises an error. Pass
 * the block to gmbl_push_and_free, which frees it even if `push` raises an error. */
void *gmbl_take_block(lua_State *L, size_t size);
void gmbl_push_and_free(lua_State *L, gmbl_protected *push, void *block, size_t size);

/* The thread that hooks run on when C calls the world. It is the main thread, except on LuaJIT,
 * which has no way to find that. */
lua_State *gmbl_home_thread(lua_State *L);

/* Whether the state would never finalize a userdata that is made now, since it may be closing. */
bool gmbl_may_be_closing(lua_State *L);

/* Tells a running collector of memory that it cannot see. */
void gmbl_add_collector_debt(lua_State *L, int kilobytes);

/* Pops a function and describes its source. Returns how many arguments it can see. */
int gmbl_inspect_function(lua_State *L, lua_Debug *description);

/* Pops a value, which then lives as long as the userdata at `index`. That userdata was made with
 * one user value. On LuaJIT this allocates. */
void gmbl_set_user_value(lua_State *L, int index);

/* Pushes what gmbl_set_user_value has set. */
void gmbl_push_user_value(lua_State *L, int index);

#if !GMBL_LUAJIT

/* Equal short strings have one address, which no other value has. */
#define gmbl_string_address lua_topointer

#else

/* Only Lua 5.1's functions are linked, so that Lua 5.1 can load the module and be refused. */
#undef LUA_OK
#define LUA_OK 0
#define LUA_LOADED_TABLE "_LOADED"
#define LUA_PRELOAD_TABLE "_PRELOAD"
#define lua_rawlen lua_objlen
#define lua_isinteger(L, index) false
#define lua_newuserdatauv(L, size, user_value_count) lua_newuserdata(L, size)

static inline const void *gmbl_string_address(lua_State *L, int index)
{
    return lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : NULL;
}

static inline int lua_absindex(lua_State *L, int index)
{
    return index > 0 || index <= LUA_REGISTRYINDEX ? index : lua_gettop(L) + index + 1;
}

static inline int lua_rawgetp(lua_State *L, int index, const void *key)
{
    index = lua_absindex(L, index);
    lua_pushlightuserdata(L, (void *)key);
    lua_rawget(L, index);
    return lua_type(L, -1);
}

static inline void lua_rawsetp(lua_State *L, int index, const void *key)
{
    index = lua_absindex(L, index);
    lua_pushlightuserdata(L, (void *)key);
    lua_insert(L, -2);
    lua_rawset(L, index);
}

static inline void gmbl_jit_copy(lua_State *L, int from, int to)
{
    to = lua_absindex(L, to);
    lua_pushvalue(L, from);
    lua_replace(L, to);
}
#define lua_copy gmbl_jit_copy

/* Like Lua 5.4's, these return the type of what they push. Positions are only an `int` here. */
static inline int gmbl_jit_rawgeti(lua_State *L, int index, lua_Integer position)
{
    lua_rawgeti(L, index, (int)position);
    return lua_type(L, -1);
}

static inline int gmbl_jit_rawget(lua_State *L, int index)
{
    lua_rawget(L, index);
    return lua_type(L, -1);
}

static inline int gmbl_jit_getfield(lua_State *L, int index, const char *key)
{
    lua_getfield(L, index, key);
    return lua_type(L, -1);
}
#define lua_rawgeti gmbl_jit_rawgeti
#define lua_rawget gmbl_jit_rawget
#define lua_getfield gmbl_jit_getfield
#define lua_rawseti(L, index, position) lua_rawseti(L, index, (int)(position))

/* LuaJIT runs finalizers before it copies a string, and those can change or free the core's text.
 * These copy the text first, and return Lua's copy as 5.4's do. */
const char *gmbl_jit_pushlstring(lua_State *L, const char *text, size_t length);
const char *gmbl_jit_pushstring(lua_State *L, const char *text);
#define lua_pushlstring gmbl_jit_pushlstring
#define lua_pushstring gmbl_jit_pushstring

void gmbl_jit_setfuncs(lua_State *L, const luaL_Reg *functions, int upvalue_count);
#define luaL_setfuncs gmbl_jit_setfuncs

#endif

/* Whether the number is whole and fits. If so, it is written to `whole`. */
static inline bool gmbl_to_whole(double number, int64_t *whole)
{
    if (!(number >= (double)INT64_MIN && number < -(double)INT64_MIN)) return false;
    *whole = (int64_t)number;
    return (double)*whole == number;
}

/* LuaJIT has no integers, so there one beyond 2^53 is rounded. */
static inline void gmbl_push_integer(lua_State *L, int64_t integer)
{
    if (GMBL_LUAJIT)
        lua_pushnumber(L, (lua_Number)integer);
    else
        lua_pushinteger(L, (lua_Integer)integer);
}

/* Returns what a __pairs does: `next`, the object at index 1, and nil. */
static inline int gmbl_push_iteration(lua_State *L, lua_CFunction next)
{
    lua_pushcfunction(L, next);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

#endif
