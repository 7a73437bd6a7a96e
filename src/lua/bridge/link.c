#include "bridge/link.h"

#include <stdio.h>
#include <stdlib.h>

/* The world holds its list of links under this address. Each half of the bindings has a copy of
 * this file, and so a list of its own. */
static const char links_key = 0;

/* Setting an existing key to nil allocates nothing, so this is safe at any time. */
static void let_go_of_borrower(gmbl_link *link)
{
    lua_pushnil(link->anchors);
    lua_rawsetp(link->anchors, LUA_REGISTRYINDEX, link);
}

static void close_links(void *context)
{
    gmbl_link **list = context;
    for (gmbl_link *link = *list; link; link = link->next) {
        link->world = NULL;
        link->list = NULL;
        if (!link->owns_world) let_go_of_borrower(link);
    }
    free((void *)list);
}

/* NULL if memory runs out. */
static gmbl_link **attach_list(gmb_world *world)
{
    gmbl_link **list = gmb_attached(world, &links_key);
    if (list) return list;
    list = calloc(1, sizeof(gmbl_link *));
    if (list && gmb_attach(world, &links_key, (void *)list, close_links) == GMB_OK) return list;
    free((void *)list);
    return NULL;
}

void gmbl_new_weak_table(lua_State *L)
{
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushliteral(L, "v");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}

void gmbl_build_anchors(lua_State *L, gmbl_link *link)
{
    int world = lua_gettop(L);
    gmbl_reserve_stack(L, GMBL_ANCHOR_COUNT + LUA_MINSTACK);
    link->caller = link->home_thread = gmbl_home_thread(L);
    link->anchors = lua_newthread(L);
    gmbl_set_user_value(L, world);
    if (!lua_checkstack(link->anchors, GMBL_ANCHOR_COUNT + GMBL_ANCHOR_SPARE_SLOTS))
        gmbl_raise_no_memory(L);

    int first_weak = link->budget ? GMBL_ANCHOR_ACTORS : GMBL_ANCHOR_GONE_ACTORS;
    lua_pushvalue(L, world);
    for (int anchor = GMBL_ANCHOR_HOOKS; anchor <= GMBL_ANCHOR_VIEWS; anchor++) {
        if (anchor < first_weak)
            lua_newtable(L);
        else
            gmbl_new_weak_table(L);
    }
    lua_pushcfunction(L, gmbl_explain_error);
    /* LuaJIT's luaL_unref writes to this key, and must not have to allocate it. */
    lua_pushinteger(L, 0);
    lua_rawseti(L, world + GMBL_ANCHOR_HOOKS, 0);

    lua_settop(L, world + GMBL_ANCHOR_COUNT);
    lua_xmove(L, link->anchors, GMBL_ANCHOR_COUNT);
}

bool gmbl_connect(lua_State *L, gmbl_link *link, gmb_world *world)
{
    gmbl_link **list = attach_list(world);
    if (!list) return false;
    if (!link->owns_world) {
        gmbl_push_anchored(L, link, GMBL_ANCHOR_WORLD);
        lua_rawsetp(L, LUA_REGISTRYINDEX, link);
    }
    link->world = world;
    link->lints = gmb_lint_switch(world);
    link->list = list;
    link->next = *list;
    *list = link;
    return true;
}

void gmbl_disconnect(gmbl_link *link)
{
    if (!link->list) return;
    gmbl_link **pointer = link->list;
    while (*pointer != link)
        pointer = &(*pointer)->next;
    *pointer = link->next;
    link->list = NULL;
}

gmbl_link *gmbl_find_link(lua_State *L, const gmb_world *world)
{
    const lua_State *home_thread = gmbl_home_thread(L);
    gmbl_link **list = gmb_attached(world, &links_key);
    gmbl_link *link = list ? *list : NULL;
    while (link && link->home_thread != home_thread)
        link = link->next;
    return link;
}

void gmbl_refuse_mod(lua_State *L, const gmbl_link *link, const char *action)
{
    if (link->budget) gmbl_raise(L, "a mod cannot %s: that is for the host", action);
}

void gmbl_locate_script(void *L, char *where, size_t size)
{
    char found[GMBL_WHERE_SIZE];
    if (gmbl_find_where(L, found)) snprintf(where, size, "%s", found);
}

void gmbl_tell_observer(lua_State *L, gmbl_link *link, const char *call)
{
    if (lua_isnil(link->anchors, GMBL_ANCHOR_OBSERVER) || gmb_in_try(link->world) ||
        gmb_in_hook(link->world))
        return;
    gmbl_push_anchored(L, link, GMBL_ANCHOR_OBSERVER);
    lua_pushstring(L, call);
    lua_call(L, 1, 0);
}
