/* A mod's `print`, `tostring` and `string.format`. Lua's own show addresses, which would make a
 * replay differ. */
#ifndef GMBL_PRINTING_H
#define GMBL_PRINTING_H

#include <lua.h>

void gmbl_open_printing(lua_State *L);

#endif
