#include "mods/source.h"

#include <errno.h>
#include <stdint.h>

#include "bridge/errors.h"
#include "mods/encoding.h"
#include "mods/platform.h"

const gmbl_embedded_file *gmbl_find_pack(const char *name)
{
    for (const gmbl_embedded_file *file = gmbl_embedded_files; file->name; file++) {
        const char *pack = gmbl_pack_name(file);
        if (pack && gmbl_compare_folded(pack, name, SIZE_MAX) == 0) return file;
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

const char *gmbl_push_file(lua_State *L, const char *path, size_t *size)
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
    const char *complaint = NULL;
    if (gmbl_is_utf16(text, size)) complaint = GMBL_UTF16_COMPLAINT;
    if (size > 0 && text[0] == LUA_SIGNATURE[0])
        complaint = "the file is binary, compiled Lua: only source text is loaded";
    if (complaint) {
        lua_pushfstring(L, "%s:1: %s", path, complaint);
        gmbl_rethrow(L);
    }

    size_t start = gmbl_byte_order_mark_size(text, size);
    if (start < size && text[start] == '#') /* as Lua skips "#!" */
        while (start < size && text[start] != '\n')
            start++;
    const char *chunk_name = lua_pushfstring(L, "@%s", path);
    if (luaL_loadbufferx(L, text + start, size - start, chunk_name, "t") != LUA_OK) gmbl_rethrow(L);
    lua_remove(L, -2);
}

bool gmbl_is_lua_file_name(const char *name)
{
    const char *extension = strrchr(name, '.');
    return extension && gmbl_compare_folded(extension, ".lua", SIZE_MAX) == 0;
}
