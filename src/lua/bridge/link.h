/* A link joins one Lua state to one world. It is the userdata that scripts see as the world. */
#ifndef GMBL_LINK_H
#define GMBL_LINK_H

#include "base/errors.h"
#include "sandbox/budget.h"

#include <stddef.h>
#include <stdint.h>

/* A map from the addresses of Lua strings, which is cheaper to search than a Lua table. Its owner
 * must anchor the strings, so that no other value can come to have their addresses. */

enum { GMBL_ADDRESS_MAP_BITS = 8, GMBL_ADDRESS_MAP_SIZE = 1 << GMBL_ADDRESS_MAP_BITS };

typedef struct gmbl_address_entry {
    const void *address; /* NULL in a free entry, which is all zeroes */
    const void *value;
} gmbl_address_entry;

/* A search ends at a free entry, so the map must never be full. */
typedef struct gmbl_address_map {
    gmbl_address_entry entries[GMBL_ADDRESS_MAP_SIZE];
} gmbl_address_map;

/* The address's entry, or the free one where it would go. */
static inline gmbl_address_entry *gmbl_find_address(gmbl_address_map *map, const void *address)
{
    size_t i = (uint32_t)(uintptr_t)address * UINT32_C(0x9E3779B1) >> (32 - GMBL_ADDRESS_MAP_BITS);
    while (map->entries[i].address != address && map->entries[i].address)
        i = (i + 1) % GMBL_ADDRESS_MAP_SIZE;
    return &map->entries[i];
}

static inline void gmbl_add_address(gmbl_address_map *map, const void *address, const void *value)
{
    *gmbl_find_address(map, address) = (gmbl_address_entry){address, value};
}

enum { GMBL_MAX_OPTION_SETS = 16 };

/* Almost any Lua call that allocates can run a finalizer, which can change or close the world. So
 * a binding fetches the world after its last allocation, and holds no pointer into the core across
 * the next one. */

typedef struct gmbl_link gmbl_link;

/* The start of every userdata that scripts get. */
typedef struct gmbl_object {
    const struct gmbl_class *class;
    gmbl_link *link;
    uint64_t order; /* sorts the objects of a class when they are keys in a mod's `pairs` */
} gmbl_object;

/* The Lua values that a link keeps alive. They lie on the stack of a thread that never runs, where
 * C reaches them without the registry, which would keep the world from being collected. Nothing
 * that allocates may be done on that thread, since no protected call would catch its error. */
typedef enum gmbl_anchor {
    GMBL_ANCHOR_WORLD = 1,
    /* These are tables: */
    GMBL_ANCHOR_HOOKS,
    GMBL_ANCHOR_NAMES,       /* the strings in `names` */
    GMBL_ANCHOR_OPTION_KEYS, /* the strings in `option_keys` */
    GMBL_ANCHOR_RECENT,      /* a mod's newest handles, which would otherwise be remade per hit */
    GMBL_ANCHOR_OLDER_HITS,  /* the open hits but the latest, by the core's record */
    GMBL_ANCHOR_ACTORS,      /* this and the next are by slot, and weak in a mod */
    GMBL_ANCHOR_ITEMS,
    /* These tables have weak values: */
    GMBL_ANCHOR_GONE_ACTORS,
    GMBL_ANCHOR_GONE_ITEMS,
    GMBL_ANCHOR_VIEWS,
    GMBL_ANCHOR_EXPLAIN_ERROR, /* pushing a C function anew would allocate on LuaJIT */
    /* These are nil until they are needed: */
    GMBL_ANCHOR_ACTOR_METATABLE,
    GMBL_ANCHOR_ITEM_METATABLE,
    GMBL_ANCHOR_HIT_METATABLE,
    GMBL_ANCHOR_HEAL_METATABLE,
    GMBL_ANCHOR_GIVE_METATABLE,
    GMBL_ANCHOR_SWEEPER_METATABLE,
    GMBL_ANCHOR_LATEST_HIT,
    GMBL_ANCHOR_FINALIZER, /* stands in for the world's own once that has run */
    GMBL_ANCHOR_OBSERVER,  /* see gmbl_tell_observer */
    GMBL_ANCHOR_RESULT,    /* what a hook has just returned to the core */
    GMBL_ANCHOR_COUNT = GMBL_ANCHOR_RESULT
} gmbl_anchor;

/* Room above the anchors, where lint walks a hook's variables. */
enum { GMBL_ANCHOR_SPARE_SLOTS = 64 };

struct gmbl_link {
    gmbl_object object;
    gmb_world *world;    /* NULL once it is closed */
    lua_State *caller;   /* the thread that hooks run on */
    gmbl_budget *budget; /* NULL unless the state is a mod's */
    lua_State *anchors;
    lua_State *home_thread;
    gmbl_link **list, *next; /* the world's list of links, or NULL, and the next in it */
    struct gmbl_hook *hooks;
    const bool *lints;        /* the world's gmb_lint_switch */
    struct gmbl_watch *watch; /* under lint: the innermost hook or listener that is running */

    struct gmbl_hit *latest_hit;
    size_t older_hit_count;

    struct gmbl_handle *kept_handles;
    bool has_sweeper;
    bool has_let_go;                      /* of a handle, ever */
    int recent_capacity, recent_position; /* of GMBL_ANCHOR_RECENT */

    uint32_t built_metatables; /* a bit for each anchor */
    uint64_t objects_made;
    bool owns_world;
    bool may_redefine;
    int name_count, option_key_count;
    gmbl_address_map names;       /* to gmb_name */
    gmbl_address_map option_keys; /* to a row of `option_numbers` */
    /* For each of those strings, its number from 1 in each set of options; 0 until it is used. */
    uint8_t option_numbers[GMBL_ADDRESS_MAP_SIZE / 2][GMBL_MAX_OPTION_SETS];
};

/* Gives its anchors to a link that is on top of the stack, and is zeroed but for its budget. */
void gmbl_build_anchors(lua_State *L, gmbl_link *link);

/* Pushes a new table whose values are weak. */
void gmbl_new_weak_table(lua_State *L);

/* False if memory runs out. A link that does not own its world lives as long as the world does. */
bool gmbl_connect(lua_State *L, gmbl_link *link, gmb_world *world);

/* Makes the world forget the link. It may be called again. */
void gmbl_disconnect(gmbl_link *link);

/* The state's link to the world, or NULL. */
gmbl_link *gmbl_find_link(lua_State *L, const gmb_world *world);

/* NULL unless the link is a mod's, which it never is in the host half. */
static inline gmbl_budget *gmbl_link_budget(const gmbl_link *link)
{
#ifdef GMBL_HOST_HALF
    (void)link;
    return NULL;
#else
    return link->budget;
#endif
}

static inline void gmbl_push_anchored(lua_State *L, const gmbl_link *link, gmbl_anchor anchor)
{
    lua_pushvalue(link->anchors, (int)anchor);
    lua_xmove(link->anchors, L, 1);
}

static inline void gmbl_pop_to_anchor(lua_State *L, const gmbl_link *link, gmbl_anchor anchor)
{
    lua_xmove(L, link->anchors, 1);
    lua_replace(link->anchors, (int)anchor);
}

static inline gmb_world *gmbl_world(lua_State *L, const gmbl_link *link)
{
    if (!link->world) gmbl_raise_message(L, "the world is closed");
    return link->world;
}

/* Brackets a core call that can run hooks. Nothing between the two may raise a Lua error. */
typedef struct gmbl_call {
    gmb_world *world;
    gmbl_link *link;
    lua_State *outer_caller;
} gmbl_call;

static inline gmbl_call gmbl_enter(lua_State *L, gmbl_link *link)
{
    gmbl_call call = {gmbl_world(L, link), link, link->caller};
    link->caller = L;
    if (gmbl_link_budget(link)) gmbl_budget_call_out(link->budget);
    return call;
}

static inline void gmbl_leave_quietly(gmbl_call call)
{
    call.link->caller = call.outer_caller;
    if (gmbl_link_budget(call.link)) gmbl_budget_come_back(call.link->budget);
}

/* Raises the core's message unless `status` is GMB_OK. */
static inline void gmbl_leave(lua_State *L, gmbl_call call, gmb_status status)
{
    gmbl_leave_quietly(call);
    if (status != GMB_OK) gmbl_raise_message(L, gmb_message(call.world));
}

/* The same two, for a call that lint may warn of at the script's line. */
void gmbl_locate_script(void *L, char *where, size_t size);

static inline gmbl_call gmbl_enter_located(lua_State *L, gmbl_link *link)
{
    gmbl_call call = gmbl_enter(L, link);
    if (*link->lints) gmb_set_locator(call.world, gmbl_locate_script, L);
    return call;
}

static inline void gmbl_leave_located(lua_State *L, gmbl_call call, gmb_status status)
{
    gmb_set_locator(call.world, NULL, NULL);
    gmbl_leave(L, call, status);
}

/* Call it before the label goes to the core, and before anything is fetched: listeners may run. */
static inline void gmbl_lint_label(lua_State *L, gmbl_link *link, unsigned kinds, const char *label)
{
    if (!link->world || !*link->lints) return;
    gmbl_call call = gmbl_enter_located(L, link);
    gmbl_leave_located(L, call, gmb_lint_label(call.world, kinds, label));
}

/* Tells the console, while one of its lines runs, of a "load", "reload" or "tick" that is about to
 * happen outside any hook or try. */
void gmbl_tell_observer(lua_State *L, gmbl_link *link, const char *call);

/* Raises "a mod cannot ACTION" in a mod's state. */
void gmbl_refuse_mod(lua_State *L, const gmbl_link *link, const char *action);

#ifdef GMBL_HOST_HALF

/* No mod runs in the host half, which is built without budget.c. */
#define gmbl_charge(L, instructions) ((void)(L), (void)(instructions))
#define gmbl_begin_turn(budget, L, hook, turn) ((void)(turn), GMBL_BEGUN)
#define gmbl_end_turn(budget, turn) ((void)0)
#define gmbl_budget_review(budget, L, status) ((void)(L), (void)(status), false)

#endif

/* Charges for work that grows with its input, and raises an error if the mod cannot afford it. */
static inline void gmbl_charge_link(lua_State *L, const gmbl_link *link, double instructions)
{
    if (gmbl_link_budget(link)) gmbl_charge(L, instructions);
}

/* Charges for a small, fixed piece of work. It never raises an error. */
static inline void gmbl_charge_link_later(const gmbl_link *link, double instructions)
{
    gmbl_charge_later(gmbl_link_budget(link), instructions);
}

#endif
