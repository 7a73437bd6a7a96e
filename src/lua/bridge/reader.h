/* Lua values as the core's values. The core judges them; what has no form there is GMB_FOREIGN. */
#ifndef GMBL_READER_H
#define GMBL_READER_H

#include "bridge/hooks.h"

/* Its memory is on the C stack and in Lua, so an error frees it. What it has read is good until
 * the binding returns, as long as the slot that gmbl_start_reader pushes stays on the stack. */
typedef struct gmbl_reader {
    lua_State *L;
    gmbl_link *link;
    int anchor;
    bool takes_hooks; /* otherwise a function is foreign */
    struct gmbl_pending_hook *hooks;
    size_t entry_count;
    unsigned char *free;
    size_t free_size;
    gmb_value first_block[24];
} gmbl_reader;

void gmbl_start_reader(gmbl_reader *reader, lua_State *L, gmbl_link *link);

/* Reads the value at `index`, which must be on the stack, into `value`. Maps are sorted by key. */
void gmbl_read(gmbl_reader *reader, int index, gmb_value *value);

/* Starts the reader and reads one argument, which may be absent. */
void gmbl_read_argument(gmbl_reader *reader, lua_State *L, gmbl_link *link, int index,
                        gmb_value *value);

/* Returns `storage` with the vector in it, or NULL for nil. */
const gmb_vector *gmbl_read_vector(gmbl_reader *reader, int index, const char *what,
                                   gmb_vector *storage);

void *gmbl_reader_allocate(gmbl_reader *reader, size_t size);

/* Turns the functions that were read into hooks. It raises only if it has undone that, and nothing
 * else may raise until the core has taken them or they have been released. */
void gmbl_make_read_hooks(gmbl_reader *reader);
void gmbl_release_read_hooks(gmbl_reader *reader);

#endif
