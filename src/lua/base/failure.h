/* Failures that plain C code reports through gmb_message. */
#ifndef GMBL_FAILURE_H
#define GMBL_FAILURE_H

#include <gambeson/gambeson.h>

/* Returns the status of `call` from the enclosing function unless it is GMB_OK. */
#define GMBL_CHECK(call)                                     \
    do {                                                     \
        gmb_status checked_status = (call);                  \
        if (checked_status != GMB_OK) return checked_status; \
    } while (0)

/* gmb_fail with printf's formatting. An argument may be gmb_message. */
#ifdef __GNUC__
__attribute__((format(printf, 3, 4)))
#endif
gmb_status
gmbl_fail(gmb_world *world, gmb_status status, const char *format, ...);

static inline gmb_status gmbl_fail_for_memory(gmb_world *world)
{
    gmb_fail(world, GMB_NO_MEMORY, "not enough memory");
    return GMB_NO_MEMORY;
}

#endif
