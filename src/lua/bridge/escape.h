/* Whether a hook could keep the hit that it is passed. Most hooks only read the hit's fields, and
 * then one userdata can stand for hit after hit, which leaves no garbage. */
#ifndef GMBL_ESCAPE_H
#define GMBL_ESCAPE_H

#include "bridge/link.h"

/* For the function on top of the stack. It is false only if the function does no more with its
 * second parameter than test it, index it and call its methods. It is always true for a C function,
 * a long one, one that makes closures, and on Lua 5.5. On LuaJIT a method call counts as keeping.
 */
bool gmbl_second_parameter_may_escape(lua_State *L, const gmbl_link *link);

#endif
