#include "chaos_heap.h"

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static bool refuses(chaos_heap *heap, size_t would_use)
{
    heap->requests++;
    bool refused =
        (heap->requests >= heap->first_refused && heap->requests <= heap->last_refused) ||
        (heap->cap && would_use > heap->cap);
    heap->refusals += refused;
    return refused;
}

static void *allocate(void *context, void *block, size_t old_size, size_t new_size)
{
    chaos_heap *heap = context;
    block_header *header = block ? (block_header *)block - 1 : NULL;
    assert_int_equal(old_size, header ? header->size : 0);
    if (new_size > 0 && refuses(heap, heap->used - old_size + new_size)) return NULL;
    heap->used += new_size - old_size;
    if (new_size == 0) {
        free(header);
        return NULL;
    }
    block_header *moved = realloc(header, sizeof *header + new_size);
    assert_non_null(moved);
    moved->size = new_size;
    return moved + 1;
}

gmb_world *chaos_heap_world(chaos_heap *heap, uint64_t seed)
{
    gmb_world_options options = GMB_WORLD_OPTIONS_INIT;
    options.seed = seed;
    options.allocator = allocate;
    options.allocator_context = heap;
    return gmb_world_create(&options);
}

void chaos_heap_close(const chaos_heap *heap, gmb_world *world)
{
    assert_int_equal(gmb_world_get(world, GMB_WORLD_MEMORY).number, heap->used);
    assert_int_equal(gmb_world_destroy(world), GMB_OK);
    assert_int_equal(heap->used, 0);
}

size_t chaos_effort(const char *variable, size_t usual)
{
    const char *text = getenv(variable);
    if (!text) return usual;
    char *end = NULL;
    size_t effort = (size_t)strtoull(text, &end, 10);
    if (*end || *text < '1' || *text > '9')
        fail_msg("%s must be a whole number above 0, not '%s'", variable, text);
    return effort;
}
