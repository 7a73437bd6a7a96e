/* What the loader keeps for one world. It is attached to the world, and ends with it. */
#ifndef GMBL_REGISTRY_H
#define GMBL_REGISTRY_H

#include "base/arena.h"
#include "bridge/budget.h"

/* What the host chose for one mod, which need not be loaded. */
typedef struct gmbl_configuration {
    struct gmbl_configuration *next;
    gmbl_arena memory; /* holds the configuration itself */
    const char *mod_name;
    gmbl_map values; /* sorted by key */
} gmbl_configuration;

typedef struct gmbl_registry {
    struct gmbl_mod *mods; /* those of a load in progress included */
    gmbl_configuration *configurations;
    gmbl_allocator allocator;
    gmbl_supervisor supervisor;
    gmbl_arena answer; /* holds the list or map that the latest call returned */
} gmbl_registry;

/* NULL if the world is NULL, or has no registry yet. */
gmbl_registry *gmbl_find_registry(const gmb_world *world);

/* Finds the world's registry, or attaches a new one. */
gmb_status gmbl_open_registry(gmb_world *world, gmbl_registry **registry);

/* Frees the previous answer, and takes over the arena that holds the next. */
void gmbl_keep_answer(gmbl_registry *registry, gmbl_arena answer);

#endif
