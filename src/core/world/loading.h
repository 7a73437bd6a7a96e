/* Loads: definitions and patches that take effect together, or not at all. */
#ifndef GMBI_LOADING_H
#define GMBI_LOADING_H

#include "state/world.h"

/* Like gmb_load_begin. `action` names the call in a refusal. */
gmb_status gmbi_begin_load(gmb_world *world, const char *action);

#endif
