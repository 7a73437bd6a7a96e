#include "bridge/arguments.h"

#include <string.h>

_Noreturn void gmbl_raise_wrong_type(lua_State *L, int index, const char *what,
                                     const char *expected)
{
    gmbl_raise(L, "%s must be %s, got %s", what, expected, gmbl_type_name(L, index));
}

const double *gmbl_optional_number(lua_State *L, int index, const char *what, double *storage)
{
    if (lua_isnoneornil(L, index)) return NULL;
    *storage = gmbl_check_number(L, index, what);
    return storage;
}

lua_Integer gmbl_check_integer(lua_State *L, int index, const char *what)
{
    double number = gmbl_check_number(L, index, what);
    int is_whole;
    lua_Integer integer = lua_tointegerx(L, index, &is_whole);
    if (!is_whole) gmbl_raise(L, "%s must be an integer, got %f", what, (lua_Number)number);
    return integer;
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
    return lua_isnoneornil(L, index) ? NULL : gmbl_check_text(L, index, what);
}

size_t gmbl_check_list(lua_State *L, int index, const char *what)
{
    if (!lua_istable(L, index)) gmbl_raise_wrong_type(L, index, what, "a list");
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1))
        count++;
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
    lua_setiuservalue(L, -2, 1);
    return texts;
}

int gmbl_compare_texts(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

gmb_kind gmbl_check_kind(lua_State *L, int index)
{
    const char *name = gmbl_check_text(L, index, "the kind");
    const char *kinds[GMB_KIND_RULE + 1];
    for (int kind = 0; kind <= GMB_KIND_RULE; kind++) {
        kinds[kind] = gmb_kind_name(kind);
        if (strcmp(name, kinds[kind]) == 0) return (gmb_kind)kind;
    }
    gmbl_raise_unknown(L, index, "kind", "the definitions", kinds, GMB_KIND_RULE + 1);
}

static const gmbl_handle *check_handle(lua_State *L, const gmbl_link *link, int index,
                                       const gmbl_class *class, const char *what)
{
    const gmbl_handle *handle = gmbl_test(L, index, class);
    if (!handle) gmbl_raise_wrong_type(L, index, what, class->noun);
    if (handle->object.link != link) gmbl_raise(L, "%s is %s of another world", what, class->noun);
    return handle;
}

gmb_actor gmbl_check_actor(lua_State *L, const gmbl_link *link, int index, const char *what)
{
    return check_handle(L, link, index, &gmbl_actor_class, what)->actor;
}

gmb_actor gmbl_optional_actor(lua_State *L, const gmbl_link *link, int index, const char *what)
{
    return lua_isnoneornil(L, index) ? (gmb_actor){0, 0} : gmbl_check_actor(L, link, index, what);
}

gmb_item gmbl_optional_item(lua_State *L, const gmbl_link *link, int index, const char *what)
{
    if (lua_isnoneornil(L, index)) return (gmb_item){0, 0};
    return check_handle(L, link, index, &gmbl_item_class, what)->item;
}

static bool is_listed(lua_State *L, int index, const char *const *keys, size_t count)
{
    if (lua_type(L, index) != LUA_TSTRING) return false;
    size_t length;
    const char *key = lua_tolstring(L, index, &length);
    for (size_t i = 0; i < count; i++)
        if (strcmp(key, keys[i]) == 0) return strlen(key) == length;
    return false;
}

static bool is_reported_before(lua_State *L, int key, int other)
{
    if (lua_type(L, key) != lua_type(L, other)) return lua_type(L, key) < lua_type(L, other);
    return lua_type(L, key) == LUA_TSTRING && lua_compare(L, key, other, LUA_OPLT);
}

/* Of several unknown keys it reports the least, so the error does not depend on Lua's hashing. */
static void refuse_unknown_keys(lua_State *L, int table, const char *what, const char *const *keys,
                                size_t count)
{
    lua_pushnil(L);
    int least = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        if (!is_listed(L, -2, keys, count) &&
            (lua_isnil(L, least) || is_reported_before(L, -2, least)))
            lua_copy(L, -2, least);
    if (!lua_isnil(L, least)) gmbl_raise_unknown(L, least, "option", what, keys, count);
    lua_pop(L, 1);
}

int gmbl_push_options(lua_State *L, int index, const char *what, const char *const *keys,
                      size_t count)
{
    if (lua_gettop(L) < index) lua_settop(L, index);
    gmbl_reserve_stack(L, (int)count + LUA_MINSTACK);
    int first = lua_gettop(L) + 1;
    if (lua_isnil(L, index)) {
        lua_settop(L, first + (int)count - 1);
        return first;
    }
    if (!lua_istable(L, index)) gmbl_raise_wrong_type(L, index, what, "a table");
    refuse_unknown_keys(L, index, what, keys, count);
    for (size_t i = 0; i < count; i++)
        lua_getfield(L, index, keys[i]);
    return first;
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

    gmbl_add_address(L, &link->names, index, name);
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
