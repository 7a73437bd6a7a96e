/* The parser of mod.conf. It allocates nothing: its results point into the text. */
#ifndef GMBL_CONF_H
#define GMBL_CONF_H

#include "base/text.h"

typedef struct gmbl_conf_entry {
    gmbl_span span;
    size_t line; /* 0 for a key that is absent */
} gmbl_conf_entry;

typedef enum gmbl_conf_key {
    GMBL_CONF_NAME,
    GMBL_CONF_TITLE,
    GMBL_CONF_VERSION,
    GMBL_CONF_AUTHOR,
    GMBL_CONF_DESCRIPTION,
    GMBL_CONF_DEPENDS,
    GMBL_CONF_OPTIONAL_DEPENDS,
    GMBL_CONF_KEY_COUNT
} gmbl_conf_key;

extern const char *const gmbl_conf_keys[GMBL_CONF_KEY_COUNT];

/* Whether the key's value is free text for people to read, and not a name or a list of names. */
static inline bool gmbl_is_text_key(int key)
{
    return key >= GMBL_CONF_TITLE && key <= GMBL_CONF_DESCRIPTION;
}

enum { GMBL_MAX_UNKNOWN_KEYS = 16 };

typedef struct gmbl_conf {
    gmbl_conf_entry values[GMBL_CONF_KEY_COUNT];
    gmbl_conf_entry unknown_keys[GMBL_MAX_UNKNOWN_KEYS]; /* the first few */
    size_t unknown_key_count;
    const char *error; /* NULL if the text is well formed */
    size_t error_line;
} gmbl_conf;

gmbl_conf gmbl_parse_conf(const char *text, size_t size);

/* Takes the next name off the front of a list that commas or line ends separate. Returns false when
 * no name is left. */
bool gmbl_take_name(gmbl_span *list, gmbl_span *name);

#endif
