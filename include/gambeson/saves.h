/* Undoing, saving and restoring. */
#ifndef GAMBESON_SAVES_H
#define GAMBESON_SAVES_H

#include "values.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Everything between the two is undone by the second, at the cost of what was touched. They nest.
 * Ending a try allocates nothing. */
GMB_API gmb_status gmb_try_begin(gmb_world *world);
GMB_API gmb_status gmb_try_end(gmb_world *world);

/* The bytes are the world's, and are good until the next gmb_save. gmb_restore can take them. */
GMB_API gmb_status gmb_save(gmb_world *world, const void **bytes, size_t *size);

/* Replaces all state or none, and fires nothing. With `dropped` NULL, a save that names a missing
 * definition is refused. Otherwise what needs one is left out, and `dropped` is a sorted list of
 * their names, good until the next call. */
GMB_API gmb_status gmb_restore(gmb_world *world, const void *bytes, size_t size,
                               gmb_value *dropped);

/* A digest of what gmb_save would write. */
GMB_API gmb_status gmb_hash(gmb_world *world, uint64_t *hash);

#ifdef __cplusplus
}
#endif

#endif
