/* "gambeson.internal": what the library's own tools need, and scripts are not promised. */
#ifndef GMBL_INTERNAL_H
#define GMBL_INTERNAL_H

#include "bridge/compat.h"

void gmbl_push_internal(lua_State *L);

#endif
