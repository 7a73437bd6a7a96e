/* The globals that a mod sees. */
#ifndef GMBL_SANDBOX_H
#define GMBL_SANDBOX_H

#include <lua.h>

/* Opens all but `require` in a budgeted state. It pops the world, which is on top of the stack. */
void gmbl_open_sandbox(lua_State *L);

#endif
