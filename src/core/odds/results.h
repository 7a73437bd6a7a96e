/* Adds up how games end, and makes a gmb_odds of that. */
#ifndef GMBI_RESULTS_H
#define GMBI_RESULTS_H

#include "odds/tally.h"
#include "state/gmb_world.h"

/* The weights are chances, or in a sample numbers of games. All zeroes is empty. */
typedef struct result_set {
    tally by_value;
    array ends; /* the weight of each round, up to the last that had a result */
    double unfinished;
} result_set;

/* Checks what a round returned, which is not nil, and finds or adds its entry. */
gmb_status gmbi_find_result(gmb_world *world, result_set *results, gmb_value value,
                            tallied **entry);

/* Rounds count from 1. */
gmb_status gmbi_count_result(memory *heap, result_set *results, tallied *entry, uint64_t round,
                             double weight);

/* `runs` is the size of the sample, or 0 for exact chances. The world takes over what `odds` points
 * to. */
gmb_status gmbi_report_results(gmb_world *world, result_set *results, uint64_t runs,
                               gmb_odds *odds);

void gmbi_free_results(memory *heap, result_set *results);

#endif
