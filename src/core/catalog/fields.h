/* Every field of every definition, described once. Parsing, merging, compiling, describing,
 * checking and spelling hints all read these tables. */
#ifndef GMBI_FIELDS_H
#define GMBI_FIELDS_H

#include "catalog/schema.h"

/* `kind` must be valid: gmb_kind_name tells. */
const schema *gmbi_schema_of(gmb_kind kind);
name_space gmbi_space_of(gmb_kind kind);
const char *gmbi_space_name(name_space space);

/* The fields and then the hooks; NULL past the last. */
const field *gmbi_field_at(const schema *table, size_t index);
const field *gmbi_find_field(const schema *table, const char *key);

/* The index of `text` among the field's choices, or -1. */
int gmbi_find_choice(const field *row, const char *text);

/* The vital's own settings, under whatever the template says about it. */
vital_form gmbi_vital_settings(const definition *actor_template, const definition *vital);

#endif
