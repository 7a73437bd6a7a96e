/* Where a mod's files come from, and how one of them becomes a Lua function. */
#ifndef GMBL_SOURCE_H
#define GMBL_SOURCE_H

#include <lua.h>

#include <gambeson/gambeson_lua.h>

#include "base/arena.h"
#include "embedded.h"

typedef enum gmbl_source_kind {
    GMBL_FROM_FILE,
    GMBL_FROM_FOLDER,
    GMBL_FROM_MEMORY,
    GMBL_FROM_PACK
} gmbl_source_kind;

typedef struct gmbl_source {
    gmbl_source_kind kind;
    const char *path;     /* as messages give it; made up for a mod that is not on disk */
    const char *identity; /* the same for the same mod, however its path was written */
    const gmbl_embedded_file *pack;
    const gmb_lua_file *files; /* of a mod in memory */
    size_t file_count;
} gmbl_source;

/* Whether the mod can have more files than its main one. */
static inline bool gmbl_has_folder(const gmbl_source *source)
{
    return source->kind == GMBL_FROM_FOLDER || source->kind == GMBL_FROM_MEMORY;
}

/* Copies the strings, and the files of a mod in memory. Returns false if memory runs out. */
bool gmbl_copy_source(gmbl_arena *memory, const gmbl_source *source, gmbl_source *copy);

/* The file of a mod in memory that has this path within the mod, or NULL. */
const gmb_lua_file *gmbl_find_memory_file(const gmbl_source *source, const char *relative_path);

/* Whether a path on disk is still within the mod's folder once its links have been followed. */
bool gmbl_stays_in_folder(const gmbl_source *source, const char *path);

/* NULL if there is no such pack. Case is ignored. */
const gmbl_embedded_file *gmbl_find_pack(const char *name);

/* Pushes "gambeson/packs/ut99.lua" for the module "gambeson.packs.ut99". */
const char *gmbl_push_embedded_path(lua_State *L, const gmbl_embedded_file *file);

/* Pushes a userdata with the file's bytes, or raises an error that names the file. */
char *gmbl_push_file(lua_State *L, const char *path, size_t *size);

/* Pushes a Lua source file as a function. */
void gmbl_compile(lua_State *L, const char *path, const char *text, size_t size);

bool gmbl_is_lua_file_name(const char *name);

#endif
