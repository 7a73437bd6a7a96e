/* Spawning and finding actors. */
#include <string.h>

#include "api/methods.h"
#include "api/world.h"
#include "bridge/arguments.h"
#include "bridge/push.h"
#include "bridge/reader.h"

static const char *spawned_name(gmb_world *world, const char *template_name, gmb_value options)
{
    for (size_t i = 0; options.type == GMB_MAP && i < options.count; i++)
        if (strcmp(options.map[i].key, "name") == 0 && options.map[i].value.type == GMB_STRING)
            return options.map[i].value.string;
    return gmb_defined_name(world, GMB_KIND_TEMPLATE, template_name ? template_name : "default");
}

int gmbl_world_spawn(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    if (lua_istable(L, 2))
        gmbl_raise_message(
            L, "the template must be a string, got table: write world:spawn(\"default\", {...})");
    const char *template_name = gmbl_optional_text(L, 2, "the template");
    gmbl_reader reader;
    gmb_value options = gmbl_read_argument(&reader, L, link, 3);

    gmb_actor actor;
    gmbl_charge_link_later(link, GMBL_CREATION_COST);
    gmbl_call call = gmbl_enter(L, link);
    uint64_t id = (uint64_t)gmb_world_get(call.world, GMB_WORLD_NEXT_ID).number;
    gmbl_leave(L, call, gmb_spawn(call.world, template_name, options, &actor));
    if (gmb_actor_valid(call.world, actor))
        gmbl_push_actor(L, link, actor);
    else /* a hook has destroyed it already */
        gmbl_push_known_actor(L, link, actor, id, spawned_name(call.world, template_name, options));
    return 1;
}

static size_t count_actors(const gmb_world *world)
{
    size_t count = 0;
    for (gmb_actor actor = gmb_first_actor(world); actor.serial != 0; count++)
        actor = gmb_next_actor(world, actor);
    return count;
}

int gmbl_world_actors(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    const char *label = gmbl_optional_text(L, 2, "the name or tag");
    size_t capacity = count_actors(gmbl_world(L, link));
    gmbl_charge_link(L, link, (double)capacity * GMBL_CALL_COST);

    /* All are listed before any is pushed, since a finalizer could destroy the one being visited.
     */
    gmbl_reader reader;
    gmbl_start_reader(&reader, L, link);
    gmb_actor *actors = gmbl_reader_allocate(&reader, capacity * sizeof *actors);
    gmb_world *world = gmbl_world(L, link);
    size_t count = 0;
    for (gmb_actor actor = gmb_first_actor(world); actor.serial != 0 && count < capacity;
         actor = gmb_next_actor(world, actor))
        if (!label || gmb_to_boolean(gmb_actor_is(world, actor, label), false))
            actors[count++] = actor;

    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        gmbl_push_actor(L, link, actors[i]);
        gmbl_append_unless_nil(L);
    }
    return 1;
}

int gmbl_world_find(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    const gmb_world *world = gmbl_world(L, link);
    gmb_actor actor = {0, 0};
    if (lua_type(L, 2) == LUA_TNUMBER) {
        int64_t id;
        if (gmbl_to_integer(L, 2, &id) && id > 0) actor = gmb_find_by_id(world, (uint64_t)id);
    } else if (lua_type(L, 2) == LUA_TSTRING) {
        actor = gmb_find_by_name(world, gmbl_check_text(L, 2, "the name"));
    } else {
        gmbl_raise_wrong_type(L, 2, "what to find", "an id or a name");
    }
    gmbl_push_actor(L, link, actor);
    return 1;
}
