/* Definitions, and the loads and mods that bring them. */
#ifndef GAMBESON_DEFINITIONS_H
#define GAMBESON_DEFINITIONS_H

#include "values.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Items and effects share one namespace. */
typedef enum gmb_kind {
    GMB_KIND_VITAL,
    GMB_KIND_DAMAGE_TYPE,
    GMB_KIND_SKELETON,
    GMB_KIND_ITEM,
    GMB_KIND_EFFECT,
    GMB_KIND_TEMPLATE,
    GMB_KIND_RULE,
    GMB_KIND_STAT
} gmb_kind;

/* `fields` is a map with the keys of the Lua reference, or nil. `where` is the "file:line" that
 * messages give for it: GMB_HERE, or NULL.
 *
 *     const gmb_field vest[] = {{"absorption", gmb_number(50)}, {"charge", gmb_number(100)}};
 *     gmb_define(world, GMB_KIND_ITEM, "vest", GMB_MAP_OF(vest), GMB_HERE); */
GMB_API gmb_status gmb_define(gmb_world *world, gmb_kind kind, const char *name, gmb_value fields,
                              const char *where);

/* Like gmb_define, but replaces what the host defined and patched under that name. For consoles.
 * While a mod loads it is gmb_define. If it fails inside a load, so does the load. */
GMB_API gmb_status gmb_redefine(gmb_world *world, gmb_kind kind, const char *name, gmb_value fields,
                                const char *where);

/* Live actors and items follow at once, so a patch costs a pass over the world. */
GMB_API gmb_status gmb_patch(gmb_world *world, gmb_kind kind, const char *name, gmb_value fields,
                             const char *where);

#define GMB_HERE (__FILE__ ":" GMB_PRIVATE_EXPAND(__LINE__))
#define GMB_PRIVATE_EXPAND(macro) GMB_PRIVATE_QUOTE(macro)
#define GMB_PRIVATE_QUOTE(token) #token

/* The resolved fields as a map, defaults included, or nil if there is no such definition.
 * Its hooks are still the world's: do not define with them. */
GMB_API gmb_value gmb_describe(gmb_world *world, gmb_kind kind, const char *name);

/* One of the layers that made a definition, the first at index 0, as a map of `origin`, `where` and
 * the `fields` that it set. Nil past the last. It is good until the next call. */
GMB_API gmb_value gmb_describe_layer(gmb_world *world, gmb_kind kind, const char *name,
                                     size_t index);

/* The name as it was defined, or NULL if it was not. It lasts as long as the world. */
GMB_API const char *gmb_defined_name(gmb_world *world, gmb_kind kind, const char *name);

/* A sorted list of the names of one kind. It is good until the next call. */
GMB_API gmb_value gmb_names(gmb_world *world, gmb_kind kind);

typedef struct gmb_problem {
    bool is_error; /* a name that nothing defines; otherwise a likely mistake */
    const char *origin, *where, *message;
} gmb_problem;

/* Calls `report` for each problem in the definitions. It must not call into the world. */
GMB_API gmb_status gmb_check(gmb_world *world, void (*report)(void *, const gmb_problem *),
                             void *context);

/* ---- Mods ------------------------------------------------------------------------------------ */

/* A load is all or nothing. Between begin and commit, definitions, patches and listeners can be
 * added and described, and actors and other state cannot be touched. Loads nest: only the outermost
 * commit takes effect, and it fails if an inner load was cancelled. A commit that fails cancels.
 * gambeson_lua.h builds Lua mods on these calls. */
GMB_API gmb_status gmb_load_begin(gmb_world *world);
GMB_API gmb_status gmb_load_commit(gmb_world *world);
GMB_API void gmb_load_cancel(gmb_world *world); /* keeps gmb_message */

/* Like gmb_load_begin, and what is added until the matching commit belongs to the mod, as do
 * listeners that its hooks add later. A loaded mod of that name is replaced in place. A mod begun
 * inside another comes before it. If this succeeds, `release` is called once the mod's last hook
 * has been released. */
GMB_API gmb_status gmb_mod_begin(gmb_world *world, const char *name, void *context,
                                 gmb_release_function *release);

/* Says that the mod that is loading needs a loaded one, which then cannot be unloaded before it. */
GMB_API gmb_status gmb_mod_depend(gmb_world *world, const char *name);

/* Refused while an actor, an item or another layer uses one of its definitions. */
GMB_API gmb_status gmb_mod_unload(gmb_world *world, const char *name);

/* The mods in load order, those of a load in progress included; NULL past the last. */
GMB_API const char *gmb_mod_name(const gmb_world *world, size_t index);

/* Whether the mod is loaded or loading, and if so its context. */
GMB_API bool gmb_mod_find(const gmb_world *world, const char *name, void **context);

#ifdef __cplusplus
}
#endif

#endif
