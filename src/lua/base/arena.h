/* Memory that is taken piece by piece and freed all at once, and the lists that grow in it. */
#ifndef GMBL_ARENA_H
#define GMBL_ARENA_H

#include <gambeson/gambeson.h>

#include <stdlib.h>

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

/* An arena with nothing set but `allocator` is empty. */
typedef struct gmbl_arena {
    gmbl_allocator allocator;
    struct gmbl_arena_block *blocks;
} gmbl_arena;

/* Zeroed memory. This call and the next two return NULL if memory runs out. */
void *gmbl_arena_allocate(gmbl_arena *arena, size_t size);

/* A terminated copy. */
char *gmbl_arena_copy(gmbl_arena *arena, const char *text, size_t length);
char *gmbl_arena_copy_text(gmbl_arena *arena, const char *text);

/* Leaves the arena empty and usable. */
void gmbl_arena_free(gmbl_arena *arena);

/* All zeroes is an empty list, or an empty map. */
typedef struct gmbl_list {
    gmb_value *entries;
    size_t count, capacity;
} gmbl_list;

typedef struct gmbl_map {
    gmb_field *entries;
    size_t count, capacity;
} gmbl_map;

/* These return false if memory runs out. The last two copy their strings into the arena. */
bool gmbl_list_add_value(gmbl_arena *arena, gmbl_list *list, gmb_value value);
bool gmbl_list_add(gmbl_arena *arena, gmbl_list *list, const char *text, size_t length);
bool gmbl_map_add(gmbl_arena *arena, gmbl_map *map, const char *key, gmb_value value);

/* NULL if the map has no such key. */
const gmb_value *gmbl_map_find(const gmbl_map *map, const char *key);

#endif
