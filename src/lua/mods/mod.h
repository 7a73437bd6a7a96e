/* A mod that is loaded or loading: its Lua state, and all that is known about it. */
#ifndef GMBL_MOD_H
#define GMBL_MOD_H

#include "bridge/link.h"
#include "mods/conf.h"
#include "mods/registry.h"
#include "mods/source.h"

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
