/* A finished hit without the bytes that it does not use. Every hit that a script sees is packed
 * once, and what a collection costs grows with the size of its garbage. */
#ifndef GMBL_PACKED_HIT_H
#define GMBL_PACKED_HIT_H

#include <gambeson/gambeson.h>

/* The bytes that a kept hit needs, or 0 if it has data, steps or follow-ups, and cannot be packed.
 */
size_t gmbl_packed_size(const gmb_hit *hit);

/* `size` is what gmbl_packed_size gave. */
void gmbl_pack_hit(const gmb_hit *hit, unsigned char *packed, size_t size);
void gmbl_unpack_hit(const unsigned char *packed, gmb_hit *hit);

#endif
