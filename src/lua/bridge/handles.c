#include "bridge/handles.h"

#include <string.h>

#include "bridge/object.h"

/* Actors and items are treated alike here. A gmb_actor stands for the slot and serial of either. */
typedef struct handle_kind {
    const gmbl_class *class;
    gmbl_anchor metatable, by_slot, gone;
} handle_kind;

static const handle_kind actors = {&gmbl_actor_class, GMBL_ANCHOR_ACTOR_METATABLE,
                                   GMBL_ANCHOR_ACTORS, GMBL_ANCHOR_GONE_ACTORS};
static const handle_kind items = {&gmbl_item_class, GMBL_ANCHOR_ITEM_METATABLE, GMBL_ANCHOR_ITEMS,
                                  GMBL_ANCHOR_GONE_ITEMS};

static const handle_kind *kind_of(const gmbl_handle *handle)
{
    return handle->object.class == &gmbl_actor_class ? &actors : &items;
}

bool gmbl_handle_is_valid(const gmbl_handle *handle)
{
    const gmb_world *world = handle->object.link->world;
    if (!world) return false;
    return kind_of(handle) == &actors ? gmb_actor_valid(world, handle->actor)
                                      : gmb_item_valid(world, handle->item);
}

/* The key must fit a double on LuaJIT, so it lacks the serial's top bits. Check what it finds. */
static void push_gone_key(lua_State *L, gmb_actor key)
{
    gmbl_push_integer(L, (int64_t)(key.serial % (1U << 21)) << 32 | key.slot);
}

/* Holds the handle on top of the stack only as long as a script does. */
static void hold_weakly(lua_State *L, gmbl_link *link)
{
    const gmbl_handle *handle = lua_touserdata(L, -1);
    gmbl_push_anchored(L, link, kind_of(handle)->gone);
    push_gone_key(L, handle->actor);
    lua_pushvalue(L, -3);
    lua_rawset(L, -3);
    lua_pop(L, 1);
    link->has_let_go = true;
}

/* Lets go of the handle that the link holds for the slot, if there is one. */
static void vacate_slot(lua_State *L, gmbl_link *link, const handle_kind *kind, uint32_t slot)
{
    gmbl_push_anchored(L, link, kind->by_slot);
    lua_rawgeti(L, -1, (lua_Integer)slot + 1);
    gmbl_handle *handle = lua_touserdata(L, -1);
    if (handle) {
        hold_weakly(L, link);
        lua_pushnil(L);
        lua_rawseti(L, -3, (lua_Integer)slot + 1);
    }
    if (handle && handle->kept_link) {
        *handle->kept_link = handle->next_kept;
        if (handle->next_kept) handle->next_kept->kept_link = handle->kept_link;
        handle->kept_link = NULL;
    }
    lua_pop(L, 2);
}

/* Makes the handle on top of the stack the one of its slot. No finalizer runs meanwhile. */
static void occupy_slot(lua_State *L, gmbl_link *link)
{
    gmbl_handle *handle = lua_touserdata(L, -1);
    vacate_slot(L, link, kind_of(handle), handle->actor.slot);
    gmbl_push_anchored(L, link, kind_of(handle)->by_slot);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, (lua_Integer)handle->actor.slot + 1);
    lua_pop(L, 1);
    if (link->budget) return;

    handle->next_kept = link->kept_handles;
    handle->kept_link = &link->kept_handles;
    if (handle->next_kept) handle->next_kept->kept_link = &handle->next_kept;
    link->kept_handles = handle;
}

static void let_go_of_gone_handles(lua_State *L, gmbl_link *link)
{
    for (gmbl_handle *handle = link->kept_handles, *next; handle; handle = next) {
        next = handle->next_kept;
        if (!gmbl_handle_is_valid(handle))
            vacate_slot(L, link, kind_of(handle), handle->actor.slot);
    }
}

/* A sweeper is garbage from the start, so the next collection finalizes it. */
static void leave_sweeper(lua_State *L, gmbl_link *link)
{
    lua_newuserdatauv(L, 0, 0);
    if (!link->has_sweeper) { /* a finalizer may have left one meanwhile */
        gmbl_push_anchored(L, link, GMBL_ANCHOR_SWEEPER_METATABLE);
        lua_setmetatable(L, -2);
        link->has_sweeper = true;
    }
    lua_pop(L, 1);
}

/* A sweeper's finalizer. Its upvalue is a weak table with the world. */
static int sweep(lua_State *L)
{
    lua_rawgeti(L, lua_upvalueindex(1), 1);
    gmbl_link *link = lua_touserdata(L, -1);
    if (!link) return 0;
    link->has_sweeper = false;
    /* The end of a try brings back what has gone in it. */
    if (!link->world || !gmb_in_try(link->world)) let_go_of_gone_handles(L, link);
    if (link->kept_handles) leave_sweeper(L, link);
    return 0;
}

static bool has_sweeper_metatable(const gmbl_link *link)
{
    return lua_istable(link->anchors, GMBL_ANCHOR_SWEEPER_METATABLE);
}

static void start_sweeping(lua_State *L, gmbl_link *link)
{
    if (link->has_sweeper || link->budget) return;
    if (!has_sweeper_metatable(link)) {
        lua_createtable(L, 0, 1);
        gmbl_new_weak_table(L);
        gmbl_push_anchored(L, link, GMBL_ANCHOR_WORLD);
        lua_rawseti(L, -2, 1);
        lua_pushcclosure(L, sweep, 1);
        lua_setfield(L, -2, "__gc");
        if (has_sweeper_metatable(link))
            lua_pop(L, 1);
        else
            gmbl_pop_to_anchor(L, link, GMBL_ANCHOR_SWEEPER_METATABLE);
    }
    leave_sweeper(L, link);
}

void gmbl_stop_sweeping(lua_State *L, const gmbl_link *link)
{
    if (!has_sweeper_metatable(link)) return;
    gmbl_push_anchored(L, link, GMBL_ANCHOR_SWEEPER_METATABLE);
    lua_pushnil(L);
    lua_setfield(L, -2, "__gc");
    lua_pop(L, 1);
}

/* Pushes what the link holds weakly for the slot and serial. NULL unless that is their handle. */
static const gmbl_handle *push_weakly_held(lua_State *L, const gmbl_link *link,
                                           const handle_kind *kind, gmb_actor key)
{
    push_gone_key(link->anchors, key);
    lua_rawget(link->anchors, (int)kind->gone);
    lua_xmove(link->anchors, L, 1);
    const gmbl_handle *handle = lua_touserdata(L, -1);
    return handle && handle->actor.serial == key.serial ? handle : NULL;
}

static void keep_if_let_go(lua_State *L, gmbl_link *link, const handle_kind *kind, gmb_actor key)
{
    const gmbl_handle *handle = push_weakly_held(L, link, kind, key);
    if (handle && !handle->kept_link) occupy_slot(L, link);
    lua_pop(L, 1);
}

static gmb_actor key_of_item(gmb_item item)
{
    return (gmb_actor){item.slot, item.serial};
}

/* It walks the world and not the handles, of which any number may be garbage. */
void gmbl_keep_restored_handles(lua_State *L, gmbl_link *link)
{
    gmbl_reserve_stack(L, LUA_MINSTACK);
    gmb_world *world = link->world;
    if (!world || !link->has_let_go) return;
    for (gmb_actor actor = gmb_first_actor(world); actor.serial != 0;
         actor = gmb_next_actor(world, actor)) {
        keep_if_let_go(L, link, &actors, actor);
        gmb_item_list held;
        if (gmb_actor_items(world, actor, NULL, &held) != GMB_OK) held.count = 0;
        for (size_t i = 0; i < held.count; i++)
            keep_if_let_go(L, link, &items, key_of_item(held.items[i]));
        for (gmb_item item = gmb_first_stowed(world, actor); item.serial != 0;
             item = gmb_next_stowed(world, item))
            keep_if_let_go(L, link, &items, key_of_item(item));
    }
    if (link->kept_handles) start_sweeping(L, link);
}

/* Records the handle on top of the stack, so that the next push finds it. */
static void remember(lua_State *L, gmbl_link *link)
{
    if (gmbl_handle_is_valid(lua_touserdata(L, -1))) {
        occupy_slot(L, link);
        start_sweeping(L, link);
    } else {
        hold_weakly(L, link);
    }
}

static bool push_existing(lua_State *L, gmbl_link *link, const handle_kind *kind, gmb_actor key)
{
    bool is_in_slot = gmbl_peek_handle(link, kind->by_slot, key.slot, key.serial);
    lua_xmove(link->anchors, L, 1);
    if (is_in_slot) return true;
    lua_pop(L, 1);

    gmbl_reserve_stack(L, LUA_MINSTACK / 2);
    bool is_found = push_weakly_held(L, link, kind, key) != NULL;
    if (is_found)
        remember(L, link);
    else
        lua_pop(L, 1);
    return is_found;
}

static void push_new(lua_State *L, gmbl_link *link, const handle_kind *kind, gmb_actor key,
                     uint64_t id, const char *name)
{
    char copy[GMB_MAX_NAME + 1]; /* the core's string may not outlive the allocation */
    size_t length = strlen(name);
    if (length > GMB_MAX_NAME) length = GMB_MAX_NAME;
    memcpy(copy, name, length);
    copy[length] = '\0';

    gmbl_handle *handle =
        gmbl_new_object(L, link, kind->class, kind->metatable, sizeof *handle + length + 1, 0);
    handle->object.order = id;
    handle->actor = key;
    handle->kept_link = NULL;
    memcpy(handle->name, copy, length + 1);
    if (push_existing(L, link, kind, key)) { /* a finalizer has made one meanwhile */
        lua_remove(L, -2);
        return;
    }
    remember(L, link);
    if (link->recent_capacity == 0) return;
    link->recent_position = link->recent_position % link->recent_capacity + 1;
    gmbl_push_anchored(L, link, GMBL_ANCHOR_RECENT);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, link->recent_position);
    lua_pop(L, 1);
}

void gmbl_push_actor(lua_State *L, gmbl_link *link, gmb_actor actor)
{
    gmb_world *world = gmbl_world(L, link);
    if (!gmb_actor_valid(world, actor)) {
        lua_pushnil(L);
    } else if (!push_existing(L, link, &actors, actor)) {
        gmb_mute_reads(world, true);
        uint64_t id = (uint64_t)gmb_actor_get(world, actor, GMB_ACTOR_ID).number;
        gmb_mute_reads(world, false);
        push_new(L, link, &actors, actor, id, gmb_actor_get(world, actor, GMB_ACTOR_NAME).string);
    }
}

void gmbl_push_known_actor(lua_State *L, gmbl_link *link, gmb_actor actor, uint64_t id,
                           const char *name)
{
    if (!push_existing(L, link, &actors, actor)) push_new(L, link, &actors, actor, id, name);
}

void gmbl_push_item(lua_State *L, gmbl_link *link, gmb_item item, const char *known_name)
{
    gmb_actor key = key_of_item(item);
    if (item.serial == 0) {
        lua_pushnil(L);
        return;
    }
    if (push_existing(L, link, &items, key)) return;

    gmb_world *world = gmbl_world(L, link);
    gmb_mute_reads(world, true);
    uint64_t id = (uint64_t)gmb_to_number(gmb_item_get(world, item, GMB_ITEM_ID), 0);
    gmb_mute_reads(world, false);
    const char *name = gmb_to_string(gmb_item_get(world, item, GMB_ITEM_NAME), known_name);
    if (name)
        push_new(L, link, &items, key, id, name);
    else
        lua_pushnil(L);
}

uint64_t gmbl_read_id(const gmbl_handle *handle)
{
    const gmb_read what = kind_of(handle) == &actors ? GMB_READ_ACTOR_ID : GMB_READ_ITEM_ID;
    gmb_note_read(handle->object.link->world, what, handle->object.order);
    return handle->object.order;
}

gmb_world *gmbl_live_world(lua_State *L, const gmbl_handle *handle)
{
    gmb_world *world = gmbl_world(L, handle->object.link);
    gmb_value answer = kind_of(handle) == &actors
                           ? gmb_actor_get(world, handle->actor, GMB_ACTOR_DEAD)
                           : gmb_item_get(world, handle->item, GMB_ITEM_IS_EFFECT);
    if (answer.type == GMB_FAILURE) gmbl_raise_message(L, answer.string);
    return world;
}

void gmbl_get_handle_valid(lua_State *L, gmbl_object *object, int id)
{
    (void)id;
    lua_pushboolean(L, gmbl_handle_is_valid((const gmbl_handle *)object));
}

void gmbl_get_handle_view(lua_State *L, gmbl_object *object, int id)
{
    static const gmbl_class *const classes[] = {
        [GMBL_DATA_VIEW] = &gmbl_data_class,
        [GMBL_OWN_STATS_VIEW] = &gmbl_own_stats_class,
        [GMBL_VITALS_VIEW] = &gmbl_vitals_class,
    };
    gmbl_live_world(L, (const gmbl_handle *)object);
    gmbl_push_view(L, classes[id]);
}

int gmbl_handles_equal(lua_State *L)
{
    const gmbl_object *left = gmbl_to_object(L, 1);
    const gmbl_handle *right = left ? gmbl_test(L, 2, left->class) : NULL;
    bool are_handles =
        right && (left->class == &gmbl_actor_class || left->class == &gmbl_item_class);
    lua_pushboolean(L, are_handles && left->link == right->object.link &&
                           gmb_actor_equal(((const gmbl_handle *)left)->actor, right->actor));
    return 1;
}
