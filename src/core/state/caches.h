/* What follows from the state, or is only room to work in. None of it is saved. */
#ifndef GMBI_CACHES_H
#define GMBI_CACHES_H

#include "base/name_numbers.h"
#include "catalog/definition.h"

/* What an actor's template, items and own fields add up to, so that a hit need not work it out. */
typedef struct actor_cache {
    struct item_state *armor;   /* highest priority first, and newest first among equals */
    const definition *skeleton; /* NULL if it has none */
    event_mask hooks;
    uint16_t traits;
    uint8_t rounding;
    bool armor_is_ranked : 1, armor_has_ties : 1, reacts : 1, stats_are_current : 1;
} actor_cache;

/* An actor's stats by their index, each NaN until it is read. */
typedef struct stat_cache {
    size_t capacity;
    double values[];
} stat_cache;

/* What calls return by pointer, and room that they reuse. */
typedef struct scratch {
    array saved_bytes, listed_names, victims;
    name_numbers name_numbers;
    array chances;      /* of the latest odds */
    arena chance_texts; /* their results that are strings */
    gmb_field layer_fields[3];
    gmb_point_hit point_hit;
} scratch;

#endif
