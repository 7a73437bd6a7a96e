/* Reading the map of options of a spawn or a give. */
#ifndef GMBI_OPTIONS_H
#define GMBI_OPTIONS_H

#include "state/instance_fields.h"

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
