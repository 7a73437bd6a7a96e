/* The world's allocator, counted against max_memory, with growing arrays and arenas on top.
 * Whatever returns NULL here has recorded why. */
#ifndef GMBI_MEMORY_H
#define GMBI_MEMORY_H

#include "base/messages.h"

typedef struct memory {
    gmb_allocator *allocator;
    void *context;
    size_t used;
    double limit;
    uint64_t refusals; /* by the limit */
    report *errors;
} memory;

/* Rounds a size up, so that whatever is laid after it is aligned. */
static inline size_t gmbi_aligned(size_t size)
{
    return (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
}

void *gmbi_default_allocator(void *context, void *block, size_t old_size, size_t new_size);

void *gmbi_allocate(memory *heap, size_t size); /* zeroed */
void *gmbi_reallocate(memory *heap, void *block, size_t old_size, size_t new_size);
void gmbi_free(memory *heap, void *block, size_t size);

/* All zeroes is empty. It never shrinks, so what once fitted fits again. */
typedef struct array {
    void *entries;
    size_t count;
    size_t size; /* in bytes */
} array;

gmb_status gmbi_array_grow(memory *heap, array *list, size_t size);
void gmbi_array_free(memory *heap, array *list);

/* Makes room for `more` entries after the present ones. */
static inline gmb_status gmbi_array_reserve(memory *heap, array *list, size_t more,
                                            size_t entry_size)
{
    size_t size = (list->count + more) * entry_size;
    return size <= list->size ? GMB_OK : gmbi_array_grow(heap, list, size);
}

gmb_status gmbi_array_push(memory *heap, array *list, const void *entry, size_t entry_size);

/* Makes `to` a copy that has no room to spare. If that fails, it is empty. */
gmb_status gmbi_array_copy(memory *heap, const array *from, size_t entry_size, array *to);

/* Blocks that are freed together. All zeroes is empty. */
typedef struct arena {
    struct arena_block *newest;
} arena;

void *gmbi_arena_allocate(memory *heap, arena *blocks, size_t size); /* zeroed */
char *gmbi_arena_text(memory *heap, arena *blocks, const char *text, size_t length);
void gmbi_arena_free(memory *heap, arena *blocks);

#endif
