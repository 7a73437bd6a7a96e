/* Spaces out the calls of hooks that keep finding their mod's memory full.
 *
 * Lua collects all garbage before it gives up on an allocation, which takes long in a large heap. A
 * hook that filled the heap would pay that on every hit, so it fails without running for a number
 * of calls that grows each time it finds the memory full again. */
#ifndef GMBL_BACKOFF_H
#define GMBL_BACKOFF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { GMBL_BACKOFF_CAPACITY = 32 };

typedef struct gmbl_backoff_entry {
    const void *hook;
    uint32_t failure_count; /* in a row */
    uint32_t calls_to_skip;
} gmbl_backoff_entry;

/* It lists the hooks that have been called since the memory was first found full. All zeroes means
 * that the memory is not full. */
typedef struct gmbl_backoff {
    size_t count;
    gmbl_backoff_entry entries[GMBL_BACKOFF_CAPACITY];
} gmbl_backoff;

typedef enum gmbl_backoff_advice {
    GMBL_RUN_HOOK,
    GMBL_RETRY_HOOK, /* It failed before, and has waited long enough. */
    GMBL_SKIP_HOOK
} gmbl_backoff_advice;

/* Call before each hook while `count` is above 0. */
gmbl_backoff_advice gmbl_backoff_advise(gmbl_backoff *backoff, const void *hook);

void gmbl_backoff_note_failure(gmbl_backoff *backoff, const void *hook);
void gmbl_backoff_note_success(gmbl_backoff *backoff, const void *hook);

#endif
