/* Questions about definitions. */
#ifndef GMBI_DESCRIBE_H
#define GMBI_DESCRIBE_H

#include "state/world.h"

/* A call that returns names gathers them in `world->scratch.listed_names`, and then sorts them. */
gmb_status gmbi_list_name(gmb_world *world, const name *spelling);
gmb_value gmbi_sorted_names(gmb_world *world);

#endif
