/* Flat maps for scripts' state, sorted by key. They are shared until written, so that a try or a
 * kept hit can hold on to one for the price of a count. NULL is the empty map. */
#ifndef GMBI_DATA_MAP_H
#define GMBI_DATA_MAP_H

#include "base/memory.h"

enum { MAX_DATA_KEYS = 1024, MAX_DATA_STRING = 65536 };

typedef struct data_map data_map;

gmb_status gmbi_check_datum(report *errors, const char *key, gmb_value value);

/* Checks a whole map, which it leaves as gmbi_check_map does. */
gmb_status gmbi_check_data(report *errors, gmb_value *fields);

data_map *gmbi_data_share(data_map *map);
void gmbi_data_unshare(memory *heap, data_map *map);

static inline void gmbi_data_release(memory *heap, data_map *map)
{
    if (map) gmbi_data_unshare(heap, map);
}

size_t gmbi_data_count(const data_map *map);
gmb_field gmbi_data_at(const data_map *map, size_t index);

/* The index of the first key that is not before `key`; `found` says whether it is `key`. */
size_t gmbi_data_search(const data_map *map, const char *key, bool *found);

/* Both take checked values, in which nil removes a key. They change all or nothing. */
gmb_status gmbi_data_put(memory *heap, data_map **map, const char *key, gmb_value value);
gmb_status gmbi_data_merge(memory *heap, data_map **map, gmb_value fields);

/* Ends the editing of a shared copy: keeps it if `status` is GMB_OK, and otherwise the original.
 * Returns `status`. */
gmb_status gmbi_data_replace(memory *heap, data_map **map, data_map *edited, gmb_status status);

/* Copies a map into memory of the caller's. The copy must never be written or released. */
size_t gmbi_data_copy_size(const data_map *map);
data_map *gmbi_data_copy(const data_map *map, void *room);

#endif
