#include "bridge/arguments.h"

#include <string.h>

_Noreturn void gmbl_raise_wrong_type(lua_State *L, int index, const char *what,
                                     const char *expected)
{
    gmbl_raise(L, "%s must be %s, got %s", what, expected,
               index == GMBL_ABSENT ? "nil" : gmbl_type_name(L, index));
}

bool gmbl_to_integer(lua_State *L, int index, int64_t *integer)
{
    if (lua_isinteger(L, index)) {
        *integer = lua_tointeger(L, index);
        return true;
    }
    return lua_type(L, index) == LUA_TNUMBER && gmbl_to_whole(lua_tonumber(L, index), integer);
}

int64_t gmbl_check_integer(lua_State *L, int index, const char *what)
{
    double number = gmbl_check_number(L, index, what);
    int64_t integer = 0;
    if (!gmbl_to_integer(L, index, &integer))
        gmbl_raise(L, "%s must be an integer, got %f", what, (lua_Number)number);
    return integer;
}

bool gmbl_optional_boolean(lua_State *L, int index, const char *what)
{
    if (gmbl_is_absent(L, index)) return false;
    if (!lua_isboolean(L, index)) gmbl_raise_wrong_type(L, index, what, "a boolean");
    return lua_toboolean(L, index);
}

void gmbl_check_function(lua_State *L, int index, const char *what)
{
    if (!lua_isfunction(L, index)) gmbl_raise_wrong_type(L, index, what, "a function");
}

const char *gmbl_check_text(lua_State *L, int index, const char *what)
{
    if (lua_type(L, index) != LUA_TSTRING) gmbl_raise_wrong_type(L, index, what, "a string");
    size_t length;
    const char *text = lua_tolstring(L, index, &length);
    if (strlen(text) != length)
        gmbl_raise(L, "%s cannot hold a zero byte, got %s", what,
                   gmbl_push_quoted(L, text, length));
    return text;
}

const char *gmbl_optional_text(lua_State *L, int index, const char *what)
{
    return gmbl_is_absent(L, index) ? NULL : gmbl_check_text(L, index, what);
}

static size_t count_keys(lua_State *L, int table)
{
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        count++;
    return count;
}

/* Lua walks the entries of a list first, so asking what follows the last is enough. The exception
 * is a table that holds them among its other keys, in an order that a mod must not come to see. */
bool gmbl_list_ends_at(lua_State *L, const gmbl_link *link, int table, int count)
{
    if (!link->budget) {
        lua_pushinteger(L, count);
        if (!lua_next(L, table)) return true;
    }
    return count_keys(L, table) == (size_t)count;
}

size_t gmbl_check_list(lua_State *L, int index, const char *what)
{
    if (!lua_istable(L, index)) gmbl_raise_wrong_type(L, index, what, "a list");
    size_t count = count_keys(L, index);
    if (count != lua_rawlen(L, index))
        gmbl_raise(L, "%s must be a list, got a table with other keys or with holes", what);
    return count;
}

const char *const *gmbl_check_texts(lua_State *L, int index, const char *what, size_t *count)
{
    *count = gmbl_check_list(L, index, what);
    const char **texts = lua_newuserdatauv(L, *count * sizeof *texts, 1);
    lua_newtable(L); /* anchors the strings, whatever happens to the list */
    for (size_t i = 0; i < *count; i++) {
        lua_rawgeti(L, index, (lua_Integer)i + 1);
        texts[i] = gmbl_check_text(L, -1, "each entry of the list");
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    gmbl_set_user_value(L, -2);
    return texts;
}

int gmbl_compare_texts(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

gmb_kind gmbl_check_kind(lua_State *L, int index)
{
    enum { MAX_KINDS = 16 };
    const char *name = gmbl_check_text(L, index, "the kind");
    const char *kinds[MAX_KINDS];
    int count = 0;
    for (; count < MAX_KINDS && gmb_kind_name(count); count++) {
        kinds[count] = gmb_kind_name(count);
        if (strcmp(name, kinds[count]) == 0) return (gmb_kind)count;
    }
    gmbl_raise_unknown(L, index, "kind", "the definitions", kinds, (size_t)count);
}

_Noreturn void gmbl_raise_wrong_handle(lua_State *L, int index, const gmbl_class *class,
                                       const char *what)
{
    if (!gmbl_test(L, index, class)) gmbl_raise_wrong_type(L, index, what, class->noun);
    gmbl_raise(L, "%s is %s of another world", what, class->noun);
}

static void cache_name(lua_State *L, gmbl_link *link, int index, gmb_name name)
{
    /* Starting over at half full keeps every search short. */
    if (link->name_count == GMBL_ADDRESS_MAP_SIZE / 2) {
        memset(&link->names, 0, sizeof link->names);
        link->name_count = 0;
    }
    gmbl_push_anchored(L, link, GMBL_ANCHOR_NAMES);
    lua_pushvalue(L, index);
    lua_rawseti(L, -2, link->name_count + 1);
    lua_pop(L, 1);

    gmbl_add_address(&link->names, gmbl_string_address(L, index), name);
    link->name_count++;
}

gmb_name gmbl_intern_uncached(lua_State *L, gmbl_link *link, int index, const char *what)
{
    const char *text = gmbl_optional_text(L, index, what);
    if (!text) return NULL;
    gmb_name name = NULL;

    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_intern(call.world, text, &name));
    cache_name(L, link, index, name);
    return name;
}

gmb_name gmbl_try_uncached(lua_State *L, gmbl_link *link, int index)
{
    if (lua_type(L, index) != LUA_TSTRING) return NULL;
    size_t length;
    const char *text = lua_tolstring(L, index, &length);
    gmb_name name = NULL;
    if (strlen(text) != length || gmb_intern(gmbl_world(L, link), text, &name) != GMB_OK)
        return NULL;
    cache_name(L, link, index, name);
    return name;
}
