/* Reading the parts of a hit. */
#ifndef GMBL_PARTS_H
#define GMBL_PARTS_H

#include "bridge/link.h"

/* Reads the table at `index`, a list of parts or a map from types to amounts. Returns how many. */
size_t gmbl_read_parts(lua_State *L, gmbl_link *link, int index, gmb_part parts[GMB_MAX_PARTS]);

#endif
