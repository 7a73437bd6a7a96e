/* How a hit that a script has seen stays readable.
 *
 * A hit's userdata first reads the core's own record, which the link keeps. When the next hit
 * comes, the record is copied into Lua's memory and released. So a hit needs no finalizer, and the
 * collector sees all that it weighs. If no script can have kept the userdata (see escape.h),
 * nothing is copied, and it stands for the next hit. */
#ifndef GMBL_HIT_OBJECTS_H
#define GMBL_HIT_OBJECTS_H

#include "bridge/object.h"

typedef struct gmbl_hit {
    gmbl_object object;
    const gmb_hit *hit;
    bool is_open; /* `hit` is the core's record; otherwise it lies in the userdata's user value */
    bool may_be_kept;
} gmbl_hit;

/* The core must not release `hit` meanwhile. */
void gmbl_push_hit(lua_State *L, gmbl_link *link, const gmb_hit *hit, bool may_be_kept);

/* Makes the link's latest hit stand for `hit`, if that needs no allocation. */
static inline bool gmbl_claim_latest_hit(gmbl_link *link, const gmb_hit *hit, bool may_be_kept)
{
    gmbl_hit *latest = link->latest_hit;
    if (!latest) return false;
    if (latest->hit != hit) {
        if (latest->may_be_kept || link->older_hit_count > 0 || !latest->hit->finished)
            return false;
        gmb_hit_release(link->world, latest->hit);
        gmb_hit_keep(link->world, hit);
        latest->hit = hit;
    }
    latest->may_be_kept |= may_be_kept;
    return true;
}

/* Pushes a follow-up of the hit at index 1, which gmbl_detach_hit has copied. */
void gmbl_push_followup(lua_State *L, size_t index);

/* Gives the hit at `index` a copy of its own if it is open. False if it is still running. */
bool gmbl_detach_hit(lua_State *L, int index);

/* For a state that closes before its world. It may be called again. */
void gmbl_release_open_hits(gmbl_link *link);

_Noreturn void gmbl_raise_hit_is_over(lua_State *L);

/* The hit, which is good until the next allocation. */
static inline const gmb_hit *gmbl_read_hit(lua_State *L, const gmbl_object *object)
{
    gmbl_world(L, object->link);
    return ((const gmbl_hit *)object)->hit;
}

#endif
