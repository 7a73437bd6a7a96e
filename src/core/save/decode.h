/* Reads a save or an export into state. It trusts no byte. */
#ifndef GMBI_DECODE_H
#define GMBI_DECODE_H

#include "base/amount.h"
#include "base/names.h"
#include "base/value.h"
#include "catalog/definition.h"
#include "save/format.h"
#include "state/gmb_world.h"
#include "state/instance_fields.h"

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

void gmbi_free_decoded(memory *heap, decoded *result);

/* Builds the save's state in the world, whose own must be empty. What needs a missing definition is
 * left out. After a failure the state is fit only to be freed. */
gmb_status gmbi_decode_world(gmb_world *world, const save_body *body, decoded *result);

/* Adds the exported actor to the world. After a failure the caller must discard what was built, and
 * set back the world's next ids. */
gmb_status gmbi_decode_export(gmb_world *world, const save_body *body, decoded *result);

/* Lists the actors and items of a save in their order, and builds nothing. The caller frees the
 * arrays. */
gmb_status gmbi_list_save(gmb_world *world, const save_body *body, save_listing *listing);

#endif
