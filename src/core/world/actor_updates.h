/* Brings live actors in line with the definitions that a load has changed. */
#ifndef GMBI_ACTOR_UPDATES_H
#define GMBI_ACTOR_UPDATES_H

#include "state/world.h"

/* Refuses a load that takes away what an actor uses, and allocates all that updating will need. */
gmb_status gmbi_prepare_actor_updates(gmb_world *world);

typedef struct actor_updates {
    bool are_needed;
    uint64_t version; /* an actor with a definition that is newer gets a new revision */
} actor_updates;

/* Plan before the catalog's load ends, and update after it. Neither can fail. */
actor_updates gmbi_plan_actor_updates(const definition_catalog *catalog);
void gmbi_update_actors(gmb_world *world, actor_updates updates);

#endif
