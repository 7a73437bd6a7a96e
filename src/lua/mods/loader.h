/* Loads mods by dependency, all or none. */
#ifndef GMBL_LOADER_H
#define GMBL_LOADER_H

#include <gambeson/gambeson_lua.h>

typedef enum gmbl_request_kind {
    GMBL_USE_PACK,
    GMBL_LOAD_MOD,
    GMBL_LOAD_FOLDER, /* of mods */
    GMBL_LOAD_ANY,    /* a mod or a folder of mods */
    GMBL_LOAD_MEMORY,
    GMBL_RELOAD,
    GMBL_RELOAD_MEMORY
} gmbl_request_kind;

typedef struct gmbl_request {
    gmbl_request_kind kind;
    const char *const *subjects; /* paths or names */
    const gmb_lua_mod *mods;     /* instead, for mods in memory */
    size_t count;
    bool keeps_going; /* each mod is a load of its own, and a failure is only noted */

    /* May be NULL. Gets each mod's name, or a mod's path and why it failed. It must not call into
     * the world, and returns false if memory runs out. */
    bool (*note)(void *context, const char *subject, const char *failure);
    void *context;
} gmbl_request;

gmb_status gmbl_load(gmb_world *world, const gmbl_request *request);

#endif
