/* An item or effect that an actor holds. */
#include "bridge/arguments.h"
#include "bridge/convert.h"

#include <string.h>

static const gmbl_handle *self_item(lua_State *L)
{
    return gmbl_self(L, &gmbl_item_class);
}

static void get_item_field(lua_State *L, gmbl_object *object, int field)
{
    gmb_item item = ((const gmbl_handle *)object)->item;
    gmbl_link *link = object->link;
    gmbl_push_value(L, link, gmb_item_get(gmbl_world(L, link), item, (gmb_item_field)field));
}

static void set_item_field(lua_State *L, gmbl_object *object, int field)
{
    gmb_item item = ((const gmbl_handle *)object)->item;
    gmbl_reader reader;
    gmb_value value = gmbl_read_argument(&reader, L, object->link, 3);
    gmbl_call call = gmbl_enter(L, object->link);
    gmbl_leave(L, call, gmb_item_set(call.world, item, (gmb_item_field)field, value));
}

/* The name and the id still read when the item is gone. */
static void get_item_identity(lua_State *L, gmbl_object *object, int field)
{
    if (field == GMB_ITEM_NAME)
        lua_pushstring(L, ((const gmbl_handle *)object)->name);
    else if (object->order != 0)
        gmbl_push_integer(L, (int64_t)object->order);
    else
        lua_pushnil(L);
}

static gmbl_field item_core_field(int field)
{
    bool is_identity = field == GMB_ITEM_NAME || field == GMB_ITEM_ID;
    return (gmbl_field){gmb_item_field_name(field),
                        is_identity ? get_item_identity : get_item_field,
                        gmb_item_field_writable(field) ? set_item_field : NULL, field};
}

static int item_is(lua_State *L)
{
    const gmbl_handle *self = self_item(L);
    gmbl_link *link = self->object.link;
    const char *label = gmbl_check_text(L, 2, "the name or tag");
    gmbl_push_value(L, link, gmb_item_is(gmbl_world(L, link), self->item, label));
    return 1;
}

static int item_soak(lua_State *L)
{
    const gmbl_handle *self = self_item(L);
    double amount = gmbl_check_number(L, 2, "the amount");
    double storage;
    const double *percent = gmbl_optional_number(L, 3, "the percentage", &storage);
    double left = 0;
    gmbl_call call = gmbl_enter(L, self->object.link);
    gmbl_leave(L, call, gmb_item_soak(call.world, self->item, amount, percent, &left));
    gmbl_push_number(L, left);
    return 1;
}

static int item_spend(lua_State *L)
{
    const gmbl_handle *self = self_item(L);
    double points = gmbl_check_number(L, 2, "the points");
    gmbl_call call = gmbl_enter(L, self->object.link);
    gmbl_leave(L, call, gmb_item_spend(call.world, self->item, points));
    return 0;
}

static int item_stow(lua_State *L)
{
    const gmbl_handle *self = self_item(L);
    gmbl_call call = gmbl_enter(L, self->object.link);
    gmbl_leave(L, call, gmb_item_stow(call.world, self->item));
    return 0;
}

static int push_unless_queued(lua_State *L, const gmb_world *world, bool succeeded)
{
    if (gmb_in_hook(world))
        lua_pushnil(L);
    else
        lua_pushboolean(L, succeeded);
    return 1;
}

static int item_equip(lua_State *L)
{
    const gmbl_handle *self = self_item(L);
    bool equipped = false;
    gmbl_call call = gmbl_enter(L, self->object.link);
    gmbl_leave(L, call, gmb_item_equip(call.world, self->item, &equipped));
    return push_unless_queued(L, call.world, equipped);
}

static int item_move(lua_State *L)
{
    const gmbl_handle *self = self_item(L);
    gmb_actor owner = gmbl_check_actor(L, self->object.link, 2, "the new owner");
    gmbl_call call = gmbl_enter(L, self->object.link);
    gmbl_leave(L, call, gmb_item_move(call.world, self->item, owner));
    return push_unless_queued(L, call.world, true);
}

static int item_remove(lua_State *L)
{
    const gmbl_handle *self = self_item(L);
    gmbl_call call = gmbl_enter(L, self->object.link);
    gmbl_leave(L, call, gmb_item_remove(call.world, self->item));
    return 0;
}

static int item_tostring(lua_State *L)
{
    const gmbl_handle *self = self_item(L);
    lua_pushfstring(L, "item %s%s", gmbl_push_quoted(L, self->name, strlen(self->name)),
                    gmbl_handle_is_valid(self) ? "" : " (gone)");
    return 1;
}

static const gmbl_field item_fields[] = {
    {"valid", gmbl_get_handle_valid, NULL, 0},
    {"data", gmbl_get_handle_view, NULL, GMBL_DATA_VIEW},
    {"own_stats", gmbl_get_handle_view, NULL, GMBL_OWN_STATS_VIEW},
    {NULL, NULL, NULL, 0},
};

static const luaL_Reg item_methods[] = {
    {"is", item_is},       {"soak", item_soak}, {"spend", item_spend},   {"stow", item_stow},
    {"equip", item_equip}, {"move", item_move}, {"remove", item_remove}, {NULL, NULL},
};

static const luaL_Reg item_metamethods[] = {
    {"__eq", gmbl_handles_equal},
    {"__tostring", item_tostring},
    {NULL, NULL},
};

const gmbl_class gmbl_item_class = {
    .name = "item",
    .noun = "an item",
    .methods = item_methods,
    .metamethods = item_metamethods,
    .core_field = item_core_field,
    .fields = item_fields,
};
