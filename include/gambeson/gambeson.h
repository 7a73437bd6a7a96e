/* Gambeson: vitals, hits and armor for games. This is the whole core; it needs no Lua.
 *
 * A world owns everything and belongs to one thread at a time. Actors and items are small handles
 * passed by value. A call that can fail returns a gmb_status, leaves the reason in gmb_message and
 * changes nothing. The one exception is GMB_HOOK_FAILED: the call was carried out, though at a
 * limit a tick may have stopped before a timer, or a blast before a target.
 *
 * Amounts are from 0 to GMB_MAX_AMOUNT, percentages from 0 to 100, and times are in seconds.
 * Arguments are copied, and an output pointer may be NULL unless the call is only a question. */
#ifndef GAMBESON_H
#define GAMBESON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GMB_VERSION "1.0.0"
#define GMB_VERSION_MAJOR 1
#define GMB_VERSION_MINOR 0
#define GMB_VERSION_PATCH 0

/* The build defines GMB_SHARED for a shared library, and GMB_BUILDING_CORE while it compiles it. */
#if defined(GMB_SHARED) && defined(_WIN32) && defined(GMB_BUILDING_CORE)
#define GMB_API __declspec(dllexport)
#elif defined(GMB_SHARED) && defined(_WIN32)
#define GMB_API __declspec(dllimport)
#elif defined(GMB_SHARED) && defined(__GNUC__)
#define GMB_API __attribute__((visibility("default")))
#else
#define GMB_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define GMB_MAX_AMOUNT 1e15
#define GMB_MAX_NAME 63   /* bytes, without the terminator */
#define GMB_MAX_ITEMS 256 /* per actor */
#define GMB_MAX_ASSISTS 8

/* ---- Status ---------------------------------------------------------------------------------- */

typedef enum gmb_status {
    GMB_OK,
    GMB_INVALID,    /* a wrong argument, field or name */
    GMB_STALE,      /* the actor or item is gone */
    GMB_FORBIDDEN,  /* not allowed inside a hook, a try or a load */
    GMB_IN_USE,     /* a definition would be dropped that something still needs */
    GMB_LIMIT,      /* past a limit, which the message names */
    GMB_NO_MEMORY,  /* the allocator refused */
    GMB_BAD_SAVE,   /* truncated, altered, foreign or newer, or its definitions are missing */
    GMB_HOOK_FAILED /* a hook failed or ran away, and nobody listens for "error"; results hold */
} gmb_status;

/* ---- Handles and values ---------------------------------------------------------------------- */

typedef struct gmb_world gmb_world;

/* All zeroes is "none". A handle means something only to the world that made it, and never comes
 * to stand for anything else there. */
typedef struct gmb_actor {
    uint32_t slot, serial;
} gmb_actor;

typedef struct gmb_item {
    uint32_t slot, serial;
} gmb_item;

typedef struct gmb_listener {
    uint32_t slot, serial;
} gmb_listener;

/* A damage type's or bone's name, resolved once by gmb_intern. It lasts as long as its world. */
typedef const struct gmb_interned *gmb_name;

typedef struct gmb_vector {
    double x, y, z;
} gmb_vector;

typedef struct gmb_value gmb_value;
typedef struct gmb_field gmb_field;
typedef struct gmb_event gmb_event;

/* A hook returns gmb_nil() for "no change", its decision, or gmb_failure(message). It must return:
 * no longjmp and no C++ exception may leave it. */
typedef gmb_value gmb_hook_function(gmb_world *world, const gmb_event *event, void *context);

/* Frees a context. Of the world's calls it may use only gmb_hit_release and gmb_world_get. */
typedef void gmb_release_function(void *context);

/* Once the call that takes a hook has succeeded, the world calls `release` exactly once. */
typedef struct gmb_hook {
    gmb_hook_function *function;
    void *context;
    gmb_release_function *release; /* may be NULL */
    const char *where;             /* "file:line", for messages; may be NULL */
} gmb_hook;

typedef enum gmb_value_type {
    GMB_NIL,
    GMB_BOOLEAN,
    GMB_NUMBER,
    GMB_STRING,
    GMB_VECTOR,
    GMB_ACTOR,
    GMB_LIST,
    GMB_MAP,
    GMB_HOOK,
    GMB_FOREIGN, /* a script's value that has no form here; `string` names its type */
    GMB_FAILURE  /* a failed question or hook; `string` is the message */
} gmb_value_type;

/* What a Lua script writes as a table, C writes as values. A value borrows what it points to. One
 * that the world returns is good until the next call that changes the world. */
struct gmb_value {
    gmb_value_type type;
    size_t count; /* the bytes of a string, or the entries of a list or map */
    union {
        bool boolean;
        double number;
        const char *string; /* terminated, also when it holds zero bytes */
        gmb_vector vector;
        gmb_actor actor;
        const gmb_value *list;
        const gmb_field *map;
        gmb_hook hook;
    };
};

struct gmb_field {
    const char *key;
    gmb_value value;
};

GMB_API gmb_value gmb_nil(void);
GMB_API gmb_value gmb_boolean(bool boolean);
GMB_API gmb_value gmb_number(double number);
GMB_API gmb_value gmb_string(const char *string);
GMB_API gmb_value gmb_xyz(double x, double y, double z);
GMB_API gmb_value gmb_actor_value(gmb_actor actor);
GMB_API gmb_value gmb_list(const gmb_value *entries, size_t count);
GMB_API gmb_value gmb_map(const gmb_field *fields, size_t count);
GMB_API gmb_value gmb_function(gmb_hook_function *function, void *context);
GMB_API gmb_value gmb_hook_value(gmb_hook hook);
/* A hook's message is copied as soon as the hook has returned. It may be gmb_message. */
GMB_API gmb_value gmb_failure(const char *message);

/* A hook with nothing to release, as gmb_listen takes it. */
GMB_API gmb_hook gmb_callback(gmb_hook_function *function, void *context);

/* The value if it has that type. For nil, a failure or any other type, `otherwise`. */
GMB_API double gmb_to_number(gmb_value value, double otherwise);
GMB_API bool gmb_to_boolean(gmb_value value, bool otherwise);
GMB_API const char *gmb_to_string(gmb_value value, const char *otherwise);

/* An array as a list or map. An empty list and an empty map stand for each other. */
#define GMB_LIST_OF(array) gmb_list((array), sizeof(array) / sizeof((array)[0]))
#define GMB_MAP_OF(array) gmb_map((array), sizeof(array) / sizeof((array)[0]))

/* ---- Worlds ---------------------------------------------------------------------------------- */

/* Like realloc, with the block's old size. A new size of 0 frees. Lua's allocators fit. */
typedef void *gmb_allocator(void *context, void *block, size_t old_size, size_t new_size);

typedef struct gmb_world_options {
    size_t size;
    uint64_t seed;
    gmb_allocator *allocator; /* NULL for realloc and free */
    void *allocator_context;
    /* Gets the warnings that no listener does; NULL drops them. It must not call into the world. */
    void (*warn)(void *context, const char *message);
    void *warn_context;
} gmb_world_options;

#define GMB_WORLD_OPTIONS_INIT                               \
    {                                                        \
        sizeof(gmb_world_options), 0, NULL, NULL, NULL, NULL \
    }

/* The version of the library that is linked; GMB_VERSION is the header's. */
GMB_API const char *gmb_version(void);

/* Returns NULL if memory runs out or `options->size` is wrong. `options` may be NULL. */
GMB_API gmb_world *gmb_world_create(const gmb_world_options *options);

/* Releases hooks, then mods, then attachments. Refused inside a hook, a try or a load.
 * NULL is fine. */
GMB_API gmb_status gmb_world_destroy(gmb_world *world);

/* Why the last failing call failed, with control characters escaped. Several hook failures are
 * one to a line. It is good until the next call. */
GMB_API const char *gmb_message(const gmb_world *world);

typedef enum gmb_world_field {
    GMB_WORLD_FRIENDLY_FIRE,
    GMB_WORLD_GRAVITY,
    GMB_WORLD_ASSIST_WINDOW,
    GMB_WORLD_TRACE, /* whether real hits carry their steps */
    GMB_WORLD_MAX_CHAIN,
    GMB_WORLD_MAX_MEMORY,
    GMB_WORLD_MOD_INSTRUCTIONS,
    GMB_WORLD_MOD_MEMORY,
    /* Read only: */
    GMB_WORLD_TIME,
    GMB_WORLD_MEMORY, /* bytes that the core holds now */
    GMB_WORLD_NEXT_ID /* the id that the next spawn gets */
} gmb_world_field;

/* Every gmb_*_get returns a GMB_FAILURE value where another call would return an error. */
GMB_API gmb_value gmb_world_get(gmb_world *world, gmb_world_field field);
GMB_API gmb_status gmb_world_set(gmb_world *world, gmb_world_field field, gmb_value value);

/* Advances time. Periods, expiries and vitals that run empty happen in time order. */
GMB_API gmb_status gmb_tick(gmb_world *world, double seconds);

/* The generator is world state: it is previewed, saved and hashed. */
GMB_API gmb_status gmb_seed(gmb_world *world, uint64_t seed);
GMB_API gmb_status gmb_random(gmb_world *world, double *fraction); /* from 0 to below 1 */
GMB_API gmb_status gmb_random_between(gmb_world *world, int64_t low, int64_t high, int64_t *result);

/* ---- Definitions ----------------------------------------------------------------------------- */

/* Items and effects share one namespace. */
typedef enum gmb_kind {
    GMB_KIND_VITAL,
    GMB_KIND_DAMAGE_TYPE,
    GMB_KIND_SKELETON,
    GMB_KIND_ITEM,
    GMB_KIND_EFFECT,
    GMB_KIND_TEMPLATE,
    GMB_KIND_RULE
} gmb_kind;

/* `fields` is a map with the keys of the Lua reference, or nil. `where` is the "file:line" that
 * messages give for it: GMB_HERE, or NULL.
 *
 *     const gmb_field vest[] = {{"absorption", gmb_number(50)}, {"charge", gmb_number(100)}};
 *     gmb_define(world, GMB_KIND_ITEM, "vest", GMB_MAP_OF(vest), GMB_HERE); */
GMB_API gmb_status gmb_define(gmb_world *world, gmb_kind kind, const char *name, gmb_value fields,
                              const char *where);

/* Like gmb_define, but replaces what the host defined and patched under that name. For consoles.
 * Inside a load it is gmb_define. */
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
    bool is_error; /* a name that nothing defines; otherwise a likely slip */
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

/* ---- Actors ---------------------------------------------------------------------------------- */

typedef enum gmb_actor_field {
    GMB_ACTOR_HEALTH, /* nil without that vital */
    GMB_ACTOR_TEAM,   /* a string or nil */
    GMB_ACTOR_POSITION,
    GMB_ACTOR_INVULNERABLE,
    GMB_ACTOR_IMMUNE,
    GMB_ACTOR_USES_ARMOR,
    GMB_ACTOR_DAMAGE_TAKEN,
    GMB_ACTOR_DAMAGE_DEALT,
    GMB_ACTOR_HEALING,
    /* Read only: */
    GMB_ACTOR_ID,
    GMB_ACTOR_NAME,
    GMB_ACTOR_TEMPLATE,
    GMB_ACTOR_DEAD
} gmb_actor_field;

/* `template_name` may be NULL for "default". `options` is nil, or a map of `name`, `data` and
 * writable fields. */
GMB_API gmb_status gmb_spawn(gmb_world *world, const char *template_name, gmb_value options,
                             gmb_actor *actor);

/* Fires nothing. From a hook it waits for the end of the hit. */
GMB_API gmb_status gmb_actor_destroy(gmb_world *world, gmb_actor actor);

GMB_API bool gmb_actor_valid(const gmb_world *world, gmb_actor actor);
GMB_API bool gmb_actor_equal(gmb_actor left, gmb_actor right);
GMB_API gmb_value gmb_actor_get(gmb_world *world, gmb_actor actor, gmb_actor_field field);
GMB_API gmb_status gmb_actor_set(gmb_world *world, gmb_actor actor, gmb_actor_field field,
                                 gmb_value value);

/* These return "none" if there is no such actor. Of several with one name, the oldest is found. */
GMB_API gmb_actor gmb_find_by_id(const gmb_world *world, uint64_t id);
GMB_API gmb_actor gmb_find_by_name(const gmb_world *world, const char *name);

/* Actors in order of id. Take the next before you destroy the current one. */
GMB_API gmb_actor gmb_first_actor(const gmb_world *world);
GMB_API gmb_actor gmb_next_actor(const gmb_world *world, gmb_actor actor);

/* A point hit, for the game's animation. Names are NULL where there is none. */
typedef struct gmb_point_hit {
    const char *bone, *region;
    bool has_direction, has_location;
    gmb_vector direction, location;
    double impulse;
    double weight; /* falls from 1 to 0 as the body recovers */
} gmb_point_hit;

/* NULL if there is none, or the actor is gone. Both are good until the next call. */
GMB_API const gmb_point_hit *gmb_actor_last_hit(gmb_world *world, gmb_actor actor);
GMB_API const gmb_point_hit *gmb_actor_reaction(gmb_world *world, gmb_actor actor);

/* ---- Hits ------------------------------------------------------------------------------------ */

/* Any name can be interned, defined or not: it is the hit that checks its type. */
GMB_API gmb_status gmb_intern(gmb_world *world, const char *text, gmb_name *name);

typedef struct gmb_outcome {
    double dealt;
    bool killed;
    bool queued; /* called from a hook: it runs when the current hit has finished */
} gmb_outcome;

/* A NULL pointer leaves that part out, or to the damage type. */
typedef struct gmb_hit_options {
    size_t size;
    gmb_actor source;
    gmb_item item;
    const gmb_vector *direction, *location;
    const double *impulse, *penetration;
    const gmb_value *data; /* a flat map */
} gmb_hit_options;

#define GMB_HIT_OPTIONS_INIT                                                  \
    {                                                                         \
        sizeof(gmb_hit_options), {0, 0}, {0, 0}, NULL, NULL, NULL, NULL, NULL \
    }

/* `type` may be NULL for "generic"; `bone` and `options` may be NULL. */
GMB_API gmb_status gmb_actor_hit(gmb_world *world, gmb_actor target, double amount, gmb_name type,
                                 gmb_name bone, const gmb_hit_options *options,
                                 gmb_outcome *outcome);

/* Past armor, immunity and rescue. `type` may be NULL and `source` none. */
GMB_API gmb_status gmb_actor_kill(gmb_world *world, gmb_actor target, gmb_name type,
                                  gmb_actor source, gmb_outcome *outcome);

GMB_API gmb_status gmb_actor_fall(gmb_world *world, gmb_actor actor, double height,
                                  gmb_outcome *outcome);
GMB_API gmb_status gmb_actor_land(gmb_world *world, gmb_actor actor, double speed,
                                  gmb_outcome *outcome);

/* `cap` may be NULL for the actor's max, and `health` for its start. */
GMB_API gmb_status gmb_actor_heal(gmb_world *world, gmb_actor actor, double amount,
                                  const double *cap, double *healed);
GMB_API gmb_status gmb_actor_revive(gmb_world *world, gmb_actor actor, const double *health,
                                    bool *revived);

#define GMB_EVERY_ACTOR SIZE_MAX

typedef struct gmb_blast_options {
    size_t size;
    gmb_vector at;
    double radius, amount;
    gmb_name type;
    gmb_actor source;
    double inner, min, falloff;
    const gmb_actor *targets;
    size_t target_count; /* or GMB_EVERY_ACTOR, with no targets */
} gmb_blast_options;

#define GMB_BLAST_OPTIONS_INIT                                                                   \
    {                                                                                            \
        sizeof(gmb_blast_options), {0, 0, 0}, 0, 0, NULL, {0, 0}, 0, 0, 1, NULL, GMB_EVERY_ACTOR \
    }

/* From a hook it is queued, and `hit_count` is 0. */
GMB_API gmb_status gmb_blast(gmb_world *world, const gmb_blast_options *blast, size_t *hit_count);

/* One thing that changed a hit's amount or was asked as armor. */
typedef struct gmb_step {
    const char *step;   /* "gate", "attack", "bone", "before_armor", "resist", "armor", ... */
    const char *by;     /* the definition */
    const char *origin; /* its mod, "host" or "builtin" */
    double before, after;
    double spent; /* charge */
    bool broke;
} gmb_step;

/* A hit is the library's and read only. It is good until the hook that got it returns, unless you
 * keep it. Its strings last as long as the world, and are NULL where there is none. */
typedef struct gmb_hit {
    gmb_actor target, source;
    gmb_item item;
    const char *type, *vital, *bone, *region;
    const char *blocked; /* "immune" or "team" */
    double amount;       /* as it stands */
    double raw, impulse, penetration;
    double absorbed, dealt, overkill;
    double left; /* in the vital, afterwards */
    uint32_t depth;
    bool has_direction, has_location, rescued, killed;
    bool traced;   /* it has steps */
    bool finished; /* it will not change again */
    bool has_data;
    uint8_t assist_count;
    gmb_actor killer;
    size_t followup_count; /* in a preview */
    size_t step_count;

    /* These hold only when the flag or count above says so. */
    gmb_vector direction, location;
    gmb_actor assists[GMB_MAX_ASSISTS];
    const char *rescued_by, *rescued_origin;

    /* These are filled by gmb_hit_keep, since the target and the item may be gone later. */
    uint64_t target_id;
    const char *item_name;
    char target_name[GMB_MAX_NAME + 1];
} gmb_hit;

/* Keeps a hit readable until it has been released as often as kept, or the world is destroyed. A
 * finished hit without data, steps or follow-ups may instead be copied by value and released: the
 * copy serves gmb_hit_is and gmb_hit_format, and no other call. */
GMB_API void gmb_hit_keep(gmb_world *world, const gmb_hit *hit);
GMB_API void gmb_hit_release(gmb_world *world, const gmb_hit *hit);

/* These last as long as `hit` does; NULL past the last. */
GMB_API const gmb_step *gmb_hit_step(const gmb_hit *hit, size_t index);
GMB_API const gmb_hit *gmb_hit_followup(const gmb_hit *hit, size_t index);

/* Whether the hit's type is `type` or extends it. */
GMB_API bool gmb_hit_is(gmb_world *world, const gmb_hit *hit, const char *type);

/* Writes a hit as a table of its steps, as snprintf would, and returns the full length. */
GMB_API size_t gmb_hit_format(const gmb_hit *hit, char *buffer, size_t size);

typedef enum gmb_hit_field { GMB_HIT_TYPE, GMB_HIT_VITAL, GMB_HIT_PENETRATION } gmb_hit_field;

/* For `attack` and `before_armor` hooks. */
GMB_API gmb_status gmb_hit_set(gmb_world *world, const gmb_hit *hit, gmb_hit_field field,
                               gmb_value value);

/* ---- Vitals ---------------------------------------------------------------------------------- */

typedef enum gmb_vital_field {
    GMB_VITAL_VALUE,
    GMB_VITAL_MAX,
    GMB_VITAL_DRAIN,
    GMB_VITAL_REGEN,
    GMB_VITAL_DRAIN_PAUSED,
    /* Read only: */
    GMB_VITAL_NAME,
    GMB_VITAL_FATAL
} gmb_vital_field;

/* The actor's vitals, health first and then by name; NULL past the last. The name lasts as long as
 * the world. */
GMB_API const char *gmb_actor_vital_name(gmb_world *world, gmb_actor actor, size_t index);

/* Nil if the actor has no such vital. */
GMB_API gmb_value gmb_vital_get(gmb_world *world, gmb_actor actor, const char *vital,
                                gmb_vital_field field);
GMB_API gmb_status gmb_vital_set(gmb_world *world, gmb_actor actor, const char *vital,
                                 gmb_vital_field field, gmb_value value);
GMB_API gmb_status gmb_vital_add(gmb_world *world, gmb_actor actor, const char *vital,
                                 double amount, double *added);
GMB_API gmb_status gmb_vital_remove(gmb_world *world, gmb_actor actor, const char *vital,
                                    double amount, gmb_outcome *outcome);

/* ---- Items and effects ----------------------------------------------------------------------- */

typedef enum gmb_item_field {
    GMB_ITEM_CHARGE,     /* nil never wears out */
    GMB_ITEM_MAX_CHARGE, /* for this and the next two, writing nil goes back to the definition's */
    GMB_ITEM_ABSORPTION, /* reads as a number, a map by type, or nil */
    GMB_ITEM_PRIORITY,   /* reads as nil while a hook decides it */
    GMB_ITEM_STACKS,
    GMB_ITEM_REMAINING, /* nil never expires */
    /* Read only: */
    GMB_ITEM_NAME, /* lasts as long as the world */
    GMB_ITEM_OWNER,
    GMB_ITEM_SOURCE,
    GMB_ITEM_IS_EFFECT
} gmb_item_field;

/* `options` is nil, or a map of `duration`, `source`, `data` and writable fields. `item` is none if
 * the give was refused, and already invalid if the item used itself up. */
GMB_API gmb_status gmb_actor_give(gmb_world *world, gmb_actor actor, const char *name,
                                  gmb_value options, gmb_item *item);

typedef struct gmb_item_list {
    size_t count;
    gmb_item items[GMB_MAX_ITEMS];
} gmb_item_list;

/* Gear and effects, oldest first. `label` is a name or tag to match, or NULL for all. */
GMB_API gmb_status gmb_actor_items(gmb_world *world, gmb_actor actor, const char *label,
                                   gmb_item_list *list);

/* In absorbing order. `priority` hooks are asked about a hit of amount 0. */
GMB_API gmb_status gmb_actor_armor(gmb_world *world, gmb_actor actor, gmb_name type, gmb_name bone,
                                   gmb_item_list *list);

/* A removed item is invalid at once, and still answers the calls below until its hit has ended. */
GMB_API bool gmb_item_valid(const gmb_world *world, gmb_item item);
GMB_API bool gmb_item_equal(gmb_item left, gmb_item right);
GMB_API gmb_value gmb_item_get(gmb_world *world, gmb_item item, gmb_item_field field);
GMB_API gmb_status gmb_item_set(gmb_world *world, gmb_item item, gmb_item_field field,
                                gmb_value value);

/* Whether `label` is its name, one of its tags, or something that it extends. */
GMB_API gmb_value gmb_item_is(gmb_world *world, gmb_item item, const char *label);

/* Absorbs from `amount` as armor does. `percent` may be NULL for the item's own absorption. */
GMB_API gmb_status gmb_item_soak(gmb_world *world, gmb_item item, double amount,
                                 const double *percent, double *left);
GMB_API gmb_status gmb_item_remove(gmb_world *world, gmb_item item);

/* ---- Data ------------------------------------------------------------------------------------ */

/* Says whose flat map of numbers, strings, booleans and actors is meant: the one member that is
 * set, or the world's if none is. An instance's data overlays its definition's. */
typedef struct gmb_data {
    gmb_actor actor;
    gmb_item item;
    const gmb_hit *hit;
} gmb_data;

GMB_API gmb_data gmb_world_data(void);
GMB_API gmb_data gmb_actor_data(gmb_actor actor);
GMB_API gmb_data gmb_item_data(gmb_item item);
GMB_API gmb_data gmb_hit_data(const gmb_hit *hit);

GMB_API gmb_value gmb_data_get(gmb_world *world, gmb_data data, const char *key);
GMB_API gmb_status gmb_data_set(gmb_world *world, gmb_data data, const char *key, gmb_value value);

/* The entry whose key follows `key` (NULL for the first). Past the last, its key is NULL. */
GMB_API gmb_field gmb_data_next(gmb_world *world, gmb_data data, const char *key);

/* ---- Hooks and listeners --------------------------------------------------------------------- */

typedef enum gmb_event_kind {
    /* Hooks that decide: */
    GMB_ATTACK,
    GMB_BEFORE_ARMOR,
    GMB_AFTER_ARMOR,
    GMB_PRIORITY,
    GMB_ABSORB,
    GMB_RESCUE,
    GMB_ACCEPT, /* `item` is none: it does not exist yet */
    GMB_FALL,   /* height, speed */
    /* Hooks and listeners that react: */
    GMB_ON_HIT,
    GMB_ON_DAMAGE,
    GMB_ON_DEAL,
    GMB_ON_DEATH,
    GMB_ON_KILL,
    GMB_ON_EMPTY, /* the vital's name */
    GMB_ON_HEAL,  /* the amount */
    GMB_ON_REVIVE,
    GMB_ON_SPAWN,
    GMB_ON_IMPACT,
    GMB_ON_BREAK, /* `hit` is NULL if it was soaked empty outside one */
    GMB_ON_GIVE,  /* the previous charge, or nil */
    GMB_ON_TICK,
    GMB_ON_REMOVE, /* why */
    /* Listeners only: */
    GMB_ON_WARNING, /* the message */
    GMB_ON_ERROR,   /* the message */
    GMB_ON_EMIT     /* the data, a map or nil */
} gmb_event_kind;

/* What a hook or listener is called about. A script gets the item (or else the actor, which
 * warnings and errors lack), then the hit if there is one, then the arguments. */
struct gmb_event {
    gmb_event_kind kind;
    gmb_actor actor; /* the item's owner, for an item's hook */
    gmb_item item;   /* set for an item's hooks, and for listeners of an item's events */
    const gmb_hit *hit;
    const gmb_value *arguments; /* as listed above */
    size_t argument_count;
};

/* `event` is an `on_` hook's name without the prefix, "warning", "error", or a name with a colon.
 * A listener's result is ignored unless it is a failure. Listeners are silent inside a try. */
GMB_API gmb_status gmb_listen(gmb_world *world, const char *event, gmb_hook hook,
                              gmb_listener *listener);
GMB_API gmb_status gmb_actor_listen(gmb_world *world, gmb_actor actor, const char *event,
                                    gmb_hook hook, gmb_listener *listener);

/* Returns whether it was still listening. A try undoes this; a cancelled load does not. */
GMB_API bool gmb_unlisten(gmb_world *world, gmb_listener listener);

/* Calls the listeners of a name with a colon. `actor` may be none; `data` is a flat map or nil. */
GMB_API gmb_status gmb_emit(gmb_world *world, const char *event, gmb_actor actor, gmb_value data);

/* Inside a hook: calls the hook that it replaced, and returns its result (nil if there is none). */
GMB_API gmb_value gmb_inherited(gmb_world *world);

/* ---- Looking without touching ---------------------------------------------------------------- */

/* Everything between the two is undone by the second, at the cost of what was touched. They nest.
 * Ending a try allocates nothing. */
GMB_API gmb_status gmb_try_begin(gmb_world *world);
GMB_API gmb_status gmb_try_end(gmb_world *world);

/* gmb_actor_hit inside a try. On GMB_OK and GMB_HOOK_FAILED, `hit` is a kept hit with its steps and
 * follow-ups: release it. Otherwise it is NULL. */
GMB_API gmb_status gmb_actor_preview(gmb_world *world, gmb_actor target, double amount,
                                     gmb_name type, gmb_name bone, const gmb_hit_options *options,
                                     const gmb_hit **hit);

/* The bytes are the world's, and are good until the next gmb_save. gmb_restore can take them. */
GMB_API gmb_status gmb_save(gmb_world *world, const void **bytes, size_t *size);

/* Replaces all state or none, and fires nothing. With `dropped` NULL, a save that names a missing
 * definition is refused. Otherwise what needs one is left out, and `dropped` is a sorted list of
 * their names, good until the next call. */
GMB_API gmb_status gmb_restore(gmb_world *world, const void *bytes, size_t size,
                               gmb_value *dropped);

/* A digest of what gmb_save would write. */
GMB_API gmb_status gmb_hash(gmb_world *world, uint64_t *hash);

/* ---- For language bindings ------------------------------------------------------------------- */

/* The script's name of each enumerator, from 0 up; NULL past the last. */
GMB_API const char *gmb_kind_name(int kind);
GMB_API const char *gmb_world_field_name(int field);
GMB_API const char *gmb_actor_field_name(int field);
GMB_API const char *gmb_vital_field_name(int field);
GMB_API const char *gmb_item_field_name(int field);

/* The fields and hooks that a kind of definition takes, from 0 up; NULL past the last. */
GMB_API const char *gmb_definition_field_name(gmb_kind kind, int index);

/* The candidate that `name` is most likely a slip for, or NULL if none is near. */
GMB_API const char *gmb_nearest(const char *name, const char *const *candidates, size_t count);

/* Reads a vector, a list of three numbers, or a map of x, y and z. `what` names it in messages. */
GMB_API gmb_status gmb_read_vector(gmb_world *world, gmb_value value, const char *what,
                                   gmb_vector *vector);

/* Makes `message` the world's gmb_message, and returns `status`. */
GMB_API gmb_status gmb_fail(gmb_world *world, gmb_status status, const char *message);

GMB_API bool gmb_in_hook(const gmb_world *world); /* or in a listener */
GMB_API bool gmb_in_try(const gmb_world *world);
GMB_API bool gmb_in_load(const gmb_world *world);

/* Changes with each cause (an outer call, a timer or a load), so that a binding can budget by it.
 */
GMB_API uint64_t gmb_cause(const gmb_world *world);

/* Sends a message to the "warning" listeners; during a load, once it is committed or cancelled. */
GMB_API gmb_status gmb_warn(gmb_world *world, const char *message);

/* Hangs a context on the world under the address `key`. A key can be attached once. */
GMB_API gmb_status gmb_attach(gmb_world *world, const void *key, void *context,
                              gmb_release_function *release);
GMB_API void *gmb_attached(const gmb_world *world, const void *key);

#ifdef __cplusplus
}
#endif

#endif
