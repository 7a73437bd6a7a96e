/* Lua's pattern matcher backtracks and cannot be interrupted, so one call can take years. This is
 * a dry run that counts the steps, so that a search which a mod cannot afford is never begun. */
#ifndef GMBL_PATTERN_COST_H
#define GMBL_PATTERN_COST_H

#include <stdbool.h>
#include <stddef.h>

typedef struct gmbl_search {
    const char *subject, *pattern; /* both terminated, as Lua's strings are */
    size_t subject_length, pattern_length;
    size_t start; /* at most the subject's length */
    double max_matches, cost_per_match;
    bool can_anchor; /* whether a leading '^' is special */
    bool is_plain;
} gmbl_search;

/* The steps that the search takes, or a number above `limit` as soon as it is known to be. */
double gmbl_search_cost(const gmbl_search *search, double limit);

#endif
