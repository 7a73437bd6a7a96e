/* Writes the body of a save or an export, as docs/save-format.md lays it out. */
#ifndef GMBI_ENCODE_H
#define GMBI_ENCODE_H

#include "save/writer.h"
#include "state/world.h"

void gmbi_encode_world(writer *out, const gmb_world *world);
void gmbi_encode_export(writer *out, const gmb_world *world, const actor_state *actor);

/* See gmb_actor_merge_key. No reader opens these bytes. */
void gmbi_encode_merge_key(writer *out, const gmb_world *world, const actor_state *actor);

#endif
