/* The steps that multiply each part of a hit. A hit calls one only when something takes part in it.
 */
#ifndef GMBI_SCALING_H
#define GMBI_SCALING_H

#include "combat/trace.h"

static ALWAYS_INLINE void gmbi_scale_hit(gmb_world *world, hit_state *hit, const char *step,
                                         const definition *by, double factor)
{
    FOR_EACH_PART (part, hit)
        part->amount = gmbi_bound(part->amount * factor, (rounding)hit->rounding);
    gmbi_trace(world, hit, step, by);
}

void gmbi_scale_by_damage_dealt(gmb_world *world, hit_state *hit);
void gmbi_scale_by_resistance(gmb_world *world, hit_state *hit);
void gmbi_scale_by_damage_taken(gmb_world *world, hit_state *hit);

#endif
