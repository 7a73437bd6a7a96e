/* The world: its fields, listeners, time, chance and tries. */
#include "api/l_api.h"
#include "bridge/arguments.h"
#include "bridge/callbacks.h"
#include "bridge/convert.h"
#include "bridge/hit_objects.h"
#include "bridge/object.h"

#include <gambeson/gambeson_lua.h>

#include <string.h>

/* ---- Events ---------------------------------------------------------------------------------- */

typedef struct subscription {
    gmbl_link *link;
    gmb_listener listener;
} subscription;

/* Its upvalues are the subscription, and the world to keep that alive. */
static int unlisten(lua_State *L)
{
    const subscription *entry = lua_touserdata(L, lua_upvalueindex(1));
    gmb_world *world = entry->link->world;
    lua_pushboolean(L, world && gmb_unlisten(world, entry->listener));
    return 1;
}

/* `actor` is NULL to listen to the whole world. */
static int add_listener(lua_State *L, gmbl_link *link, const gmb_actor *actor)
{
    const char *event = gmbl_check_text(L, 2, "the event");
    gmbl_check_function(L, 3, "the listener");
    gmbl_charge_link_later(link, GMBL_CREATION_COST);

    /* The remover comes first, so that no listener is ever left without one. */
    subscription *entry = lua_newuserdatauv(L, sizeof *entry, 0);
    *entry = (subscription){.link = link};
    gmbl_push_anchored(L, link, GMBL_ANCHOR_WORLD);
    lua_pushcclosure(L, unlisten, 2);
    int remover = lua_gettop(L);

    gmbl_reader reader;
    gmbl_world(L, link);
    gmbl_start_reader(&reader, L, link);
    gmb_value function = gmbl_read_function(&reader, 3);
    gmbl_make_hooks(&reader, &function);
    gmb_hook hook = function.hook;

    gmbl_call call = gmbl_enter(L, link);
    gmb_status status = actor ? gmb_actor_listen(call.world, *actor, event, hook, &entry->listener)
                              : gmb_listen(call.world, event, hook, &entry->listener);
    if (status != GMB_OK) gmbl_release_hooks(function);
    gmbl_leave(L, call, status);
    lua_settop(L, remover);
    return 1;
}

static int world_on(lua_State *L)
{
    return add_listener(L, gmbl_self_world(L), NULL);
}

int gmbl_actor_on(lua_State *L)
{
    const gmbl_handle *self = gmbl_self_actor(L);
    return add_listener(L, self->object.link, &self->actor);
}

static int world_emit(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    const char *event = gmbl_check_text(L, 2, "the event");
    gmb_actor actor = gmbl_optional_actor(L, link, 3, "the subject of the event");
    gmbl_reader reader;
    gmb_value data = gmbl_read_argument(&reader, L, link, 4);
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_emit(call.world, event, actor, data));
    return 0;
}

static int world_queue(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    gmbl_check_function(L, 2, "what to queue");
    if (!gmb_in_hook(gmbl_world(L, link))) {
        lua_settop(L, 2);
        lua_call(L, 0, 0);
        return 0;
    }
    gmbl_charge_link_later(link, GMBL_CREATION_COST);
    gmbl_reader reader;
    gmbl_start_reader(&reader, L, link);
    gmb_value function = gmbl_read_queued(&reader, 2);
    gmbl_make_hooks(&reader, &function);

    gmbl_call call = gmbl_enter(L, link);
    gmb_status status = gmb_queue(call.world, function.hook);
    if (status != GMB_OK) gmbl_release_hooks(function);
    gmbl_leave(L, call, status);
    return 0;
}

static int world_inherited(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    gmbl_call call = gmbl_enter(L, link);
    gmb_value result = gmb_inherited(call.world);
    gmbl_leave_quietly(call);
    gmbl_push_value(L, link, result);
    return 1;
}

/* ---- Time, chance and tries ------------------------------------------------------------------ */

static int world_tick(lua_State *L)
{
    gmbl_link *link = gmbl_self_host_world(L, "tick");
    double seconds = gmbl_check_number(L, 2, "the time");
    gmbl_tell_observer(L, link, "tick");
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_tick(call.world, seconds));
    return 0;
}

static int push_random_fraction(lua_State *L, gmbl_link *link)
{
    double fraction = 0;
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_random(call.world, &fraction));
    lua_pushnumber(L, (lua_Number)fraction);
    return 1;
}

int gmbl_world_random(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    int bound_count = lua_gettop(L) - 1;
    if (bound_count == 0) return push_random_fraction(L, link);
    if (bound_count > 2) gmbl_raise(L, "random takes at most 2 bounds, got %d", bound_count);

    int64_t low = bound_count == 2 ? gmbl_check_integer(L, 2, "the lower bound") : 1;
    int64_t high = gmbl_check_integer(L, bound_count + 1, "the upper bound");
    if (bound_count == 1 && high == 0) { /* as in math.random: any integer */
        low = INT64_MIN;
        high = INT64_MAX;
    }
    int64_t result = 0;
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_random_between(call.world, low, high, &result));
    gmbl_push_integer(L, result);
    return 1;
}

static int world_chance(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    double percent = gmbl_check_number(L, 2, "the percentage");
    bool happens = false;
    gmbl_call call = gmbl_enter_located(L, link);
    gmbl_leave_located(L, call, gmb_chance(call.world, percent, &happens));
    lua_pushboolean(L, happens);
    return 1;
}

static int world_seed(lua_State *L)
{
    gmbl_link *link = gmbl_self_host_world(L, "reseed");
    int64_t seed = gmbl_check_integer(L, 2, "the seed");
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_seed(call.world, (uint64_t)seed));
    return 0;
}

static int world_try(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    gmbl_check_function(L, 2, "what to try");
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_try_begin(call.world));

    int status = lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, 0);
    call = gmbl_enter(L, link); /* the world cannot be closed inside a try */
    const gmb_status ending = gmb_try_end(call.world);
    gmbl_leave(L, call, status == LUA_OK ? ending : GMB_OK);
    if (status != LUA_OK) gmbl_rethrow(L);
    return lua_gettop(L) - 1;
}

/* ---- The world ------------------------------------------------------------------------------- */

/* Lua cannot see the memory behind a world, and would let dropped ones pile up. */
enum { HIDDEN_KILOBYTES = 64 };

enum { MAX_RECENT_HANDLES = 4096 };

gmbl_link *gmbl_self_host_world(lua_State *L, const char *action)
{
    gmbl_link *link = gmbl_self_world(L);
    gmbl_refuse_mod(L, link, action);
    return link;
}

static void get_world_field(lua_State *L, gmbl_object *object, int field)
{
    gmbl_link *link = object->link;
    gmbl_push_value(L, link, gmb_world_get(gmbl_world(L, link), (gmb_world_field)field));
}

/* Any other field that can be written is the host's. */
static bool is_rule_of_play(int field)
{
    return field == GMB_WORLD_FRIENDLY_FIRE || field == GMB_WORLD_GRAVITY ||
           field == GMB_WORLD_ASSIST_WINDOW || field == GMB_WORLD_TRACE;
}

static void write_world_field(lua_State *L, gmbl_link *link, int field, int index)
{
    if (!is_rule_of_play(field))
        gmbl_refuse_mod(L, link, field == GMB_WORLD_LINT ? "switch lint" : "change limits");
    gmbl_reader reader;
    gmb_value value = gmbl_read_argument(&reader, L, link, index);
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_world_set(call.world, (gmb_world_field)field, value));
    lua_pop(L, 1);
}

static void set_world_field(lua_State *L, gmbl_object *object, int field)
{
    write_world_field(L, object->link, field, 3);
}

static gmbl_field world_core_field(int field)
{
    return (gmbl_field){gmb_world_field_name(field),
                        field == GMB_WORLD_NEXT_ID ? NULL : get_world_field,
                        gmb_world_field_writable(field) ? set_world_field : NULL, field};
}

static void get_world_data(lua_State *L, gmbl_object *object, int unused)
{
    (void)unused;
    gmbl_world(L, object->link);
    gmbl_push_view(L, &gmbl_data_class);
}

static void get_world_valid(lua_State *L, gmbl_object *object, int unused)
{
    (void)unused;
    lua_pushboolean(L, object->link->world != NULL);
}

static gmbl_link *push_link(lua_State *L, gmbl_budget *budget)
{
    gmbl_link *link = lua_newuserdatauv(L, sizeof *link, 1);
    memset(link, 0, sizeof *link);
    link->object = (gmbl_object){&gmbl_world_class, link, 0};
    link->budget = budget;
    gmbl_build_anchors(L, link);
    gmbl_set_class(L, &gmbl_world_class);
    return link;
}

/* The handles that a mod keeps at hand take about one percent of a mod's memory. */
static int count_recent_handles(gmb_world *world)
{
    double count = gmb_world_get(world, GMB_WORLD_MOD_MEMORY).number / 16384;
    return count < MAX_RECENT_HANDLES ? (int)count : MAX_RECENT_HANDLES;
}

gmbl_link *gmbl_push_borrowed_world(lua_State *L, gmb_world *world, gmbl_budget *budget)
{
    gmbl_link *link = push_link(L, budget);
    if (budget) link->recent_capacity = count_recent_handles(world);
    if (!gmbl_connect(L, link, world)) gmbl_raise_no_memory(L);
    return link;
}

static void warn_through_lua(void *context, const char *message)
{
    const gmbl_link *link = context;
    gmbl_warn(link->caller, message);
}

static void open_world(lua_State *L, gmbl_link *link, uint64_t seed)
{
    gmb_world_options options = GMB_WORLD_OPTIONS_INIT;
    options.seed = seed;
    /* LuaJIT's allocator may be confined to 2 GB, and the world is better off without it. */
    if (!GMBL_LUAJIT) options.allocator = lua_getallocf(L, &options.allocator_context);
    options.warn = warn_through_lua;
    options.warn_context = link;

    link->owns_world = true;
    link->world = gmb_world_create(&options); /* from here the finalizer destroys it */
    if (!link->world || !gmbl_connect(L, link, link->world) ||
        gmb_lua_set_allocator(link->world, options.allocator, options.allocator_context) != GMB_OK)
        gmbl_raise_no_memory(L);
}

static void refuse_colon_call(lua_State *L)
{
    if (!lua_istable(L, 1)) return;
    lua_getfield(L, 1, "world");
    if (lua_tocfunction(L, -1) == gmbl_create_world)
        gmbl_raise_message(L, "write gambeson.world(...) with '.', not ':'");
    lua_pop(L, 1);
}

int gmbl_create_world(lua_State *L)
{
    refuse_colon_call(L);
    gmbl_options given;
    gmbl_push_options(L, NULL, 1, &gmbl_world_options, &given);
    int seed = given.at[0];
    int64_t seed_value = seed == GMBL_ABSENT ? 0 : gmbl_check_integer(L, seed, "the seed");

    gmbl_add_collector_debt(L, HIDDEN_KILOBYTES);
    gmbl_link *link = push_link(L, NULL);
    open_world(L, link, (uint64_t)seed_value);
    for (int field = 0, option = 1; gmb_world_field_name(field); field++) {
        if (!gmb_world_field_writable(field)) continue;
        if (given.at[option] != GMBL_ABSENT) write_world_field(L, link, field, given.at[option]);
        option++;
    }
    return 1;
}

static int world_close(lua_State *L)
{
    gmbl_link *link = gmbl_self_host_world(L, "close the world");
    gmb_world *world = gmbl_world(L, link);
    if (!link->owns_world)
        gmbl_raise_message(L, "a script cannot close a world that the host owns");
    if (gmb_world_destroy(world) != GMB_OK) gmbl_raise_message(L, gmb_message(world));
    return 0;
}

static int world_close_if_open(lua_State *L)
{
    return gmbl_self_world(L)->world ? world_close(L) : 0;
}

void gmbl_leave_world(gmbl_link *link)
{
    gmbl_release_open_hits(link);
    gmbl_orphan_hooks(link);
    gmbl_disconnect(link);
}

static void finalize(lua_State *L, gmbl_link *link);

/* Its upvalue is the world. */
static int finalize_again(lua_State *L)
{
    finalize(L, lua_touserdata(L, lua_upvalueindex(1)));
    return 0;
}

/* LuaJIT finalizes a userdata only once, so the link gets another that ends when it does. */
static void finalize_later(lua_State *L, const gmbl_link *link)
{
    lua_newuserdatauv(L, 0, 0);
    lua_createtable(L, 0, 1);
    gmbl_push_anchored(L, link, GMBL_ANCHOR_WORLD);
    lua_pushcclosure(L, finalize_again, 1);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
    gmbl_pop_to_anchor(L, link, GMBL_ANCHOR_FINALIZER);
}

static void finalize(lua_State *L, gmbl_link *link)
{
    if (link->owns_world && link->world && gmb_world_destroy(link->world) != GMB_OK) {
        finalize_later(L, link); /* another finalizer has brought it back, and it is in use */
        return;
    }
    if (!link->owns_world) gmbl_leave_world(link);
    link->world = NULL;
    gmbl_stop_sweeping(L, link);
}

static int world_finalize(lua_State *L)
{
    finalize(L, gmbl_self_world(L));
    return 0;
}

static int world_tostring(lua_State *L)
{
    lua_pushstring(L, gmbl_self_world(L)->world ? "world" : "world (closed)");
    return 1;
}

static const gmbl_field world_fields[] = {
    {"data", get_world_data, NULL, 0},
    {"valid", get_world_valid, NULL, 0},
    {NULL, NULL, NULL, 0},
};

static const luaL_Reg world_methods[] = {
    {"vital", gmbl_world_vital},
    {"damage_type", gmbl_world_damage_type},
    {"skeleton", gmbl_world_skeleton},
    {"item", gmbl_world_item},
    {"effect", gmbl_world_effect},
    {"template", gmbl_world_template},
    {"rule", gmbl_world_rule},
    {"stat", gmbl_world_stat},
    {"patch", gmbl_world_patch},
    {"define_from", gmbl_world_define_from},
    {"patch_from", gmbl_world_patch_from},
    {"describe", gmbl_world_describe},
    {"names", gmbl_world_names},
    {"check", gmbl_world_check},
    {"on", world_on},
    {"emit", world_emit},
    {"queue", world_queue},
    {"inherited", world_inherited},
    {"blast", gmbl_world_blast},
    {"spawn", gmbl_world_spawn},
    {"actors", gmbl_world_actors},
    {"find", gmbl_world_find},
    {"tick", world_tick},
    {"random", gmbl_world_random},
    {"chance", world_chance},
    {"seed", world_seed},
    {"try", world_try},
    {"odds", gmbl_world_odds},
    {"save", gmbl_world_save},
    {"restore", gmbl_world_restore},
    {"import", gmbl_world_import},
    {"hash", gmbl_world_hash},
    {"rules_hash", gmbl_world_rules_hash},
    {"use", gmbl_world_use},
    {"load", gmbl_world_load},
    {"load_all", gmbl_world_load_all},
    {"reload", gmbl_world_reload},
    {"unload", gmbl_world_unload},
    {"mods", gmbl_world_mods},
    {"mod", gmbl_world_mod},
    {"configure", gmbl_world_configure},
    {"setting", gmbl_world_setting},
    {"close", world_close},
    {NULL, NULL},
};

static const luaL_Reg world_metamethods[] = {
    {"__gc", world_finalize},
    {"__close", world_close_if_open},
    {"__tostring", world_tostring},
    {NULL, NULL},
};

const gmbl_class gmbl_world_class = {
    .name = "world",
    .noun = "a world",
    .methods = world_methods,
    .metamethods = world_metamethods,
    .core_field = world_core_field,
    .fields = world_fields,
};
