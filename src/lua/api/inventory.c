/* Giving an actor items, and listing what it holds. */
#include "api/methods.h"
#include "bridge/arguments.h"
#include "bridge/push.h"
#include "bridge/reader.h"

int gmbl_actor_give(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    gmbl_link *link = self->object.link;
    const char *name = gmbl_check_text(L, 2, "the item's name");
    gmbl_reader reader;
    gmb_value options = gmbl_read_argument(&reader, L, link, 3);

    gmb_item item;
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_actor_give(call.world, self->actor, name, options, &item));

    const char *known_name = NULL; /* for an item that has used itself up */
    if (!gmb_item_valid(call.world, item)) {
        known_name = gmb_defined_name(call.world, GMB_KIND_ITEM, name);
        if (!known_name) known_name = gmb_defined_name(call.world, GMB_KIND_EFFECT, name);
    }
    gmbl_push_item(L, link, item, known_name);
    return 1;
}

static gmbl_link *find_items(lua_State *L, gmb_item_list *list)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    const char *label = gmbl_optional_text(L, 2, "the name or tag");
    gmbl_call call = gmbl_enter(L, self->object.link);
    gmbl_leave(L, call, gmb_actor_items(call.world, self->actor, label, list));
    return call.link;
}

static int push_items(lua_State *L, gmbl_link *link, const gmb_item *items, size_t count)
{
    gmbl_charge_link(L, link, (double)count * GMBL_FIELD_COST);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        gmbl_push_item(L, link, items[i], NULL);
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
    return push_items(L, link, list.items, count);
}

int gmbl_actor_items(lua_State *L)
{
    return push_gear_or_effects(L, false);
}

int gmbl_actor_effects(lua_State *L)
{
    return push_gear_or_effects(L, true);
}

int gmbl_actor_item(lua_State *L)
{
    gmb_item_list list;
    gmbl_link *link = find_items(L, &list);
    gmbl_push_item(L, link, list.count > 0 ? list.items[0] : (gmb_item){0, 0}, NULL);
    return 1;
}

int gmbl_actor_armor(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    gmbl_link *link = self->object.link;
    gmb_name type = gmbl_optional_name(L, link, 2, "the damage type");
    gmb_name bone = gmbl_optional_name(L, link, 3, "the bone");
    gmb_item_list list;
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_actor_armor(call.world, self->actor, type, bone, &list));
    return push_items(L, link, list.items, list.count);
}

static size_t count_stowed(const gmb_world *world, gmb_actor actor)
{
    size_t count = 0;
    for (gmb_item item = gmb_first_stowed(world, actor); item.serial != 0; count++)
        item = gmb_next_stowed(world, item);
    return count;
}

int gmbl_actor_stowed(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    gmbl_link *link = self->object.link;
    const char *label = gmbl_optional_text(L, 2, "the name or tag");
    size_t capacity = count_stowed(gmbl_live_world(L, self), self->actor);
    gmbl_charge_link(L, link, (double)capacity * GMBL_FIELD_COST);

    /* All are listed before any is pushed, since a finalizer could move the one being visited. */
    gmbl_reader reader;
    gmbl_start_reader(&reader, L, link);
    gmb_item *items = gmbl_reader_allocate(&reader, capacity * sizeof *items);
    gmb_world *world = gmbl_world(L, link);
    size_t count = 0;
    for (gmb_item item = gmb_first_stowed(world, self->actor); item.serial != 0 && count < capacity;
         item = gmb_next_stowed(world, item))
        if (!label || gmb_to_boolean(gmb_item_is(world, item, label), false)) items[count++] = item;
    return push_items(L, link, items, count);
}

int gmbl_actor_find_item(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    gmbl_check_number(L, 2, "the item's id");
    gmb_world *world = gmbl_live_world(L, self);
    gmb_item item = {0, 0};
    int64_t id;
    if (gmbl_to_integer(L, 2, &id) && id > 0)
        item = gmb_actor_find_item(world, self->actor, (uint64_t)id);
    gmbl_push_item(L, self->object.link, item, NULL);
    return 1;
}
