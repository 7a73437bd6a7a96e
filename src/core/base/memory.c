#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { SMALLEST_ARRAY = 64, ARENA_BLOCK_SIZE = 1024 };

void *gmbi_default_allocator(void *context, void *block, size_t old_size, size_t new_size)
{
    (void)context;
    (void)old_size;
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

void *gmbi_reallocate(memory *heap, void *block, size_t old_size, size_t new_size)
{
    if ((double)(heap->used - old_size) + (double)new_size > heap->limit) {
        heap->refusals++;
        gmbi_report(heap->errors, GMB_LIMIT,
                    "the world needs more than max_memory (%.0f bytes); destroy actors or raise "
                    "world.max_memory",
                    heap->limit);
        return NULL;
    }
    void *moved = heap->allocator(heap->context, block, old_size, new_size);
    if (!moved) {
        gmbi_report(heap->errors, GMB_NO_MEMORY, "not enough memory");
        return NULL;
    }
    heap->used += new_size - old_size;
    return moved;
}

void *gmbi_allocate(memory *heap, size_t size)
{
    void *block = gmbi_reallocate(heap, NULL, 0, size);
    return block ? memset(block, 0, size) : NULL;
}

void gmbi_free(memory *heap, void *block, size_t size)
{
    if (!block) return;
    heap->used -= size;
    heap->allocator(heap->context, block, size, 0);
}

gmb_status gmbi_array_grow(memory *heap, array *list, size_t size)
{
    size_t grown = list->size + list->size / 2 + SMALLEST_ARRAY;
    if (grown < size) grown = size;
    void *entries = gmbi_reallocate(heap, list->entries, list->size, grown);
    if (!entries) return gmbi_last_failure(heap->errors);
    list->entries = entries;
    list->size = grown;
    return GMB_OK;
}

gmb_status gmbi_array_push(memory *heap, array *list, const void *entry, size_t entry_size)
{
    CHECK(gmbi_array_reserve(heap, list, 1, entry_size));
    memcpy((char *)list->entries + list->count++ * entry_size, entry, entry_size);
    return GMB_OK;
}

gmb_status gmbi_array_copy(memory *heap, const array *from, size_t entry_size, array *to)
{
    *to = (array){0};
    if (from->count == 0) return GMB_OK;
    const size_t size = from->count * entry_size;
    void *entries = gmbi_reallocate(heap, NULL, 0, size);
    if (!entries) return gmbi_last_failure(heap->errors);
    *to = (array){memcpy(entries, from->entries, size), from->count, size};
    return GMB_OK;
}

void gmbi_array_free(memory *heap, array *list)
{
    gmbi_free(heap, list->entries, list->size);
    *list = (array){0};
}

typedef union aligned {
    double number;
    int64_t integer;
    void *pointer;
} aligned;

typedef struct arena_block {
    struct arena_block *older;
    size_t used, capacity; /* in cells */
    aligned cells[];
} arena_block;

static size_t block_size(size_t cells)
{
    return sizeof(arena_block) + cells * sizeof(aligned);
}

void *gmbi_arena_allocate(memory *heap, arena *blocks, size_t size)
{
    size_t cells = (size + sizeof(aligned) - 1) / sizeof(aligned);
    arena_block *block = blocks->newest;
    if (!block || cells > block->capacity - block->used) {
        size_t usual = ARENA_BLOCK_SIZE / sizeof(aligned);
        size_t capacity = cells > usual ? cells : usual;
        block = gmbi_allocate(heap, block_size(capacity));
        if (!block) return NULL;
        block->older = blocks->newest;
        block->capacity = capacity;
        blocks->newest = block;
    }
    block->used += cells;
    return block->cells + (block->used - cells);
}

char *gmbi_arena_text(memory *heap, arena *blocks, const char *text, size_t length)
{
    char *copy = gmbi_arena_allocate(heap, blocks, length + 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

void gmbi_arena_free(memory *heap, arena *blocks)
{
    /* The arena may itself lie in one of its blocks. */
    arena_block *block = blocks->newest;
    blocks->newest = NULL;
    while (block) {
        arena_block *older = block->older;
        gmbi_free(heap, block, block_size(block->capacity));
        block = older;
    }
}
