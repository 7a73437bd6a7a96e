/* The calls of gambeson_lua.h that take a host's Lua state. */
#include <gambeson/gambeson_lua.h>

#include "api/l_api.h"
#include "bridge/handles.h"

static gmbl_link *push_world(lua_State *L, gmb_world *world)
{
    gmbl_reserve_stack(L, LUA_MINSTACK);
    gmbl_check_lua(L);
    if (!world) gmbl_raise_message(L, "the world is NULL");
    gmbl_link *link = gmbl_find_link(L, world);
    if (link) {
        gmbl_push_anchored(L, link, GMBL_ANCHOR_WORLD);
        return link;
    }
    /* The world would never hear of the end of a state that is already closing. */
    if (gmbl_may_be_closing(L))
        gmbl_raise_message(L, "a finalizer cannot bring a world into a Lua state");
    return gmbl_push_borrowed_world(L, world, NULL);
}

void gmb_lua_push_world(lua_State *L, gmb_world *world)
{
    push_world(L, world);
}

void gmb_lua_push_actor(lua_State *L, gmb_world *world, gmb_actor actor)
{
    gmbl_push_actor(L, push_world(L, world), actor);
    lua_remove(L, -2);
}

void gmb_lua_push_item(lua_State *L, gmb_world *world, gmb_item item)
{
    gmbl_link *link = push_world(L, world);
    gmbl_push_item(L, link, gmb_item_valid(world, item) ? item : (gmb_item){0, 0}, NULL);
    lua_remove(L, -2);
}

gmb_world *gmb_lua_to_world(lua_State *L, int index)
{
    const gmbl_link *link = gmbl_test(L, index, &gmbl_world_class);
    return link ? link->world : NULL;
}

static const gmbl_handle *to_handle(lua_State *L, int index, const gmbl_class *class,
                                    const gmb_world *world)
{
    const gmbl_handle *handle = gmbl_test(L, index, class);
    return handle && world && handle->object.link->world == world ? handle : NULL;
}

gmb_actor gmb_lua_to_actor(lua_State *L, int index, const gmb_world *world)
{
    const gmbl_handle *handle = to_handle(L, index, &gmbl_actor_class, world);
    return handle ? handle->actor : (gmb_actor){0, 0};
}

gmb_item gmb_lua_to_item(lua_State *L, int index, const gmb_world *world)
{
    const gmbl_handle *handle = to_handle(L, index, &gmbl_item_class, world);
    return handle ? handle->item : (gmb_item){0, 0};
}
