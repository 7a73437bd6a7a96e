/* Exact probabilities, found by playing every branch of a fight through the real rules. */
#ifndef GAMBESON_ODDS_H
#define GAMBESON_ODDS_H

#include "values.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Plays round 1, 2, ... of a game. It returns nil to go on, the game's result (a number, string or
 * boolean), or gmb_failure(message) to end the whole call. A string is copied at once. It runs many
 * times for one round, so it keeps its state in the world. It must return: no longjmp may leave it.
 */
typedef gmb_value gmb_round_function(gmb_world *world, uint64_t round, void *context);

typedef struct gmb_odds_options {
    size_t size;
    /* Called after each round that goes on. Branches with the same number or string merge. NULL
     * merges those in which the world is the same. */
    gmb_round_function *key;
    uint64_t rounds; /* after which a game counts as unfinished */
    uint64_t paths;  /* calls of the round, past which it samples */
    uint64_t runs;   /* games in a sample */
} gmb_odds_options;

#define GMB_ODDS_OPTIONS_INIT                                \
    {                                                        \
        sizeof(gmb_odds_options), NULL, 1000, 1000000, 10000 \
    }

typedef struct gmb_result_chance {
    gmb_value result;
    double chance; /* from 0 to 1 */
} gmb_result_chance;

typedef struct gmb_odds {
    const gmb_result_chance *chances; /* sorted: booleans, then numbers, then strings */
    size_t count;
    double unfinished; /* the probability of no result */
    double mean;       /* of the results that came; it holds if they are all numbers */
    bool has_mean;
    bool exact; /* false if it had to sample */
} gmb_odds;

/* Follows each gmb_chance and gmb_random_between down every branch, inside a try. It samples
 * instead at a gmb_random or gmb_seed, at a draw in a nested try, and past `paths`. `options` may
 * be NULL. The chances are the world's, and are good until the next call of this. Not for hooks. */
GMB_API gmb_status gmb_find_odds(gmb_world *world, gmb_round_function *round, void *context,
                                 const gmb_odds_options *options, gmb_odds *odds);

#ifdef __cplusplus
}
#endif

#endif
