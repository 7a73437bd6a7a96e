/* A heal as a Lua value: a copy of it as it stood when the hook was called. */
#ifndef GMBL_HEALS_H
#define GMBL_HEALS_H

#include "bridge/metatables.h"

typedef struct gmbl_heal {
    gmbl_object object;
    gmb_heal heal;
} gmbl_heal;

static inline void gmbl_push_heal(lua_State *L, gmbl_link *link, const gmb_heal *heal)
{
    gmbl_heal *made =
        gmbl_new_object(L, link, &gmbl_heal_class, GMBL_ANCHOR_HEAL_METATABLE, sizeof *made, 0);
    made->heal = *heal;
}

#endif
