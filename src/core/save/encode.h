/* Writes the state as bytes. */
#ifndef GMBI_ENCODE_H
#define GMBI_ENCODE_H

#include "base/amount.h"
#include "base/names.h"
#include "state/gmb_world.h"

/* Writes the counts, numbers, strings and names that a save's body is made of. The writer keeps its
 * first failure, so a caller checks only once, at the end. */

typedef struct writer {
    memory *heap;
    array bytes;
    gmb_status status;
    name_numbers *numbers;
    size_t name_count;
} writer;

void gmbi_put_bytes(writer *out, const void *bytes, size_t size);
void gmbi_put_long_count(writer *out, uint64_t count);

static inline void gmbi_put_count(writer *out, uint64_t count)
{
    array *bytes = &out->bytes;
    if (count < 0x80 && bytes->count < bytes->size)
        ((unsigned char *)bytes->entries)[bytes->count++] = (unsigned char)count;
    else
        gmbi_put_long_count(out, count);
}

void gmbi_encode_world(writer *out, const gmb_world *world);
void gmbi_encode_export(writer *out, const gmb_world *world, const actor_state *actor);

/* See gmb_actor_merge_key. No reader opens these bytes. */
void gmbi_encode_merge_key(writer *out, const gmb_world *world, const actor_state *actor);

#endif
