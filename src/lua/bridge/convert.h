/* Turns the core's values into Lua values, and back. */
#ifndef GMBL_CONVERT_H
#define GMBL_CONVERT_H

#include "bridge/arguments.h"
#include "bridge/handles.h"
#include "bridge/link.h"
#include "bridge/object.h"

#include <gambeson/gambeson.h>

/* The bytes that all that the value points to takes. */
size_t gmbl_value_copy_size(gmb_value value);

/* Returns the value, pointing into `storage`, which has that size and is aligned for a gmb_value.
 * Of a hook, only `where` is copied. */
gmb_value gmbl_copy_value(gmb_value value, void *storage);

/* Whole numbers become integers. */
static inline void gmbl_push_number(lua_State *L, double number)
{
    int64_t whole;
    if (gmbl_to_whole(number, &whole))
        gmbl_push_integer(L, whole);
    else
        lua_pushnumber(L, (lua_Number)number);
}

/* Nil for NULL. */
void gmbl_push_vector(lua_State *L, const gmb_vector *vector);

/* Pushes what the core answered, or raises it if it is a failure. The value may lie in the core's
 * own storage: it is read whole before any finalizer can run. */
void gmbl_push_value(lua_State *L, gmbl_link *link, gmb_value value);

/* These set a field of the table on top of the stack. `text` may be NULL, and may be a string that
 * lasts only as long as the world. */
void gmbl_set_number(lua_State *L, const char *key, double number);
void gmbl_set_boolean(lua_State *L, const char *key, bool boolean);
void gmbl_set_text(lua_State *L, const gmbl_link *link, const char *key, const char *text);

/* Pops a value and adds it to the list below. */
void gmbl_append_unless_nil(lua_State *L);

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

/* Its memory is on the C stack and in Lua, so an error frees it. What it has read is good until
 * the binding returns, as long as the slot that gmbl_start_reader pushes stays on the stack. */
typedef struct gmbl_reader {
    lua_State *L;
    gmbl_link *link;
    int anchor;
    gmb_value (*read_function)(struct gmbl_reader *reader, int index); /* NULL: it is foreign */
    size_t entry_count;
    unsigned char *free;
    size_t free_size, block_size;
    gmb_value first_block[24];
} gmbl_reader;

void gmbl_start_reader(gmbl_reader *reader, lua_State *L, gmbl_link *link);

/* Reads the value at `index`, which counts from the bottom of the stack. Maps are sorted by key. */
gmb_value gmbl_read(gmbl_reader *reader, int index);

/* Starts the reader and reads one argument, which may be absent. */
gmb_value gmbl_read_argument(gmbl_reader *reader, lua_State *L, gmbl_link *link, int index);

void *gmbl_reader_allocate(gmbl_reader *reader, size_t size);

void gmbl_check_vector(lua_State *L, gmbl_link *link, int index, const char *what,
                       gmb_vector *vector);

/* Returns `storage` with the vector in it, or NULL for nil. */
static inline const gmb_vector *gmbl_optional_vector(lua_State *L, gmbl_link *link, int index,
                                                     const char *what, gmb_vector *storage)
{
    if (gmbl_is_absent(L, index)) return NULL;
    gmbl_check_vector(L, link, index, what, storage);
    return storage;
}

#endif
