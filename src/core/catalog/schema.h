/* The rows that describe a definition's fields. */
#ifndef GMBI_SCHEMA_H
#define GMBI_SCHEMA_H

#include "base/value.h"
#include "catalog/definition.h"

/* The kinds of definition that can have hooks. */
enum { ON_TYPES = 1U << 0U, ON_TEMPLATES = 1U << 1U, ON_ITEMS = 1U << 2U, ON_RULES = 1U << 3U };

/* Beside each is what it compiles to. */
typedef enum field_type {
    FIELD_NUMBER,  /* double */
    FIELD_TIME,    /* flicks */
    FIELD_BOOLEAN, /* bool */
    FIELD_NAME,    /* name * */
    FIELD_CHOICE,  /* unsigned: the index of the choice */
    FIELD_FLAGS,   /* unsigned: a bit for each choice in the list */
    FIELD_LIST,    /* name_list */
    FIELD_MAP,     /* name_list */
    FIELD_GROUP,   /* a pointer to the schema's form, or NULL */
    FIELD_TEXT,    /* these three stay in the definition's `fields` */
    FIELD_DATA,
    FIELD_HOOK
} field_type;

typedef struct field {
    const char *name;
    size_t offset; /* in the form; 0 if it is not stored there */
    const char *const *choices;
    const struct field *element; /* of a list or map */
    const struct schema *group;
    gmb_value fallback;
    field_type type;
    range range;
    name_space refers_to; /* for a name, or a map's keys */
    gmb_event_kind event;
    bool takes_hook;
    bool by_type; /* a map with a "default" key, which one number can stand for */
    bool overlay; /* a group that overrides another, and so has no defaults */
} field;

typedef struct schema {
    const field *fields;
    size_t count;
    size_t form_size;
    unsigned hook_holder; /* it also takes the hooks of the events that name this ON_* bit */
} schema;

#endif
