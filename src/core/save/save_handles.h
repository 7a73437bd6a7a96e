/* Saves hold ids, not handles. This gives the restored actors and items their handles back. */
#ifndef GMBI_SAVE_HANDLES_H
#define GMBI_SAVE_HANDLES_H

#include "save/format.h"
#include "state/gmb_world.h"

/* A roster lists a handle for each actor and item of a save. The save itself holds none, so that
 * equal states give equal bytes. The world keeps the rosters of its recent saves, and restoring one
 * of those saves makes its handles valid again. */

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
void gmbi_free_roster(memory *heap, roster *handles); /* takes NULL */

/* Keeps a roster of the present state, as that of the save with this checksum. */
gmb_status gmbi_remember_save(gmb_world *world, uint64_t checksum);

/* NULL if the world did not make that save, or has forgotten it. */
roster *gmbi_recall_save(gmb_world *world, uint64_t checksum);

void gmbi_free_rosters(gmb_world *world);

/* An item matches if its owner does, and it has the same id and definition. */
typedef enum actor_match { SAME_ID_AND_TEMPLATE, SAME_ID_TEMPLATE_AND_NAME } actor_match;

/* A roster for the save that holds the handles of what matches, and none for the rest. Returns NULL
 * if it fails. Free it with gmbi_free_roster. */
roster *gmbi_match_live_handles(gmb_world *world, const save_body *body, actor_match rule);

/* The state that a restore replaces. The new actors and items need the old ones' slots, so the old
 * ones are copied out of the pools, and copied back if the restore fails. All of this costs what
 * is alive, however large the pools have grown. */

typedef struct former_state {
    world_state rest; /* without the pools of actors and items, which stay in the world */
    array actors;     /* actor_state */
    array items;      /* item_state */
    uint32_t actor_capacity, item_capacity;
} former_state;

/* Leaves the world's state empty, and all slots free. If it fails, nothing has changed. */
gmb_status gmbi_set_state_aside(gmb_world *world, former_state *former);

/* Frees what the world's present state holds, apart from its slots. The caller then releases those
 * and calls gmbi_put_state_back. */
void gmbi_free_unfinished_state(gmb_world *world);
void gmbi_put_state_back(gmb_world *world, former_state *former);

/* Ends a restore that succeeded. An actor whose handle is still valid passes on its listeners and
 * the host's pointer. */
void gmbi_free_former_state(gmb_world *world, former_state *former);

#endif
