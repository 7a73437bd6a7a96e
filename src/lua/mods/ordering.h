/* A mod's `next` and `pairs`. Lua's own depend on addresses and its hash seed, which would make a
 * replay differ. */
#ifndef GMBL_ORDERING_H
#define GMBL_ORDERING_H

#include <lua.h>

/* Sets the globals `next` and `pairs`. Numbers come first, then strings by their bytes, then false
 * and true, and then all other keys by their kind and age. */
void gmbl_open_ordering(lua_State *L);

#endif
