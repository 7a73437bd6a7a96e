/* Hits: sending them, and reading what they did. */
#ifndef GAMBESON_HITS_H
#define GAMBESON_HITS_H

#include "values.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The steps that a hit can leave out. */
typedef enum gmb_bypass {
    GMB_BYPASS_TEAM = 1 << 0,
    GMB_BYPASS_ATTACK = 1 << 1,
    GMB_BYPASS_RESIST = 1 << 2,
    GMB_BYPASS_ARMOR = 1 << 3,
    GMB_BYPASS_RESCUE = 1 << 4,
    GMB_BYPASS_AVOID = 1 << 5,
    GMB_BYPASS_IMMUNE = 1 << 6
} gmb_bypass;

/* A NULL pointer leaves that option out, or to the damage type. */
typedef struct gmb_hit_options {
    size_t size;
    gmb_actor source;
    gmb_item item;
    const gmb_vector *direction, *location;
    const double *impulse, *penetration;
    const gmb_value *data; /* a flat map */
    const double *flat_penetration;
    gmb_name team;   /* friendly fire is judged by this, in place of the source's */
    unsigned bypass; /* gmb_bypass bits, added to the type's */
} gmb_hit_options;

#define GMB_HIT_OPTIONS_INIT                                                                 \
    {                                                                                        \
        sizeof(gmb_hit_options), {0, 0}, {0, 0}, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0 \
    }

/* `type` may be NULL for "generic"; `bone` and `options` may be NULL. */
GMB_API gmb_status gmb_actor_hit(gmb_world *world, gmb_actor target, double amount, gmb_name type,
                                 gmb_name bone, const gmb_hit_options *options,
                                 gmb_outcome *outcome);

/* The share of a hit that has one damage type. */
typedef struct gmb_part {
    double amount;
    gmb_name type; /* NULL for "generic" */
} gmb_part;

/* One hit of 1 to GMB_MAX_PARTS parts, which are dealt in order. Their types must share a vital. */
GMB_API gmb_status gmb_actor_hit_parts(gmb_world *world, gmb_actor target, const gmb_part *parts,
                                       size_t part_count, gmb_name bone,
                                       const gmb_hit_options *options, gmb_outcome *outcome);

/* Reads parts as a script writes them. A map from types to amounts gives the largest first, and
 * equal ones by name. A list holds pairs of amount and type, or maps with those two keys. */
GMB_API gmb_status gmb_read_parts(gmb_world *world, gmb_value value, gmb_part parts[GMB_MAX_PARTS],
                                  size_t *part_count);

/* gmb_actor_hit inside a try. On GMB_OK and GMB_HOOK_FAILED, `hit` is a kept hit with its steps and
 * follow-ups: release it. Otherwise it is NULL. */
GMB_API gmb_status gmb_actor_preview(gmb_world *world, gmb_actor target, double amount,
                                     gmb_name type, gmb_name bone, const gmb_hit_options *options,
                                     const gmb_hit **hit);
GMB_API gmb_status gmb_actor_preview_parts(gmb_world *world, gmb_actor target,
                                           const gmb_part *parts, size_t part_count, gmb_name bone,
                                           const gmb_hit_options *options, const gmb_hit **hit);

/* Past armor, immunity and rescue. `type` may be NULL and `source` none. */
GMB_API gmb_status gmb_actor_kill(gmb_world *world, gmb_actor target, gmb_name type,
                                  gmb_actor source, gmb_outcome *outcome);

GMB_API gmb_status gmb_actor_fall(gmb_world *world, gmb_actor actor, double height,
                                  gmb_outcome *outcome);
GMB_API gmb_status gmb_actor_land(gmb_world *world, gmb_actor actor, double speed,
                                  gmb_outcome *outcome);

#define GMB_EVERY_ACTOR SIZE_MAX

typedef struct gmb_blast_options {
    size_t size;
    gmb_vector at;
    double radius, amount;
    gmb_name type;
    gmb_actor source;
    double inner, min, falloff;
    const gmb_actor *targets;
    size_t target_count;   /* or GMB_EVERY_ACTOR, with no targets */
    const gmb_part *parts; /* in place of `amount` and `type`; `min` is then a total */
    size_t part_count;

    /* As in gmb_hit_options: */
    gmb_item item;
    const double *penetration, *flat_penetration;
    const gmb_value *data;
    gmb_name team;
    unsigned bypass;

    /* Unless this is set, as the _INIT macro does, a `falloff` of 0 stands for 1, and no `targets`
     * for every actor. */
    bool literal_zeroes;
} gmb_blast_options;

#define GMB_BLAST_OPTIONS_INIT                                                                    \
    {                                                                                             \
        sizeof(gmb_blast_options), {0, 0, 0}, 0, 0, NULL, {0, 0}, 0, 0, 1, NULL, GMB_EVERY_ACTOR, \
            NULL, 0, {0, 0}, NULL, NULL, NULL, NULL, 0, true                                      \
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
    size_t change_count; /* of the parts that it changed; 0 while the hit has one type throughout */
    double priority;     /* for an "armor" step: what the piece was sorted by */
} gmb_step;

/* Held armor that has no step. */
typedef struct gmb_skipped {
    const char *by, *origin;
    const char *why; /* "blocked", "uses_armor", "covers", "bypass", "priority" or "unreached" */
} gmb_skipped;

typedef struct gmb_part_change {
    const char *type;
    double before, after;
} gmb_part_change;

typedef struct gmb_hit_part {
    const char *type;
    double amount, dealt;
} gmb_hit_part;

/* A hit is the library's and read only. It is good until the hook that got it returns, unless you
 * keep it. Its strings last as long as the world, and are NULL where there is none. */
struct gmb_hit {
    gmb_actor target, source;
    gmb_item item;
    const char *type, *vital, *bone, *region;
    const char *blocked; /* "immune", "team", or what an `avoid` hook returned */
    double amount;       /* of all parts, as it stands */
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

    /* The target and the item may be gone by the time that a kept hit is read. */
    uint64_t target_id;
    const char *item_name;
    char target_name[GMB_MAX_NAME + 1];

    /* `type`, `penetration` and this are those of the first part. */
    double flat_penetration;
    gmb_actor credit;        /* the top of the source's chain of masters */
    bool landed;             /* its outcome is known, as it is to `on_` hooks and listeners */
    size_t skipped_count;    /* in a traced hit */
    const gmb_hit *original; /* the library's own: it tells a copy by value from the hit */
    size_t part_count;
    gmb_hit_part parts[GMB_MAX_PARTS]; /* last, so that a binding can keep only those in use */
};

/* Keeps a hit readable until it has been released as often as kept, or the world is destroyed. A
 * copy by value (`*copy = *hit`) serves every call too, but has no steps, data or follow-ups. */
GMB_API void gmb_hit_keep(gmb_world *world, const gmb_hit *hit);
GMB_API void gmb_hit_release(gmb_world *world, const gmb_hit *hit);

/* Copies a hit that has landed, with its steps, data and follow-ups, into `memory`, which has the
 * size that the first call gives and malloc's alignment. The copy serves every call that reads a
 * hit, for as long as the memory stays in place and the world lasts. It needs no release. The
 * second call returns NULL for a hit that is still being decided. */
GMB_API size_t gmb_hit_copy_size(const gmb_hit *hit);
GMB_API const gmb_hit *gmb_hit_copy(const gmb_hit *hit, void *memory);

/* These last as long as `hit` does; NULL past the last. */
GMB_API const gmb_step *gmb_hit_step(const gmb_hit *hit, size_t index);
GMB_API const gmb_part_change *gmb_hit_step_change(const gmb_hit *hit, size_t step, size_t index);
GMB_API const gmb_hit *gmb_hit_followup(const gmb_hit *hit, size_t index);
GMB_API const gmb_skipped *gmb_hit_skipped(const gmb_hit *hit, size_t index); /* oldest first */

/* Whether any part's type is `type` or extends it, and the amount of those parts as it stands. */
GMB_API bool gmb_hit_is(gmb_world *world, const gmb_hit *hit, const char *type);
GMB_API double gmb_hit_amount_of(gmb_world *world, const gmb_hit *hit, const char *type);

/* Writes a hit as a table of its steps, as snprintf would, and returns the full length. */
GMB_API size_t gmb_hit_format(const gmb_hit *hit, char *buffer, size_t size);

typedef enum gmb_hit_field {
    GMB_HIT_TYPE,
    GMB_HIT_VITAL,
    GMB_HIT_PENETRATION,
    GMB_HIT_FLAT_PENETRATION
} gmb_hit_field;

/* For `attack` and `before_armor` hooks. It sets every part that the hook is about. */
GMB_API gmb_status gmb_hit_set(gmb_world *world, const gmb_hit *hit, gmb_hit_field field,
                               gmb_value value);

#ifdef __cplusplus
}
#endif

#endif
