/* Every event, described once: its names, who can hook it, and what its hooks return. */
#ifndef GMBI_EVENTS_H
#define GMBI_EVENTS_H

#include "catalog/schema.h"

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
    unsigned holders; /* ON_* bits; none if its hook is a row of fields.c, or it has no hook */
    field hook;
} event_row;

extern const event_row gmbi_events[EVENT_COUNT];

#endif
