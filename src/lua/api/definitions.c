/* Making, changing and inspecting definitions. */
#include "api/methods.h"
#include "api/world.h"
#include "bridge/arguments.h"
#include "bridge/hooks.h"
#include "bridge/push.h"

typedef gmb_status definer(gmb_world *, gmb_kind, const char *, gmb_value, const char *);

/* The name is at `first`, and the fields follow it. */
static int add_layer(lua_State *L, gmbl_link *link, definer *add, gmb_kind kind, int first)
{
    const char *name = gmbl_check_text(L, first, "the name");
    gmbl_charge_link_later(link, GMBL_CREATION_COST);
    char where[GMBL_WHERE_SIZE];
    bool is_placed = gmbl_find_where(L, where);

    gmbl_reader reader;
    lua_settop(L, first + 1);
    gmbl_start_reader(&reader, L, link);
    reader.read_function = gmbl_read_function;
    gmb_value fields = gmbl_read(&reader, first + 1);

    gmbl_make_hooks(&reader, &fields);
    gmbl_call call = gmbl_enter(L, link);
    gmb_status status = add(call.world, kind, name, fields, is_placed ? where : NULL);
    if (status != GMB_OK && status != GMB_HOOK_FAILED) gmbl_release_hooks(fields);
    gmbl_leave(L, call, status);
    return 0;
}

static int define(lua_State *L, gmb_kind kind)
{
    gmbl_link *link = gmbl_self_world(L);
    return add_layer(L, link, link->may_redefine ? gmb_redefine : gmb_define, kind, 2);
}

int gmbl_world_vital(lua_State *L)
{
    return define(L, GMB_KIND_VITAL);
}

int gmbl_world_damage_type(lua_State *L)
{
    return define(L, GMB_KIND_DAMAGE_TYPE);
}

int gmbl_world_skeleton(lua_State *L)
{
    return define(L, GMB_KIND_SKELETON);
}

int gmbl_world_item(lua_State *L)
{
    return define(L, GMB_KIND_ITEM);
}

int gmbl_world_effect(lua_State *L)
{
    return define(L, GMB_KIND_EFFECT);
}

int gmbl_world_template(lua_State *L)
{
    return define(L, GMB_KIND_TEMPLATE);
}

int gmbl_world_rule(lua_State *L)
{
    return define(L, GMB_KIND_RULE);
}

int gmbl_world_stat(lua_State *L)
{
    return define(L, GMB_KIND_STAT);
}

int gmbl_world_patch(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    gmb_kind kind = gmbl_check_kind(L, 2);
    return add_layer(L, link, gmb_patch, kind, 3);
}

int gmbl_world_describe(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    gmb_kind kind = gmbl_check_kind(L, 2);
    const char *name = gmbl_check_text(L, 3, "the name");
    gmbl_push_value(L, link, gmb_describe(gmbl_world(L, link), kind, name));
    if (lua_isnil(L, -1)) return 1;

    lua_newtable(L);
    for (size_t i = 0;; i++) {
        gmb_value layer = gmb_describe_layer(gmbl_world(L, link), kind, name, i);
        if (layer.type == GMB_NIL) return 2;
        gmbl_push_value(L, link, layer);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

int gmbl_world_names(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    gmb_kind kind = gmbl_check_kind(L, 2);
    gmbl_push_value(L, link, gmb_names(gmbl_world(L, link), kind));
    return 1;
}
