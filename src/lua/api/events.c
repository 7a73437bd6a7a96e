/* Listeners, custom events and inherited hooks. */
#include "api/methods.h"
#include "api/world.h"
#include "bridge/arguments.h"
#include "bridge/hooks.h"
#include "bridge/push.h"

typedef struct subscription {
    gmbl_link *link;
    gmb_listener listener;
} subscription;

/* Its upvalues are the subscription, and the world to keep that alive. */
static int unlisten(lua_State *L)
{
    const subscription *entry = lua_touserdata(L, lua_upvalueindex(1));
    gmb_world *world = entry->link->world;
    lua_pushboolean(L, world && gmb_unlisten(world, entry->listener));
    return 1;
}

/* `actor` is NULL to listen to the whole world. */
static int add_listener(lua_State *L, gmbl_link *link, const gmb_actor *actor)
{
    const char *event = gmbl_check_text(L, 2, "the event");
    gmbl_check_function(L, 3, "the listener");
    gmbl_charge_link_later(link, GMBL_CREATION_COST);

    /* The remover comes first, so that no listener is ever left without one. */
    subscription *entry = lua_newuserdatauv(L, sizeof *entry, 0);
    *entry = (subscription){.link = link};
    gmbl_push_anchored(L, link, GMBL_ANCHOR_WORLD);
    lua_pushcclosure(L, unlisten, 2);
    int remover = lua_gettop(L);

    gmbl_reader reader;
    gmbl_world(L, link);
    gmbl_start_reader(&reader, L, link);
    gmb_value function = gmbl_read_function(&reader, 3);
    gmbl_make_hooks(&reader, &function);
    gmb_hook hook = function.hook;

    gmbl_call call = gmbl_enter(L, link);
    gmb_status status = actor ? gmb_actor_listen(call.world, *actor, event, hook, &entry->listener)
                              : gmb_listen(call.world, event, hook, &entry->listener);
    if (status != GMB_OK) gmbl_release_hooks(function);
    gmbl_leave(L, call, status);
    lua_settop(L, remover);
    return 1;
}

int gmbl_world_on(lua_State *L)
{
    return add_listener(L, gmbl_self_world(L), NULL);
}

int gmbl_actor_on(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    return add_listener(L, self->object.link, &self->actor);
}

int gmbl_world_emit(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    const char *event = gmbl_check_text(L, 2, "the event");
    gmb_actor actor = gmbl_optional_actor(L, link, 3, "the subject of the event");
    gmbl_reader reader;
    gmb_value data = gmbl_read_argument(&reader, L, link, 4);
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_emit(call.world, event, actor, data));
    return 0;
}

int gmbl_world_inherited(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    gmbl_call call = gmbl_enter(L, link);
    gmb_value result = gmb_inherited(call.world);
    gmbl_leave_quietly(call);
    gmbl_push_value(L, link, result);
    return 1;
}
