#include "bridge/hit_objects.h"

#include <string.h>

static gmbl_hit *new_hit(lua_State *L, gmbl_link *link, const gmb_hit *hit)
{
    gmbl_hit *made =
        gmbl_new_object(L, link, &gmbl_hit_class, GMBL_ANCHOR_HIT_METATABLE, sizeof *made, 1);
    made->hit = hit;
    made->is_open = made->may_be_kept = false;
    return made;
}

/* Stops finding the userdata by the core's record, which is about to be released. */
static void forget_record(lua_State *L, gmbl_link *link, const gmbl_hit *open)
{
    if (open == link->latest_hit) {
        link->latest_hit = NULL;
        return;
    }
    gmbl_push_anchored(L, link, GMBL_ANCHOR_OLDER_HITS);
    lua_pushnil(L);
    lua_rawsetp(L, -2, open->hit);
    lua_pop(L, 1);
    link->older_hit_count--;
}

/* Gives the open hit on top of the stack a full copy. A finalizer may do the same meanwhile. */
static void copy_out(lua_State *L, gmbl_link *link)
{
    gmbl_hit *hit = lua_touserdata(L, -1);
    /* Most hits are no more than their struct, of which half is room for parts that they lack. */
    const bool is_plain = !hit->hit->traced && !hit->hit->has_data;
    const size_t size = is_plain
                            ? offsetof(gmb_hit, parts) + hit->hit->part_count * sizeof(gmb_hit_part)
                            : gmb_hit_copy_size(hit->hit);
    void *memory = lua_newuserdatauv(L, size, 0);
    if (!hit->is_open) {
        lua_pop(L, 1);
        return;
    }
    gmbl_set_user_value(L, -2);
    gmb_world *world = gmbl_world(L, link);
    const gmb_hit *original = hit->hit;
    const gmb_hit *copy =
        is_plain ? memcpy(memory, original, size) : gmb_hit_copy(original, memory);
    if (hit->is_open) {
        forget_record(L, link, hit);
        gmb_hit_release(world, original);
    }
    hit->hit = copy;
    hit->is_open = false;
}

/* A previewed hit goes on gaining follow-ups while those run.  */
static bool is_complete(const gmb_hit *hit, const gmb_hit *next)
{
    return hit->finished && !(hit->traced && hit->depth == 0 && next->depth > 0);
}

static bool push_complete_older_hit(lua_State *L, gmbl_link *link, const gmb_hit *next)
{
    gmbl_world(L, link);
    gmbl_push_anchored(L, link, GMBL_ANCHOR_OLDER_HITS);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (!is_complete(((const gmbl_hit *)lua_touserdata(L, -1))->hit, next)) continue;
        lua_replace(L, -3);
        lua_pop(L, 1);
        return true;
    }
    lua_pop(L, 1);
    return false;
}

/* Leaves the link without an open latest hit. One that is not complete becomes an older hit. */
static void retire_latest_hit(lua_State *L, gmbl_link *link, const gmb_hit *next)
{
    while (link->latest_hit) {
        gmbl_hit *latest = link->latest_hit;
        gmbl_world(L, link);
        if (!is_complete(latest->hit, next)) {
            gmbl_push_anchored(L, link, GMBL_ANCHOR_OLDER_HITS);
            gmbl_push_anchored(L, link, GMBL_ANCHOR_LATEST_HIT);
            lua_rawsetp(L, -2, latest->hit);
            lua_pop(L, 1);
            link->older_hit_count++;
            link->latest_hit = NULL;
        } else {
            gmbl_push_anchored(L, link, GMBL_ANCHOR_LATEST_HIT);
            copy_out(L, link);
            lua_pop(L, 1);
        }
    }
}

static bool push_older_hit(lua_State *L, const gmbl_link *link, const gmb_hit *hit)
{
    if (link->older_hit_count == 0) return false;
    gmbl_push_anchored(L, link, GMBL_ANCHOR_OLDER_HITS);
    bool is_there = lua_rawgetp(L, -1, hit) != LUA_TNIL;
    if (is_there) lua_insert(L, -2);
    lua_pop(L, is_there ? 1 : 2);
    return is_there;
}

void gmbl_push_hit(lua_State *L, gmbl_link *link, const gmb_hit *hit, bool may_be_kept)
{
    if (push_older_hit(L, link, hit)) return;
    if (!gmbl_claim_latest_hit(link, hit, may_be_kept)) {
        while (link->older_hit_count > 0 && push_complete_older_hit(L, link, hit)) {
            copy_out(L, link);
            lua_pop(L, 1);
        }
        gmbl_hit *made = new_hit(L, link, hit);
        retire_latest_hit(L, link, hit);
        gmb_hit_keep(gmbl_world(L, link), hit);
        made->is_open = true;
        made->may_be_kept = may_be_kept;
        gmbl_pop_to_anchor(L, link, GMBL_ANCHOR_LATEST_HIT);
        link->latest_hit = made;
    }
    gmbl_push_anchored(L, link, GMBL_ANCHOR_LATEST_HIT);
}

bool gmbl_detach_hit(lua_State *L, int index)
{
    const gmbl_hit *hit = lua_touserdata(L, index);
    gmbl_link *link = hit->object.link;
    gmbl_world(L, link);
    if (!hit->is_open) return true;
    if (!hit->hit->finished) return false;
    lua_pushvalue(L, index);
    copy_out(L, link);
    lua_pop(L, 1);
    return true;
}

void gmbl_push_followup(lua_State *L, size_t index)
{
    const gmbl_hit *parent = lua_touserdata(L, 1);
    gmbl_link *link = parent->object.link;
    gmbl_world(L, link);
    const gmb_hit *followup = gmb_hit_followup(parent->hit, index);
    gmbl_push_anchored(L, link, GMBL_ANCHOR_VIEWS);
    if (lua_rawgetp(L, -1, followup) == LUA_TNIL) {
        lua_pop(L, 1);
        new_hit(L, link, followup);
        gmbl_push_user_value(L, 1);
        gmbl_set_user_value(L, -2);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, -3, followup);
    }
    lua_remove(L, -2);
}

void gmbl_release_open_hits(gmbl_link *link)
{
    lua_State *anchors = link->anchors;
    if (link->world && link->latest_hit) gmb_hit_release(link->world, link->latest_hit->hit);
    if (link->world && link->older_hit_count > 0)
        for (lua_pushnil(anchors); lua_next(anchors, GMBL_ANCHOR_OLDER_HITS); lua_pop(anchors, 1))
            gmb_hit_release(link->world, lua_touserdata(anchors, -2));
    link->latest_hit = NULL;
    link->older_hit_count = 0;
}

_Noreturn void gmbl_raise_hit_is_over(lua_State *L)
{
    gmbl_raise_message(L, "this hit has finished and cannot be changed");
}
