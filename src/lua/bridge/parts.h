/* Reading the parts of a hit. */
#ifndef GMBL_PARTS_H
#define GMBL_PARTS_H

#include "bridge/object.h"

/* A table, or a data map such as `sword.data`. */
static inline bool gmbl_can_hold_parts(lua_State *L, int index)
{
    return lua_istable(L, index) || gmbl_test(L, index, &gmbl_data_class);
}

/* Reads a list of parts or a map from types to amounts. Returns how many there are. */
size_t gmbl_read_parts(lua_State *L, gmbl_link *link, int index, gmb_part parts[GMB_MAX_PARTS]);

#endif
