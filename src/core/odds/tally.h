/* Adds up probabilities under their keys: of the results, and of the branches of a round. */
#ifndef GMBI_TALLY_H
#define GMBI_TALLY_H

#include "base/table.h"
#include "odds/fingerprint.h"

/* The first member of whatever a tally holds. */
typedef struct tallied {
    table_node node;
    uint64_t rest_of_key;
    double chance;
    struct tallied *next; /* in the order of their coming, which no address affects */
} tallied;

/* All zeroes is empty. */
typedef struct tally {
    hash_table by_key;
    arena storage;
    tallied *first, *last;
} tally;

/* NULL if there is none. */
tallied *gmbi_find_tallied(const tally *counts, fingerprint key);

/* A zeroed entry of `size` bytes under a new key, or NULL. */
void *gmbi_add_tallied(memory *heap, tally *counts, fingerprint key, size_t size);

void gmbi_free_tally(memory *heap, tally *counts);

#endif
