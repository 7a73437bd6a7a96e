/* Actors and items as Lua values: one userdata for each, for as long as a script holds it. */
#ifndef GMBL_HANDLES_H
#define GMBL_HANDLES_H

#include "bridge/object.h"

/* A handle carries its name, which must still read when the actor, item or world is gone. An
 * actor's id is its object's `order`. */
typedef struct gmbl_handle {
    gmbl_object object;
    union {
        gmb_actor actor;
        gmb_item item;
    };
    char name[];
} gmbl_handle;

/* Nil for none, and for an actor that is gone. */
void gmbl_push_actor(lua_State *L, gmbl_link *link, gmb_actor actor);

/* An actor that may be gone, in which case it has this id and name. */
void gmbl_push_known_actor(lua_State *L, gmbl_link *link, gmb_actor actor, uint64_t id,
                           const char *name);

/* Nil for none. An item that is gone has `known_name`, or is nil if that is NULL. */
void gmbl_push_item(lua_State *L, gmbl_link *link, gmb_item item, const char *known_name);

/* The handle's world. Raises the core's error if the actor or item no longer reads. */
gmb_world *gmbl_live_world(lua_State *L, const gmbl_handle *handle);

/* The __eq of both. Lua drops weak references before it runs finalizers, so a finalizer can meet
 * two values for one thing. */
int gmbl_handles_equal(lua_State *L);

#endif
