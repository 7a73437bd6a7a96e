#include "mods/printing.h"

#include <stdio.h>
#include <string.h>

#include <lualib.h>

#include "bridge/budget.h"
#include "mods/metering.h"
#include "mods/ordering.h"

enum { PRINT_COST = 1000 };

static const char numbers_key = 0;

static bool would_show_address(lua_State *L, int index)
{
    if (!lua_istable(L, index) && !lua_isfunction(L, index)) return false;
    if (luaL_getmetafield(L, index, "__tostring") == LUA_TNIL) return true;
    lua_pop(L, 1);
    return false;
}

/* Like luaL_tolstring, with tables and functions numbered as they are first shown. */
static const char *push_text(lua_State *L, int index, size_t *length)
{
    if (!would_show_address(L, index)) return luaL_tolstring(L, index, length);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &numbers_key);
    int numbers = lua_gettop(L);
    lua_pushvalue(L, index);
    if (lua_rawget(L, numbers) == LUA_TNIL) {
        lua_rawgeti(L, numbers, 1); /* the count so far */
        lua_pushinteger(L, lua_tointeger(L, -1) + 1);
        lua_pushvalue(L, -1);
        lua_rawseti(L, numbers, 1);
        lua_pushvalue(L, index);
        lua_pushvalue(L, -2);
        lua_rawset(L, numbers);
    }
    lua_pushfstring(L, "%s: %I", luaL_typename(L, index), lua_tointeger(L, -1));
    lua_replace(L, numbers);
    lua_settop(L, numbers);
    return lua_tolstring(L, -1, length);
}

static int stable_tostring(lua_State *L)
{
    luaL_checkany(L, 1);
    push_text(L, 1, NULL);
    return 1;
}

static int stable_format(lua_State *L)
{
    size_t length;
    const char *format = luaL_checklstring(L, 1, &length);
    gmbl_charge(L, (double)length + (double)lua_gettop(L) * GMBL_CALL_COST);
    int argument = 1;
    for (size_t i = 0; i < length; i++) {
        if (format[i] != '%' || format[++i] == '%') continue;
        i += strspn(format + i, "-+ #0123456789.");
        argument++;
        if (format[i] == 'p')
            gmbl_raise_message(
                L, "a mod cannot format addresses with %p: they differ from run to run");
        if (format[i] != 's' || argument > lua_gettop(L) || !would_show_address(L, argument))
            continue;
        push_text(L, argument, NULL);
        lua_replace(L, argument);
    }
    return gmbl_call_original(L);
}

static int stable_print(lua_State *L)
{
    int count = lua_gettop(L);
    gmbl_charge(L, PRINT_COST);
    for (int i = 1; i <= count; i++) {
        size_t length;
        const char *text = push_text(L, i, &length);
        gmbl_charge(L, (double)length + GMBL_CALL_COST);
        if (i > 1) fputc('\t', stdout);
        fwrite(text, 1, length, stdout);
        lua_pop(L, 1);
    }
    fputc('\n', stdout);
    fflush(stdout);
    return 0;
}

void gmbl_open_printing(lua_State *L)
{
    gmbl_register_weak_table(L, &numbers_key);
    gmbl_wrap(L, LUA_STRLIBNAME, "format", stable_format);
    lua_register(L, "print", stable_print);
    lua_register(L, "tostring", stable_tostring);
}
