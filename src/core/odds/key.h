/* The key by which equal branches merge. */
#ifndef GMBI_KEY_H
#define GMBI_KEY_H

#include "odds/branch.h"
#include "odds/tally.h"

/* What the keys of one search cover. The other members start as zeroes. */
typedef struct key_rules {
    unsigned reads; /* READ_ bits */
    bool merges_nearly_equal;
    bool has_listed_restless;
    array restless;    /* from gmbi_list_restless */
    array new_numbers; /* room to work in */
} key_rules;

/* Takes a fingerprint of what the rules could read of a branch that has just been drafted. That
 * leaves out the generator, the history that is not in `reads`, and actors that are as they were
 * before the try. Deadlines count as the time that is left. The time itself counts only while it is
 * read, or an actor that the branch has not touched has yet to settle. */
gmb_status gmbi_branch_key(gmb_world *world, const branch *draft, key_rules *rules,
                           fingerprint *key);
void gmbi_free_key_rules(memory *heap, key_rules *rules);

#endif
