#include "bridge/handles.h"

#include <string.h>

static lua_Integer cache_key(uint32_t slot, uint32_t serial)
{
    return (lua_Integer)((uint64_t)serial << 32 | slot);
}

static bool push_cached(lua_State *L, const gmbl_link *link, gmbl_anchor cache, lua_Integer key)
{
    bool is_cached = lua_rawgeti(link->anchors, (int)cache, key) != LUA_TNIL;
    if (is_cached)
        lua_xmove(link->anchors, L, 1);
    else
        lua_pop(link->anchors, 1);
    return is_cached;
}

static void cache_top(lua_State *L, const gmbl_link *link, gmbl_anchor cache, lua_Integer key)
{
    gmbl_push_anchored(L, link, cache);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, key);
    lua_pop(L, 1);
}

static gmbl_handle *new_handle(lua_State *L, gmbl_link *link, const gmbl_class *class,
                               const char *name)
{
    char copy[GMB_MAX_NAME + 1]; /* the core's string may not outlive the allocation */
    size_t length = strlen(name);
    if (length > GMB_MAX_NAME) length = GMB_MAX_NAME;
    memcpy(copy, name, length);
    copy[length] = '\0';

    gmbl_handle *handle = gmbl_new_object(L, link, class, sizeof *handle + length + 1);
    memcpy(handle->name, copy, length + 1);
    gmbl_set_class(L, class);
    if (link->recent_capacity > 0) {
        link->recent_position = link->recent_position % link->recent_capacity + 1;
        cache_top(L, link, GMBL_ANCHOR_RECENT, link->recent_position);
    }
    return handle;
}

static void push_new_actor(lua_State *L, gmbl_link *link, gmb_actor actor, uint64_t id,
                           const char *name)
{
    gmbl_handle *handle = new_handle(L, link, &gmbl_actor_class, name);
    handle->object.order = id;
    handle->actor = actor;
    cache_top(L, link, GMBL_ANCHOR_ACTORS, cache_key(actor.slot, actor.serial));
}

void gmbl_push_actor(lua_State *L, gmbl_link *link, gmb_actor actor)
{
    gmb_world *world = gmbl_world(L, link);
    if (!gmb_actor_valid(world, actor)) {
        lua_pushnil(L);
    } else if (!push_cached(L, link, GMBL_ANCHOR_ACTORS, cache_key(actor.slot, actor.serial))) {
        uint64_t id = (uint64_t)gmb_actor_get(world, actor, GMB_ACTOR_ID).number;
        gmb_value name = gmb_actor_get(world, actor, GMB_ACTOR_NAME);
        push_new_actor(L, link, actor, id, name.string);
    }
}

void gmbl_push_known_actor(lua_State *L, gmbl_link *link, gmb_actor actor, uint64_t id,
                           const char *name)
{
    if (!push_cached(L, link, GMBL_ANCHOR_ACTORS, cache_key(actor.slot, actor.serial)))
        push_new_actor(L, link, actor, id, name);
}

void gmbl_push_item(lua_State *L, gmbl_link *link, gmb_item item, const char *known_name)
{
    lua_Integer key = cache_key(item.slot, item.serial);
    if (push_cached(L, link, GMBL_ANCHOR_ITEMS, key)) return;

    const char *name = key != 0 ? known_name : NULL;
    if (key != 0 && !name) {
        gmb_value answer = gmb_item_get(gmbl_world(L, link), item, GMB_ITEM_NAME);
        if (answer.type == GMB_STRING) name = answer.string;
    }
    if (!name) {
        lua_pushnil(L);
        return;
    }
    gmbl_handle *handle = new_handle(L, link, &gmbl_item_class, name);
    handle->object.order = (uint64_t)key;
    handle->item = item;
    cache_top(L, link, GMBL_ANCHOR_ITEMS, key);
}

gmb_world *gmbl_live_world(lua_State *L, const gmbl_handle *handle)
{
    gmb_world *world = gmbl_world(L, handle->object.link);
    gmb_value answer = handle->object.class == &gmbl_actor_class
                           ? gmb_actor_get(world, handle->actor, GMB_ACTOR_DEAD)
                           : gmb_item_get(world, handle->item, GMB_ITEM_IS_EFFECT);
    if (answer.type == GMB_FAILURE) gmbl_raise_message(L, answer.string);
    return world;
}

int gmbl_handles_equal(lua_State *L)
{
    const gmbl_object *left = gmbl_to_object(L, 1);
    const gmbl_handle *right = left ? gmbl_test(L, 2, left->class) : NULL;
    bool are_handles =
        right && (left->class == &gmbl_actor_class || left->class == &gmbl_item_class);
    lua_pushboolean(L, are_handles && left->link == right->object.link &&
                           gmb_actor_equal(((const gmbl_handle *)left)->actor, right->actor));
    return 1;
}
