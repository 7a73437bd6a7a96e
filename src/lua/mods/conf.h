/* The parser of mod.conf. It is pure: it allocates nothing, and its results point into the text. */
#ifndef GMBL_CONF_H
#define GMBL_CONF_H

#include <stdbool.h>
#include <stddef.h>

typedef struct gmbl_span {
    const char *text; /* not terminated */
    size_t length;
    size_t line; /* 0 for a key that is absent */
} gmbl_span;

typedef enum gmbl_conf_key {
    GMBL_CONF_NAME,
    GMBL_CONF_DESCRIPTION,
    GMBL_CONF_DEPENDS,
    GMBL_CONF_OPTIONAL_DEPENDS,
    GMBL_CONF_KEY_COUNT
} gmbl_conf_key;

extern const char *const gmbl_conf_keys[GMBL_CONF_KEY_COUNT];

enum { GMBL_MAX_UNKNOWN_KEYS = 16 };

typedef struct gmbl_conf {
    gmbl_span values[GMBL_CONF_KEY_COUNT];
    gmbl_span unknown_keys[GMBL_MAX_UNKNOWN_KEYS]; /* the first few */
    size_t unknown_key_count;
    const char *error; /* NULL if the text is well formed */
    size_t error_line;
} gmbl_conf;

gmbl_conf gmbl_parse_conf(const char *text, size_t size);

/* Takes the next name off the front of a comma-separated list. False when there is none. */
bool gmbl_take_name(gmbl_span *list, gmbl_span *name);

#endif
