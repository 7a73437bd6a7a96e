/* A mod's `next` and `pairs`. Lua's own depend on addresses and its hash seed, which would make a
 * replay differ. */
#ifndef GMBL_ORDERING_H
#define GMBL_ORDERING_H

#include <lua.h>

/* Puts a table with weak keys in the registry. */
void gmbl_register_weak_table(lua_State *L, const void *key);

void gmbl_open_ordering(lua_State *L);

/* Numbers come first, then strings by their bytes, false and true, and then the rest by kind and
 * age. */
int gmbl_ordered_next(lua_State *L);
int gmbl_ordered_pairs(lua_State *L);

#endif
