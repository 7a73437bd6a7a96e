/* An item or effect that an actor holds. */
#include <string.h>

#include "bridge/arguments.h"
#include "bridge/push.h"
#include "bridge/reader.h"

enum { FIELD_VALID = GMB_ITEM_IS_EFFECT + 1, FIELD_DATA };

static const gmbl_handle *self_item(lua_State *L)
{
    return gmbl_self(L, &gmbl_item_class);
}

static const char *field_name(int field)
{
    static const char *const own[] = {"valid", "data", NULL};
    return field < FIELD_VALID ? gmb_item_field_name(field) : own[field - FIELD_VALID];
}

static bool is_valid(const gmbl_handle *self)
{
    const gmb_world *world = self->object.link->world;
    return world && gmb_item_valid(world, self->item);
}

static gmb_value ask(lua_State *L, const gmbl_handle *self, int field)
{
    return gmb_item_get(gmbl_world(L, self->object.link), self->item, (gmb_item_field)field);
}

/* Making the table can run a finalizer, so the map is asked for again. Filling it cannot. */
static void push_absorption_map(lua_State *L, const gmbl_handle *self)
{
    lua_newtable(L);
    gmb_value map = ask(L, self, GMB_ITEM_ABSORPTION);
    for (size_t i = 0; map.type == GMB_MAP && i < map.count; i++)
        gmbl_set_number(L, map.map[i].key, map.map[i].value.number);
}

static void get_field(lua_State *L, gmbl_object *object, int field)
{
    const gmbl_handle *self = (const gmbl_handle *)object;
    if (field == GMB_ITEM_NAME) {
        lua_pushstring(L, self->name);
    } else if (field == FIELD_VALID) {
        lua_pushboolean(L, is_valid(self));
    } else if (field == FIELD_DATA) {
        gmbl_live_world(L, self);
        gmbl_push_view(L, 1, &gmbl_data_class);
    } else {
        gmb_value value = ask(L, self, field);
        if (value.type == GMB_MAP)
            push_absorption_map(L, self);
        else
            gmbl_push_value(L, object->link, value);
    }
}

static void set_field(lua_State *L, gmbl_object *object, int field)
{
    gmb_item item = ((const gmbl_handle *)object)->item;
    gmbl_reader reader;
    gmb_value value;
    gmbl_read_argument(&reader, L, object->link, 3, &value);
    gmbl_call call = gmbl_enter(L, object->link);
    gmbl_leave(L, call, gmb_item_set(call.world, item, (gmb_item_field)field, value));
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
                    is_valid(self) ? "" : " (gone)");
    return 1;
}

static const luaL_Reg methods[] = {
    {"is", item_is},
    {"soak", item_soak},
    {"remove", item_remove},
    {NULL, NULL},
};

static const luaL_Reg metamethods[] = {
    {"__eq", gmbl_handles_equal},
    {"__tostring", item_tostring},
    {NULL, NULL},
};

const gmbl_class gmbl_item_class = {
    .name = "item",
    .noun = "an item",
    .methods = methods,
    .metamethods = metamethods,
    .field_name = field_name,
    .writable_count = GMB_ITEM_NAME,
    .get = get_field,
    .set = set_field,
};
