#include "mods/source.h"

#include <errno.h>

#include "base/errors.h"
#include "base/system.h"
#include "base/text.h"

static bool copy_file(gmbl_arena *memory, const gmb_lua_file *file, gmb_lua_file *copy)
{
    char *path = gmbl_arena_copy_text(memory, file->path);
    for (char *at = path; at && *at; at++)
        if (*at == '\\') *at = '/';
    *copy = (gmb_lua_file){path, gmbl_arena_copy(memory, file->text, file->size), file->size};
    return copy->path && copy->text;
}

bool gmbl_copy_source(gmbl_arena *memory, const gmbl_source *source, gmbl_source *copy)
{
    gmb_lua_file *files = gmbl_arena_allocate(memory, source->file_count * sizeof *files);
    if (!files) return false;
    for (size_t i = 0; i < source->file_count; i++)
        if (!copy_file(memory, &source->files[i], &files[i])) return false;
    *copy = *source;
    copy->files = files;
    copy->path = gmbl_arena_copy_text(memory, source->path);
    copy->identity = gmbl_arena_copy_text(memory, source->identity);
    return copy->path && copy->identity;
}

const gmb_lua_file *gmbl_find_memory_file(const gmbl_source *source, const char *relative_path)
{
    /* Of two files with one path, the later counts. */
    for (size_t i = source->file_count; i-- > 0;)
        if (strcmp(source->files[i].path, relative_path) == 0) return &source->files[i];
    return NULL;
}

bool gmbl_stays_in_folder(const gmbl_source *source, const char *path)
{
    char resolved[GMBL_PATH_SIZE];
    size_t length = strlen(source->identity);
    return gmbl_resolve_path(path, resolved) && strncmp(resolved, source->identity, length) == 0 &&
           gmbl_is_separator(resolved[length]);
}

const gmbl_embedded_file *gmbl_find_pack(const char *name)
{
    for (const gmbl_embedded_file *file = gmbl_embedded_files; file->name; file++) {
        const char *pack = gmbl_pack_name(file);
        if (pack && gmbl_compare_names(pack, name) == 0) return file;
    }
    return NULL;
}

const char *gmbl_push_embedded_path(lua_State *L, const gmbl_embedded_file *file)
{
    luaL_gsub(L, file->name, ".", "/");
    lua_pushliteral(L, ".lua");
    lua_concat(L, 2);
    return lua_tostring(L, -1);
}

char *gmbl_push_file(lua_State *L, const char *path, size_t *size)
{
    *size = 0;
    gmbl_inspect_path(path, size);
    char *text = lua_newuserdatauv(L, *size, 0);
    if (gmbl_read_file(path, text, size)) return text;
    lua_pushfstring(L, "%s: cannot read it: %s", path, strerror(errno));
    gmbl_rethrow(L);
}

void gmbl_compile(lua_State *L, const char *path, const char *text, size_t size)
{
    const char *problem = NULL;
    if (gmbl_is_utf16(text, size)) problem = GMBL_UTF16_MESSAGE;
    if (size > 0 && text[0] == LUA_SIGNATURE[0])
        problem = "the file is binary, compiled Lua: only source text is loaded";
    if (problem) {
        lua_pushfstring(L, "%s:1: %s", path, problem);
        gmbl_rethrow(L);
    }

    size_t start = gmbl_byte_order_mark_size(text, size);
    if (start < size && text[start] == '#') /* Lua itself skips a "#!" line. */
        while (start < size && text[start] != '\n')
            start++;
    const char *chunk_name = lua_pushfstring(L, "@%s", path);
    if (luaL_loadbufferx(L, text + start, size - start, chunk_name, "t") != LUA_OK) gmbl_rethrow(L);
    lua_remove(L, -2);
}

bool gmbl_is_lua_file_name(const char *name)
{
    const char *extension = strrchr(name, '.');
    return extension && gmbl_compare_names(extension, ".lua") == 0;
}
