/* Checks a caller's fields against a schema, and copies them. */
#ifndef GMBI_PARSE_H
#define GMBI_PARSE_H

#include "catalog/fields.h"

/* Where a tree of fields is being built. */
typedef struct builder {
    memory *heap;
    arena *storage;
    name_table *names;
} builder;

/* In the copy, maps are sorted, nil is left out, and false stands for "clear". `subject` is the
 * definition as messages name it: "item 'vest'". */
gmb_status gmbi_parse_fields(const builder *build, const schema *table, const char *subject,
                             gmb_value fields, gmb_value *copy);

/* How the keys of the field's map or group are ordered, and so which are the same. */
typedef int key_order(const char *left, const char *right);
key_order *gmbi_key_order(const field *row);

#endif
