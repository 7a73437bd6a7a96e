#include "mods/require.h"

#include <string.h>

#include "bridge/arguments.h"
#include "mods/platform.h"

#define MOD lua_upvalueindex(1)
#define LOADED lua_upvalueindex(2)

/* What looking for a file costs a mod, and the longest name that it may ask for. */
enum { SEARCH_COST = 10000, MAX_MODULE_NAME = 255 };

/* In the registry under the mod's address: the files of a mod in memory, by path. */
static void copy_files(lua_State *L, const gmbl_mod *mod, const gmb_lua_mod *memory)
{
    lua_newtable(L);
    for (size_t i = 0; i < memory->file_count; i++) {
        const gmb_lua_file *file = &memory->files[i];
        if (!gmbl_is_lua_file_name(file->path)) continue;
        luaL_gsub(L, file->path, "\\", "/");
        lua_pushlstring(L, file->text, file->size);
        lua_rawset(L, -3);
    }
    lua_rawsetp(L, LUA_REGISTRYINDEX, mod);
}

static void compile_file(lua_State *L, const char *path)
{
    size_t size;
    const char *text = gmbl_push_file(L, path, &size);
    gmbl_charge(L, (double)size);
    gmbl_compile(L, path, text, size);
}

static bool is_inside(const char *folder, const char *path)
{
    char resolved[GMBL_PATH_SIZE];
    size_t length = strlen(folder);
    return gmbl_resolve_path(path, resolved) && strncmp(resolved, folder, length) == 0 &&
           gmbl_is_separator(resolved[length]);
}

/* Leaves the file on top of the stack as a function, if the mod has it. */
static bool compile_own_file(lua_State *L, gmbl_mod *mod, const char *relative_path)
{
    const char *path = lua_pushfstring(L, "%s/%s", mod->path, relative_path);
    if (mod->kind == GMBL_FROM_MEMORY) {
        lua_rawgetp(L, LUA_REGISTRYINDEX, mod);
        if (lua_getfield(L, -1, relative_path) == LUA_TNIL) return false;
        gmbl_charge(L, (double)lua_rawlen(L, -1));
        gmbl_compile(L, path, lua_tostring(L, -1), lua_rawlen(L, -1));
        return true;
    }
    gmbl_note_file(L, mod, path);
    if (gmbl_inspect_path(path, NULL) != GMBL_FILE) return false;
    if (!is_inside(mod->identity, path))
        gmbl_raise(L, "%s is a link that leaves the mod's folder, which require cannot", path);
    compile_file(L, path);
    return true;
}

/* Pushes "lib/numbers" for "lib.numbers". No part of it is empty, so it cannot climb. */
static const char *push_module_path(lua_State *L, const char *name, const char *quoted)
{
    const char *path = luaL_gsub(L, name, ".", "/");
    size_t length = strlen(path);
    if (length == 0 || length > MAX_MODULE_NAME || path[0] == '/' || path[length - 1] == '/' ||
        strstr(path, "//") || strpbrk(path, "\\:"))
        gmbl_raise(L,
                   "cannot require %s: name a file in the mod's own folder, as 'lib.numbers' for "
                   "lib/numbers.lua",
                   quoted);
    return path;
}

static void compile_module(lua_State *L, gmbl_mod *mod, const char *path, const char *quoted)
{
    gmbl_charge(L, SEARCH_COST);
    if (mod->kind == GMBL_FROM_FILE || mod->kind == GMBL_FROM_PACK)
        gmbl_raise(L,
                   "cannot require %s: require finds only files of the same mod, and this mod is "
                   "one file, not a folder",
                   quoted);
    if (compile_own_file(L, mod, lua_pushfstring(L, "%s.lua", path))) return;
    if (compile_own_file(L, mod, lua_pushfstring(L, "%s/init.lua", path))) return;
    gmbl_raise(L,
               "cannot require %s: require finds only files of the same mod, which has no %s.lua "
               "or %s/init.lua%s",
               quoted, path, path,
               gmbl_is_lua_file_name(lua_tostring(L, 1)) ? " (leave out the '.lua')" : "");
}

static int require(lua_State *L)
{
    gmbl_mod *mod = lua_touserdata(L, MOD);
    const char *name = gmbl_check_text(L, 1, "the module's name");
    gmbl_charge(L, (double)strlen(name));
    lua_settop(L, 1);
    const char *quoted = gmbl_push_quoted(L, name, strlen(name));
    const char *path = push_module_path(L, name, quoted);

    /* While a module runs, it is recorded as a light userdata, which no mod can make. */
    int found = lua_getfield(L, LOADED, path);
    if (found == LUA_TLIGHTUSERDATA)
        gmbl_raise(L, "cannot require %s: it requires itself, in a circle", quoted);
    if (found != LUA_TNIL) return 1;

    compile_module(L, mod, path, quoted);
    lua_pushlightuserdata(L, mod);
    lua_setfield(L, LOADED, path);
    lua_pushvalue(L, 1);
    if (lua_pcall(L, 1, 1, 0) != LUA_OK) {
        lua_pushnil(L);
        lua_setfield(L, LOADED, path);
        gmbl_rethrow(L);
    }
    if (lua_isnil(L, -1)) lua_pushboolean(L, true);
    lua_pushvalue(L, -1);
    lua_setfield(L, LOADED, path);
    return 1;
}

void gmbl_open_require(lua_State *L, gmbl_mod *mod, const gmbl_source *source)
{
    if (source->memory) copy_files(L, mod, source->memory);
    lua_pushlightuserdata(L, mod);
    lua_newtable(L);
    lua_pushcclosure(L, require, 2);
    lua_setglobal(L, "require");
}

void gmbl_push_main_file(lua_State *L, gmbl_mod *mod, const gmbl_source *source)
{
    if (source->pack) {
        gmbl_compile(L, mod->path, (const char *)source->pack->text, source->pack->size);
    } else if (source->memory) {
        if (!compile_own_file(L, mod, "init.lua")) gmbl_raise_message(L, "it has no init.lua");
    } else {
        const char *path = mod->path;
        if (mod->kind == GMBL_FROM_FOLDER) {
            gmbl_note_file(L, mod, lua_pushfstring(L, "%s/mod.conf", mod->path));
            path = lua_pushfstring(L, "%s/init.lua", mod->path);
        }
        gmbl_note_file(L, mod, path);
        compile_file(L, path);
    }
}
