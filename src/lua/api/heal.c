/* Healing, and the fields of the `heal` that its hooks get. */
#include <stdio.h>

#include "api/methods.h"
#include "api/options.h"
#include "bridge/arguments.h"
#include "bridge/heals.h"
#include "bridge/push.h"

int gmbl_actor_heal(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    gmbl_link *link = self->object.link;
    double amount = gmbl_check_number(L, 2, "the amount");
    gmbl_options given;
    gmbl_push_options(L, link, 3, &gmbl_heal_options, &given);
    gmb_heal_options options = GMB_HEAL_OPTIONS_INIT;
    double cap;
    options.cap = gmbl_optional_number(L, given.at[GMBL_HEAL_CAP], "the cap", &cap);
    options.source = gmbl_optional_actor(L, link, given.at[GMBL_HEAL_SOURCE], "the source");
    options.item = gmbl_optional_item(L, link, given.at[GMBL_HEAL_ITEM], "the item");

    double healed = 0;
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_actor_heal_with(call.world, self->actor, amount, &options, &healed));
    gmbl_push_number(L, healed);
    return 1;
}

/* The id of a field is its member's offset in gmb_heal. */
#define AT(member) ((int)offsetof(gmb_heal, member))

static const void *member_at(lua_State *L, const gmbl_object *object, int offset)
{
    gmbl_world(L, object->link);
    return (const char *)&((const gmbl_heal *)object)->heal + offset;
}

static void get_number(lua_State *L, gmbl_object *object, int offset)
{
    gmbl_push_number(L, *(const double *)member_at(L, object, offset));
}

static void get_actor(lua_State *L, gmbl_object *object, int offset)
{
    gmbl_push_actor(L, object->link, *(const gmb_actor *)member_at(L, object, offset));
}

static void get_item(lua_State *L, gmbl_object *object, int offset)
{
    const gmb_item *item = member_at(L, object, offset);
    gmbl_push_item(L, object->link, *item, ((const gmbl_heal *)object)->heal.item_name);
}

static void explain_read_only(lua_State *L, int offset)
{
    if (offset == AT(amount))
        gmbl_raise_message(L, "heal.amount cannot be written: return the new amount from the hook");
}

static int heal_tostring(lua_State *L)
{
    const gmbl_heal *self = gmbl_self(L, &gmbl_heal_class);
    char text[64];
    snprintf(text, sizeof text, "heal of %.14g", self->heal.amount);
    lua_pushstring(L, text);
    return 1;
}

static const gmbl_field fields[] = {
    {"target", get_actor, NULL, AT(target)},      {"source", get_actor, NULL, AT(source)},
    {"item", get_item, NULL, AT(item)},           {"raw", get_number, NULL, AT(raw)},
    {"amount", get_number, NULL, AT(amount)},     {"healed", get_number, NULL, AT(healed)},
    {"overheal", get_number, NULL, AT(overheal)}, {NULL, NULL, NULL, 0},
};

static const luaL_Reg metamethods[] = {
    {"__tostring", heal_tostring},
    {NULL, NULL},
};

const gmbl_class gmbl_heal_class = {
    .name = "heal",
    .noun = "a heal",
    .metamethods = metamethods,
    .fields = fields,
    .explain_read_only = explain_read_only,
};
