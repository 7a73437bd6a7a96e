/* Reading the data, or the own stats, that a view stands for. */
#ifndef GMBL_ENTRIES_H
#define GMBL_ENTRIES_H

#include "bridge/object.h"

/* NULL unless the value is a view of one of those. */
static inline const gmbl_view *gmbl_test_entries(lua_State *L, int index)
{
    const gmbl_view *view = gmbl_test(L, index, &gmbl_data_class);
    return view ? view : gmbl_test(L, index, &gmbl_own_stats_class);
}

/* False for a packed hit, whose data is empty and cannot be asked for. The map is
 * good until the next allocation. */
bool gmbl_find_data(lua_State *L, const gmbl_view *data, gmb_data *map);

void gmbl_push_entry(lua_State *L, const gmbl_view *data, const char *key);

/* Pushes the key that follows `key` (NULL for the first), and its value. Past the last, it pushes
 * nothing and returns false. */
bool gmbl_push_next_entry(lua_State *L, const gmbl_view *data, const char *key);

/* Pushes a plain table with the same entries. */
void gmbl_push_entries(lua_State *L, const gmbl_view *data);

#endif
