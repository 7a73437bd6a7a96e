/* The state that a restore replaces. The new actors and items need the old ones' slots, so the old
 * ones are copied out of the pools, and copied back if the restore fails. All of this costs what
 * is alive, however large the pools have grown. */
#ifndef GMBI_FORMER_STATE_H
#define GMBI_FORMER_STATE_H

#include "state/world.h"

typedef struct former_state {
    world_state rest; /* without the pools of actors and items, which stay in the world */
    array actors;     /* actor_state */
    array items;      /* item_state */
    uint32_t actor_capacity, item_capacity;
} former_state;

/* Leaves the world's state empty, and all slots free. If it fails, nothing has changed. */
gmb_status gmbi_set_state_aside(gmb_world *world, former_state *former);

/* Frees what the world's present state holds, apart from its slots. The caller then releases those
 * and calls gmbi_put_state_back. */
void gmbi_free_unfinished_state(gmb_world *world);
void gmbi_put_state_back(gmb_world *world, former_state *former);

/* Ends a restore that succeeded. An actor whose handle is still valid passes on its listeners and
 * the host's pointer. */
void gmbi_free_former_state(gmb_world *world, former_state *former);

#endif
