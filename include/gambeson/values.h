/* What all the other headers use: statuses, handles, and the values that stand for Lua's. */
#ifndef GAMBESON_VALUES_H
#define GAMBESON_VALUES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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
#define GMB_MAX_NAME 63      /* bytes, without the terminator */
#define GMB_MAX_ITEMS 256    /* per actor */
#define GMB_MAX_STOWED 65535 /* per actor, beside those */
#define GMB_MAX_PARTS 16     /* per hit */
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

/* Whether the call took effect, and so has filled in its results. */
GMB_API bool gmb_carried_out(gmb_status status);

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

/* For any of the three. A handle that is not none may still be gone: see gmb_actor_valid. */
#define GMB_IS_NONE(handle) ((handle).serial == 0)

/* A name that gmb_intern has looked up once, for calls that are made often. It lasts as long as
 * its world. */
typedef const struct gmb_interned *gmb_name;

typedef struct gmb_vector {
    double x, y, z;
} gmb_vector;

/* What a call that can kill has done. */
typedef struct gmb_outcome {
    double dealt;
    bool killed;
    bool queued; /* called from a hook: it runs when the current hit has finished */
    double overkill, absorbed;
} gmb_outcome;

typedef struct gmb_hit gmb_hit;
typedef struct gmb_heal gmb_heal;
typedef struct gmb_give gmb_give;
typedef struct gmb_value gmb_value;
typedef struct gmb_field gmb_field;
typedef struct gmb_event gmb_event;

/* A hook returns gmb_nil() for "no change", its decision, or gmb_failure(message). What its result
 * points to is read just after it has returned, so that cannot lie on its stack. It must return:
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
    GMB_FAILURE, /* a failed question or hook; `string` is the message */
    GMB_BYTES    /* a string that is not terminated; the world never returns one */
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
/* Bytes that may hold zeroes: for data, and for the keys and results of gmb_find_odds. */
GMB_API gmb_value gmb_bytes(const void *bytes, size_t size);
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

#ifdef __cplusplus
}
#endif

#endif
