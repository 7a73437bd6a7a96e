/* The results of reading a save or an export. */
#ifndef GMBI_DECODED_H
#define GMBI_DECODED_H

#include "catalog/definition.h"

/* What a read has found and taken. Start with all zeroes, and free it whether the read fails or
 * not. */
typedef struct decoded {
    /* The pool entry (void *, or NULL) of each actor and item, in the order of the save. Those
     * that the caller puts here beforehand are used, and the others are taken from the pools. */
    array actors, items;
    array missing; /* const name *: each definition that the world lacks, once */
} decoded;

/* In a listed actor or item, `definition` is NULL if it is missing. */
typedef struct listed_actor {
    uint64_t id;
    const definition *definition;
    char name[GMB_MAX_NAME + 1];
    size_t item_count;
} listed_actor;

typedef struct listed_item {
    uint64_t id;
    const definition *definition;
    size_t index; /* among all the items of the save */
} listed_item;

typedef struct save_listing {
    array actors, items;
} save_listing;

#endif
