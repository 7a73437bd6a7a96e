/* A loaded mod: its Lua state, and the files that it came from. */
#ifndef GMBL_MOD_H
#define GMBL_MOD_H

#include "bridge/link.h"
#include "mods/source.h"

typedef struct gmbl_path_list {
    struct gmbl_path_list *next;
    char path[];
} gmbl_path_list;

typedef struct gmbl_mod {
    struct gmbl_mod *next;
    gmbl_shared *shared;
    gmbl_budget budget;
    lua_State *L;
    gmbl_link *link;
    gmbl_source_kind kind;
    const char *path, *identity; /* as in gmbl_source */
    gmbl_path_list *files;       /* that it has read or tried to */
    struct gmbl_mod *replaced;   /* while it loads */
} gmbl_mod;

/* NULL if there is none of that name, or it is not written in Lua. */
gmbl_mod *gmbl_find_mod(const gmb_world *world, const char *name);

/* A mod that has not run yet. NULL if memory runs out. */
gmbl_mod *gmbl_new_mod(gmb_world *world, const gmbl_source *source);

/* A gmb_release_function. */
void gmbl_free_mod(void *context);

/* Runs its main file. On failure, `message` is good until the mod is freed. */
gmb_status gmbl_run_mod(gmbl_mod *mod, const gmbl_source *source, const char **message);

/* Adds to `files`, also those of the mod that it is to replace, which stays if this one fails. */
void gmbl_note_file(lua_State *L, gmbl_mod *mod, const char *path);

#endif
