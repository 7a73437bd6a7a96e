#include "bridge/entries.h"

#include "bridge/hits.h"
#include "bridge/push.h"

bool gmbl_find_data(lua_State *L, const gmbl_view *data, gmb_data *map)
{
    const gmbl_object *owner = data->owner;
    gmbl_world(L, owner->link);
    *map = gmb_world_data();
    map->own_stats = data->object.class == &gmbl_own_stats_class;
    if (owner->class == &gmbl_actor_class) map->actor = ((const gmbl_handle *)owner)->actor;
    if (owner->class == &gmbl_item_class) map->item = ((const gmbl_handle *)owner)->item;
    if (owner->class != &gmbl_hit_class) return true;
    map->hit = ((const gmbl_hit *)owner)->hit;
    return map->hit != NULL;
}

void gmbl_push_entry(lua_State *L, const gmbl_view *data, const char *key)
{
    gmbl_link *link = data->object.link;
    gmb_data map;
    bool is_there = gmbl_find_data(L, data, &map);
    gmbl_push_value(L, link, is_there ? gmb_data_get(link->world, map, key) : gmb_nil());
}

bool gmbl_push_next_entry(lua_State *L, const gmbl_view *data, const char *key)
{
    gmbl_link *link = data->object.link;
    gmb_data map;
    if (!gmbl_find_data(L, data, &map)) return false;
    gmb_field entry = gmb_data_next(link->world, map, key);
    if (entry.value.type == GMB_FAILURE) gmbl_raise_message(L, entry.value.string);
    if (!entry.key) return false;

    /* Pushing the key can run a finalizer, so the value is asked for afresh. */
    gmbl_push_entry(L, data, lua_pushstring(L, entry.key));
    return true;
}

void gmbl_push_entries(lua_State *L, const gmbl_view *data)
{
    lua_newtable(L);
    int table = lua_gettop(L);
    lua_pushnil(L);
    while (gmbl_push_next_entry(L, data, lua_tostring(L, table + 1))) {
        lua_copy(L, -2, table + 1);
        lua_rawset(L, table);
    }
    lua_pop(L, 1);
}
