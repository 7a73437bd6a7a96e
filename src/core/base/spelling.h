/* Finds the known name that an unknown one was probably meant to be. */
#ifndef GMBI_SPELLING_H
#define GMBI_SPELLING_H

#include "base/status.h"

/* Start with only `unknown` set, and `excluded` if one name would be a senseless guess. */
typedef struct suggestion {
    const char *unknown;
    const char *excluded;
    const char *best;
    size_t distance;
    char hint[GMB_MAX_NAME + 32];
} suggestion;

void gmbi_consider(suggestion *search, const char *candidate);

/* " (did you mean 'x'?)", or "" if no candidate was near. */
const char *gmbi_hint(suggestion *search);

#endif
