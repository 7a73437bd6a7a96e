/* A roster lists a handle for each actor and item of a save. The save itself holds none, so that
 * equal states give equal bytes. The world keeps the rosters of its recent saves, and restoring one
 * of those saves makes its handles valid again. */
#ifndef GMBI_ROSTER_H
#define GMBI_ROSTER_H

#include "state/world.h"

/* A serial of 0 stands for no handle. */
typedef struct roster_entry {
    uint32_t slot, serial;
} roster_entry;

typedef struct roster {
    uint64_t checksum;
    size_t actor_count, item_count;
    roster_entry entries[]; /* the actors and then the items, both in the order of the save */
} roster;

static inline roster_entry gmbi_roster_entry_of(const pooled *entry)
{
    return (roster_entry){entry->slot, entry->serial};
}

static inline roster_entry *gmbi_roster_items(roster *handles)
{
    return handles->entries + handles->actor_count;
}

/* A roster with no handles in it yet, or NULL. */
roster *gmbi_new_roster(memory *heap, size_t actor_count, size_t item_count);
void gmbi_free_roster(memory *heap, roster *handles); /* takes NULL */

/* Keeps a roster of the present state, as that of the save with this checksum. */
gmb_status gmbi_remember_save(gmb_world *world, uint64_t checksum);

/* NULL if the world did not make that save, or has forgotten it. */
roster *gmbi_recall_save(gmb_world *world, uint64_t checksum);

void gmbi_free_rosters(gmb_world *world);

#endif
