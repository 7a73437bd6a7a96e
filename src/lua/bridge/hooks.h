/* Lua functions as the core's hooks and listeners. */
#ifndef GMBL_HOOKS_H
#define GMBL_HOOKS_H

#include "bridge/link.h"

/* A hook is made in two steps, so that no Lua error can come between taking C memory and handing
 * it to the core. The first may raise. It holds on to the function at `index`. */
typedef struct gmbl_hook_draft {
    int reference;
    int parameter_count;
    char where[GMBL_WHERE_SIZE];
} gmbl_hook_draft;

void gmbl_draft_hook(lua_State *L, const gmbl_link *link, int index, gmbl_hook_draft *draft);

/* The second never raises. If memory runs out, it drops the function and the context is NULL. The
 * hook borrows `draft->where`. Call its `release` unless the core takes it. */
gmb_hook gmbl_make_hook(gmbl_link *link, const gmbl_hook_draft *draft);

/* For a state that closes before its world: from now on its hooks do nothing. */
void gmbl_orphan_hooks(gmbl_link *link);

#endif
