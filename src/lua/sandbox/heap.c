#include "sandbox/heap.h"

/* Sizes are rounded up to whole units, the first of which is the header. That keeps each block
 * aligned as the allocator's own are. */
enum { UNIT = 16, MAX_SPARE_BYTES = 128 * 1024 };

typedef struct gmbl_block_header {
    uint64_t birth_order;
    struct gmbl_block_header *next_spare;
} gmbl_block_header;

static size_t class_of(size_t size)
{
    return (size - 1) / UNIT;
}

static size_t bytes_of(size_t size_class)
{
    return (size_class + 2) * UNIT;
}

static gmbl_block_header *header_of(const void *block)
{
    return (gmbl_block_header *)((const char *)block - UNIT);
}

static gmbl_block_header *take_spare(gmbl_heap *heap, size_t size_class)
{
    gmbl_block_header *header = size_class < GMBL_SIZE_CLASS_COUNT ? heap->spare[size_class] : NULL;
    if (header) {
        heap->spare[size_class] = header->next_spare;
        heap->spare_bytes -= bytes_of(size_class);
    }
    return header;
}

void *gmbl_heap_allocate(gmbl_heap *heap, size_t size)
{
    gmbl_block_header *header = take_spare(heap, class_of(size));
    if (!header) header = gmbl_reallocate(&heap->allocator, NULL, 0, bytes_of(class_of(size)));
    if (!header) return NULL;
    header->birth_order = ++heap->blocks_made;
    return (char *)header + UNIT;
}

void *gmbl_heap_resize(gmbl_heap *heap, void *block, size_t old_size, size_t new_size)
{
    char *moved = gmbl_reallocate(&heap->allocator, header_of(block), bytes_of(class_of(old_size)),
                                  bytes_of(class_of(new_size)));
    return moved ? moved + UNIT : NULL;
}

void gmbl_heap_free(gmbl_heap *heap, void *block, size_t size)
{
    gmbl_block_header *header = header_of(block);
    size_t size_class = class_of(size);
    if (size_class >= GMBL_SIZE_CLASS_COUNT || heap->spare_bytes >= MAX_SPARE_BYTES) {
        gmbl_reallocate(&heap->allocator, header, bytes_of(size_class), 0);
        return;
    }
    header->next_spare = heap->spare[size_class];
    heap->spare[size_class] = header;
    heap->spare_bytes += bytes_of(size_class);
}

void gmbl_heap_free_spare(gmbl_heap *heap)
{
    for (size_t size_class = 0; size_class < GMBL_SIZE_CLASS_COUNT; size_class++)
        while (heap->spare[size_class])
            gmbl_reallocate(&heap->allocator, take_spare(heap, size_class), bytes_of(size_class),
                            0);
}

uint64_t gmbl_birth_order(const void *object)
{
    return header_of(object)->birth_order;
}
