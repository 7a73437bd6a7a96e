/* How a hit that a script has seen stays readable.
 *
 * A finalizer on every hit would cost more than the hit. So the link keeps only its latest hit in
 * the core. When the next one comes, the latest is copied into its userdata and released. Only one
 * that cannot be copied stays kept, and gets a finalizer. */
#ifndef GMBL_HITS_H
#define GMBL_HITS_H

#include "bridge/object.h"

typedef struct gmbl_hit {
    gmbl_object object;
    const gmb_hit *hit; /* the core's, or `copy` */
    gmb_hit copy;
} gmbl_hit;

void gmbl_push_hit(lua_State *L, gmbl_link *link, const gmb_hit *hit);

/* For a state that closes before its world. It may be called again. */
void gmbl_release_latest_hit(gmbl_link *link);

_Noreturn void gmbl_raise_hit_is_over(lua_State *L);

static inline bool gmbl_hit_is_copy(const gmbl_hit *hit)
{
    return hit->hit == &hit->copy;
}

/* The hit, which is good until the next allocation. */
static inline const gmb_hit *gmbl_read_hit(lua_State *L, const gmbl_hit *hit)
{
    gmbl_world(L, hit->object.link);
    return hit->hit;
}

#endif
