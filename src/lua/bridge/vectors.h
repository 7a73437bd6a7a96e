/* Reading vectors. */
#ifndef GMBL_VECTORS_H
#define GMBL_VECTORS_H

#include "bridge/arguments.h"

void gmbl_check_vector(lua_State *L, gmbl_link *link, int index, const char *what,
                       gmb_vector *vector);

/* Returns `storage` with the vector in it, or NULL for nil. */
static inline const gmb_vector *gmbl_optional_vector(lua_State *L, gmbl_link *link, int index,
                                                     const char *what, gmb_vector *storage)
{
    if (gmbl_is_absent(L, index)) return NULL;
    gmbl_check_vector(L, link, index, what, storage);
    return storage;
}

#endif
