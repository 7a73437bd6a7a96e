/* Digests of what the public calls say, for comparing two moments or two worlds. */
#ifndef TESTS_DIGEST_H
#define TESTS_DIGEST_H

#include "support.h"

enum {
    WITHOUT_IDS = 1U << 0U,
    WITHOUT_POSITION = 1U << 1U,
    WITHOUT_OTHER_ACTORS = 1U << 2U, /* a master, a source, or an actor in data */
    WITHOUT_WHAT_TIME_CHANGES = 1U
                                << 3U /* the values of vitals, and the countdowns of worn items */
};

/* Of its fields, vitals, data and stats, and of its worn and stowed items. */
uint64_t digest_of_actor(gmb_world *world, gmb_actor actor, unsigned without);

/* Of its time, its data and its actors. */
uint64_t digest_of_world(gmb_world *world, unsigned without);

void mix_value(uint64_t *digest, gmb_value value);

#endif
