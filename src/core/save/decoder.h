/* One read of a save's body, and the parts that actors, vitals and items share. As with the reader,
 * the first failure is kept, and every later read gives a harmless result. */
#ifndef GMBI_DECODER_H
#define GMBI_DECODER_H

#include "save/decoded.h"
#include "save/envelope.h"
#include "save/reader.h"
#include "state/instance_fields.h"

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

decoder gmbi_open_decoder(gmb_world *world, const save_body *body, decoded *result);

/* Checks that the whole body was read, frees the decoder and returns its status. */
gmb_status gmbi_close_decoder(decoder *job);

static inline bool gmbi_is_decoding(const decoder *job)
{
    return job->in.status == GMB_OK;
}

static inline bool gmbi_is_export(const decoder *job)
{
    return job->in.kind == ACTOR_EXPORT;
}

/* Adds to one of the read's arrays. Returns false if the read has failed, now or earlier. */
bool gmbi_append(decoder *job, array *list, const void *entry, size_t entry_size);

/* The pool entry for the actor or item at `index` in the save, or NULL after a failure. `entries`
 * is one of the arrays of `job->result`. */
void *gmbi_entry_for(decoder *job, pool *slots, array *entries, size_t index);

/* The definition with the name that is read, or else the one that formerly had it. NULL if it is
 * missing. `was_renamed` may be NULL. */
const definition *gmbi_get_definition(decoder *job, name_space space, bool *was_renamed);

/* Adds the name to those that the world lacks. */
void gmbi_note_missing(decoder *job, const name *spelling);

/* NULL if the save has none with that id. */
saved_actor *gmbi_find_saved_actor(const decoder *job, uint64_t id);

gmb_actor gmbi_get_reference(decoder *job);

/* A time from 0 to the world's. */
flicks gmbi_get_past(decoder *job);

/* The time that lies `ago` flicks before the world's. After an import it can lie before 0. */
flicks gmbi_time_before_now(decoder *job, uint64_t ago);

/* The caller releases these maps. */
data_map *gmbi_get_data(decoder *job);
data_map *gmbi_get_stats(decoder *job);

/* Reads the fields whose bits are in `own`, and refuses any other bit. `details` is NULL but for an
 * item. */
void gmbi_get_overrides(decoder *job, const field_table *table, unsigned own, void *instance,
                        item_details *details);

#endif
