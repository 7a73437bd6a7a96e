/* The fields of the world, an actor, a vital and an item, described once, and the options of spawn
 * and give that write them. */
#ifndef GMBI_INSTANCE_FIELDS_H
#define GMBI_INSTANCE_FIELDS_H

#include "base/value.h"
#include "state/gmb_world.h"

typedef enum value_kind {
    HOLDS_NUMBER,
    HOLDS_TIME,
    HOLDS_BOOLEAN,
    HOLDS_NAME,
    HOLDS_OTHER
} value_kind;

/* An override is a field that follows the definition until it is written. A row is all that one
 * needs. Any field without an offset has a case of its own in api/. */
typedef struct instance_field {
    const char *name, *quoted;
    size_t offset;         /* in the instance, or in its details */
    size_t default_offset; /* of an override, in the definition's form */
    value_kind kind;
    range range, stored_range;
    unsigned own_bit; /* 0 unless it is an override */
    bool writable, takes_nil, in_details;
} instance_field;

enum { MAX_INSTANCE_FIELDS = 20 };

typedef struct field_table {
    const instance_field *rows; /* by enumerator */
    size_t count;
} field_table;

extern const field_table gmbi_world_fields, gmbi_actor_fields, gmbi_vital_fields, gmbi_item_fields;

#define FOR_EACH_OVERRIDE(row, table)                                                      \
    for (const instance_field *(row) = (table).rows; (row) < (table).rows + (table).count; \
         (row)++)                                                                          \
        if ((row)->own_bit)

/* A checked value for one field. */
typedef struct field_value {
    union {
        double number;
        flicks time;
        bool boolean;
        name *name;
        gmb_vector vector;
        gmb_actor actor;
    };
    bool given; /* false for nil */
} field_value;

/* NULL if `which` is no field, or for the second is read only, after saying so. */
const instance_field *gmbi_field_row(gmb_world *world, const field_table *table, int which);
const instance_field *gmbi_writable_row(gmb_world *world, const field_table *table, int which);

/* For any kind but HOLDS_OTHER. */
gmb_status gmbi_read_field(gmb_world *world, const instance_field *row, gmb_value value,
                           field_value *result);

/* `member` points at the field itself. An amount that is UNSET reads as nil. */
gmb_value gmbi_load_field(const instance_field *row, const void *member);

/* Returns the instance's new mask of own fields. After nil, refresh the instance. */
unsigned gmbi_store_field(const instance_field *row, void *instance, unsigned own,
                          const field_value *value);

/* Copies the definition's value into each override that is not the instance's own. An item needs
 * none of this, as its overrides are read from its definition until they are its own. */
void gmbi_follow_definition(const field_table *table, void *instance, unsigned own,
                            const void *form);

enum { MAX_OWN_OPTIONS = 8 };

/* A call takes some options of its own, and each writable field of what it makes. */
typedef struct option_table {
    const char *call, *what; /* for messages: "give", "the options of give" */
    const char *const *own;
    size_t own_count;
    const field_table *fields;
} option_table;

/* The value given for each option, or NULL. */
typedef struct given_options {
    const gmb_value *own[MAX_OWN_OPTIONS], *fields[MAX_INSTANCE_FIELDS];
} given_options;

/* NULL past the last. */
const char *gmbi_option_name(const option_table *table, int index);

/* Refuses a key that the table lacks. The values are the caller's to check. */
gmb_status gmbi_sort_options(gmb_world *world, const option_table *table, gmb_value options,
                             given_options *given);

#endif
