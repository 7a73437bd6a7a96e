/* Every field and hook of every definition, described once. Parsing, merging, compiling,
 * describing, checking and spelling hints all read these tables. */
#ifndef GMBI_FIELDS_H
#define GMBI_FIELDS_H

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

/* A hook may always return nil, and one that decides may return false, for "no change". */
typedef enum hook_result {
    RETURNS_NOTHING,
    RETURNS_NUMBER,
    RETURNS_AMOUNTS, /* a number, a map by type or a list of parts */
    RETURNS_BOOLEAN,
    RETURNS_NAME
} hook_result;

typedef struct event_row {
    gmb_event_info info;
    hook_result result;
    bool after_any_hit; /* a hit that neither empties a vital nor breaks armor can fire it */
    unsigned holders;   /* ON_* bits; none if its hook is a row of fields.c, or it has no hook */
    field hook;
} event_row;

extern const event_row gmbi_events[EVENT_COUNT];

event_mask gmbi_events_after_any_hit(void);

/* `kind` must be valid: gmb_kind_name tells. */
const schema *gmbi_schema_of(gmb_kind kind);
name_space gmbi_space_of(gmb_kind kind);
const char *gmbi_space_name(name_space space);

/* Whether it names an event of the game's own. */
static inline bool gmbi_is_emitted(const char *event)
{
    return strchr(event, ':') != NULL;
}

/* The fields and then the hooks; NULL past the last. The second also finds the game's own hooks. */
const field *gmbi_field_at(const schema *table, size_t index);
const field *gmbi_find_field(const schema *table, const char *key);

/* The index of `text` among the field's choices, or -1. */
int gmbi_find_choice(const field *row, const char *text);

/* The vital's own settings, under whatever the template says about it. */
vital_form gmbi_vital_settings(const definition *actor_template, const definition *vital);

#endif
