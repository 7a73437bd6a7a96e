#include "base/arena.h"

#include <stdint.h>
#include <string.h>

enum { BLOCK_CAPACITY = 2048, FIRST_LIST_CAPACITY = 4 };

typedef struct gmbl_arena_block {
    struct gmbl_arena_block *next;
    size_t used, capacity;
    double bytes[]; /* Nothing that an arena holds needs a stricter alignment. */
} gmbl_arena_block;

void *gmbl_arena_allocate(gmbl_arena *arena, size_t size)
{
    if (size > SIZE_MAX / 2) return NULL;
    size = (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    gmbl_arena_block *block = arena->blocks;
    if (!block || block->capacity - block->used < size) {
        size_t capacity = size > BLOCK_CAPACITY ? size : BLOCK_CAPACITY;
        block = gmbl_reallocate(&arena->allocator, NULL, 0, sizeof *block + capacity);
        if (!block) return NULL;
        *block = (gmbl_arena_block){arena->blocks, 0, capacity};
        arena->blocks = block;
    }
    block->used += size;
    return memset((char *)block->bytes + block->used - size, 0, size);
}

char *gmbl_arena_copy(gmbl_arena *arena, const char *text, size_t length)
{
    char *copy = gmbl_arena_allocate(arena, length + 1);
    return copy && length > 0 ? memcpy(copy, text, length) : copy;
}

char *gmbl_arena_copy_text(gmbl_arena *arena, const char *text)
{
    return gmbl_arena_copy(arena, text, strlen(text));
}

void gmbl_arena_free(gmbl_arena *arena)
{
    gmbl_arena whole = *arena; /* The arena may itself lie in one of its blocks. */
    arena->blocks = NULL;
    while (whole.blocks) {
        gmbl_arena_block *block = whole.blocks;
        whole.blocks = block->next;
        gmbl_reallocate(&whole.allocator, block, sizeof *block + block->capacity, 0);
    }
}

/* Returns an array with the same entries and room for one more, or NULL. */
static void *make_room(gmbl_arena *arena, void *entries, size_t entry_size, size_t count,
                       size_t *capacity)
{
    if (count < *capacity) return entries;
    size_t wanted = count > 0 ? count * 2 : FIRST_LIST_CAPACITY;
    void *larger = gmbl_arena_allocate(arena, wanted * entry_size);
    if (!larger) return NULL;
    *capacity = wanted;
    return count > 0 ? memcpy(larger, entries, count * entry_size) : larger;
}

bool gmbl_list_add_value(gmbl_arena *arena, gmbl_list *list, gmb_value value)
{
    gmb_value *entries =
        make_room(arena, list->entries, sizeof value, list->count, &list->capacity);
    if (!entries) return false;
    list->entries = entries;
    entries[list->count++] = value;
    return true;
}

bool gmbl_list_add(gmbl_arena *arena, gmbl_list *list, const char *text, size_t length)
{
    gmb_value copy = {.type = GMB_STRING, .count = length};
    copy.string = gmbl_arena_copy(arena, text, length);
    return copy.string && gmbl_list_add_value(arena, list, copy);
}

bool gmbl_map_add(gmbl_arena *arena, gmbl_map *map, const char *key, gmb_value value)
{
    gmb_field entry = {gmbl_arena_copy_text(arena, key), value};
    if (!entry.key) return false;
    if (value.type == GMB_STRING) {
        entry.value.string = gmbl_arena_copy(arena, value.string, value.count);
        if (!entry.value.string) return false;
    }
    gmb_field *entries = make_room(arena, map->entries, sizeof entry, map->count, &map->capacity);
    if (!entries) return false;
    map->entries = entries;
    entries[map->count++] = entry;
    return true;
}

const gmb_value *gmbl_map_find(const gmbl_map *map, const char *key)
{
    for (size_t i = 0; i < map->count; i++)
        if (strcmp(map->entries[i].key, key) == 0) return &map->entries[i].value;
    return NULL;
}
