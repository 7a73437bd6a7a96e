/* A branch of the odds: all that its rounds have changed. */
#ifndef GMBI_BRANCH_H
#define GMBI_BRANCH_H

#include "state/journal.h"

/* A branch is taken at the end of a try, and can be laid over the world again in a new try at the
 * same depth. */

/* What a copy leaves out about an actor that the rounds spawned. */
typedef struct spawned_actor {
    uint64_t id; /* first, to search by */
    void *pointer;
    char name[GMB_MAX_NAME + 1];
} spawned_actor;

typedef struct branch {
    world_values values;
    world_options options;
    double max_memory;
    array copies;     /* first of the spawned actors, oldest first, and then of the others */
    array spawned;    /* spawned_actor, for the first of those */
    size_t new_items; /* how many of the copied items the rounds made */
} branch;

/* Fills `draft` with what the innermost try has changed. It reuses the draft's room, and borrows
 * data maps, so the draft holds only until the world changes. */
gmb_status gmbi_draft_branch(gmb_world *world, branch *draft);
void gmbi_free_draft(memory *heap, branch *draft);

/* Makes a branch that lasts out of a draft. If that fails, or once it is freed, it is all zeroes.
 */
gmb_status gmbi_keep_branch(memory *heap, const branch *draft, branch *kept);
void gmbi_free_branch(memory *heap, branch *kept);

/* The try must be new. If this fails, the try must be undone. */
gmb_status gmbi_enter_branch(gmb_world *world, const branch *kept);

#endif
