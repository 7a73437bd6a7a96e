/* A mod's `print`, `tostring` and `string.format`. Lua's own show addresses, which would spoil a
 * replay. */
#include "sandbox/budget.h"
#include "sandbox/sandbox.h"

#include <lualib.h>
#include <stdio.h>
#include <string.h>

enum { PRINT_COST = 1000, NUMBERING_COST = 100 };

/* The keys of two tables in the registry, which hold the numbers that tables and functions are
 * shown with. Those given during the load last. Those of a hook last only for its turn, because a
 * count that went on would also count previews. */
static const char load_numbers_key = 0, turn_numbers_key = 0;

enum { COUNT = 1 }; /* the key of how many numbers such a table has given */

static bool would_show_address(lua_State *L, int index)
{
    if (!lua_istable(L, index) && !lua_isfunction(L, index)) return false;
    if (luaL_getmetafield(L, index, "__tostring") == LUA_TNIL) return true;
    lua_pop(L, 1);
    return false;
}

/* Pops a key, and returns its number in the table at `numbers`, or 0. */
static lua_Integer pop_number(lua_State *L, int numbers)
{
    lua_rawget(L, numbers);
    lua_Integer number = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return number;
}

/* Pops a table of numbers. Returns the value's number there, which it gives if `may_give`. */
static lua_Integer find_number(lua_State *L, int value, bool may_give)
{
    int numbers = lua_gettop(L);
    lua_pushvalue(L, value);
    lua_Integer number = pop_number(L, numbers);
    if (number == 0 && may_give) {
        lua_pushinteger(L, COUNT);
        number = pop_number(L, numbers) + 1;
        lua_pushinteger(L, number);
        lua_rawseti(L, numbers, COUNT);
        lua_pushvalue(L, value);
        lua_pushinteger(L, number);
        lua_rawset(L, numbers);
    }
    lua_pop(L, 1);
    return number;
}

static lua_Integer number_of(lua_State *L, int value)
{
    lua_rawgetp(L, LUA_REGISTRYINDEX, &load_numbers_key);
    lua_pushinteger(L, COUNT);
    lua_Integer load_count = pop_number(L, -2);
    lua_Integer number = find_number(L, value, gmbl_budget_of(L)->turn_number == 1);
    if (number > 0) return number;
    gmbl_push_table_of_turn(L, &turn_numbers_key);
    return load_count + find_number(L, value, true);
}

/* Like luaL_tolstring, with tables and functions numbered as they are first shown. */
static const char *push_text(lua_State *L, int index, size_t *length)
{
    if (!would_show_address(L, index)) return luaL_tolstring(L, index, length);
    gmbl_charge(L, NUMBERING_COST);
    lua_Integer number = number_of(L, index);
    int top = lua_gettop(L);
    bool has_name = luaL_getmetafield(L, index, "__name") == LUA_TSTRING;
    lua_pushfstring(L, "%s: %I", has_name ? lua_tostring(L, -1) : luaL_typename(L, index), number);
    lua_copy(L, -1, top + 1);
    lua_settop(L, top + 1);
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
    gmbl_register_weak_table(L, &load_numbers_key);
    gmbl_register_weak_table(L, &turn_numbers_key);
    gmbl_wrap(L, LUA_STRLIBNAME, "format", stable_format);
    lua_register(L, "print", stable_print);
    lua_register(L, "tostring", stable_tostring);
}
