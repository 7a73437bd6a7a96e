/* Gambeson's Lua side: mods for any C host, and the module for a host with its own lua_State.
 *
 * Each mod runs in a sandboxed Lua state that the world owns, so loading mods needs no lua_State
 * and no Lua header. Paths are UTF-8. A load is all or nothing, and loading a mod twice does
 * nothing. A call that fails leaves the reason in gmb_message. */
#ifndef GAMBESON_LUA_H
#define GAMBESON_LUA_H

#include "gambeson.h"

/* The build defines GMB_BUILDING_LUA while it compiles the bindings. */
#if defined(GMB_SHARED) && defined(_WIN32) && defined(GMB_BUILDING_LUA)
#define GMB_LUA_API __declspec(dllexport)
#elif defined(GMB_SHARED) && defined(_WIN32)
#define GMB_LUA_API __declspec(dllimport)
#elif defined(GMB_SHARED) && defined(__GNUC__)
#define GMB_LUA_API __attribute__((visibility("default")))
#else
#define GMB_LUA_API
#endif

/* Lua looks these up by name, so they are exported from a module with static insides too. */
#if defined(_WIN32) && defined(GMB_BUILDING_LUA)
#define GMB_LUA_OPEN __declspec(dllexport)
#elif !defined(_WIN32) && defined(__GNUC__)
#define GMB_LUA_OPEN __attribute__((visibility("default")))
#else
#define GMB_LUA_OPEN GMB_LUA_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Mods ------------------------------------------------------------------------------------ */

/* Loads a pack, a mod that ships inside the library: "ut99" or "last_template". */
GMB_LUA_API gmb_status gmb_lua_use(gmb_world *world, const char *pack);

/* Loads a .lua file, or a folder with init.lua. */
GMB_LUA_API gmb_status gmb_lua_load(gmb_world *world, const char *path);

/* Loads every mod in a folder, by dependency and then by name. */
GMB_LUA_API gmb_status gmb_lua_load_all(gmb_world *world, const char *folder);

typedef struct gmb_lua_file {
    const char *path; /* within the mod: "init.lua", "mod.conf", "lib/numbers.lua" */
    const void *text;
    size_t size;
} gmb_lua_file;

/* A mod's folder, held in memory. */
typedef struct gmb_lua_mod {
    size_t size;
    const char *name; /* unless its mod.conf gives another */
    const gmb_lua_file *files;
    size_t file_count;
} gmb_lua_mod;

#define GMB_LUA_MOD_INIT                   \
    {                                      \
        sizeof(gmb_lua_mod), NULL, NULL, 0 \
    }

/* Like gmb_lua_load_all, for games with their own archives. The files are copied, so leave out the
 * art and sound that only the game reads. */
GMB_LUA_API gmb_status gmb_lua_load_memory(gmb_world *world, const gmb_lua_mod *mods, size_t count);

/* These replace a mod in place, with the mods that have required its files, and keep every actor
 * and item. If a new version fails, or drops a definition that is in use, all the old versions
 * stay. The first call reads the mod's files from disk again. */
GMB_LUA_API gmb_status gmb_lua_reload(gmb_world *world, const char *name);
GMB_LUA_API gmb_status gmb_lua_reload_memory(gmb_world *world, const gmb_lua_mod *mod);

/* Refused while an actor, an item or another mod uses one of its definitions, or depends on it. */
GMB_LUA_API gmb_status gmb_lua_unload(gmb_world *world, const char *name);

/* A map of `name`, `depends` (a list) and `settings` (a map of those that the mod has asked for),
 * and of `title`, `version`, `author`, `description` and `path` where the mod has them. Nil if no
 * such mod is loaded. It is good until the next call of this header. */
GMB_LUA_API gmb_value gmb_lua_describe_mod(gmb_world *world, const char *name);

/* Replaces the settings that the host has chosen for a mod, which need not be loaded. They hold
 * from its next load or reload, and are not saved. `values` is a map of numbers, strings and
 * booleans, or nil to go back to the mod's defaults. */
GMB_LUA_API gmb_status gmb_lua_configure(gmb_world *world, const char *mod, gmb_value values);

/* The map that gmb_lua_configure last took for the mod, sorted by key; empty if there is none. It
 * is good until the mod is configured again. */
GMB_LUA_API gmb_value gmb_lua_configuration(const gmb_world *world, const char *mod);

/* Lets a host stop a mod that runs too long. Once a mod has run 1,000 instructions for a cause, it
 * calls `is_interrupted` every 100, and is cut off as at `mod_instructions` if that returns true.
 * So a signal handler, or another thread, has only to set a flag for the function to read. The
 * function must not call into the world. NULL removes it. */
GMB_LUA_API gmb_status gmb_lua_set_interrupt(gmb_world *world,
                                             bool (*is_interrupted)(void *context), void *context);

/* Where the states of mods that load from now on get their memory; NULL for realloc and free. It
 * must work until the world is destroyed. A few words for each hook and world always use malloc. */
GMB_LUA_API gmb_status gmb_lua_set_allocator(gmb_world *world, gmb_allocator *allocator,
                                             void *context);

/* ---- Sheets ---------------------------------------------------------------------------------- */

/* Makes a definition of each row of a CSV file, all or none; docs/sheets.md describes the format.
 * `names` may be NULL. It becomes a list of the definitions' names in the order of the rows, which
 * is good until the next call of this header. */
GMB_LUA_API gmb_status gmb_lua_define_from(gmb_world *world, gmb_kind kind, const char *path,
                                           gmb_value *names);

/* The same for a file that the host has read. Its path serves only for messages. */
GMB_LUA_API gmb_status gmb_lua_define_from_memory(gmb_world *world, gmb_kind kind,
                                                  const gmb_lua_file *sheet, gmb_value *names);

/* world:define_from and world:patch_from in full. The file is read from its path if its text is
 * NULL. `options` is nil, or a map with the keys of the Lua reference:
 *
 *     const gmb_field columns[] = {{"id", gmb_string("name")}, {"hp", gmb_string("charge")}};
 *     const gmb_field options[] = {{"columns", GMB_MAP_OF(columns)}};
 *     gmb_lua_patch_sheet(world, GMB_KIND_ITEM, &(gmb_lua_file){.path = "armor.tsv"},
 *                         GMB_MAP_OF(options), NULL); */
GMB_LUA_API gmb_status gmb_lua_define_sheet(gmb_world *world, gmb_kind kind,
                                            const gmb_lua_file *sheet, gmb_value options,
                                            gmb_value *names);
GMB_LUA_API gmb_status gmb_lua_patch_sheet(gmb_world *world, gmb_kind kind,
                                           const gmb_lua_file *sheet, gmb_value options,
                                           gmb_value *names);

/* ---- A host's own Lua state ------------------------------------------------------------------ */

struct lua_State;

/* Opens the module: luaL_requiref(L, "gambeson", luaopen_gambeson, 0). */
GMB_LUA_OPEN int luaopen_gambeson(struct lua_State *L);

/* Pushes a world that you own, always as the same Lua value. Scripts cannot close it. Either side
 * may end first: after gmb_world_destroy the scripts' handles are invalid, and after lua_close
 * their hooks and listeners do nothing. When C calls the world, those run on the state's main
 * thread. Like lua_newtable, this and the next two raise a Lua error if memory runs out. They also
 * do in a finalizer, unless the state has the world already. */
GMB_LUA_API void gmb_lua_push_world(struct lua_State *L, gmb_world *world);

/* These push nil for none, and for one that is gone. */
GMB_LUA_API void gmb_lua_push_actor(struct lua_State *L, gmb_world *world, gmb_actor actor);
GMB_LUA_API void gmb_lua_push_item(struct lua_State *L, gmb_world *world, gmb_item item);

/* NULL unless the value is an open world. One that a script made lasts until the script closes it
 * or Lua collects it, so keep the value on the stack or in the registry while you use it. */
GMB_LUA_API gmb_world *gmb_lua_to_world(struct lua_State *L, int index);

/* None unless the value is an actor, or an item, of `world`. */
GMB_LUA_API gmb_actor gmb_lua_to_actor(struct lua_State *L, int index, const gmb_world *world);
GMB_LUA_API gmb_item gmb_lua_to_item(struct lua_State *L, int index, const gmb_world *world);

#ifdef __cplusplus
}
#endif

#endif
