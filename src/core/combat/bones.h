/* Finding where on the body a hit lands. */
#ifndef GMBI_BONES_H
#define GMBI_BONES_H

#include "state/world.h"

/* NULL if the actor has none. */
static inline const definition *gmbi_skeleton_of(const actor_state *actor)
{
    if (actor->cache.skeleton) return actor->cache.skeleton;
    /* A restored actor's skeleton may have been defined since. */
    return gmbi_defined(actor->definition->actor.skeleton, SPACE_SKELETON);
}

/* Gives the hit the skeleton's spelling of its bone, and the region. NULL if it is not there. */
static inline const bone *gmbi_locate_bone(hit_state *hit, const definition *skeleton)
{
    const bone *struck = skeleton ? gmbi_find_bone(&skeleton->skeleton, hit->bone->key) : NULL;
    if (struck) {
        hit->bone = struck->name;
        hit->region = struck->region;
    }
    return struck;
}

/* Warns once for each name that the target's skeleton does not list. */
SELDOM_CALLED void gmbi_warn_about_bone(gmb_world *world, const hit_state *hit,
                                        const definition *skeleton);

#endif
