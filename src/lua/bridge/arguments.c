#include "bridge/arguments.h"

#include <string.h>

/* ---- Arguments ------------------------------------------------------------------------------- */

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
    gmbl_raise_unknown(L, index, "kind", "the first argument, which names a kind of definition",
                       kinds, (size_t)count);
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

/* ---- Options --------------------------------------------------------------------------------- */

const char *gmbl_option_key(const gmbl_option_set *set, int option)
{
    int own = 0;
    while (set->keys[own])
        own++;
    if (option < own) return set->keys[option];
    return set->core_key ? set->core_key(option - own) : NULL;
}

/* The row of `option_numbers` for the string on top of the stack, or NULL if it has none. */
static inline uint8_t *numbers_of_key(lua_State *L, gmbl_link *link)
{
    return (uint8_t *)gmbl_find_address(&link->option_keys, gmbl_string_address(L, -1))->value;
}

static void remember_key(lua_State *L, gmbl_link *link, const gmbl_option_set *set, int option)
{
    if (!numbers_of_key(L, link)) {
        if (link->option_key_count == GMBL_ADDRESS_MAP_SIZE / 2) return;
        gmbl_push_anchored(L, link, GMBL_ANCHOR_OPTION_KEYS);
        lua_pushvalue(L, -2);
        lua_rawseti(L, -2, link->option_key_count + 1);
        lua_pop(L, 1);
        gmbl_add_address(&link->option_keys, gmbl_string_address(L, -1),
                         link->option_numbers[link->option_key_count++]);
    }
    numbers_of_key(L, link)[set->number] = (uint8_t)(option + 1);
}

static int find_by_text(lua_State *L, gmbl_link *link, const gmbl_option_set *set)
{
    if (lua_type(L, -1) != LUA_TSTRING) return -1;
    size_t length;
    const char *key = lua_tolstring(L, -1, &length);
    for (int option = 0; gmbl_option_key(set, option); option++) {
        if (strcmp(key, gmbl_option_key(set, option)) != 0 || strlen(key) != length) continue;
        if (link) remember_key(L, link, set, option);
        return option;
    }
    return -1;
}

static inline int find_option(lua_State *L, gmbl_link *link, const gmbl_option_set *set)
{
    const uint8_t *numbers = link ? numbers_of_key(L, link) : NULL;
    return numbers && numbers[set->number] ? numbers[set->number] - 1 : find_by_text(L, link, set);
}

int gmbl_find_option(lua_State *L, gmbl_link *link, const gmbl_option_set *set)
{
    return find_option(L, link, set);
}

static bool is_reported_before(lua_State *L, int key, int other)
{
    if (lua_type(L, key) != lua_type(L, other)) return lua_type(L, key) < lua_type(L, other);
    return lua_type(L, key) == LUA_TSTRING &&
           strcmp(lua_tostring(L, key), lua_tostring(L, other)) < 0;
}

/* Of several unknown keys it reports the least, so the error does not depend on Lua's hashing. The
 * key on top of the stack is one of them. */
static _Noreturn void raise_unknown_key(lua_State *L, int table, const gmbl_option_set *set)
{
    gmbl_reserve_stack(L, LUA_MINSTACK);
    int least = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, table);) {
        lua_pop(L, 1);
        if (find_by_text(L, NULL, set) < 0 && is_reported_before(L, -1, least))
            lua_copy(L, -1, least);
    }
    const char *keys[GMBL_MAX_OPTIONS + 1];
    int count = 0;
    while ((keys[count] = gmbl_option_key(set, count)) != NULL)
        count++;
    gmbl_raise_unknown(L, least, "option", set->what, keys, (size_t)count);
}

/* A table of options may take defaults from its metatable. */
static void push_inherited_options(lua_State *L, int table, const gmbl_option_set *set,
                                   gmbl_options *options)
{
    gmbl_reserve_stack(L, GMBL_MAX_OPTIONS + LUA_MINSTACK);
    for (int option = 0; gmbl_option_key(set, option); option++)
        if (options->at[option] == GMBL_ABSENT &&
            lua_getfield(L, table, gmbl_option_key(set, option)) != LUA_TNIL)
            options->at[option] = lua_gettop(L);
}

void gmbl_push_options(lua_State *L, gmbl_link *link, int index, const gmbl_option_set *set,
                       gmbl_options *options)
{
    enum { KEYS_THAT_FIT = 3 }; /* in the slots that every C function has */
    for (int option = 0; option < GMBL_MAX_OPTIONS; option++)
        options->at[option] = GMBL_ABSENT;
    int type = lua_type(L, index);
    if (type == LUA_TNONE || type == LUA_TNIL) return;
    if (type != LUA_TTABLE) gmbl_raise_wrong_type(L, index, set->what, "a table");

    /* Each key and value stay where lua_next puts them, which is quicker than moving them. */
    int top = lua_gettop(L);
    lua_pushnil(L);
    for (int count = 1; lua_next(L, index); count++) {
        if (count == KEYS_THAT_FIT + 1) gmbl_reserve_stack(L, 2 * GMBL_MAX_OPTIONS + LUA_MINSTACK);
        lua_pushvalue(L, -2);
        int option = find_option(L, link, set);
        if (option < 0) raise_unknown_key(L, index, set);
        options->at[option] = top + 2 * count;
    }
    if (lua_getmetatable(L, index)) push_inherited_options(L, index, set, options);
}
