/* Telling which branches of the odds will play on alike. */
#ifndef GMBI_BRANCH_KEY_H
#define GMBI_BRANCH_KEY_H

#include "odds/branch.h"
#include "odds/fingerprint.h"

/* Takes a fingerprint of what a rule could read of a branch that has just been drafted. That leaves
 * out the generator, times of hits that no longer matter, actors that are as they were before the
 * try, and which numbers new items took. `room` is only room to work in. */
gmb_status gmbi_branch_key(gmb_world *world, const branch *draft, array *room, fingerprint *key);

#endif
