#include "mods/require.h"

#include "base/system.h"
#include "bridge/arguments.h"
#include "sandbox/sandbox.h"

/* The upvalues of a `require` function. A file that was borrowed from another mod has a `require`
 * of its own, which looks in that mod. */
#define RESULTS lua_upvalueindex(1)   /* of the files that this state has run, by "mod:path" */
#define HOME_NAME lua_upvalueindex(2) /* of the mod in which a plain name is looked for */

/* What looking for a file costs a mod, and the longest name that it may ask for. */
enum { SEARCH_COST = 10000, MAX_MODULE_NAME = 255 };

typedef struct module_request {
    gmbl_mod *caller;   /* whose state runs the file */
    gmbl_mod *owner;    /* who has the file */
    const char *name;   /* without the mod: "lib.numbers" */
    const char *path;   /* "lib/numbers" */
    const char *quoted; /* the whole argument, for messages */
} module_request;

static int require(lua_State *L);

static void check_memory(lua_State *L, bool has_memory)
{
    if (!has_memory) gmbl_raise_message(L, "not enough memory");
}

static void compile_text(lua_State *L, const char *path, const char *text, size_t size)
{
    gmbl_charge(L, (double)size);
    gmbl_compile(L, path, text, size);
}

static void compile_disk_file(lua_State *L, const char *path)
{
    size_t size;
    const char *text = gmbl_push_file(L, path, &size);
    compile_text(L, path, text, size);
}

/* Leaves the file on top of the stack as a function, if the mod has it. */
static bool compile_file_of(lua_State *L, gmbl_mod *owner, const char *relative_path)
{
    const gmbl_source *source = &owner->source;
    const char *path = lua_pushfstring(L, "%s/%s", source->path, relative_path);
    if (source->kind == GMBL_FROM_MEMORY) {
        const gmb_lua_file *file = gmbl_find_memory_file(source, relative_path);
        if (file) compile_text(L, path, file->text, file->size);
        return file != NULL;
    }
    check_memory(L, gmbl_watch_file(owner, path));
    if (gmbl_inspect_path(path, NULL) != GMBL_FILE) return false;
    if (!gmbl_stays_in_folder(source, path))
        gmbl_raise(L, "%s is a link that leaves the mod's folder, which require cannot", path);
    compile_disk_file(L, path);
    return true;
}

/* Pushes "lib/numbers" for "lib.numbers". No part of the path is empty, so it cannot climb. */
static const char *push_module_path(lua_State *L, const module_request *request)
{
    const char *path = luaL_gsub(L, request->name, ".", "/");
    size_t length = strlen(path);
    if (length == 0 || length > MAX_MODULE_NAME || path[0] == '/' || path[length - 1] == '/' ||
        strstr(path, "//") || strchr(path, '\\'))
        gmbl_raise(L,
                   "cannot require %s: name a file in the mod's own folder, as 'lib.numbers' for "
                   "lib/numbers.lua, or another mod's as 'othermod:numbers'",
                   request->quoted);
    return path;
}

/* The mod that the running `require` may take a file from under that name. */
static gmbl_mod *find_owner(lua_State *L, const module_request *request, const char *name)
{
    const gmbl_mod *caller = request->caller;
    const char *home_name = lua_tostring(L, HOME_NAME);
    bool is_at_home = strcmp(home_name, caller->name) == 0;
    gmbl_mod *home = is_at_home ? request->caller : gmbl_find_mod(caller->world, home_name);
    if (!home)
        gmbl_raise(L, "cannot require %s: mod '%s' has been unloaded", request->quoted, home_name);
    if (gmbl_compare_names(name, home_name) == 0) return home;

    if (!gmbl_has_name(&home->depends, name) && !gmbl_has_name(&home->optional_depends, name))
        gmbl_raise(L,
                   "cannot require %s: add %s to depends or optional_depends in the mod.conf of "
                   "mod '%s'",
                   request->quoted, gmbl_push_quoted(L, name, strlen(name)), home_name);
    gmbl_mod *owner = gmbl_find_mod(caller->world, name);
    if (!owner)
        gmbl_raise(
            L,
            "cannot require %s: no Lua mod named '%s' is loaded; ask world:mod first whether it is",
            request->quoted, name);
    return owner;
}

static module_request read_request(lua_State *L)
{
    const char *argument = gmbl_check_text(L, 1, "the module's name");
    gmbl_charge(L, (double)strlen(argument));
    lua_settop(L, 1);
    const char *colon = strrchr(argument, ':');
    module_request request = {.caller = gmbl_budget_of(L)->mod,
                              .name = colon ? colon + 1 : argument,
                              .quoted = gmbl_push_quoted(L, argument, strlen(argument))};
    request.path = push_module_path(L, &request);
    request.owner = find_owner(L, &request,
                               colon ? lua_pushlstring(L, argument, (size_t)(colon - argument))
                                     : lua_tostring(L, HOME_NAME));
    return request;
}

static void compile_module(lua_State *L, const module_request *request)
{
    gmbl_mod *owner = request->owner;
    const char *path = request->path;
    gmbl_charge(L, SEARCH_COST);
    if (!gmbl_has_folder(&owner->source))
        gmbl_raise(L, "cannot require %s: mod '%s' is one file, not a folder", request->quoted,
                   owner->name);
    if (compile_file_of(L, owner, lua_pushfstring(L, "%s.lua", path))) return;
    if (compile_file_of(L, owner, lua_pushfstring(L, "%s/init.lua", path))) return;
    gmbl_raise(L, "cannot require %s: mod '%s' has no %s.lua or %s/init.lua%s", request->quoted,
               owner->name, path, path,
               gmbl_is_lua_file_name(request->name) ? " (leave out the '.lua')" : "");
}

/* Pops the table of results, and pushes a `require` that looks in `home`. */
static void push_require(lua_State *L, const gmbl_mod *home)
{
    lua_pushstring(L, home->name);
    lua_pushcclosure(L, require, 2);
}

/* Gives the borrowed file on top of the stack the caller's globals, but its own mod's `require`. */
static void give_own_require(lua_State *L, const gmbl_mod *owner)
{
    lua_createtable(L, 0, 1);
    lua_pushvalue(L, RESULTS);
    push_require(L, owner);
    lua_setfield(L, -2, "require");

    lua_createtable(L, 0, 2);
    lua_pushglobaltable(L);
    lua_setfield(L, -2, "__index");
    lua_pushglobaltable(L);
    lua_setfield(L, -2, "__newindex");
    lua_setmetatable(L, -2);
    lua_setupvalue(L, -2, 1);
}

static int require(lua_State *L)
{
    module_request request = read_request(L);
    const char *key = lua_pushfstring(L, "%s:%s", request.owner->name, request.path);

    /* While a file runs, its result is a light userdata, which no mod can make. */
    int found = lua_getfield(L, RESULTS, key);
    if (found == LUA_TLIGHTUSERDATA)
        gmbl_raise(L, "cannot require %s: it requires itself, in a circle", request.quoted);
    if (found != LUA_TNIL) return 1;

    bool is_borrowed = request.owner != request.caller;
    if (is_borrowed) check_memory(L, gmbl_note_required_mod(request.caller, request.owner->name));
    compile_module(L, &request);
    if (is_borrowed) give_own_require(L, request.owner);
    lua_pushvalue(L, 1);
    lua_pushlightuserdata(L, request.caller);
    lua_setfield(L, RESULTS, key);
    if (gmbl_pcall_in_mod(L, 1, 1) != LUA_OK) {
        lua_pushnil(L);
        lua_setfield(L, RESULTS, key);
        gmbl_rethrow(L);
    }
    if (lua_isnil(L, -1)) lua_pushboolean(L, true);
    lua_pushvalue(L, -1);
    lua_setfield(L, RESULTS, key);
    return 1;
}

void gmbl_open_require(lua_State *L, gmbl_mod *mod)
{
    lua_newtable(L);
    push_require(L, mod);
    lua_setglobal(L, "require");
}

void gmbl_push_main_file(lua_State *L, gmbl_mod *mod)
{
    const gmbl_source *source = &mod->source;
    const char *path = source->path;
    if (source->kind == GMBL_FROM_PACK) {
        gmbl_compile(L, path, (const char *)source->pack->text, source->pack->size);
    } else if (source->kind == GMBL_FROM_MEMORY) {
        if (!compile_file_of(L, mod, "init.lua")) gmbl_raise_message(L, "it has no init.lua");
    } else {
        if (source->kind == GMBL_FROM_FOLDER) {
            check_memory(L, gmbl_watch_file(mod, lua_pushfstring(L, "%s/mod.conf", source->path)));
            path = lua_pushfstring(L, "%s/init.lua", source->path);
        }
        check_memory(L, gmbl_watch_file(mod, path));
        compile_disk_file(L, path);
    }
}
