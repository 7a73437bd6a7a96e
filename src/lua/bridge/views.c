#include "bridge/views.h"

#include "bridge/metatables.h"

void *gmbl_new_view(lua_State *L, const gmbl_class *class, size_t size)
{
    gmbl_object *owner = lua_touserdata(L, 1);
    gmbl_view *view = lua_newuserdatauv(L, size, 1);
    *view = (gmbl_view){{class, owner->link, owner->order}, owner};
    gmbl_set_class(L, class);
    lua_pushvalue(L, 1);
    gmbl_set_user_value(L, -2);
    return view;
}

/* An owner has a view of several classes, so each takes the address of another of its bytes. */
static const void *key_of_view(const gmbl_object *owner, const gmbl_class *class)
{
    size_t position = 0;
    while (gmbl_classes[position] != class)
        position++;
    return (const char *)owner + position;
}

void gmbl_push_view(lua_State *L, const gmbl_class *class)
{
    const gmbl_object *owner = lua_touserdata(L, 1);
    const void *key = key_of_view(owner, class);
    gmbl_push_anchored(L, owner->link, GMBL_ANCHOR_VIEWS);
    if (lua_rawgetp(L, -1, key) == LUA_TNIL) {
        lua_pop(L, 1);
        gmbl_new_view(L, class, sizeof(gmbl_view));
        lua_pushvalue(L, -1);
        lua_rawsetp(L, -3, key);
    }
    lua_remove(L, -2);
}

/* The table takes the owner's place as the view's user value, and holds the owner itself. */
void gmbl_push_view_cache(lua_State *L)
{
    gmbl_push_user_value(L, 1);
    if (lua_istable(L, -1)) return;
    lua_createtable(L, 1, 1);
    lua_insert(L, -2);
    lua_rawseti(L, -2, 1);
    lua_pushvalue(L, -1);
    gmbl_set_user_value(L, 1);
}

int gmbl_view_tostring(lua_State *L)
{
    lua_pushstring(L, gmbl_type_name(L, 1));
    return 1;
}
