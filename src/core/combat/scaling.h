/* The steps of a hit that multiply its amount or ask hooks for a new one. A hit calls each only
 * when something takes part in it. */
#ifndef GMBI_SCALING_H
#define GMBI_SCALING_H

#include "state/state.h"

/* Asks the `attack`, `before_armor` or `after_armor` hooks, until the amount is 0. */
void gmbi_ask_for_amount(gmb_world *world, hit_state *hit, gmb_event_kind kind, actor_state *actor);

void gmbi_scale_by_damage_dealt(gmb_world *world, hit_state *hit);
void gmbi_scale_by_resistance(gmb_world *world, hit_state *hit);
void gmbi_scale_by_damage_taken(gmb_world *world, hit_state *hit);

/* Warns once for each name that the target's skeleton does not list. */
void gmbi_warn_about_bone(gmb_world *world, const hit_state *hit, const definition *skeleton);

#endif
