/* Charges a mod for the loops inside Lua's library functions, which count as one instruction. */
#ifndef GMBL_METERING_H
#define GMBL_METERING_H

#include <lua.h>

/* Replaces a function of a global library with `wrapper`, which can call the original. */
void gmbl_wrap(lua_State *L, const char *library, const char *name, lua_CFunction wrapper);
int gmbl_call_original(lua_State *L);

void gmbl_meter_libraries(lua_State *L);

#endif
