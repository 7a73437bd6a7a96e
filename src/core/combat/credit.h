/* Who has hurt an actor lately, for kills and assists. */
#ifndef GMBI_CREDIT_H
#define GMBI_CREDIT_H

#include "state/world.h"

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

/* Fills in the killer and the assists. */
void gmbi_credit_kill(const gmb_world *world, const actor_state *target, gmb_hit *shown);

#endif
