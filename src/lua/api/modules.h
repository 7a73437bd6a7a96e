/* What `require` gives a host: "gambeson", "gambeson.internal", and the Lua files that ship inside
 * the library. */
#ifndef GMBL_MODULES_H
#define GMBL_MODULES_H

#include "bridge/compat.h"

/* Makes every module known to Lua's `require`, and pushes a new value of the named one. */
void gmbl_open_module(lua_State *L, const char *name);

/* Pushes one of the library's modules as `require` would, also in a state that lacks `require`. */
void gmbl_require(lua_State *L, const char *name);

#endif
