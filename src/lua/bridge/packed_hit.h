/* A finished hit without the members that it does not use. Every hit that a script sees is packed
 * once, and what a collection costs grows with the size of its garbage. */
#ifndef GMBL_PACKED_HIT_H
#define GMBL_PACKED_HIT_H

#include <gambeson/gambeson.h>

/* Packs a kept hit if it fits in `room` bytes, and returns how many it needs. Returns 0 for a hit
 * with data, steps or follow-ups, which cannot be packed. */
size_t gmbl_pack_hit(const gmb_hit *hit, unsigned char *packed, size_t room);

void gmbl_unpack_hit(const unsigned char *packed, gmb_hit *hit);

#endif
