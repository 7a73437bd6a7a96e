/* The world as scripts see it. Its methods are in several files, by subject. */
#ifndef GMBL_WORLD_H
#define GMBL_WORLD_H

#include "bridge/object.h"

static inline gmbl_link *gmbl_self_world(lua_State *L)
{
    return gmbl_self(L, &gmbl_world_class);
}

/* The world that a method was called on, if the caller is no mod. */
gmbl_link *gmbl_self_host_world(lua_State *L, const char *action);

/* gambeson.world(options) */
int gmbl_create_world(lua_State *L);

/* Pushes this state's value for a world that something else owns. `budget` is NULL for a host. */
gmbl_link *gmbl_push_borrowed_world(lua_State *L, gmb_world *world, gmbl_budget *budget);

/* Leaves nothing in the world that points into the link's state. It may be called again. */
void gmbl_leave_world(gmbl_link *link);

#endif
