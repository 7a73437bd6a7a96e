/* Where a mod's files come from. */
#ifndef GMBL_SOURCE_H
#define GMBL_SOURCE_H

#include <lua.h>

#include <gambeson/gambeson_lua.h>

#include "embedded.h"

typedef enum gmbl_source_kind {
    GMBL_FROM_FILE,
    GMBL_FROM_FOLDER,
    GMBL_FROM_MEMORY,
    GMBL_FROM_PACK
} gmbl_source_kind;

typedef struct gmbl_source {
    gmbl_source_kind kind;
    const char *path;     /* as messages give it; made up for one that is not on disk */
    const char *identity; /* the same for the same mod, however its path was written */
    const gmb_lua_mod *memory;
    const gmbl_embedded_file *pack;
} gmbl_source;

/* NULL if there is no such pack. Case is ignored. */
const gmbl_embedded_file *gmbl_find_pack(const char *name);

/* Pushes "gambeson/packs/ut99.lua" for the module "gambeson.packs.ut99". */
const char *gmbl_push_embedded_path(lua_State *L, const gmbl_embedded_file *file);

/* Pushes a userdata with the file's bytes, or raises an error that names it. */
const char *gmbl_push_file(lua_State *L, const char *path, size_t *size);

/* Pushes a Lua source file as a function. */
void gmbl_compile(lua_State *L, const char *path, const char *text, size_t size);

bool gmbl_is_lua_file_name(const char *name);

#endif
