/* For language bindings and tools. A game needs none of this. */
#ifndef GAMBESON_BINDINGS_H
#define GAMBESON_BINDINGS_H

#include "definitions.h"
#include "events.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The script's name of each enumerator, from 0 up; NULL past the last. */
GMB_API const char *gmb_kind_name(int kind);
GMB_API const char *gmb_world_field_name(int field);
GMB_API const char *gmb_actor_field_name(int field);
GMB_API const char *gmb_vital_field_name(int field);
GMB_API const char *gmb_item_field_name(int field);

/* Whether the matching gmb_*_set takes the field. */
GMB_API bool gmb_world_field_writable(int field);
GMB_API bool gmb_actor_field_writable(int field);
GMB_API bool gmb_vital_field_writable(int field);
GMB_API bool gmb_item_field_writable(int field);

/* The keys that the options of gmb_spawn and of gmb_actor_give take; NULL past the last. */
GMB_API const char *gmb_spawn_option_name(int index);
GMB_API const char *gmb_give_option_name(int index);

/* Beside each is the type of the option's member. */
typedef enum gmb_option_type {
    GMB_OPTION_ACTOR,  /* gmb_actor */
    GMB_OPTION_ITEM,   /* gmb_item */
    GMB_OPTION_NUMBER, /* const double * */
    GMB_OPTION_VECTOR, /* const gmb_vector * */
    GMB_OPTION_NAME,   /* gmb_name */
    GMB_OPTION_BYPASS, /* unsigned */
    GMB_OPTION_DATA    /* const gmb_value * */
} gmb_option_type;

typedef struct gmb_option_info {
    const char *name, *noun; /* its key, and what a message calls it */
    gmb_option_type type;
    size_t hit_offset,
        blast_offset; /* its offset in gmb_hit_options, and in gmb_blast_options or 0 */
} gmb_option_info;

/* The options of a hit, from 0 up, and first those that a blast has too. NULL past the last. */
GMB_API const gmb_option_info *gmb_describe_hit_option(int index);

typedef struct gmb_event_info {
    const char *hook;     /* its field in a definition; NULL if it has only listeners */
    const char *listener; /* its name for gmb_listen; NULL if it has only hooks, or many names */
    bool decides;         /* its hooks return something */
    bool has_actor;
    bool takes_parts; /* its hooks may return a map or a list of parts */
} gmb_event_info;

/* For each gmb_event_kind; NULL past the last. */
GMB_API const gmb_event_info *gmb_describe_event(int kind);

/* The fields and hooks that a kind of definition takes, from 0 up; NULL past the last. */
GMB_API const char *gmb_definition_field_name(gmb_kind kind, int index);

typedef enum gmb_field_type {
    GMB_FIELD_UNKNOWN, /* there is no such field */
    GMB_FIELD_NUMBER,
    GMB_FIELD_PERCENTAGE,
    GMB_FIELD_BOOLEAN,
    GMB_FIELD_TEXT,  /* a name, a choice or a description */
    GMB_FIELD_LIST,  /* of names */
    GMB_FIELD_TABLE, /* a table that holds further fields */
    GMB_FIELD_DATUM, /* an entry of `data`: a number, string or boolean */
    GMB_FIELD_HOOK
} gmb_field_type;

/* What a definition takes at `path`, which is `depth` keys such as "vitals", "health", "max", or
 * "defense", "1", "stat". A map
 * by type, which one number can stand for, gives the type of that number. */
GMB_API gmb_field_type gmb_definition_field_type(gmb_kind kind, const char *const *path,
                                                 size_t depth);

/* The candidate that `name` is most likely a misspelling of, or NULL if none is near. */
GMB_API const char *gmb_nearest(const char *name, const char *const *candidates, size_t count);

/* The columns that a Unicode character takes in a terminal, as gmb_hit_format counts them. */
GMB_API int gmb_character_width(uint32_t code);

/* The name of the gmb_bypass `1 << bit`; NULL past the last. */
GMB_API const char *gmb_bypass_name(int bit);

/* Reads a vector, a list of numbers, or a map of x, y and z. A missing z is 0. `what` names it in
 * messages. */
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

/* Counts the work that grows with the world or its definitions, in units of about one Lua
 * instruction. A binding charges a script the difference that its call made. */
GMB_API uint64_t gmb_work(const gmb_world *world);

/* How many allocations max_memory has refused so far. */
GMB_API uint64_t gmb_memory_refusals(const gmb_world *world);

/* While reads are muted, the odds do not hear of them, so that a binding can cache an id. It must
 * then call gmb_note_read when a script reads that. No hook may run meanwhile. */
GMB_API void gmb_mute_reads(gmb_world *world, bool muted);

/* Promises the odds what `hooks_note_reads` does, for the one function behind a binding's hooks. A
 * world remembers four. */
GMB_API void gmb_hook_notes_reads(gmb_world *world, gmb_hook_function *function);

/* Sends a message to the "warning" listeners; during a load, once it is committed or cancelled. */
GMB_API gmb_status gmb_warn(gmb_world *world, const char *message);

/* Like gmb_load_begin. What is added until the matching commit is the rows of a sheet, in which
 * gmb_check looks for a sheet's slips too. `number` is above 0, and tells the host's sheets apart:
 * if this one `is_read_again`, the patches that it made before are withdrawn. */
GMB_API gmb_status gmb_sheet_begin(gmb_world *world, uint32_t number, bool is_read_again);

/* Points to the value of GMB_WORLD_LINT for as long as the world lasts. While that is false, the
 * three calls below need not be made. */
GMB_API const bool *gmb_lint_switch(const gmb_world *world);

/* Says who writes the "file:line" of the script whose call comes next, if lint needs it. The
 * locator must not call into the world. Set NULL once that call has returned. */
typedef void gmb_locator(void *context, char *where, size_t size);
GMB_API void gmb_set_locator(gmb_world *world, gmb_locator *locator, void *context);

#define GMB_KIND_BIT(kind) (1U << (unsigned)(kind))
#define GMB_ITEMS_AND_EFFECTS (GMB_KIND_BIT(GMB_KIND_ITEM) | GMB_KIND_BIT(GMB_KIND_EFFECT))

/* Warns unless a definition of one of `kinds` has the name or tag. Calls that are then given the
 * same pointer do not check it again, and so run no listener. */
GMB_API gmb_status gmb_lint_label(gmb_world *world, unsigned kinds, const char *label);

/* Warns of a slip of the running hook, once for each place and `kind`. */
GMB_API void gmb_report_slip(gmb_world *world, const char *kind, const char *problem);

/* Hangs a context on the world under the address `key`. A key can be attached once. */
GMB_API gmb_status gmb_attach(gmb_world *world, const void *key, void *context,
                              gmb_release_function *release);
GMB_API void *gmb_attached(const gmb_world *world, const void *key);

#ifdef __cplusplus
}
#endif

#endif
