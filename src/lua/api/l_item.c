/* An item or effect that an actor holds, and the give that brings it. */
#include "bridge/arguments.h"
#include "bridge/convert.h"

#include <math.h>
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
        gmbl_push_integer(L, (int64_t)gmbl_read_id((const gmbl_handle *)object));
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
    gmbl_lint_label(L, link, GMB_ITEMS_AND_EFFECTS, label);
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
    lua_pushboolean(L,
                    gmb_to_boolean(gmb_item_get(call.world, self->item, GMB_ITEM_STOWED), false));
    return 1;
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
    const bool is_refused = gmb_item_locked_on(call.world, self->item);
    gmbl_leave(L, call, gmb_item_move(call.world, self->item, owner));
    return push_unless_queued(L, call.world, !is_refused);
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

/* ---- A give ---------------------------------------------------------------------------------- */

enum { GIVE_TARGET = GMB_GIVE_STACKS + 1, GIVE_SOURCE_ACTOR, GIVE_ITEM, GIVE_NAME };

/* Another mod's hook may have written to it meanwhile. */
static const gmb_give *refresh_give(lua_State *L, gmbl_object *object)
{
    gmb_give *copy = &((gmbl_give *)object)->give;
    const gmb_give *current = gmb_give_current(gmbl_world(L, object->link), copy);
    if (current) *copy = *current;
    return copy;
}

static void get_give_field(lua_State *L, gmbl_object *object, int field)
{
    const gmb_give *give = refresh_give(L, object);
    gmbl_link *link = object->link;
    switch (field) {
    case GMB_GIVE_DURATION:
        gmbl_push_value(L, link, isinf(give->duration) ? gmb_nil() : gmb_number(give->duration));
        break;
    case GMB_GIVE_STACKS: gmbl_push_number(L, give->stacks); break;
    case GIVE_TARGET: gmbl_push_actor(L, link, give->target); break;
    case GIVE_SOURCE_ACTOR: gmbl_push_actor(L, link, give->source); break;
    case GIVE_ITEM: gmbl_push_item(L, link, give->item, give->name); break;
    default: lua_pushstring(L, give->name); break;
    }
}

static void set_give_field(lua_State *L, gmbl_object *object, int field)
{
    gmbl_reader reader;
    gmb_value value = gmbl_read_argument(&reader, L, object->link, 3);
    gmbl_call call = gmbl_enter(L, object->link);
    gmbl_leave(
        L, call,
        gmb_give_set(call.world, &((gmbl_give *)object)->give, (gmb_give_field)field, value));
    refresh_give(L, object);
}

static int give_is(lua_State *L)
{
    const gmbl_give *self = gmbl_self(L, &gmbl_give_class);
    const char *label = gmbl_check_text(L, 2, "the name or tag");
    gmbl_lint_label(L, self->object.link, GMB_ITEMS_AND_EFFECTS, label);
    lua_pushboolean(L, gmb_give_is(gmbl_world(L, self->object.link), &self->give, label));
    return 1;
}

static int give_tostring(lua_State *L)
{
    const gmbl_give *self = gmbl_self(L, &gmbl_give_class);
    const char *name = self->object.link->world ? self->give.name : "?";
    lua_pushfstring(L, "give of %s", gmbl_push_quoted(L, name, strlen(name)));
    return 1;
}

static const gmbl_field give_fields[] = {
    {"target", get_give_field, NULL, GIVE_TARGET},
    {"name", get_give_field, NULL, GIVE_NAME},
    {"source", get_give_field, NULL, GIVE_SOURCE_ACTOR},
    {"item", get_give_field, NULL, GIVE_ITEM},
    {"duration", get_give_field, set_give_field, GMB_GIVE_DURATION},
    {"stacks", get_give_field, set_give_field, GMB_GIVE_STACKS},
    {NULL, NULL, NULL, 0},
};

static const luaL_Reg give_methods[] = {
    {"is", give_is},
    {NULL, NULL},
};

static const luaL_Reg give_metamethods[] = {
    {"__tostring", give_tostring},
    {NULL, NULL},
};

const gmbl_class gmbl_give_class = {
    .name = "give",
    .noun = "a give",
    .methods = give_methods,
    .metamethods = give_metamethods,
    .fields = give_fields,
};
