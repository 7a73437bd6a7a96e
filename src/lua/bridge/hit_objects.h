/* How a hit that a script has seen stays readable.
 *
 * A hit's userdata first reads the core's own record, which the link keeps. When the next hit
 * comes, the record is copied into Lua's memory and released. So a hit needs no finalizer, and the
 * collector sees all that it weighs. If no script can have kept the userdata (see escape.h),
 * nothing is copied, and it stands for the next hit. */
#ifndef GMBL_HIT_OBJECTS_H
#define GMBL_HIT_OBJECTS_H

#include "bridge/object.h"

#include <gambeson/gambeson.h>

/* A finished hit without the members that it does not use. Every hit that a script sees is packed
 * once, and what a collection costs grows with the size of its garbage. */

void gmbl_unpack_hit(const unsigned char *packed, gmb_hit *hit);

/* How a hit that a script has seen stays readable.
 *
 * A hit's userdata first reads the core's own record, which the link keeps. When the next hit
 * comes, the record is copied into Lua's memory and released. So a hit needs no finalizer, and the
 * collector sees all that it weighs. If no script can have kept the userdata (see escape.h),
 * nothing is copied, and it stands for the next hit. */

typedef enum gmbl_hit_state {
    GMBL_HIT_SPARE,  /* made ahead, and not yet seen by a script */
    GMBL_HIT_OPEN,   /* `hit` is the core's record */
    GMBL_HIT_PACKED, /* it is in `packed` */
    GMBL_HIT_COPIED  /* `hit` lies in the userdata's user value */
} gmbl_hit_state;

typedef struct gmbl_hit {
    gmbl_object object;
    const gmb_hit *hit;
    uint16_t room; /* in `packed` */
    uint8_t state; /* a gmbl_hit_state */
    bool may_be_kept;
    unsigned char packed[];
} gmbl_hit;

/* The core must not release `hit` meanwhile. */
void gmbl_push_hit(lua_State *L, gmbl_link *link, const gmb_hit *hit, bool may_be_kept);

/* Says that a script may still hold the open hit when the next one comes. */
static inline void gmbl_give_hit_away(gmbl_link *link, gmbl_hit *open)
{
    open->may_be_kept = true;
    link->wants_spare_hit |= open == link->latest_hit;
}

/* Makes the link's latest hit stand for `hit`, if that needs no allocation. */
static inline bool gmbl_claim_latest_hit(gmbl_link *link, const gmb_hit *hit, bool may_be_kept)
{
    gmbl_hit *latest = link->latest_hit;
    if (!latest) return false;
    if (latest->hit != hit) {
        if (latest->may_be_kept || link->older_hit_count > 0) return false;
        if (latest->hit && !latest->hit->finished) return false;
        gmb_hit_release(link->world, latest->hit);
        gmb_hit_keep(link->world, hit);
        latest->hit = hit;
        latest->state = GMBL_HIT_OPEN;
    }
    if (may_be_kept) gmbl_give_hit_away(link, latest);
    return true;
}

/* Outside a hook, gives the core's records back and makes the next hit's userdata. A hook that
 * finds it ready needs one protected call in place of two. */
void gmbl_make_spare_hit(lua_State *L, gmbl_link *link);

/* Pushes a follow-up of the hit at index 1, which gmbl_detach_hit has made GMBL_HIT_COPIED. */
void gmbl_push_followup(lua_State *L, size_t index);

/* Gives the hit at `index` a copy of its own if it is open. False if it is still running. */
bool gmbl_detach_hit(lua_State *L, int index);

/* For a state that closes before its world. It may be called again. */
void gmbl_release_open_hits(gmbl_link *link);

_Noreturn void gmbl_raise_hit_is_over(lua_State *L);

/* The hit, which may be in `storage`, and is good until the next allocation. */
static inline const gmb_hit *gmbl_read_hit(lua_State *L, const gmbl_hit *hit, gmb_hit *storage)
{
    gmbl_world(L, hit->object.link);
    if (hit->state != GMBL_HIT_PACKED) return hit->hit;
    gmbl_unpack_hit(hit->packed, storage);
    return storage;
}

#endif
