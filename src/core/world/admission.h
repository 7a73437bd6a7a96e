/* What a give and an equip share: whether an item may come, and what makes way for it. */
#ifndef GMBI_ADMISSION_H
#define GMBI_ADMISSION_H

#include "state/world.h"

typedef struct arrival {
    gmb_world *world;
    actor_state *actor; /* touched */
    const definition *form;
    gmb_actor source;
    bool is_equip; /* gear that makes way is stowed, and so is a twin */
} arrival;

/* Asks the `blocks` of the actor and its items, and the `accept` hook. */
bool gmbi_is_accepted(const arrival *coming);

/* The held item that a second give refills, or NULL. */
item_state *gmbi_twin_of(const arrival *coming);

/* How many pieces of gear have to make way. */
size_t gmbi_count_displaced_gear(const arrival *coming);

gmb_status gmbi_check_age_limit(gmb_world *world);
gmb_status gmbi_check_room(const arrival *coming);

/* For an equip, the actor's bag must be open. */
void gmbi_make_way(const arrival *coming);

#endif
