/* An allocator that counts, checks the sizes that it is told, and refuses on request. */
#ifndef CHAOS_HEAP_H
#define CHAOS_HEAP_H

#include "support.h"

typedef struct chaos_heap {
    size_t used, cap; /* bytes; a cap of 0 is none */
    size_t requests;
    size_t first_refused, last_refused; /* requests are numbered from 1 */
    size_t refusals;
} chaos_heap;

/* NULL if the heap refuses. */
gmb_world *chaos_heap_world(chaos_heap *heap, uint64_t seed);

/* Destroys the world, which must leave the heap empty. */
void chaos_heap_close(const chaos_heap *heap, gmb_world *world);

/* How much work a long test does: the number in an environment variable, or `usual`. */
size_t chaos_effort(const char *variable, size_t usual);

#endif
