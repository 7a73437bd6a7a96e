/* The memory under a mod's Lua state. Hooks make and drop small objects by the million, so it keeps
 * a few freed blocks for reuse. It also numbers the blocks, which gives objects an age. */
#ifndef GMBL_HEAP_H
#define GMBL_HEAP_H

#include "base/arena.h"

enum { GMBL_SIZE_CLASS_COUNT = 32 };

/* A heap with nothing set but `allocator` is empty. */
typedef struct gmbl_heap {
    gmbl_allocator allocator;
    struct gmbl_block_header *spare[GMBL_SIZE_CLASS_COUNT];
    size_t spare_bytes;
    uint64_t blocks_made;
} gmbl_heap;

/* These two return NULL if memory runs out. No size is 0. */
void *gmbl_heap_allocate(gmbl_heap *heap, size_t size);
void *gmbl_heap_resize(gmbl_heap *heap, void *block, size_t old_size, size_t new_size);
void gmbl_heap_free(gmbl_heap *heap, void *block, size_t size);

void gmbl_heap_free_spare(gmbl_heap *heap);

/* The place of a table or closure in the order in which its state made them. */
uint64_t gmbl_birth_order(const void *object);

#endif
