/* For `world.lint`: finds the Lua variables that a hook changes and that outlive it. It runs no Lua
 * and allocates nothing in the state, so it costs a mod nothing. */
#ifndef GMBL_VARIABLES_H
#define GMBL_VARIABLES_H

#include "bridge/link.h"

/* How many clean calls of a hook are watched. */
enum { GMBL_WATCHED_CALLS = 100 };

/* A function whose variables are watched, for so many more calls. */
typedef struct gmbl_watched {
    int function; /* in GMBL_ANCHOR_HOOKS */
    int calls_left;
} gmbl_watched;

/* One call of a hook or listener. */
typedef struct gmbl_watch {
    struct gmbl_watch *outer;
    gmbl_watched *watched; /* NULL if this call is not watched */
    struct gmbl_variable *variables;
    size_t count, capacity, work;
} gmbl_watch;

/* These bracket each call of a hook or listener, watched or not, since what a call changes is not
 * the doing of the hook around it. The second tells the world of a slip. */
void gmbl_begin_watch(gmbl_link *link, gmbl_watch *watch, gmbl_watched *watched);
void gmbl_end_watch(gmbl_link *link, gmbl_watch *watch);

#endif
