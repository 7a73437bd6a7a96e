/* Reads the body of a save or an export, as docs/save-format.md lays it out. */
#ifndef GMBI_DECODE_H
#define GMBI_DECODE_H

#include "save/decoded.h"
#include "save/envelope.h"
#include "state/world.h"

void gmbi_free_decoded(memory *heap, decoded *result);

/* Builds the save's state in the world, whose own must be empty. What needs a missing definition is
 * left out. After a failure the state is fit only to be freed. */
gmb_status gmbi_decode_world(gmb_world *world, const save_body *body, decoded *result);

/* Adds the exported actor to the world. After a failure the caller must discard what was built, and
 * set back the world's next ids. */
gmb_status gmbi_decode_export(gmb_world *world, const save_body *body, decoded *result);

/* Lists the actors and items of a save in their order, and builds nothing. The caller frees the
 * arrays. */
gmb_status gmbi_list_save(gmb_world *world, const save_body *body, save_listing *listing);

#endif
