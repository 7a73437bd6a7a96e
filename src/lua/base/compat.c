#include "base/compat.h"

#include "base/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct protected_call {
    gmbl_protected *function;
    void *context;
} protected_call;

static int run_protected(lua_State *L)
{
    const protected_call *call = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return call->function(L, call->context);
}

#if !GMBL_LUAJIT

/* Lua's DLL does not export the text that holds its release. */
static bool is_release_too_old(void)
{
#if LUA_VERSION_NUM == 504 && !defined(_WIN32)
    const char *release = strstr(lua_ident, "Lua 5.4.");
    return !release || strtol(release + strlen("Lua 5.4."), NULL, 10) < 4;
#else
    return false;
#endif
}

const char *gmbl_lua_mismatch(void)
{
    if (lua_version(NULL) != LUA_VERSION_NUM)
        return "Gambeson was built for " LUA_VERSION ", but this program links another Lua: "
               "build it with GAMBESON_HOST_LUA set to the program's Lua, or to none";
    if (is_release_too_old()) return "Gambeson needs Lua 5.4.4 or later: upgrade the program's Lua";
    return NULL;
}

void gmbl_check_lua(lua_State *L)
{
    const char *mismatch = gmbl_lua_mismatch();
    if (mismatch) luaL_error(L, "%s", mismatch);
    luaL_checkversion(L);
}

static void push_run_protected(lua_State *L)
{
    lua_pushcfunction(L, run_protected);
}

lua_State *gmbl_home_thread(lua_State *L)
{
    lua_rawgeti(L, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
    lua_State *thread = lua_tothread(L, -1);
    lua_pop(L, 1);
    return thread;
}

bool gmbl_may_be_closing(lua_State *L)
{
    return lua_gc(L, LUA_GCISRUNNING) < 0; /* which it is in any finalizer */
}

int gmbl_inspect_function(lua_State *L, lua_Debug *description)
{
    lua_getinfo(L, ">Su", description);
    return description->isvararg ? INT_MAX : description->nparams;
}

void gmbl_set_user_value(lua_State *L, int index)
{
    lua_setiuservalue(L, index, 1);
}

void gmbl_push_user_value(lua_State *L, int index)
{
    lua_getiuservalue(L, index, 1);
}

void gmbl_warn(lua_State *L, const char *message)
{
    lua_warning(L, message, 0);
}

#else

/* Their addresses are keys in the registry. */
static const char run_protected_key = 0, home_thread_key = 0;

const char *gmbl_lua_mismatch(void)
{
    return NULL; /* only a state can tell LuaJIT from Lua 5.1 */
}

static void push_run_protected(lua_State *L)
{
    lua_rawgetp(L, LUA_REGISTRYINDEX, &run_protected_key);
}

void gmbl_check_lua(lua_State *L)
{
    bool is_prepared = lua_rawgetp(L, LUA_REGISTRYINDEX, &run_protected_key) != LUA_TNIL;
    lua_pop(L, 1);
    if (is_prepared) return;

    int status = luaL_loadstring(L, "goto only_luajit ::only_luajit::");
    if (status == LUA_ERRSYNTAX)
        luaL_error(L, "Gambeson was built for LuaJIT, and cannot run on Lua 5.1: "
                      "use LuaJIT 2.1, Lua 5.4 or Lua 5.5");
    if (status != LUA_OK) lua_error(L);
    lua_pop(L, 1);

    /* A closing LuaJIT can still run finalizers that call the module after it has unloaded it. */
    gmbl_pin_module();
    lua_newthread(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &home_thread_key);
    lua_pushcfunction(L, run_protected);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &run_protected_key);
}

lua_State *gmbl_home_thread(lua_State *L)
{
    lua_rawgetp(L, LUA_REGISTRYINDEX, &home_thread_key);
    lua_State *thread = lua_tothread(L, -1);
    lua_pop(L, 1);
    return thread;
}

bool gmbl_may_be_closing(lua_State *L)
{
    (void)L;
    return false; /* a closing LuaJIT also finalizes what its finalizers make */
}

int gmbl_inspect_function(lua_State *L, lua_Debug *description)
{
    lua_getinfo(L, ">S", description);
    return INT_MAX; /* LuaJIT tells only scripts how many parameters a function has */
}

void gmbl_set_user_value(lua_State *L, int index)
{
    index = lua_absindex(L, index);
    lua_createtable(L, 1, 0);
    lua_insert(L, -2);
    lua_rawseti(L, -2, 1);
    lua_setfenv(L, index);
}

void gmbl_push_user_value(lua_State *L, int index)
{
    lua_getfenv(L, index);
    lua_rawgeti(L, -1, 1);
    lua_remove(L, -2);
}

void gmbl_warn(lua_State *L, const char *message)
{
    (void)L;
    (void)fprintf(stderr, "gambeson: warning: %s\n", message);
}

void gmbl_jit_setfuncs(lua_State *L, const luaL_Reg *functions, int upvalue_count)
{
    for (; functions->name; functions++) {
        for (int i = 0; i < upvalue_count; i++)
            lua_pushvalue(L, -upvalue_count);
        lua_pushcclosure(L, functions->func, upvalue_count);
        lua_setfield(L, -upvalue_count - 2, functions->name);
    }
    lua_pop(L, upvalue_count);
}

#undef lua_pushlstring

typedef struct copied_text {
    size_t length;
    char bytes[];
} copied_text;

static int push_copied_text(lua_State *L, void *context)
{
    const copied_text *text = context;
    lua_pushlstring(L, text->bytes, text->length);
    return 1;
}

const char *gmbl_jit_pushlstring(lua_State *L, const char *text, size_t length)
{
    char short_copy[256];
    if (length <= sizeof short_copy) {
        if (length > 0) memcpy(short_copy, text, length);
        lua_pushlstring(L, short_copy, length);
    } else {
        copied_text *copy = gmbl_take_block(L, sizeof *copy + length);
        copy->length = length;
        memcpy(copy->bytes, text, length);
        gmbl_push_and_free(L, push_copied_text, copy, sizeof *copy + length);
    }
    return lua_tostring(L, -1);
}

const char *gmbl_jit_pushstring(lua_State *L, const char *text)
{
    if (text) return gmbl_jit_pushlstring(L, text, strlen(text));
    lua_pushnil(L);
    return NULL;
}

#endif

void gmbl_add_collector_debt(lua_State *L, int kilobytes)
{
    if (lua_gc(L, LUA_GCISRUNNING, 0) != 1) return;
#if LUA_VERSION_NUM == 505
    lua_gc(L, LUA_GCSTEP, (size_t)kilobytes * 1024);
#else
    lua_gc(L, LUA_GCSTEP, kilobytes);
#endif
}

int gmbl_protect(lua_State *L, gmbl_protected *function, void *context, int argument_count,
                 int result_count)
{
    protected_call call = {function, context};
    push_run_protected(L);
    if (argument_count > 0) lua_insert(L, -argument_count - 1);
    lua_pushlightuserdata(L, &call);
    return lua_pcall(L, argument_count + 1, result_count, 0);
}

int gmbl_protect_with(lua_State *L, int handler, gmbl_protected *function, void *context,
                      int result_count)
{
    protected_call call = {function, context};
    push_run_protected(L);
    lua_pushlightuserdata(L, &call);
    return lua_pcall(L, 1, result_count, handler);
}

void *gmbl_take_block(lua_State *L, size_t size)
{
    void *context;
    lua_Alloc allocate = lua_getallocf(L, &context);
    void *block = allocate(context, NULL, 0, size);
    if (!block) luaL_error(L, "not enough memory");
    return block;
}

void gmbl_push_and_free(lua_State *L, gmbl_protected *push, void *block, size_t size)
{
    int status = gmbl_protect(L, push, block, 0, 1);
    void *context;
    lua_Alloc allocate = lua_getallocf(L, &context);
    allocate(context, block, size, 0);
    if (status != LUA_OK) lua_error(L);
}
