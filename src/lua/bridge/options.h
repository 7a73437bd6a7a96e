/* Reading a table of options. */
#ifndef GMBL_OPTIONS_H
#define GMBL_OPTIONS_H

#include "bridge/link.h"

enum { GMBL_MAX_OPTIONS = 16, GMBL_MAX_OPTION_SETS = 16 };

/* The keys that one call takes. */
typedef struct gmbl_option_set {
    const char *what; /* names the table in messages */
    int number;       /* below GMBL_MAX_OPTION_SETS, and its own */
    const char *keys[GMBL_MAX_OPTIONS + 1];
} gmbl_option_set;

/* The number of the set of x, y and z. The calls' sets follow it. */
enum { GMBL_VECTOR_KEYS };

/* Where the value of each key is on the stack, or GMBL_ABSENT. */
typedef struct gmbl_options {
    int at[GMBL_MAX_OPTIONS];
} gmbl_options;

/* Takes nil, or a table with no keys but the set's, and pushes its values. With a link, keys that
 * it has seen before are found by their address. */
void gmbl_push_options(lua_State *L, gmbl_link *link, int index, const gmbl_option_set *set,
                       gmbl_options *options);

/* The position in the set of the key on top of the stack, or -1. `link` may be NULL. */
int gmbl_find_option(lua_State *L, gmbl_link *link, const gmbl_option_set *set);

#endif
