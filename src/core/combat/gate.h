/* Step 1 of a hit: what can stop it as a whole. */
#ifndef GMBI_GATE_H
#define GMBI_GATE_H

#include "state/world.h"

bool gmbi_check_gate(gmb_world *world, hit_state *hit);

static inline bool gmbi_is_friendly_fire(const hit_state *hit)
{
    const name *team = hit->target->team;
    return team &&
           (hit->team == team ||
            (hit->source && hit->source->team == team && !(hit->skip & SKIP_TEAM_OF_SOURCE))) &&
           hit->source != hit->target && !(hit->skip & SKIP_TEAM);
}

/* If it does not, the hit is marked as blocked and its amount is 0. */
static inline bool gmbi_passes_gate(gmb_world *world, hit_state *hit)
{
    bool may_be_stopped = hit->target->cache.traits & TRAIT_IMMUNE ||
                          hit->hooks & EVENT_BIT(GMB_AVOID) || gmbi_is_friendly_fire(hit);
    return !RARELY(may_be_stopped) || gmbi_check_gate(world, hit);
}

#endif
