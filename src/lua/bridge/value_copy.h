/* Deep copies of the core's values, which outlast whatever a finalizer does to the world. */
#ifndef GMBL_VALUE_COPY_H
#define GMBL_VALUE_COPY_H

#include <gambeson/gambeson.h>

/* The bytes that all that the value points to takes. */
size_t gmbl_value_copy_size(gmb_value value);

/* Returns the value, pointing into `storage`, which has that size and is aligned for a gmb_value.
 * Of a hook, only `where` is copied. */
gmb_value gmbl_copy_value(gmb_value value, void *storage);

#endif
