/* Checks of a script's arguments and tables of options. None converts: "10" is no number, and 10 is
 * no string. */
#ifndef GMBL_ARGUMENTS_H
#define GMBL_ARGUMENTS_H

#include "bridge/handles.h"
#include "bridge/link.h"

/* `what` names the argument in messages. */

/* The index of an option that was left out. Lua accepts it, and finds no value there. */
#define GMBL_ABSENT lua_upvalueindex(255)

static inline bool gmbl_is_absent(lua_State *L, int index)
{
    return index == GMBL_ABSENT || lua_isnoneornil(L, index);
}

_Noreturn void gmbl_raise_wrong_type(lua_State *L, int index, const char *what,
                                     const char *expected);

static inline double gmbl_check_number(lua_State *L, int index, const char *what)
{
    if (lua_isinteger(L, index)) return (double)lua_tointeger(L, index); /* the quicker way */
    if (lua_type(L, index) != LUA_TNUMBER) gmbl_raise_wrong_type(L, index, what, "a number");
    return (double)lua_tonumber(L, index);
}

/* Returns `storage` with the number in it, or NULL for nil. */
static inline const double *gmbl_optional_number(lua_State *L, int index, const char *what,
                                                 double *storage)
{
    if (gmbl_is_absent(L, index)) return NULL;
    *storage = gmbl_check_number(L, index, what);
    return storage;
}

/* Whether the value is a whole number that fits. If so, it is written to `integer`. */
bool gmbl_to_integer(lua_State *L, int index, int64_t *integer);

int64_t gmbl_check_integer(lua_State *L, int index, const char *what);
bool gmbl_optional_boolean(lua_State *L, int index, const char *what); /* false for nil */
void gmbl_check_function(lua_State *L, int index, const char *what);

/* A string without zero bytes. The optional one is NULL for nil. */
const char *gmbl_check_text(lua_State *L, int index, const char *what);
const char *gmbl_optional_text(lua_State *L, int index, const char *what);

/* A table with the keys 1 to n and no others. Returns n. */
size_t gmbl_check_list(lua_State *L, int index, const char *what);

/* Whether a table that has the keys 1 to `count` has no others. It may leave values on the stack.
 */
bool gmbl_list_ends_at(lua_State *L, const gmbl_link *link, int table, int count);

/* A list of strings as an array, which lasts while the userdata that it pushes is on the stack. */
const char *const *gmbl_check_texts(lua_State *L, int index, const char *what, size_t *count);

/* For qsort on an array of strings. */
int gmbl_compare_texts(const void *left, const void *right);

gmb_kind gmbl_check_kind(lua_State *L, int index);

_Noreturn void gmbl_raise_wrong_handle(lua_State *L, int index, const gmbl_class *class,
                                       const char *what);

/* An actor or item of the link's world. The optional ones are none for nil. */
static inline gmb_actor gmbl_check_actor(lua_State *L, const gmbl_link *link, int index,
                                         const char *what)
{
    const gmbl_handle *handle = gmbl_test(L, index, &gmbl_actor_class);
    if (handle && handle->object.link == link) return handle->actor;
    gmbl_raise_wrong_handle(L, index, &gmbl_actor_class, what);
}

static inline gmb_actor gmbl_optional_actor(lua_State *L, const gmbl_link *link, int index,
                                            const char *what)
{
    return gmbl_is_absent(L, index) ? (gmb_actor){0, 0} : gmbl_check_actor(L, link, index, what);
}

static inline gmb_item gmbl_optional_item(lua_State *L, const gmbl_link *link, int index,
                                          const char *what)
{
    if (gmbl_is_absent(L, index)) return (gmb_item){0, 0};
    const gmbl_handle *handle = gmbl_test(L, index, &gmbl_item_class);
    if (handle && handle->object.link == link) return handle->item;
    gmbl_raise_wrong_handle(L, index, &gmbl_item_class, what);
}

gmb_name gmbl_intern_uncached(lua_State *L, gmbl_link *link, int index, const char *what);

/* NULL unless the value is a string that was interned before. */
static inline gmb_name gmbl_cached_name_at(lua_State *L, gmbl_link *link, int index)
{
    return gmbl_find_address(&link->names, gmbl_string_address(L, index))->value;
}

gmb_name gmbl_try_uncached(lua_State *L, gmbl_link *link, int index);

/* NULL if the value cannot be a name. */
static inline gmb_name gmbl_try_name(lua_State *L, gmbl_link *link, int index)
{
    gmb_name name = gmbl_cached_name_at(L, link, index);
    return name ? name : gmbl_try_uncached(L, link, index);
}

/* The name of a damage type, bone, stat or team, or NULL for nil. */
static inline gmb_name gmbl_optional_name(lua_State *L, gmbl_link *link, int index,
                                          const char *what)
{
    gmb_name name = gmbl_cached_name_at(L, link, index);
    return name ? name : gmbl_intern_uncached(L, link, index, what);
}

enum { GMBL_MAX_OPTIONS = 20 };

/* The keys that one call takes. */
typedef struct gmbl_option_set {
    const char *what; /* names the table in messages */
    int number;       /* below GMBL_MAX_OPTION_SETS, and its own */
    const char *keys[GMBL_MAX_OPTIONS + 1];
    const char *(*core_key)(int index); /* those that follow `keys`, from 0 up; may be NULL */
} gmbl_option_set;

/* NULL past the last. */
const char *gmbl_option_key(const gmbl_option_set *set, int option);

/* The number of the set of x, y and z. The calls' sets follow it. */
enum { GMBL_VECTOR_KEYS };

/* Where the value of each key is on the stack, or GMBL_ABSENT. */
typedef struct gmbl_options {
    int at[GMBL_MAX_OPTIONS];
} gmbl_options;

/* Takes nil, or a table with no keys but the set's, and pushes its values. With a link, keys that
 * it has seen before are found by their address. */
void gmbl_push_options(lua_State *L, gmbl_link *link, int index, const gmbl_option_set *set,
                       gmbl_options *options);

/* The position in the set of the key on top of the stack, or -1. `link` may be NULL. */
int gmbl_find_option(lua_State *L, gmbl_link *link, const gmbl_option_set *set);

#endif
