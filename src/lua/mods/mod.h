/* A mod that is loaded or loading, and what the loader keeps for each world. */
#ifndef GMBL_MOD_H
#define GMBL_MOD_H

#include "base/arena.h"
#include "bridge/link.h"
#include "mods/conf.h"
#include "mods/source.h"
#include "sandbox/budget.h"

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
    gmbl_list host_sheets; /* see gmbm_host_sheets */
    gmbl_arena host_sheet_memory;
    gmbl_arena answer; /* holds the list or map that the latest call returned */
} gmbl_registry;

/* NULL if the world is NULL, or has no registry yet. */
gmbl_registry *gmbl_find_registry(const gmb_world *world);

/* Finds the world's registry, or attaches a new one. */
gmb_status gmbl_open_registry(gmb_world *world, gmbl_registry **registry);

/* Frees the previous answer, and takes over the arena that holds the next. */
void gmbl_keep_answer(gmbl_registry *registry, gmbl_arena answer);

typedef struct gmbl_mod {
    struct gmbl_mod *next;
    gmbl_registry *registry;
    gmb_world *world;
    gmbl_arena memory; /* holds the mod itself, and all of its strings, lists and maps */

    const char *name;
    gmbl_source source;
    gmbl_map details; /* the title, version, author and description that mod.conf gives */
    gmbl_list depends, optional_depends;

    gmbl_map chosen_settings; /* the host's, as they were when the mod began to load */
    gmbl_map asked_defaults;  /* the default of each setting that the mod has asked for */

    gmbl_list watched_files;   /* the paths of its files that were read or looked for */
    gmbl_list required_mods;   /* the names of the other mods whose files it has required */
    struct gmbl_mod *replaced; /* the version that stays if this reload fails */

    gmbl_budget budget;
    lua_State *L;
    gmbl_link *link;
} gmbl_mod;

/* NULL if no mod has that name, or the mod is not written in Lua. */
gmbl_mod *gmbl_find_mod(const gmb_world *world, const char *name);

/* A mod that has not run yet, with copies of the arguments. NULL if memory runs out. */
gmbl_mod *gmbl_new_mod(gmb_world *world, const char *name, const gmbl_source *source,
                       const gmbl_conf *conf);

/* A gmb_release_function. */
void gmbl_free_mod(void *context);

/* Whether a list of mods' names has this one, in any case. */
bool gmbl_has_name(const gmbl_list *names, const char *name);

/* These two add to the mod's list, and to that of the version which it is replacing, so that a
 * failed reload is tried again when its cause is mended. They return false if memory runs out. */
bool gmbl_watch_file(gmbl_mod *mod, const char *path);
bool gmbl_note_required_mod(gmbl_mod *mod, const char *name);

#endif
