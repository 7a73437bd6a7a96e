#include "bridge/hits.h"

#include <string.h>

static const char held_metatable_key = 0;

/* Another object's finalizer may still read the hit afterwards, so the copy is kept sound. */
static void copy_and_release(gmbl_hit *hit)
{
    const gmb_hit *kept = hit->hit;
    /* In parts, since most hits have no vectors or assists, and small copies are the quickest. */
    enum { VECTORS = offsetof(gmb_hit, direction), NAMES = offsetof(gmb_hit, rescued_by) };
    char *copy = (char *)&hit->copy;
    memcpy(copy, kept, VECTORS);
    if (kept->has_direction || kept->has_location || kept->assist_count)
        memcpy(copy + VECTORS, (const char *)kept + VECTORS, NAMES - VECTORS);
    memcpy(copy + NAMES, (const char *)kept + NAMES, sizeof *kept - NAMES);
    hit->copy.has_data = false;
    hit->copy.step_count = hit->copy.followup_count = 0;
    hit->hit = &hit->copy;
    gmb_hit_release(hit->object.link->world, kept);
}

static int finalize_held_hit(lua_State *L)
{
    gmbl_hit *hit = gmbl_test(L, 1, &gmbl_hit_class);
    if (hit && hit->object.link->world && !gmbl_hit_is_copy(hit)) {
        hit->object.link->held_hit_count--;
        copy_and_release(hit);
    }
    return 0;
}

static void push_held_metatable(lua_State *L)
{
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &held_metatable_key) != LUA_TNIL) return;
    lua_pop(L, 1);
    gmbl_new_metatable(L, &gmbl_hit_class);
    lua_pushcfunction(L, finalize_held_hit);
    lua_setfield(L, -2, "__gc");
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &held_metatable_key);
}

static bool can_be_copied(const gmb_hit *hit)
{
    return hit->finished && !hit->has_data && hit->step_count == 0 && hit->followup_count == 0;
}

static void hold_latest_hit(lua_State *L, gmbl_link *link)
{
    push_held_metatable(L); /* which may run finalizers, so it comes first */
    if (link->latest_hit) {
        gmbl_push_anchored(L, link, GMBL_ANCHOR_HITS);
        gmbl_push_anchored(L, link, GMBL_ANCHOR_LATEST_HIT);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, -3, link->latest_hit->hit);
        lua_pushvalue(L, -3);
        lua_setmetatable(L, -2);
        lua_pop(L, 2);
        link->held_hit_count++;
        link->latest_hit = NULL;
    }
    lua_pop(L, 1);
}

void gmbl_release_latest_hit(gmbl_link *link)
{
    if (link->latest_hit && link->world) copy_and_release(link->latest_hit);
    link->latest_hit = NULL;
}

static bool push_known_hit(lua_State *L, const gmbl_link *link, const gmb_hit *hit)
{
    if (link->latest_hit && link->latest_hit->hit == hit) {
        gmbl_push_anchored(L, link, GMBL_ANCHOR_LATEST_HIT);
        return true;
    }
    if (link->held_hit_count == 0) return false;
    bool is_held = lua_rawgetp(link->anchors, GMBL_ANCHOR_HITS, hit) != LUA_TNIL;
    lua_xmove(link->anchors, L, 1);
    if (!is_held) lua_pop(L, 1);
    return is_held;
}

void gmbl_push_hit(lua_State *L, gmbl_link *link, const gmb_hit *hit)
{
    if (push_known_hit(L, link, hit)) return;

    gmbl_hit *made = gmbl_new_object(L, link, &gmbl_hit_class, sizeof *made);
    gmbl_push_anchored(L, link, GMBL_ANCHOR_HIT_METATABLE);
    lua_setmetatable(L, -2);
    if (link->latest_hit && link->world && !can_be_copied(link->latest_hit->hit))
        hold_latest_hit(L, link);
    gmbl_release_latest_hit(link);

    gmb_hit_keep(gmbl_world(L, link), hit);
    made->hit = hit;
    link->latest_hit = made;
    lua_pushvalue(L, -1);
    gmbl_pop_to_anchor(L, link, GMBL_ANCHOR_LATEST_HIT);
}

_Noreturn void gmbl_raise_hit_is_over(lua_State *L)
{
    gmbl_raise_message(L, "this hit has finished and cannot be changed");
}
