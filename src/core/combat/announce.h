/* The last step of a hit: the target's reaction, and the hooks and listeners that are told. */
#ifndef GMBI_ANNOUNCE_H
#define GMBI_ANNOUNCE_H

#include "state/gmb_world.h"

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

/* `as_hit` is false for a kill, which has no on_hit. */
void gmbi_announce(gmb_world *world, hit_state *hit, bool as_hit);

/* For a vital that was emptied outside a hit. */
void gmbi_announce_empty(gmb_world *world, actor_state *actor, const vital_state *vital);

#endif
