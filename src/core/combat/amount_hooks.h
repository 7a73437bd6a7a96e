/* The hooks that decide a hit's amount: `attack`, `before_armor` and `after_armor`. */
#ifndef GMBI_AMOUNT_HOOKS_H
#define GMBI_AMOUNT_HOOKS_H

#include "state/world.h"

/* Asks them in turn, until the amount is 0. */
void gmbi_ask_for_amount(gmb_world *world, hit_state *hit, gmb_event_kind kind, actor_state *actor);

#endif
