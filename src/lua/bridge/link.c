#include "bridge/link.h"

#include <stdlib.h>

static const char shared_key = 0;

/* Setting an existing key to nil allocates nothing, so this is safe at any time. */
static void unanchor(gmbl_link *link)
{
    lua_pushnil(link->anchors);
    lua_rawsetp(link->anchors, LUA_REGISTRYINDEX, link);
}

static void release_shared(void *context)
{
    gmbl_shared *shared = context;
    for (gmbl_link *link = shared->links; link; link = link->next) {
        link->world = NULL;
        link->shared = NULL;
        if (!link->owns_world) unanchor(link);
    }
    free(shared);
}

gmbl_shared *gmbl_find_shared(const gmb_world *world)
{
    return world ? gmb_attached(world, &shared_key) : NULL;
}

gmbl_shared *gmbl_shared_of(gmb_world *world)
{
    gmbl_shared *shared = gmbl_find_shared(world);
    if (shared) return shared;
    shared = calloc(1, sizeof *shared);
    if (shared && gmb_attach(world, &shared_key, shared, release_shared) == GMB_OK) return shared;
    free(shared);
    return NULL;
}

void gmbl_build_anchors(lua_State *L, gmbl_link *link)
{
    int world = lua_gettop(L);
    gmbl_reserve_stack(L, GMBL_ANCHOR_RESULT + 3);
    lua_rawgeti(L, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
    link->caller = link->main_thread = lua_tothread(L, -1);
    link->anchors = lua_newthread(L);
    lua_setiuservalue(L, world, 1);

    lua_createtable(L, 0, 1);
    int weak = lua_gettop(L);
    lua_pushliteral(L, "v");
    lua_setfield(L, weak, "__mode");

    lua_pushvalue(L, world);
    for (int slot = GMBL_ANCHOR_HOOKS; slot <= GMBL_ANCHOR_HITS; slot++) {
        lua_newtable(L);
        if (slot < GMBL_ANCHOR_ACTORS) continue;
        lua_pushvalue(L, weak);
        lua_setmetatable(L, -2);
    }
    lua_settop(L, weak + GMBL_ANCHOR_RESULT);
    lua_xmove(L, link->anchors, GMBL_ANCHOR_RESULT);
    lua_settop(L, world);
}

bool gmbl_connect(lua_State *L, gmbl_link *link, gmb_world *world)
{
    gmbl_shared *shared = gmbl_shared_of(world);
    if (!shared) return false;
    if (!link->owns_world) {
        gmbl_push_anchored(L, link, GMBL_ANCHOR_WORLD);
        lua_rawsetp(L, LUA_REGISTRYINDEX, link);
    }
    link->world = world;
    link->shared = shared;
    link->next = shared->links;
    shared->links = link;
    return true;
}

void gmbl_disconnect(gmbl_link *link)
{
    if (!link->shared) return;
    gmbl_link **place = &link->shared->links;
    while (*place != link)
        place = &(*place)->next;
    *place = link->next;
    link->shared = NULL;
}

void gmbl_refuse_mod(lua_State *L, const gmbl_link *link, const char *action)
{
    if (link->budget) gmbl_raise(L, "a mod cannot %s: that is for the host", action);
}

int gmbl_pcall_undisturbed(lua_State *L, int argument_count, int result_count)
{
    bool is_collecting = lua_gc(L, LUA_GCISRUNNING) == 1;
    if (is_collecting) lua_gc(L, LUA_GCSTOP);
    int status = lua_pcall(L, argument_count, result_count, 0);
    if (is_collecting) lua_gc(L, LUA_GCRESTART);
    return status;
}
