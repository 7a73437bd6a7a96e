/* A world: making one, its settings, its clock and its random numbers. */
#ifndef GAMBESON_WORLD_H
#define GAMBESON_WORLD_H

#include "values.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Like realloc, with the block's old size. A new size of 0 frees. Lua's allocators fit. */
typedef void *gmb_allocator(void *context, void *block, size_t old_size, size_t new_size);

typedef struct gmb_world_options {
    size_t size;
    uint64_t seed;
    gmb_allocator *allocator; /* NULL for realloc and free */
    void *allocator_context;
    /* Gets the warnings that no listener does; NULL drops them. It must not call into the world. */
    void (*warn)(void *context, const char *message);
    void *warn_context;
} gmb_world_options;

#define GMB_WORLD_OPTIONS_INIT                               \
    {                                                        \
        sizeof(gmb_world_options), 0, NULL, NULL, NULL, NULL \
    }

/* The version of the library that is linked; GMB_VERSION is the header's. */
GMB_API const char *gmb_version(void);

/* Returns NULL if memory runs out or `options->size` is wrong. `options` may be NULL. */
GMB_API gmb_world *gmb_world_create(const gmb_world_options *options);

/* Releases hooks, then mods, then attachments. Refused inside a hook, a try or a load.
 * NULL is fine. */
GMB_API gmb_status gmb_world_destroy(gmb_world *world);

/* Why the last failing call failed, with control characters escaped. Several hook failures are
 * one to a line. It is good until the next call. */
GMB_API const char *gmb_message(const gmb_world *world);

typedef enum gmb_world_field {
    GMB_WORLD_FRIENDLY_FIRE,
    GMB_WORLD_GRAVITY,
    GMB_WORLD_ASSIST_WINDOW,
    GMB_WORLD_TRACE, /* whether real hits carry their steps */
    GMB_WORLD_MAX_CHAIN,
    GMB_WORLD_MAX_MEMORY,
    GMB_WORLD_MOD_INSTRUCTIONS,
    GMB_WORLD_MOD_MEMORY,
    /* Read only: */
    GMB_WORLD_TIME,
    GMB_WORLD_MEMORY,  /* bytes that the core holds now */
    GMB_WORLD_NEXT_ID, /* the id that the next spawn gets */
    /* Writable: */
    GMB_WORLD_MOD_SECONDS,
    GMB_WORLD_LINT /* whether slips at run time give warnings */
} gmb_world_field;

/* Every gmb_*_get returns a GMB_FAILURE value where another call would return an error. */
GMB_API gmb_value gmb_world_get(gmb_world *world, gmb_world_field field);
GMB_API gmb_status gmb_world_set(gmb_world *world, gmb_world_field field, gmb_value value);

/* Any name can be interned, defined or not: the call that takes it checks that. */
GMB_API gmb_status gmb_intern(gmb_world *world, const char *text, gmb_name *name);

/* Advances time. Periods, expiries and vitals that run empty happen in time order. */
GMB_API gmb_status gmb_tick(gmb_world *world, double seconds);

/* The seconds until the next of those, or -1 if none is coming. */
GMB_API double gmb_next_timer(const gmb_world *world);

/* The generator is world state: it is previewed, saved and hashed. */
GMB_API gmb_status gmb_seed(gmb_world *world, uint64_t seed);
GMB_API gmb_status gmb_random(gmb_world *world, double *fraction); /* from 0 to below 1 */
GMB_API gmb_status gmb_random_between(gmb_world *world, int64_t low, int64_t high, int64_t *result);

/* True that often. From 100 up it always is, and up to 0 never; those draw no number. */
GMB_API gmb_status gmb_chance(gmb_world *world, double percent, bool *happens);

#ifdef __cplusplus
}
#endif

#endif
