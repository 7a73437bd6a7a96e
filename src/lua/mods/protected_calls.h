/* A mod's `pcall` and `xpcall`, which catch every error but those of a limit. */
#ifndef GMBL_PROTECTED_CALLS_H
#define GMBL_PROTECTED_CALLS_H

#include <lua.h>

void gmbl_open_protected_calls(lua_State *L);

/* lua_pcall, for C code that raises the error again. It notes a stack overflow where it happens, so
 * that a `pcall` further out still knows it for one. */
int gmbl_pcall_in_mod(lua_State *L, int argument_count, int result_count);

#endif
