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

/* It may be zeroed, and a number that is 0 then takes its default. */
typedef struct gmb_odds_options {
    size_t size;
    /* Called after each round that goes on. Branches with the same number or string merge. NULL
     * merges those that differ in nothing that is read. */
    gmb_round_function *key;
    uint64_t rounds; /* after which a game counts as unfinished */
    uint64_t paths;  /* calls of the round, past which it samples */
    uint64_t runs;   /* games in a sample */
    uint64_t memory; /* bytes that branches may take, past which it samples */
    /* Every round is the same, so each state is played once. The round's number is then 0. */
    bool repeats;
    bool merges_nearly_equal; /* vitals and charges that agree to about 11 digits count as equal */
    /* C code that is handed a gmb_hit is taken to read its `killer`, `assists` and `target_id`,
     * which keeps branches apart. These promise that it does not, or calls gmb_note_read. */
    bool round_notes_reads, hooks_note_reads;
    bool literal_zeroes; /* set by the macro: `rounds`, `paths` and `runs` hold as written, 0 too */
} gmb_odds_options;

#define GMB_ODDS_OPTIONS_INIT                                                                 \
    {                                                                                         \
        sizeof(gmb_odds_options), NULL, 1000, 1000000, 10000, 1U << 30U, false, false, false, \
            false, true                                                                       \
    }

typedef struct gmb_result_chance {
    gmb_value result;
    double chance;                    /* from 0 to 1 */
    uint64_t first_round, last_round; /* in which it came */
} gmb_result_chance;

typedef struct gmb_odds {
    const gmb_result_chance *chances; /* sorted: booleans, then numbers, then strings */
    size_t count;
    double unfinished; /* the probability of no result */
    double mean;       /* of the results that came; it holds if they are all numbers */
    bool has_mean;
    bool exact;         /* false if it had to sample */
    const double *ends; /* the chance of a result in round 1, 2, ..., up to the last with one */
    size_t end_count;
    const char *why; /* the cause of sampling and its mend; NULL if it is exact */
    double margin; /* the largest half-width of a chance's 95% Wilson interval; 0 if it is exact */
} gmb_odds;

/* Follows each gmb_chance and gmb_random_between down every branch, inside a try. It samples
 * instead at a gmb_random or gmb_seed, at a draw in a nested try, and past `paths`, `memory` or the
 * world's max_memory. `options` may be NULL. What `odds` points to is the world's, and is good
 * until the next call of this. Not for hooks. */
GMB_API gmb_status gmb_find_odds(gmb_world *world, gmb_round_function *round, void *context,
                                 const gmb_odds_options *options, gmb_odds *odds);

typedef enum gmb_read {
    GMB_READ_CREDITS, /* a death's `assists`, or the `killer` of one that has no `credit` */
    GMB_READ_ACTOR_ID,
    GMB_READ_ITEM_ID
} gmb_read;

/* Tells the odds that are running, if any, of a read that was no call: of a gmb_hit's member, or of
 * an id that was cached. `id` is the one that was read. */
GMB_API void gmb_note_read(const gmb_world *world, gmb_read what, uint64_t id);

#ifdef __cplusplus
}
#endif

#endif
