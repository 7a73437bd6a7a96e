/* The draws of one round, chosen in place of random ones. Playing the round again and again, the
 * odds count through all their combinations as an odometer does. */
#ifndef GMBI_PATH_H
#define GMBI_PATH_H

#include "state/gmb_world.h"

/* Why the odds have to sample. */
typedef enum obstacle {
    NO_OBSTACLE,
    UNBOUNDED_DRAW,
    RESEEDED,
    DRAW_IN_TRY,
    SAMPLED_INSIDE,
    DIFFERENT_REPLAY,
    PAST_PATHS,
    PAST_MEMORY,
    PAST_MAX_MEMORY
} obstacle;

typedef struct path {
    uint32_t try_depth;  /* at which the round runs */
    obstacle obstacle;   /* once there is one, draws come from the generator */
    bool is_negligible;  /* it became too unlikely to follow, and its result does not count */
    uint64_t calls_left; /* of the round, after this one */
    gmb_status status;
    array draws;
    size_t next_draw;
    double chance; /* of the choices so far */
} path;

/* These return false if the draw is the generator's to make: outside the odds, or once the path
 * cannot be exact. `chance` is above 0 and below 1, and `choice` comes out from 0 to `most`. */
bool gmbi_choose_whether(gmb_world *world, double chance, bool *happens);
bool gmbi_choose_up_to(gmb_world *world, uint64_t most, uint64_t *choice);

/* For a use of the generator that has no branches to follow. */
void gmbi_abandon_exactness(gmb_world *world, obstacle cause);

/* The first obstacle stays. */
static inline void gmbi_obstruct(path *playing, obstacle cause)
{
    if (!playing->obstacle) playing->obstacle = cause;
}

void gmbi_begin_path(path *playing);

/* Moves on to the next combination. Returns false, and starts over, if that was the last. */
bool gmbi_advance_path(path *playing);

#endif
