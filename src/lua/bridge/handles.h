/* Actors and items as Lua values: one userdata for each.
 *
 * In a host's state, the link keeps the handle of a live actor or item, so that a script's weak
 * table keeps it too. Each collection lets go of the handles whose actor or item has gone. */
#ifndef GMBL_HANDLES_H
#define GMBL_HANDLES_H

#include "bridge/object.h"

/* A handle carries its name, which must still read when the actor, item or world is gone. Its id
 * is its object's `order`, or 0 for an item that was gone before a script saw it. */
typedef struct gmbl_handle {
    gmbl_object object;
    union {
        gmb_actor actor;
        gmb_item item;
    };
    struct gmbl_handle *next_kept, **kept_link; /* in the link's `kept_handles`, or NULL */
    char name[];
} gmbl_handle;

/* Pushes what the link holds for the slot onto its anchors' thread. Returns whether that is the
 * wanted handle. `table` is GMBL_ANCHOR_ACTORS or GMBL_ANCHOR_ITEMS. */
static inline bool gmbl_peek_handle(const gmbl_link *link, gmbl_anchor table, uint32_t slot,
                                    uint32_t serial)
{
    lua_rawgeti(link->anchors, (int)table, (lua_Integer)slot + 1);
    const gmbl_handle *handle = lua_touserdata(link->anchors, -1);
    return handle && handle->actor.serial == serial;
}

/* Nil for none, and for an actor that is gone. */
void gmbl_push_actor(lua_State *L, gmbl_link *link, gmb_actor actor);

/* An actor that may be gone, in which case it has this id and name. */
void gmbl_push_known_actor(lua_State *L, gmbl_link *link, gmb_actor actor, uint64_t id,
                           const char *name);

/* Nil for none. An item that is gone has `known_name`, or is nil if that is NULL. */
void gmbl_push_item(lua_State *L, gmbl_link *link, gmb_item item, const char *known_name);

/* Call after a restore, which can bring back actors and items whose handles were let go. */
void gmbl_keep_restored_handles(lua_State *L, gmbl_link *link);

/* Call when the link is finalized. A closing LuaJIT would otherwise run one more sweep, after it
 * has unloaded this library. */
void gmbl_stop_sweeping(lua_State *L, const gmbl_link *link);

bool gmbl_handle_is_valid(const gmbl_handle *handle);

/* The id for a script to see, of which the odds are told. */
uint64_t gmbl_read_id(const gmbl_handle *handle);

/* The handle's world. Raises the core's error if the actor or item no longer reads. */
gmb_world *gmbl_live_world(lua_State *L, const gmbl_handle *handle);

/* Getters that both classes have. The id of the second is a gmbl_handle_view. */
typedef enum gmbl_handle_view {
    GMBL_DATA_VIEW,
    GMBL_OWN_STATS_VIEW,
    GMBL_VITALS_VIEW
} gmbl_handle_view;
gmbl_accessor gmbl_get_handle_valid, gmbl_get_handle_view;

static inline const gmbl_handle *gmbl_self_actor(lua_State *L)
{
    return gmbl_self(L, &gmbl_actor_class);
}

/* The __eq of both. Lua drops weak references before it runs finalizers, so a finalizer can meet
 * two values for one thing. */
int gmbl_handles_equal(lua_State *L);

#endif
