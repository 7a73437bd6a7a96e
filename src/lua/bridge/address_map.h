/* A map from the addresses of Lua strings, which is cheaper to search than a Lua table. Its owner
 * must anchor the strings, so that no other value can come to have their addresses. */
#ifndef GMBL_ADDRESS_MAP_H
#define GMBL_ADDRESS_MAP_H

#include <stddef.h>
#include <stdint.h>

enum { GMBL_ADDRESS_MAP_BITS = 8, GMBL_ADDRESS_MAP_SIZE = 1 << GMBL_ADDRESS_MAP_BITS };

typedef struct gmbl_address_entry {
    const void *address; /* NULL in a free entry, which is all zeroes */
    const void *value;
} gmbl_address_entry;

/* A search ends at a free entry, so the map must never be full. */
typedef struct gmbl_address_map {
    gmbl_address_entry entries[GMBL_ADDRESS_MAP_SIZE];
} gmbl_address_map;

/* The address's entry, or the free one where it would go. */
static inline gmbl_address_entry *gmbl_find_address(gmbl_address_map *map, const void *address)
{
    size_t i = (uint32_t)(uintptr_t)address * UINT32_C(0x9E3779B1) >> (32 - GMBL_ADDRESS_MAP_BITS);
    while (map->entries[i].address != address && map->entries[i].address)
        i = (i + 1) % GMBL_ADDRESS_MAP_SIZE;
    return &map->entries[i];
}

static inline void gmbl_add_address(gmbl_address_map *map, const void *address, const void *value)
{
    *gmbl_find_address(map, address) = (gmbl_address_entry){address, value};
}

#endif
