/* Checks of a script's arguments. None converts: "10" is no number, and 10 is no string.
 * `what` names the argument in messages. */
#ifndef GMBL_ARGUMENTS_H
#define GMBL_ARGUMENTS_H

#include "bridge/handles.h"

_Noreturn void gmbl_raise_wrong_type(lua_State *L, int index, const char *what,
                                     const char *expected);

static inline double gmbl_check_number(lua_State *L, int index, const char *what)
{
    if (lua_isinteger(L, index)) return (double)lua_tointeger(L, index); /* the quicker way */
    if (lua_type(L, index) != LUA_TNUMBER) gmbl_raise_wrong_type(L, index, what, "a number");
    return (double)lua_tonumber(L, index);
}

/* Returns `storage` with the number in it, or NULL for nil. */
const double *gmbl_optional_number(lua_State *L, int index, const char *what, double *storage);

lua_Integer gmbl_check_integer(lua_State *L, int index, const char *what);
void gmbl_check_function(lua_State *L, int index, const char *what);

/* A string without zero bytes. The optional one is NULL for nil. */
const char *gmbl_check_text(lua_State *L, int index, const char *what);
const char *gmbl_optional_text(lua_State *L, int index, const char *what);

/* A table with the keys 1 to n and no others. Returns n. */
size_t gmbl_check_list(lua_State *L, int index, const char *what);

/* A list of strings as an array, which lasts while the userdata that it pushes is on the stack. */
const char *const *gmbl_check_texts(lua_State *L, int index, const char *what, size_t *count);

/* For qsort on an array of strings. */
int gmbl_compare_texts(const void *left, const void *right);

gmb_kind gmbl_check_kind(lua_State *L, int index);

/* An actor or item of the link's world. The optional ones are none for nil. */
gmb_actor gmbl_check_actor(lua_State *L, const gmbl_link *link, int index, const char *what);
gmb_actor gmbl_optional_actor(lua_State *L, const gmbl_link *link, int index, const char *what);
gmb_item gmbl_optional_item(lua_State *L, const gmbl_link *link, int index, const char *what);

/* Takes nil, or a table with no keys but `keys`. Pushes the value of each of those in turn, and
 * returns the index of the first. */
int gmbl_push_options(lua_State *L, int index, const char *what, const char *const *keys,
                      size_t count);

gmb_name gmbl_intern_uncached(lua_State *L, gmbl_link *link, int index, const char *what);

/* NULL unless the value is a string that was interned before. */
static inline gmb_name gmbl_cached_name_at(lua_State *L, gmbl_link *link, int index)
{
    return gmbl_find_address(L, &link->names, index)->value;
}

/* A damage type's or bone's name, or NULL for nil. */
static inline gmb_name gmbl_optional_name(lua_State *L, gmbl_link *link, int index,
                                          const char *what)
{
    gmb_name name = gmbl_cached_name_at(L, link, index);
    return name ? name : gmbl_intern_uncached(L, link, index, what);
}

#endif
