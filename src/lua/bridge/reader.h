/* Lua values as the core's values. The core judges them; what has no form there is GMB_FOREIGN. */
#ifndef GMBL_READER_H
#define GMBL_READER_H

#include "bridge/link.h"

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

#endif
