/* Lua functions as the core's hooks and listeners. No Lua error may pass through the core, so each
 * call is one lua_pcall. */
#ifndef GMBL_CALLBACKS_H
#define GMBL_CALLBACKS_H

#include "bridge/convert.h"
#include "bridge/link.h"
#include "bridge/variables.h"

/* The context of a hook. It is C memory, since the world may hold it after the state has closed. */
typedef struct gmbl_hook {
    gmbl_link *link; /* NULL once the state has closed */
    struct gmbl_hook *next, **linked_from;
    int reference; /* in GMBL_ANCHOR_HOOKS */
    int parameter_count;
    gmbl_watched watched;    /* under lint; it has no calls but for a definition's hook */
    gmbl_watched *queued_by; /* which lint watches in its place, as that hook's locals may change */
    bool may_keep_hit;
} gmbl_hook;

gmb_hook_function gmbl_run_hook;

/* A hook is made in two steps, so that no Lua error can come between taking C memory and handing
 * it to the core. */

/* The first step, which may raise an error. It holds on to the function at `index`, and returns a
 * GMB_HOOK that is not yet fit for the core. */
gmb_value gmbl_read_function(gmbl_reader *reader, int index);

/* The same for a function in a definition. A reader of definitions has it as `read_function`. */
gmb_value gmbl_read_hook(gmbl_reader *reader, int index);

/* The same for a function that the running hook or listener queues. */
gmb_value gmbl_read_queued(gmbl_reader *reader, int index);

/* The second step, for each function in a value that a reader has read. It raises an error only
 * after undoing itself. Nothing else may raise one until the core has taken the hooks, or they have
 * been released. */
void gmbl_make_hooks(gmbl_reader *reader, gmb_value *value);
void gmbl_release_hooks(gmb_value value);

/* For a state that closes before its world: from now on its hooks do nothing. */
void gmbl_orphan_hooks(gmbl_link *link);

#endif
