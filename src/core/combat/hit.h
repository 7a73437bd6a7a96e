/* A hit, step by step. Start reading at `resolve`. */
#ifndef GMBI_HIT_H
#define GMBI_HIT_H

#include "combat/trace.h"
#include "state/gmb_world.h"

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

static inline pins gmbi_pins_of(const hit_state *hit)
{
    return (pins){gmbi_actor_handle(hit->source), hit->item_definition ? hit->item : (gmb_item){0}};
}

/* Where a hit joins the path. */
typedef enum hit_entry {
    ENTER_AT_GATE,
    ENTER_AS_KILL,    /* at the subtraction, for all that the vital has */
    ENTER_AS_EMPTIED, /* as a kill, after writing 0 to the hit's vital */
    ENTER_AS_DRAINED  /* at death, with the vital already at 0 */
} hit_entry;

/* Runs an open hit, outside any hook. If memory runs out, that is before anything has changed. */
gmb_status gmbi_run_hit(gmb_world *world, hit_state *hit, hit_entry entry);

/* Runs and closes a hit from within a larger call. A failure is noted as a fault. */
void gmbi_land_hit(gmb_world *world, hit_state *hit, hit_entry entry, gmb_outcome *outcome);

/* The whole of a public call: runs and closes the hit and finishes, or from a hook queues it. */
gmb_status gmbi_send_hit(gmb_world *world, hit_state *hit, hit_entry entry, gmb_outcome *outcome);

#endif
