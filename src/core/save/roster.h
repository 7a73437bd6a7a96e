/* A save holds no handles, so that equal states give equal bytes. Instead the world remembers which
 * handles went into each of its recent saves, and a restore of one gives them out again. */
#ifndef GMBI_ROSTER_H
#define GMBI_ROSTER_H

#include "state/world.h"

typedef struct roster {
    uint64_t checksum;
    size_t actor_count, item_count;
    struct roster_entry {
        uint32_t slot, serial;
    } entries[]; /* the actors in order of id, and then their items in the same order */
} roster;

gmb_status gmbi_remember_save(gmb_world *world, uint64_t checksum);

/* NULL if the world did not make that save, or has forgotten it. */
const roster *gmbi_recall_save(gmb_world *world, uint64_t checksum);

void gmbi_free_rosters(gmb_world *world);

#endif
