/* The `data` of a world, an actor, an item or a hit, and the `own_stats` of an actor or an item. */
#include "bridge/arguments.h"
#include "bridge/convert.h"
#include "bridge/hit_objects.h"
#include "bridge/object.h"

static const gmbl_view *self_data(lua_State *L)
{
    const gmbl_view *self = gmbl_test_entries(L, 1);
    if (!self) gmbl_raise_bad_self(L, &gmbl_data_class);
    gmbl_charge_link_later(self->object.link, GMBL_CALL_COST);
    return self;
}

static const char *noun_of_key(const gmbl_view *self)
{
    return self->object.class == &gmbl_data_class ? "a data key" : "a stat's name";
}

static int data_get(lua_State *L)
{
    const gmbl_view *self = self_data(L);
    gmbl_push_entry(L, self, gmbl_check_text(L, 2, noun_of_key(self)));
    return 1;
}

static int data_set(lua_State *L)
{
    const gmbl_view *self = self_data(L);
    const char *key = gmbl_check_text(L, 2, noun_of_key(self));
    gmbl_reader reader;
    gmb_value value = gmbl_read_argument(&reader, L, self->object.link, 3);

    gmb_data map;
    if (!gmbl_find_data(L, self, &map)) gmbl_raise_hit_is_over(L);
    gmbl_call call = gmbl_enter(L, self->object.link);
    gmbl_leave(L, call, gmb_data_set(call.world, map, key, value));
    return 0;
}

static int data_next(lua_State *L)
{
    const gmbl_view *self = self_data(L);
    return gmbl_push_next_entry(L, self, gmbl_optional_text(L, 2, noun_of_key(self))) ? 2 : 0;
}

static int data_pairs(lua_State *L)
{
    return gmbl_push_iteration(L, data_next);
}

static const luaL_Reg data_metamethods[] = {
    {"__index", data_get},
    {"__newindex", data_set},
    {"__pairs", data_pairs},
    {"__tostring", gmbl_view_tostring},
    {NULL, NULL},
};

const gmbl_class gmbl_data_class = {
    .name = "data",
    .noun = "a data map",
    .is_view = true,
    .metamethods = data_metamethods,
};

const gmbl_class gmbl_own_stats_class = {
    .name = "own_stats",
    .noun = "a map of stats",
    .is_view = true,
    .metamethods = data_metamethods,
};
