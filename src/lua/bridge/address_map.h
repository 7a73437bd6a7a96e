/* A map from Lua strings, by address, that is cheaper to search than a Lua table. Its owner must
 * anchor the strings, so that no other value can come to have their addresses. */
#ifndef GMBL_ADDRESS_MAP_H
#define GMBL_ADDRESS_MAP_H

#include <lua.h>

#include <gambeson/gambeson.h>

enum { GMBL_ADDRESS_MAP_BITS = 8, GMBL_ADDRESS_MAP_SIZE = 1 << GMBL_ADDRESS_MAP_BITS };

typedef struct gmbl_address_entry {
    const void *string; /* NULL in a free entry, which is all zeroes */
    const void *value;
} gmbl_address_entry;

/* It must never be full. */
typedef struct gmbl_address_map {
    gmbl_address_entry entries[GMBL_ADDRESS_MAP_SIZE];
} gmbl_address_map;

/* The entry of the value at `index`, or the free one where it would go. */
static inline gmbl_address_entry *gmbl_find_address(lua_State *L, gmbl_address_map *map, int index)
{
    const void *string = lua_topointer(L, index);
    size_t i = (uint32_t)(uintptr_t)string * UINT32_C(0x9E3779B1) >> (32 - GMBL_ADDRESS_MAP_BITS);
    while (map->entries[i].string != string && map->entries[i].string)
        i = (i + 1) % GMBL_ADDRESS_MAP_SIZE;
    return &map->entries[i];
}

static inline void gmbl_add_address(lua_State *L, gmbl_address_map *map, int index,
                                    const void *value)
{
    *gmbl_find_address(L, map, index) = (gmbl_address_entry){lua_topointer(L, index), value};
}

#endif
