/* The results of the games that the odds play. */
#ifndef GMBI_RESULTS_H
#define GMBI_RESULTS_H

#include "odds/tally.h"
#include "state/world.h"

/* Checks what a round returned, which is not nil, and adds `weight` to it. */
gmb_status gmbi_count_result(gmb_world *world, tally *results, gmb_value result, double weight);

/* Fills in the chances and the mean. A chance is its weight divided by `total_weight`. */
gmb_status gmbi_report_results(gmb_world *world, tally *results, double total_weight,
                               gmb_odds *odds);

#endif
