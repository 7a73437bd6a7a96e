/* An actor's fields, its healing and its inventory. */
#include <string.h>

#include "api/methods.h"
#include "bridge/arguments.h"
#include "bridge/push.h"
#include "bridge/reader.h"

enum { FIELD_VALID = GMB_ACTOR_DEAD + 1, FIELD_VITALS, FIELD_DATA, FIELD_LAST_HIT, FIELD_REACTION };

static const gmbl_handle *self_actor(lua_State *L)
{
    return gmbl_self(L, &gmbl_actor_class);
}

static const char *field_name(int field)
{
    static const char *const own[] = {"valid", "vitals", "data", "last_hit", "reaction", NULL};
    return field < FIELD_VALID ? gmb_actor_field_name(field) : own[field - FIELD_VALID];
}

static void explain_unknown(lua_State *L)
{
    const gmbl_handle *self = gmbl_test(L, 1, &gmbl_actor_class);
    if (!self || lua_type(L, 2) != LUA_TSTRING) return;
    gmb_value vital =
        gmb_vital_get(self->object.link->world, self->actor, lua_tostring(L, 2), GMB_VITAL_NAME);
    if (vital.type != GMB_STRING || strcmp(vital.string, "health") == 0) return;
    const char *key = gmbl_push_quoted(L, lua_tostring(L, 2), lua_rawlen(L, 2));
    gmbl_raise(L, "unknown field %s in an actor (it is a vital: use actor.vitals[%s].value)", key,
               key);
}

static bool is_valid(const gmbl_handle *self)
{
    const gmb_world *world = self->object.link->world;
    return world && gmb_actor_valid(world, self->actor);
}

static void push_point_hit(lua_State *L, const gmbl_link *link, const gmb_point_hit *found,
                           bool is_reaction)
{
    if (!found) {
        lua_pushnil(L);
        return;
    }
    gmb_point_hit point = *found;
    lua_createtable(L, 0, 6);
    gmbl_set_text(L, link, "bone", point.bone);
    gmbl_push_vector(L, point.has_direction ? &point.direction : NULL);
    lua_setfield(L, -2, "direction");
    gmbl_push_vector(L, point.has_location ? &point.location : NULL);
    lua_setfield(L, -2, "location");
    if (!is_reaction) return;
    gmbl_set_text(L, link, "region", point.region);
    gmbl_set_number(L, "impulse", point.impulse);
    gmbl_set_number(L, "weight", point.weight);
}

static void get_own_field(lua_State *L, const gmbl_handle *self, int field)
{
    gmbl_link *link = self->object.link;
    gmb_world *world = gmbl_live_world(L, self);
    switch (field) {
    case FIELD_VITALS: gmbl_push_view(L, 1, &gmbl_vitals_class); break;
    case FIELD_DATA: gmbl_push_view(L, 1, &gmbl_data_class); break;
    case FIELD_LAST_HIT:
        push_point_hit(L, link, gmb_actor_last_hit(world, self->actor), false);
        break;
    default: push_point_hit(L, link, gmb_actor_reaction(world, self->actor), true); break;
    }
}

static void get_field(lua_State *L, gmbl_object *object, int field)
{
    const gmbl_handle *self = (const gmbl_handle *)object;
    if (field == GMB_ACTOR_ID)
        lua_pushinteger(L, (lua_Integer)object->order);
    else if (field == GMB_ACTOR_NAME)
        lua_pushstring(L, self->name);
    else if (field == FIELD_VALID)
        lua_pushboolean(L, is_valid(self));
    else if (field > FIELD_VALID)
        get_own_field(L, self, field);
    else
        gmbl_push_value(
            L, object->link,
            gmb_actor_get(gmbl_world(L, object->link), self->actor, (gmb_actor_field)field));
}

static void set_field(lua_State *L, gmbl_object *object, int field)
{
    gmb_actor actor = ((const gmbl_handle *)object)->actor;
    gmbl_reader reader;
    gmb_value value;
    gmbl_read_argument(&reader, L, object->link, 3, &value);
    gmbl_call call = gmbl_enter(L, object->link);
    gmbl_leave(L, call, gmb_actor_set(call.world, actor, (gmb_actor_field)field, value));
}

static int actor_heal(lua_State *L)
{
    static const char *const keys[] = {"cap"};
    const gmbl_handle *self = self_actor(L);
    double amount = gmbl_check_number(L, 2, "the amount");
    double storage;
    int option = gmbl_push_options(L, 3, "the options of heal", keys, 1);
    const double *cap = gmbl_optional_number(L, option, "the cap", &storage);

    double healed = 0;
    gmbl_call call = gmbl_enter(L, self->object.link);
    gmbl_leave(L, call, gmb_actor_heal(call.world, self->actor, amount, cap, &healed));
    gmbl_push_number(L, healed);
    return 1;
}

static int actor_revive(lua_State *L)
{
    const gmbl_handle *self = self_actor(L);
    double storage;
    const double *health = gmbl_optional_number(L, 2, "the health", &storage);
    bool revived = false;
    gmbl_call call = gmbl_enter(L, self->object.link);
    gmbl_leave(L, call, gmb_actor_revive(call.world, self->actor, health, &revived));
    lua_pushboolean(L, revived);
    return 1;
}

static int actor_destroy(lua_State *L)
{
    const gmbl_handle *self = self_actor(L);
    gmbl_call call = gmbl_enter(L, self->object.link);
    gmbl_leave(L, call, gmb_actor_destroy(call.world, self->actor));
    return 0;
}

static int actor_give(lua_State *L)
{
    const gmbl_handle *self = self_actor(L);
    gmbl_link *link = self->object.link;
    const char *name = gmbl_check_text(L, 2, "the item's name");
    gmbl_reader reader;
    gmb_value options;
    gmbl_read_argument(&reader, L, link, 3, &options);

    gmb_item item;
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_actor_give(call.world, self->actor, name, options, &item));

    const char *known_name = NULL; /* for one that has used itself up */
    if (!gmb_item_valid(call.world, item)) {
        known_name = gmb_defined_name(call.world, GMB_KIND_ITEM, name);
        if (!known_name) known_name = gmb_defined_name(call.world, GMB_KIND_EFFECT, name);
    }
    gmbl_push_item(L, link, item, known_name);
    return 1;
}

static gmbl_link *find_items(lua_State *L, gmb_item_list *list)
{
    const gmbl_handle *self = self_actor(L);
    const char *label = gmbl_optional_text(L, 2, "the name or tag");
    gmbl_call call = gmbl_enter(L, self->object.link);
    gmbl_leave(L, call, gmb_actor_items(call.world, self->actor, label, list));
    return call.link;
}

static int push_items(lua_State *L, gmbl_link *link, const gmb_item_list *list)
{
    gmbl_charge_link(L, link, (double)list->count * GMBL_FIELD_COST);
    lua_createtable(L, (int)list->count, 0);
    for (size_t i = 0; i < list->count; i++) {
        gmbl_push_item(L, link, list->items[i], NULL);
        gmbl_append_unless_nil(L);
    }
    return 1;
}

static int push_gear_or_effects(lua_State *L, bool wants_effects)
{
    gmb_item_list list;
    gmbl_link *link = find_items(L, &list);
    size_t count = 0;
    for (size_t i = 0; i < list.count; i++)
        if (gmb_item_get(link->world, list.items[i], GMB_ITEM_IS_EFFECT).boolean == wants_effects)
            list.items[count++] = list.items[i];
    list.count = count;
    return push_items(L, link, &list);
}

static int actor_items(lua_State *L)
{
    return push_gear_or_effects(L, false);
}

static int actor_effects(lua_State *L)
{
    return push_gear_or_effects(L, true);
}

static int actor_item(lua_State *L)
{
    gmb_item_list list;
    gmbl_link *link = find_items(L, &list);
    gmbl_push_item(L, link, list.count > 0 ? list.items[0] : (gmb_item){0, 0}, NULL);
    return 1;
}

static int actor_armor(lua_State *L)
{
    const gmbl_handle *self = self_actor(L);
    gmbl_link *link = self->object.link;
    gmb_name type = gmbl_optional_name(L, link, 2, "the damage type");
    gmb_name bone = gmbl_optional_name(L, link, 3, "the bone");
    gmb_item_list list;
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_actor_armor(call.world, self->actor, type, bone, &list));
    return push_items(L, link, &list);
}

static int actor_tostring(lua_State *L)
{
    const gmbl_handle *self = self_actor(L);
    lua_pushfstring(L, "actor %I %s%s", (lua_Integer)self->object.order,
                    gmbl_push_quoted(L, self->name, strlen(self->name)),
                    is_valid(self) ? "" : " (gone)");
    return 1;
}

static const luaL_Reg methods[] = {
    {"hit", gmbl_actor_hit},   {"preview", gmbl_actor_preview}, {"kill", gmbl_actor_kill},
    {"fall", gmbl_actor_fall}, {"land", gmbl_actor_land},       {"on", gmbl_actor_on},
    {"heal", actor_heal},      {"revive", actor_revive},        {"destroy", actor_destroy},
    {"give", actor_give},      {"items", actor_items},          {"effects", actor_effects},
    {"item", actor_item},      {"armor", actor_armor},          {NULL, NULL},
};

static const luaL_Reg metamethods[] = {
    {"__eq", gmbl_handles_equal},
    {"__tostring", actor_tostring},
    {NULL, NULL},
};

const gmbl_class gmbl_actor_class = {
    .name = "actor",
    .noun = "an actor",
    .methods = methods,
    .metamethods = metamethods,
    .field_name = field_name,
    .writable_count = GMB_ACTOR_ID,
    .get = get_field,
    .set = set_field,
    .explain_unknown = explain_unknown,
};
