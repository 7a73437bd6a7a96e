#include "bridge/object.h"

#include <string.h>

const gmbl_class *const gmbl_classes[] = {&gmbl_world_class,     &gmbl_actor_class,
                                          &gmbl_item_class,      &gmbl_vital_class,
                                          &gmbl_vitals_class,    &gmbl_hit_class,
                                          &gmbl_heal_class,      &gmbl_data_class,
                                          &gmbl_own_stats_class, NULL};

gmbl_object *gmbl_to_object(lua_State *L, int index)
{
    gmbl_object *object = NULL;
    for (size_t i = 0; gmbl_classes[i] && !object; i++)
        object = gmbl_test(L, index, gmbl_classes[i]);
    return object;
}

const char *gmbl_type_name(lua_State *L, int index)
{
    const gmbl_object *object = gmbl_to_object(L, index);
    return object ? object->class->name : luaL_typename(L, index);
}

gmb_value gmbl_foreign(const char *type)
{
    return (gmb_value){.type = GMB_FOREIGN, .count = strlen(type), .string = type};
}

gmb_value gmbl_to_plain_value(lua_State *L, int index)
{
    gmb_value text = {.type = GMB_STRING};
    switch (lua_type(L, index)) {
    case LUA_TNIL: return gmb_nil();
    case LUA_TBOOLEAN: return gmb_boolean(lua_toboolean(L, index));
    case LUA_TNUMBER: return gmb_number((double)lua_tonumber(L, index));
    case LUA_TSTRING: text.string = lua_tolstring(L, index, &text.count); return text;
    default: return gmbl_foreign(gmbl_type_name(L, index));
    }
}

_Noreturn void gmbl_raise_bad_self(lua_State *L, const gmbl_class *class)
{
    lua_Debug call;
    bool is_named = lua_getstack(L, 0, &call) && lua_getinfo(L, "n", &call) && call.name;
    const char *method = is_named ? call.name : "method";
    gmbl_raise(L, "expected %s before the colon, got %s: write %s:%s(...) with ':', not '.'",
               class->noun, gmbl_type_name(L, 1), class->name, method);
}

int gmbl_push_iteration(lua_State *L, lua_CFunction next)
{
    lua_pushcfunction(L, next);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}
