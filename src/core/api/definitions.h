/* The calls of definitions.h: defining, patching and describing, and the loads and mods around
 * them. */
#ifndef GMBI_DEFINITIONS_H
#define GMBI_DEFINITIONS_H

#include "state/gmb_world.h"

/* A call that returns names gathers them in `world->scratch.listed_names`, and then sorts them. */
gmb_status gmbi_list_name(gmb_world *world, const name *spelling);
gmb_value gmbi_sorted_names(gmb_world *world);

typedef struct actor_updates {
    bool are_needed;
    uint64_t version; /* an actor with a definition that is newer gets a new revision */
} actor_updates;

/* Plan before the catalog's load ends, and update after it. Neither can fail. */

#endif
