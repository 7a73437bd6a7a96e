/* The last point hit on an actor, and the body's reaction to it. */
#ifndef GMBI_REACTION_H
#define GMBI_REACTION_H

#include "state/state.h"

/* For a template with a reaction. `amount` is that at the subtraction. */
void gmbi_start_reaction(const gmb_world *world, actor_state *actor, double impulse, double amount);

/* Each of the pointers may be NULL. */
static inline void gmbi_store_point_hit(actor_state *actor, name *bone_name, name *region,
                                        const gmb_vector *direction, const gmb_vector *location)
{
    actor->last_bone = bone_name;
    actor->last_region = region;
    actor->was_point_hit = true;
    actor->has_direction = direction != NULL;
    actor->has_location = location != NULL;
    if (direction) actor->last_direction = *direction;
    if (location) actor->last_location = *location;
}

#endif
