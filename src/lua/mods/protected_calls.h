/* A mod's `pcall` and `xpcall`, which catch every error but those of a limit. */
#ifndef GMBL_PROTECTED_CALLS_H
#define GMBL_PROTECTED_CALLS_H

#include <lua.h>

void gmbl_open_protected_calls(lua_State *L);

#endif
