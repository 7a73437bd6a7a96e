/* A link joins one Lua state to one world. It is the userdata that scripts see as the world.
 *
 * Almost any Lua call that allocates can run a finalizer, and that can change or close the world.
 * So a binding fetches the world after its last allocation, and holds nothing of the core's across
 * the next one. */
#ifndef GMBL_LINK_H
#define GMBL_LINK_H

#include "bridge/address_map.h"
#include "bridge/budget.h"

typedef struct gmbl_link gmbl_link;

/* The start of every userdata that scripts get. */
typedef struct gmbl_object {
    const struct gmbl_class *class;
    gmbl_link *link;
    uint64_t order; /* among those of its class, as keys in a mod's `pairs` */
} gmbl_object;

/* What the bindings hang on a world, whichever states use it. */
typedef struct gmbl_shared {
    gmbl_link *links;
} gmbl_shared;

/* `anchors` is a thread that never runs. Its stack holds the link's Lua values, where C can reach
 * them without the registry, which would keep the world from being collected. */
typedef enum gmbl_anchor {
    GMBL_ANCHOR_WORLD = 1,
    GMBL_ANCHOR_HOOKS,
    GMBL_ANCHOR_NAMES,  /* anchors the strings of the name cache */
    GMBL_ANCHOR_RECENT, /* a mod's newest handles, which would otherwise be remade for each hit */
    GMBL_ANCHOR_ACTORS, /* this and the next three are weak */
    GMBL_ANCHOR_ITEMS,
    GMBL_ANCHOR_VIEWS,
    GMBL_ANCHOR_HITS,
    GMBL_ANCHOR_LATEST_HIT,
    GMBL_ANCHOR_HIT_METATABLE,
    GMBL_ANCHOR_RESULT /* anchors the string that a hook has just returned to the core */
} gmbl_anchor;

struct gmbl_link {
    gmbl_object object;
    gmb_world *world;    /* NULL once it is closed */
    lua_State *caller;   /* the thread that hooks run on */
    gmbl_budget *budget; /* NULL unless the state is a mod's */
    lua_State *anchors;
    lua_State *main_thread;
    gmbl_shared *shared;
    gmbl_link *next;
    struct gmbl_hook *hooks;
    struct gmbl_hit *latest_hit;
    size_t held_hit_count; /* hits in GMBL_ANCHOR_HITS */
    uint64_t objects_made;
    int recent_capacity, recent_position; /* of GMBL_ANCHOR_RECENT */
    bool owns_world;
    bool may_redefine;
    int name_count;
    gmbl_address_map names; /* to gmb_name */
};

/* NULL if the bindings have not met this world. */
gmbl_shared *gmbl_find_shared(const gmb_world *world);

/* Attaches it if need be. NULL if memory runs out. */
gmbl_shared *gmbl_shared_of(gmb_world *world);

/* Gives its anchors to a zeroed link, which is on top of the stack. */
void gmbl_build_anchors(lua_State *L, gmbl_link *link);

/* False if memory runs out. A link that does not own its world stays alive as long as that does. */
bool gmbl_connect(lua_State *L, gmbl_link *link, gmb_world *world);

/* Makes the world forget the link. It may be called again. */
void gmbl_disconnect(gmbl_link *link);

static inline void gmbl_push_anchored(lua_State *L, const gmbl_link *link, gmbl_anchor slot)
{
    lua_pushvalue(link->anchors, (int)slot);
    lua_xmove(link->anchors, L, 1);
}

static inline void gmbl_pop_to_anchor(lua_State *L, const gmbl_link *link, gmbl_anchor slot)
{
    lua_xmove(L, link->anchors, 1);
    lua_replace(link->anchors, (int)slot);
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
    if (link->budget) gmbl_budget_call_out(link->budget);
    return call;
}

static inline void gmbl_leave_quietly(gmbl_call call)
{
    call.link->caller = call.outer_caller;
    if (call.link->budget) gmbl_budget_come_back(call.link->budget);
}

/* Raises the core's message unless `status` is GMB_OK. */
static inline void gmbl_leave(lua_State *L, gmbl_call call, gmb_status status)
{
    gmbl_leave_quietly(call);
    if (status != GMB_OK) gmbl_raise_message(L, gmb_message(call.world));
}

/* Charges a mod for work that grows with its input. A host pays nothing. */
static inline void gmbl_charge_link(lua_State *L, const gmbl_link *link, double instructions)
{
    if (link->budget) gmbl_charge(L, instructions);
}

/* Raises "a mod cannot ACTION" in a mod's state. */
void gmbl_refuse_mod(lua_State *L, const gmbl_link *link, const char *action);

/* lua_pcall, but no finalizer runs during it, so the function can walk the core's storage. */
int gmbl_pcall_undisturbed(lua_State *L, int argument_count, int result_count);

#endif
