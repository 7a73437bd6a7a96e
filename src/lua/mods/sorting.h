/* A mod's `table.sort`. Lua's own takes its pivots from the clock, which would make a replay
 * differ. */
#ifndef GMBL_SORTING_H
#define GMBL_SORTING_H

#include <lua.h>

/* Equal elements keep their order. */
int gmbl_stable_sort(lua_State *L);

void gmbl_charge_for_sorting(lua_State *L, lua_Integer count);

#endif
