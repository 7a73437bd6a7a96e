/* A mod's `table.sort`, `next` and `pairs`. Lua's own depend on the clock, on addresses and on its
 * hash seed, which would spoil a replay. */
#include "sandbox/budget.h"
#include "sandbox/sandbox.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* ---- Sorting --------------------------------------------------------------------------------- */

static void charge_for_sorting(lua_State *L, lua_Integer count)
{
    gmbl_charge(L, (double)count * (GMBL_FIELD_COST + 4 * log2((double)count + 1)));
}

enum { SORTED_LIST = 1, ORDER, FROM, TO };

static bool is_less(lua_State *L, lua_Integer left, lua_Integer right)
{
    bool has_order = !lua_isnil(L, ORDER);
    lua_pushvalue(L, ORDER);
    lua_rawgeti(L, FROM, left);
    lua_rawgeti(L, FROM, right);
    if (has_order) lua_call(L, 2, 1);
    bool answer = has_order ? lua_toboolean(L, -1) : lua_compare(L, -2, -1, LUA_OPLT);
    lua_settop(L, TO);
    return answer;
}

static void merge(lua_State *L, lua_Integer start, lua_Integer middle, lua_Integer end)
{
    lua_Integer left = start;
    lua_Integer right = middle;
    for (lua_Integer i = start; i < end; i++) {
        bool takes_right = right < end && (left == middle || is_less(L, right, left));
        lua_rawgeti(L, FROM, takes_right ? right++ : left++);
        lua_rawseti(L, TO, i);
    }
}

int gmbl_stable_sort(lua_State *L)
{
    luaL_checktype(L, SORTED_LIST, LUA_TTABLE);
    if (!lua_isnoneornil(L, ORDER)) luaL_checktype(L, ORDER, LUA_TFUNCTION);
    lua_Integer count = luaL_len(L, SORTED_LIST);
    if (count < 2) return 0;
    luaL_argcheck(L, count < INT_MAX, SORTED_LIST, "array too big");
    charge_for_sorting(L, count);

    lua_settop(L, ORDER);
    lua_createtable(L, (int)count, 0);
    lua_createtable(L, (int)count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_geti(L, SORTED_LIST, i);
        lua_rawseti(L, FROM, i);
    }
    lua_Integer end = count + 1;
    for (lua_Integer width = 1; width < count; width *= 2) {
        for (lua_Integer start = 1; start < end; start += 2 * width)
            merge(L, start, start + width < end ? start + width : end,
                  start + 2 * width < end ? start + 2 * width : end);
        lua_insert(L, FROM);
    }
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, FROM, i);
        lua_seti(L, SORTED_LIST, i);
    }
    return 0;
}

/* ---- Walking --------------------------------------------------------------------------------- */

/* The keys of two tables in the registry. The first holds a walk for each table that the present
 * turn is going through: a map from each key to the next. The second holds the most keys that each
 * large table has been seen with. */
static const char walks_key = 0, peaks_key = 0;

enum { LARGE_TABLE = 1024, EMPTY_SLOTS_PER_INSTRUCTION = 2 };

typedef enum key_rank {
    NUMBER_KEY,
    STRING_KEY,
    BOOLEAN_KEY,
    HANDLE_KEY,
    OBJECT_KEY,
    LIBRARY_FUNCTION_KEY
} key_rank;

typedef struct sort_key {
    key_rank rank;
    double number;
    const char *text; /* a string, or a handle's class */
    size_t length;
    uint64_t order; /* decides when the above are equal */
    uint64_t view;  /* likewise, among views */
    lua_Integer position;
} sort_key;

/* A C function without upvalues is a bare pointer, not an object that the state has made. */
static bool is_light_function(lua_State *L, int index)
{
    if (!lua_iscfunction(L, index)) return false;
    if (!lua_getupvalue(L, index, 1)) return true;
    lua_pop(L, 1);
    return false;
}

static sort_key describe_key(lua_State *L, int index)
{
    sort_key key = {.rank = OBJECT_KEY, .text = ""};
    gmbl_identity handle;
    if (lua_type(L, index) == LUA_TNUMBER) {
        key.rank = NUMBER_KEY;
        key.number = (double)lua_tonumber(L, index);
        key.order = (uint64_t)lua_tointeger(L, index) + (UINT64_C(1) << 63);
    } else if (lua_type(L, index) == LUA_TSTRING) {
        key.rank = STRING_KEY;
        key.text = lua_tolstring(L, index, &key.length);
    } else if (lua_isboolean(L, index)) {
        key.rank = BOOLEAN_KEY;
        key.order = (uint64_t)lua_toboolean(L, index);
    } else if (lua_isuserdata(L, index) && gmbl_budget_of(L)->identify(L, index, &handle)) {
        key.rank = HANDLE_KEY;
        key.text = handle.class_name;
        key.length = strlen(key.text);
        key.order = handle.order;
        key.view = handle.view;
    } else if (is_light_function(L, index)) {
        key.rank = LIBRARY_FUNCTION_KEY;
        key.order = (uintptr_t)lua_topointer(L, index);
    } else {
        key.order = gmbl_birth_order(lua_topointer(L, index));
    }
    return key;
}

static int compare_table_keys(const void *left_key, const void *right_key)
{
    const sort_key *left = left_key;
    const sort_key *right = right_key;
    if (left->rank != right->rank) return left->rank < right->rank ? -1 : 1;
    if (left->number != right->number) return left->number < right->number ? -1 : 1;
    int difference = memcmp(left->text, right->text,
                            left->length < right->length ? left->length : right->length);
    if (difference != 0) return difference;
    if (left->length != right->length) return left->length < right->length ? -1 : 1;
    if (left->order != right->order) return left->order < right->order ? -1 : 1;
    return (left->view > right->view) - (left->view < right->view);
}

/* Lua shrinks a table only when a key is added, so adding one frees the slots of an emptied list.
 * Returns whether the table at index 1 did shrink. */
static bool shrink_empty_table(lua_State *L)
{
    size_t used_before = gmbl_budget_of(L)->used;
    lua_pushboolean(L, true);
    lua_rawsetp(L, 1, &peaks_key);
    lua_pushnil(L);
    lua_rawsetp(L, 1, &peaks_key);
    return gmbl_budget_of(L)->used < used_before;
}

/* Charges for a pass over the table at index 1, which has `count` keys. The pass also looked at the
 * slots of keys that have been cleared. Lua does not tell their number, so the peak stands in. */
static void charge_for_pass(lua_State *L, lua_Integer count)
{
    bool has_shrunk = count == 0 && shrink_empty_table(L);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &peaks_key);
    lua_pushvalue(L, 1);
    lua_rawget(L, -2);
    lua_Integer peak = lua_tointeger(L, -1);
    if (has_shrunk || (count > peak && count >= LARGE_TABLE)) {
        lua_pushvalue(L, 1);
        lua_pushinteger(L, count);
        lua_rawset(L, -4);
    }
    lua_pop(L, 2);
    gmbl_charge(L,
                (double)count * GMBL_FIELD_COST / 2 + (double)peak / EMPTY_SLOTS_PER_INSTRUCTION);
}

/* Pushes the walk of the table at index 1 and returns true, or pushes another value. */
static bool push_kept_walk(lua_State *L, int walks)
{
    lua_pushvalue(L, 1);
    return lua_rawget(L, walks) == LUA_TTABLE;
}

/* Pops the walk of the table at index 1, or nil, into the table at `walks`. */
static void set_walk(lua_State *L, int walks)
{
    lua_pushvalue(L, 1);
    lua_insert(L, -2);
    lua_rawset(L, walks);
}

static bool is_in_walk(lua_State *L, int walk, int key)
{
    lua_pushvalue(L, key);
    bool is_there = lua_rawget(L, walk) != LUA_TNIL;
    lua_pop(L, 1);
    return is_there;
}

/* Pushes the least key of the table at index 1, or nil. A loop over the same table may be under
 * way, so its walk is kept unless a key has been added. */
static void push_first_key(lua_State *L, int walks)
{
    int walk = lua_gettop(L) + 1;
    int first = walk + 1;
    bool has_walk = push_kept_walk(L, walks);
    bool has_new_key = false;
    lua_pushnil(L);
    sort_key least = {.text = ""};
    lua_Integer count = 0;
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        has_new_key = has_new_key || (has_walk && !is_in_walk(L, walk, first + 1));
        sort_key key = describe_key(L, first + 1);
        if (count++ > 0 && compare_table_keys(&key, &least) > 0) continue;
        least = key;
        lua_copy(L, first + 1, first);
    }
    if (has_new_key) {
        lua_pushnil(L);
        set_walk(L, walks);
    }
    charge_for_pass(L, count);
}

/* Pushes a map from each key to the next, and from the last to the map itself. It includes the key
 * at index 2, which the loop may have cleared. */
static void push_walk(lua_State *L)
{
    lua_newtable(L);
    int keys = lua_gettop(L);
    lua_Integer count = 1;
    lua_pushvalue(L, 2);
    lua_rawseti(L, keys, 1);
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        if (lua_rawequal(L, -2, 2)) continue;
        lua_pushvalue(L, -2);
        lua_rawseti(L, keys, ++count);
    }
    charge_for_pass(L, count);
    charge_for_sorting(L, count);

    sort_key *sorted = lua_newuserdatauv(L, (size_t)count * sizeof *sorted, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(L, keys, i + 1);
        sorted[i] = describe_key(L, keys + 2);
        sorted[i].position = i + 1;
        lua_pop(L, 1);
    }
    qsort(sorted, (size_t)count, sizeof *sorted, compare_table_keys);

    lua_createtable(L, 0, (int)count);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(L, keys, sorted[i].position);
        if (i + 1 < count)
            lua_rawgeti(L, keys, sorted[i + 1].position);
        else
            lua_pushvalue(L, -2);
        lua_rawset(L, -3);
    }
    lua_replace(L, keys);
    lua_settop(L, keys);
}

/* Pushes the first key after the one at index 2 that still has a value, or nil. */
static void push_next_key(lua_State *L, int walks)
{
    int walk = lua_gettop(L) + 1;
    bool has_walk = push_kept_walk(L, walks);
    lua_pushvalue(L, 2);
    if (!has_walk || lua_rawget(L, walk) == LUA_TNIL) {
        lua_settop(L, walk - 1);
        push_walk(L);
        lua_pushvalue(L, walk);
        set_walk(L, walks);
        lua_pushvalue(L, 2);
        lua_rawget(L, walk);
    }
    for (; !lua_rawequal(L, -1, walk); lua_rawget(L, walk)) {
        lua_pushvalue(L, -1);
        bool has_value = lua_rawget(L, 1) != LUA_TNIL;
        lua_pop(L, 1);
        if (has_value) return;
        gmbl_charge(L, 1);
    }
    lua_pushnil(L);
}

static int ordered_next(lua_State *L)
{
    enum { WALKS = 3 };
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    gmbl_charge_later(gmbl_budget_of(L), GMBL_FIELD_COST);
    gmbl_push_table_of_turn(L, &walks_key);
    if (lua_isnil(L, 2))
        push_first_key(L, WALKS);
    else
        push_next_key(L, WALKS);

    if (lua_isnil(L, -1)) {
        lua_pushnil(L);
        set_walk(L, WALKS);
        return 1;
    }
    lua_pushvalue(L, -1);
    lua_rawget(L, 1);
    return 2;
}

static int ordered_pairs(lua_State *L)
{
    luaL_checkany(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") == LUA_TNIL) {
        luaL_checktype(L, 1, LUA_TTABLE);
        return gmbl_push_iteration(L, ordered_next);
    }
    lua_pushvalue(L, 1);
    lua_call(L, 1, 3);
    return 3;
}

void gmbl_open_ordering(lua_State *L)
{
    gmbl_register_weak_table(L, &walks_key);
    gmbl_register_weak_table(L, &peaks_key);
    lua_register(L, "next", ordered_next);
    lua_register(L, "pairs", ordered_pairs);
}
