#include "base/pool.h"

#include <string.h>

static pooled *entry_at(const pool *slots, uint32_t slot)
{
    return gmbi_pool_at(slots, slot, slots->entry_size);
}

void gmbi_slot_push(slot_stack *stack, pooled *entry)
{
    entry->below = *stack;
    *stack = entry->slot + 1;
}

void *gmbi_slot_pop(const pool *slots, slot_stack *stack)
{
    if (!*stack) return NULL;
    pooled *entry = entry_at(slots, *stack - 1);
    *stack = entry->below;
    return entry;
}

static void make_available(pool *slots, pooled *entry)
{
    /* A slot that has used up its serials is retired, so that none is issued twice. */
    if (entry->issued == UINT32_MAX) return;
    gmbi_slot_push(&slots->free, entry);
    slots->free_count++;
}

static gmb_status add_chunk(memory *heap, pool *slots)
{
    if (slots->capacity >= UINT32_MAX - POOL_CHUNK)
        return FAIL(heap->errors, GMB_LIMIT, "the world has run out of handles");
    CHECK(gmbi_array_reserve(heap, &slots->chunks, 1, sizeof(char *)));
    char *chunk = gmbi_allocate(heap, POOL_CHUNK * slots->entry_size);
    if (!chunk) return gmbi_last_failure(heap->errors);
    ((char **)slots->chunks.entries)[slots->chunks.count++] = chunk;
    for (int i = 0; i < POOL_CHUNK; i++, slots->capacity++)
        entry_at(slots, slots->capacity)->slot = slots->capacity;
    return GMB_OK;
}

/* Backwards, so that slots are taken in the order in which they lie in memory. */
static void gather_from(pool *slots, uint32_t first)
{
    for (uint32_t slot = slots->capacity; slot-- > first;) {
        pooled *entry = entry_at(slots, slot);
        if (!entry->serial) make_available(slots, entry);
    }
}

gmb_status gmbi_pool_reserve(memory *heap, pool *slots, size_t count)
{
    while (slots->free_count < count) {
        CHECK(add_chunk(heap, slots));
        gather_from(slots, slots->capacity - POOL_CHUNK);
    }
    return GMB_OK;
}

void *gmbi_pool_take(memory *heap, pool *slots)
{
    if (gmbi_pool_reserve(heap, slots, 1) != GMB_OK) return NULL;
    pooled *entry = gmbi_slot_pop(slots, &slots->free);
    slots->free_count--;
    entry->serial = ++entry->issued;
    return entry;
}

void gmbi_pool_release(pool *slots, pooled *entry)
{
    memset(entry + 1, 0, slots->entry_size - sizeof *entry);
    entry->serial = 0;
    make_available(slots, entry);
}

void gmbi_pool_free(memory *heap, pool *slots)
{
    char **chunks = slots->chunks.entries;
    for (size_t i = 0; i < slots->chunks.count; i++)
        gmbi_free(heap, chunks[i], POOL_CHUNK * slots->entry_size);
    gmbi_array_free(heap, &slots->chunks);
    *slots = (pool){.entry_size = slots->entry_size};
}

gmb_status gmbi_pool_start_from(memory *heap, pool *slots, const pool *predecessor)
{
    while (slots->capacity < predecessor->capacity)
        CHECK(add_chunk(heap, slots));
    for (uint32_t slot = predecessor->capacity; slot-- > 0;) {
        const pooled *former = entry_at(predecessor, slot);
        entry_at(slots, slot)->issued = former->issued;
        if (!former->serial) make_available(slots, entry_at(slots, slot));
    }
    return GMB_OK;
}

void *gmbi_pool_claim(pool *slots, uint32_t slot, uint32_t serial)
{
    pooled *entry = entry_at(slots, slot);
    if (entry->serial) return NULL;
    entry->serial = serial;
    return entry;
}

void gmbi_pool_gather(pool *slots)
{
    slots->free = slots->free_count = 0;
    gather_from(slots, 0);
}
