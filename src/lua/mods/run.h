/* Gives a mod its Lua state, and runs its main file there. */
#ifndef GMBL_RUN_H
#define GMBL_RUN_H

#include "mods/mod.h"

/* On failure, `message` is good until the mod is freed. */
gmb_status gmbl_run_mod(gmbl_mod *mod, const char **message);

#endif
