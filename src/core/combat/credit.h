/* Who has hurt an actor lately, for kills and assists. */
#ifndef GMBI_CREDIT_H
#define GMBI_CREDIT_H

#include "state/world.h"

void gmbi_credit_damage(const gmb_world *world, actor_state *target, const actor_state *attacker);

/* Fills in the killer and the assists. */
void gmbi_credit_kill(const gmb_world *world, const actor_state *target, gmb_hit *shown);

#endif
