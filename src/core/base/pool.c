#include "base/pool.h"

#include "base/random.h"

#include <string.h>
#include <time.h>

/* The free slots are chained both ways, so that a claim can take one from the middle. Apart from
 * `above`, a free entry's contents are zeroes. */
typedef struct free_entry {
    pooled header;
    slot_stack above; /* not kept up for the top of the stack */
} free_entry;

static pooled *entry_at(const pool *slots, uint32_t slot)
{
    return gmbi_pool_at(slots, slot, slots->entry_size);
}

/* These two copy bytes, because the same memory has another type while the entry is in use. */
static void set_above(pooled *entry, slot_stack above)
{
    memcpy((char *)entry + offsetof(free_entry, above), &above, sizeof above);
}

static slot_stack above_of(const pooled *entry)
{
    slot_stack above = 0;
    memcpy(&above, (const char *)entry + offsetof(free_entry, above), sizeof above);
    return above;
}

bool gmbi_pool_issued(const pool *slots, uint32_t slot, uint32_t serial)
{
    return slot < slots->capacity && serial > slots->serial_base &&
           serial <= entry_at(slots, slot)->issued;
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

/* A slot that has used up its serials is never taken again, so that none is issued twice. */
static bool is_used_up(const pooled *entry)
{
    return entry->issued == UINT32_MAX;
}

static void add_to_free_slots(pool *slots, pooled *entry)
{
    if (is_used_up(entry)) return;
    if (slots->free) set_above(entry_at(slots, slots->free - 1), entry->slot + 1);
    gmbi_slot_push(&slots->free, entry);
    slots->free_count++;
}

static void remove_from_free_slots(pool *slots, pooled *entry)
{
    if (is_used_up(entry)) return;
    if (slots->free == entry->slot + 1) {
        slots->free = entry->below;
    } else {
        entry_at(slots, above_of(entry) - 1)->below = entry->below;
        if (entry->below) set_above(entry_at(slots, entry->below - 1), above_of(entry));
    }
    set_above(entry, 0);
    slots->free_count--;
}

/* The finest clock there is: clock() can stand still from one world's making to the next's. */
static uint64_t read_clock(void)
{
#if defined(TIME_UTC)
    struct timespec now = {0};
    if (!timespec_get(&now, TIME_UTC)) return (uint64_t)clock();
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
#elif defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
    return __builtin_ia32_rdtsc(); /* MinGW's older C library lacks timespec_get */
#else
    return (uint64_t)time(NULL) << 32U ^ (uint64_t)clock();
#endif
}

/* The address tells apart the worlds that exist together, and the clock those that reuse an
 * address. The result leaves each slot at least 2^31 serials. Serials are not state, so nothing
 * that a game computes depends on it. */
static uint32_t choose_serial_base(const pool *slots)
{
    return (uint32_t)(gmbi_scramble(gmbi_scramble((uintptr_t)slots) + read_clock()) >> 33U);
}

static gmb_status add_chunk(memory *heap, pool *slots)
{
    if (slots->capacity >= NO_SLOT - POOL_CHUNK)
        return FAIL(heap->errors, GMB_LIMIT, "the world has run out of handles");
    CHECK(gmbi_array_reserve(heap, &slots->chunks, 1, sizeof(char *)));
    char *chunk = gmbi_allocate(heap, POOL_CHUNK * slots->entry_size);
    if (!chunk) return gmbi_last_failure(heap->errors);
    if (slots->capacity == 0) slots->serial_base = choose_serial_base(slots);
    ((char **)slots->chunks.entries)[slots->chunks.count++] = chunk;
    slots->capacity += POOL_CHUNK;

    /* Backwards, so that slots are taken in the order in which they lie in memory. */
    for (uint32_t slot = slots->capacity; slot-- > slots->capacity - POOL_CHUNK;) {
        pooled *entry = entry_at(slots, slot);
        *entry = (pooled){.slot = slot, .issued = slots->serial_base};
        add_to_free_slots(slots, entry);
    }
    return GMB_OK;
}

gmb_status gmbi_pool_reserve(memory *heap, pool *slots, size_t count)
{
    while (slots->free_count < count)
        CHECK(add_chunk(heap, slots));
    return GMB_OK;
}

void *gmbi_pool_take(memory *heap, pool *slots)
{
    if (gmbi_pool_reserve(heap, slots, 1) != GMB_OK) return NULL;
    pooled *entry = entry_at(slots, slots->free - 1);
    remove_from_free_slots(slots, entry);
    entry->serial = ++entry->issued;
    return entry;
}

void *gmbi_pool_claim(pool *slots, uint32_t slot, uint32_t serial)
{
    pooled *entry = entry_at(slots, slot);
    if (entry->serial) return NULL;
    remove_from_free_slots(slots, entry);
    entry->serial = serial;
    return entry;
}

void gmbi_pool_release(pool *slots, pooled *entry)
{
    memset(entry + 1, 0, slots->entry_size - sizeof *entry);
    entry->serial = 0;
    add_to_free_slots(slots, entry);
}

static void free_last_chunk(memory *heap, pool *slots)
{
    char **chunks = slots->chunks.entries;
    gmbi_free(heap, chunks[--slots->chunks.count], POOL_CHUNK * slots->entry_size);
    slots->capacity -= POOL_CHUNK;
}

void gmbi_pool_shrink(memory *heap, pool *slots, uint32_t capacity)
{
    for (uint32_t slot = capacity; slot < slots->capacity; slot++)
        remove_from_free_slots(slots, entry_at(slots, slot));
    while (slots->capacity > capacity)
        free_last_chunk(heap, slots);
    if (capacity == 0) gmbi_array_free(heap, &slots->chunks);
}

void gmbi_pool_free(memory *heap, pool *slots)
{
    while (slots->capacity > 0)
        free_last_chunk(heap, slots);
    gmbi_array_free(heap, &slots->chunks);
    *slots = (pool){.entry_size = slots->entry_size};
}
