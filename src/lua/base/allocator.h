/* Where the mods of a world get their memory. */
#ifndef GMBL_ALLOCATOR_H
#define GMBL_ALLOCATOR_H

#include <stdlib.h>

#include <gambeson/gambeson.h>

typedef struct gmbl_allocator {
    gmb_allocator *function; /* NULL for realloc and free */
    void *context;
} gmbl_allocator;

static inline void *gmbl_reallocate(const gmbl_allocator *allocator, void *block, size_t old_size,
                                    size_t new_size)
{
    if (allocator->function)
        return allocator->function(allocator->context, block, old_size, new_size);
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

#endif
