/* The last point hit on an actor, and the body's reaction to it. */
#ifndef GMBI_REACTION_H
#define GMBI_REACTION_H

#include "state/state.h"

void gmbi_start_reaction(const gmb_world *world, const hit_state *hit);

static inline void gmbi_store_point_hit(const gmb_world *world, const hit_state *hit)
{
    actor_state *actor = hit->target;
    actor->last_bone = hit->bone;
    actor->last_region = hit->region;
    actor->was_point_hit = true;
    actor->has_direction = hit->shown.has_direction;
    actor->has_location = hit->shown.has_location;
    if (hit->shown.has_direction) actor->last_direction = hit->shown.direction;
    if (hit->shown.has_location) actor->last_location = hit->shown.location;
    if (actor->definition->actor.reaction && !actor->dead) gmbi_start_reaction(world, hit);
}

#endif
