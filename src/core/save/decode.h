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

/* Reads the counts, numbers, strings and names that a save's body is made of, trusting none of
 * them. The reader keeps its first failure, and every later read gives a harmless 0, "" or NULL. */

typedef struct reader {
    memory *heap;
    name_table *names;
    save_kind kind;
    const unsigned char *next, *end;
    gmb_status status;
    array seen_names; /* name *; the caller frees it */
} reader;

/* Fails the reader because the save holds something impossible. */
void gmbi_reject(reader *in);

static inline bool gmbi_expect(reader *in, bool condition)
{
    if (!condition) gmbi_reject(in);
    return condition && in->status == GMB_OK;
}

uint64_t gmbi_get_long_count(reader *in, uint64_t most);

static inline uint64_t gmbi_get_count(reader *in, uint64_t most)
{
    if (in->next < in->end && *in->next < 0x80 && *in->next <= most) return *in->next++;
    return gmbi_get_long_count(in, most);
}

/* A string that can be a name. */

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

/* One read of a save's body, and the parts that actors, vitals and items share. As with the reader,
 * the first failure is kept, and every later read gives a harmless result. */

/* What a reference can name. */
typedef struct saved_actor {
    uint64_t id; /* in the save */
    gmb_actor handle;
    const struct saved_actor *reached_from; /* in the search for a circle of masters */
} saved_actor;

typedef struct decoder {
    reader in;
    gmb_world *world;
    uint32_t version;
    world_values *values;  /* the world's, except while listing */
    save_listing *listing; /* if it is not NULL, nothing is built */
    decoded *result;
    size_t items_read;
    array actors;       /* saved_actor, in order of id */
    array item_numbers; /* uint64_t: the ids and ages so far */
    array vitals;       /* those of the actor that is being read */
    array key;          /* of the data entry that is being read */
} decoder;

/* Stands for an actor that is gone. Unlike "none", it says that there once was one. */
#define GONE_ACTOR ((gmb_actor){NO_SLOT, 1})

static inline bool gmbi_is_decoding(const decoder *job)
{
    return job->in.status == GMB_OK;
}

static inline bool gmbi_is_export(const decoder *job)
{
    return job->in.kind == ACTOR_EXPORT;
}

/* The caller releases these maps. */

/* With `owner` NULL, the items are read and dropped. */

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
