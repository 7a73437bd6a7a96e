/* Rescues, deaths, and who gets the credit. */
#ifndef GMBI_DEATH_H
#define GMBI_DEATH_H

#include "state/gmb_world.h"

void gmbi_move_credit_to_front(actor_state *target, gmb_actor handle);

static inline void gmbi_credit_damage(const gmb_world *world, actor_state *target,
                                      const actor_state *attacker)
{
    if (attacker == target) return;
    const gmb_actor handle = gmbi_actor_handle(attacker);
    if (!target->credit_count || !gmbi_same_actor(target->credits[0].attacker, handle))
        gmbi_move_credit_to_front(target, handle);
    target->credits[0].at = gmbi_now(world);
}

/* The target is rescued, dies, or (if it is invulnerable) lives on at 0. */
void gmbi_rescue_or_kill(gmb_world *world, hit_state *hit, vital_state *vital);

#endif
