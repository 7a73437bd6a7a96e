/* A branch of the odds: all that its rounds have changed, and the key by which equal branches
 * merge. */
#ifndef GMBI_BRANCH_H
#define GMBI_BRANCH_H

#include "odds/tally.h"
#include "state/journal.h"

/* A branch is taken at the end of a try, and can
 * be laid over the world again in a new try at the same depth. */

/* What a copy leaves out about an actor that the rounds spawned. */
typedef struct spawned_actor {
    uint64_t id;
    void *pointer;
    char name[GMB_MAX_NAME + 1];
} spawned_actor;

/* All zeroes is a branch in which nothing has happened yet. */
typedef struct branch {
    bool has_begun;
    world_values values;
    world_options options;
    array copies;     /* first of the spawned actors, oldest first, and then of the others */
    array spawned;    /* spawned_actor, for the first of those */
    size_t new_items; /* how many of the copied items the rounds made */
} branch;

/* Fills `draft` with what the innermost try has changed. It reuses the draft's room, and borrows
 * data maps, so the draft holds only until the world changes. */
gmb_status gmbi_draft_branch(gmb_world *world, branch *draft);
void gmbi_free_draft(memory *heap, branch *draft);

/* Makes a branch that lasts out of a draft. */
gmb_status gmbi_keep_branch(memory *heap, const branch *draft, branch *kept);
void gmbi_free_branch(memory *heap, branch *kept);

/* The try must be new. If this fails, the try must be undone. */
gmb_status gmbi_enter_branch(gmb_world *world, const branch *kept);

/* Takes a fingerprint of what a rule could read of a branch that has just been drafted. That leaves
 * out the generator, times of hits that no longer matter, actors that are as they were before the
 * try, and which numbers new items took. `room` is only room to work in. */
gmb_status gmbi_branch_key(gmb_world *world, const branch *draft, array *room, fingerprint *key);

#endif
