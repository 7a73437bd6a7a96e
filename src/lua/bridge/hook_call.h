/* Calling a Lua function for the core. No Lua error may pass through the core, so all that can
 * raise one is protected. */
#ifndef GMBL_HOOK_CALL_H
#define GMBL_HOOK_CALL_H

#include "bridge/link.h"

/* The context of a hook. It is C memory, since the world may hold it after the state has closed. */
typedef struct gmbl_hook {
    gmbl_link *link; /* NULL once the state has closed */
    struct gmbl_hook *next, **place;
    int reference; /* in GMBL_ANCHOR_HOOKS */
    int parameter_count;
    bool may_keep_hit;
} gmbl_hook;

gmb_hook_function gmbl_run_hook;

#endif
