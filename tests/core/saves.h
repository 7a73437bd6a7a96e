/* Saves that outlive the next gmb_save. */
#ifndef TESTS_SAVES_H
#define TESTS_SAVES_H

#include "support.h"

typedef struct saved {
    unsigned char bytes[4096];
    size_t size;
} saved;

saved save_of(gmb_world *world);
void restore(gmb_world *world, const saved *save);

#endif
