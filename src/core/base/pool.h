/* Numbered slots of one size that never move: what handles point to. */
#ifndef GMBI_POOL_H
#define GMBI_POOL_H

#include "base/memory.h"

enum { POOL_CHUNK = 32 };

/* The first member of whatever a pool holds. */
typedef struct pooled {
    uint32_t serial; /* 0 while the slot is free */
    uint32_t slot;
    uint32_t issued; /* the highest serial that this slot has had; it survives try and restore */
    uint32_t below;  /* the next in a slot_stack */
} pooled;

/* Slots chained through `below`, as slot + 1. A slot is in one stack at most. 0 is empty. */
typedef uint32_t slot_stack;

/* No pool ever has this slot, so a handle that names it is never valid. */
#define NO_SLOT UINT32_MAX

typedef struct pool {
    array chunks;
    size_t entry_size;
    uint32_t capacity, free_count;
    slot_stack free;
    uint32_t serial_base; /* differs from pool to pool, so that another world's handle is refused */
} pool;

/* `entry_size` is the pool's own, passed so that the compiler can fold it. */
static inline void *gmbi_pool_at(const pool *slots, uint32_t slot, size_t entry_size)
{
    char *const *chunks = slots->chunks.entries;
    return chunks[slot / POOL_CHUNK] + slot % POOL_CHUNK * entry_size;
}

/* The entry that a handle names, or NULL. A serial of 0 can find a free entry. */
static inline void *gmbi_pool_find(const pool *slots, uint32_t slot, uint32_t serial,
                                   size_t entry_size)
{
    if (slot >= slots->capacity) return NULL;
    pooled *entry = gmbi_pool_at(slots, slot, entry_size);
    return entry->serial == serial ? entry : NULL;
}

/* Whether this pool has ever given out that handle. */
bool gmbi_pool_issued(const pool *slots, uint32_t slot, uint32_t serial);

void gmbi_slot_push(slot_stack *stack, pooled *entry);
void *gmbi_slot_pop(const pool *slots, slot_stack *stack); /* NULL if it is empty */

gmb_status gmbi_pool_reserve(memory *heap, pool *slots, size_t count);

/* A zeroed entry with a new serial, or NULL. */
void *gmbi_pool_take(memory *heap, pool *slots);

/* Takes a zeroed entry with a serial that its slot has had before, so that an old handle is valid
 * again. Returns NULL if the slot is in use. */
void *gmbi_pool_claim(pool *slots, uint32_t slot, uint32_t serial);

void gmbi_pool_release(pool *slots, pooled *entry);

/* Takes back the growth of a call that failed. The slots from `capacity` on must be free, and no
 * caller may have seen a handle to one. */
void gmbi_pool_shrink(memory *heap, pool *slots, uint32_t capacity);

void gmbi_pool_free(memory *heap, pool *slots);

#endif
