#include "bridge/options.h"

#include <string.h>

#include "bridge/arguments.h"

/* One string is a key of several sets. Each set takes the address of another of its bytes, and a
 * Lua string with its header is longer than the sets are many. */
static const void *address_in_set(const void *string, const gmbl_option_set *set)
{
    return (const void *)((uintptr_t)string + (uintptr_t)set->number); /* NOLINT(*-int-to-ptr) */
}

static void remember_key(lua_State *L, gmbl_link *link, const gmbl_option_set *set, int option)
{
    if (link->option_key_count == GMBL_ADDRESS_MAP_SIZE / 2) return;
    gmbl_push_anchored(L, link, GMBL_ANCHOR_OPTION_KEYS);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, link->option_key_count + 1);
    lua_pop(L, 1);
    link->option_key_count++;
    gmbl_add_address(&link->option_keys, address_in_set(gmbl_string_address(L, -1), set),
                     (const void *)&set->keys[option]);
}

static int find_by_text(lua_State *L, gmbl_link *link, const gmbl_option_set *set)
{
    if (lua_type(L, -1) != LUA_TSTRING) return -1;
    size_t length;
    const char *key = lua_tolstring(L, -1, &length);
    for (int option = 0; set->keys[option]; option++) {
        if (strcmp(key, set->keys[option]) != 0 || strlen(key) != length) continue;
        if (link) remember_key(L, link, set, option);
        return option;
    }
    return -1;
}

static inline int find_option(lua_State *L, gmbl_link *link, const gmbl_option_set *set)
{
    const void *address = address_in_set(gmbl_string_address(L, -1), set);
    const char *const *key =
        link ? (const char *const *)gmbl_find_address(&link->option_keys, address)->value : NULL;
    return key ? (int)(key - set->keys) : find_by_text(L, link, set);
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
    size_t count = 0;
    while (set->keys[count])
        count++;
    gmbl_raise_unknown(L, least, "option", set->what, set->keys, count);
}

/* A table of options may take defaults from its metatable. */
static void push_inherited_options(lua_State *L, int table, const gmbl_option_set *set,
                                   gmbl_options *options)
{
    gmbl_reserve_stack(L, GMBL_MAX_OPTIONS + LUA_MINSTACK);
    for (int option = 0; set->keys[option]; option++)
        if (options->at[option] == GMBL_ABSENT &&
            lua_getfield(L, table, set->keys[option]) != LUA_TNIL)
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
