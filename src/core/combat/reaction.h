/* The last point hit on an actor, and the body's reaction to it. */
#ifndef GMBI_REACTION_H
#define GMBI_REACTION_H

#include "state/world.h"

/* For a template with a reaction. `amount` is that at the subtraction. */
void gmbi_start_reaction(const gmb_world *world, actor_state *actor, double impulse, double amount);

/* Remembers a point hit that was not blocked, and starts the reaction to it. */
static inline void gmbi_store_point_hit(const gmb_world *world, const hit_state *hit, double amount)
{
    actor_state *actor = hit->target;
    actor->last_bone = hit->bone;
    actor->last_region = hit->region;
    actor->was_point_hit = true;
    actor->has_direction = hit->has_direction;
    actor->has_location = hit->has_location;
    if (hit->has_direction) actor->last_direction = hit->direction;
    if (hit->has_location) actor->last_location = hit->location;
    if (actor->cache.reacts && !actor->dead)
        gmbi_start_reaction(world, actor, hit->impulse, amount);
}

#endif
