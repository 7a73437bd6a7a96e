/* Reading a save's body into the world's state, as docs/save-format.md lays it out. */
#ifndef GMBI_REBUILD_H
#define GMBI_REBUILD_H

#include "save/envelope.h"
#include "state/world.h"

/* The world's state must be empty; `old` is what it had, for the handles that stay valid. What
 * needs a missing definition is left out, and `missing` gets each such name once. After a failure
 * the state is fit only to be freed. */
gmb_status gmbi_rebuild_state(gmb_world *world, const world_state *old, const save_body *body,
                              array *missing);

#endif
