/* The call that is running: its hit, the hooks that it is inside, and the work that waits. */
#ifndef GMBI_RUNNING_H
#define GMBI_RUNNING_H

#include "state/state.h"

/* Work that waits for the current hit to finish. `run` also frees it. */
typedef struct deferred deferred;
typedef void deferred_work(gmb_world *world, deferred *job);

/* What a piece of work keeps from being freed until it has ended. Either may be none. */
typedef struct pins {
    gmb_actor source;
    gmb_item item; /* and with it, its owner */
} pins;

struct deferred {
    pins pinned;
    deferred *next;
    deferred_work *run;
    uint32_t depth;
    gmb_item
        moved_item; /* if the work is a move, which must not wait for its owner's destruction */
};

/* A hook can change a hit's type, vital and penetration only before resistance and armor. */
typedef enum hit_phase { HIT_CHANGEABLE, HIT_LANDING, HIT_ANNOUNCING } hit_phase;

/* The share of a hit that has one damage type. */
typedef struct hit_part {
    const definition *type;
    double amount, penetration, flat_penetration;
    unsigned skip;
} hit_part;

/* A bit for each part, by its index. */
typedef uint32_t part_mask;
#define ALL_PARTS UINT32_MAX

typedef struct armor_piece {
    item_state *item;
    double priority;
} armor_piece;

/* A hit as its steps see it. It lies on the stack, and only its first members are ever cleared. */
typedef struct hit_state {
    actor_state *target, *source, *credit;
    const name *team; /* friendly fire is judged by this, as well as by the source's */
    const name *vital;
    name *bone, *region;
    const definition *item_definition; /* NULL if no item caused it */
    struct hit_record *record;         /* NULL until someone needs the public gmb_hit */
    double raw, impulse, absorbed, dealt, left;
    uint64_t first_to_outlive; /* 0, or the age of the first item that its death does not end */
    unsigned skip;             /* what every part skips */
    unsigned caller_skip;      /* what the call adds to each type's bypass */
    unsigned rounding;
    unsigned type_traits;  /* of its parts' types */
    event_mask type_hooks; /* likewise */
    event_mask hooks;      /* at least those that anything in this hit has */
    part_mask view;        /* the parts that the running hook is about */
    uint16_t part_count, armor_count;
    uint8_t phase;
    bool has_direction, has_location, traced, emptied, broke_armor, killed;
    bool in_absorb_hook;

    /* What the caller or a hook chose for all parts, also those added later; or UNSET. */
    double penetration, flat_penetration;
    gmb_item item;
    gmb_vector direction, location;
    hit_part parts[GMB_MAX_PARTS];

    /* A queued hit is copied without these. */
    armor_piece armor[GMB_MAX_ITEMS]; /* its line of armor; after that step, the pieces reached */
    double soaked[GMB_MAX_PARTS];     /* what the last soak of an `absorb` hook left of each part */
    hit_part traced_parts[GMB_MAX_PARTS]; /* as they were after the last step of the trace */
    double traced_amount;
    size_t traced_count;
} hit_state;

/* The bytes that say all about a hit that has yet to run. */
static inline size_t gmbi_request_size(const hit_state *hit)
{
    return offsetof(hit_state, parts) + hit->part_count * sizeof(hit_part);
}

/* There is always a first part. It goes over those that there are when it starts. */
#define FOR_EACH_PART(part, hit)                                                                  \
    for (hit_part * (part) = (hit)->parts, *part##_last = (part) + (hit)->part_count - 1; (part); \
         (part) = (part) == part##_last ? NULL : (part) + 1)

typedef struct hook_frame {
    struct hook_frame *outer;
    const bound_hook *hook;
    const gmb_event *event;
    size_t nesting;
    bool has_inherited, has_soaked;
} hook_frame;

/* The outer call in progress. */
typedef struct call_state {
    hook_frame *frame; /* the innermost hook that is running */
    hit_state *hit;
    struct hit_record *previewed; /* collects the follow-ups */
    gmb_value result;             /* of the latest hook that returned a string or a table */
    uint32_t depth;
    bool unfinished; /* something below needs attention before the call returns */
    bool in_destroy_listener;
    bool chain_reported, nesting_reported, delivering;
    uint64_t cause, chain;
    deferred *first_job, *last_job;
    size_t queued_moves;
    slot_stack removed_items, actors_to_destroy;
    array soaked_empty; /* item_state *, broken by a hook during this hit */
    size_t fault_count;

    const actor_state *being_destroyed; /* nothing can pin it any more */
    const struct arrival *equipping;    /* the equip in progress, which needs room in the bag */
    uint64_t give_count;                /* numbers each gmb_give */

    /* A blast's source who dies in it keeps its effects until its last target. */
    gmb_actor blast_source;
    uint64_t blast_source_death; /* 0, or the age of the first item given after the death */
} call_state;

/* While a death is being announced, the actor's effects that are older than this are about to end.
 * Otherwise it is 0. */
static inline uint64_t gmbi_first_effect_to_stay(const call_state *call, const actor_state *actor)
{
    const hit_state *hit = call->hit;
    if (hit && hit->target == actor && hit->killed)
        return hit->first_to_outlive ? hit->first_to_outlive : UINT64_MAX;
    return gmbi_same_actor(gmbi_actor_handle(actor), call->blast_source) ? call->blast_source_death
                                                                         : 0;
}

/* A hook may add a listener, an item or a type while a hit runs, which must then look for theirs.
 */
static inline void gmbi_expect_hooks(const call_state *call, event_mask hooks)
{
    if (call->hit) call->hit->hooks |= hooks;
}

static inline part_mask gmbi_part_bit(const hit_state *hit, const hit_part *part)
{
    return (part_mask)1 << (unsigned)(part - hit->parts);
}

/* `chosen` must have one of the hit's parts. */
static inline hit_part *gmbi_first_part(hit_state *hit, part_mask chosen)
{
    hit_part *part = hit->parts;
    for (; !(chosen & 1U); chosen >>= 1U)
        part++;
    return part;
}

static ALWAYS_INLINE double gmbi_total_of(const hit_state *hit, part_mask chosen)
{
    double total = chosen & 1U ? hit->parts[0].amount : 0;
    if (!RARELY(hit->part_count > 1)) return total;
    for (unsigned i = 1; i < hit->part_count; i++)
        if (chosen >> i & 1U) total += hit->parts[i].amount;
    return gmbi_bound(total, ROUND_NONE);
}

static ALWAYS_INLINE double gmbi_total(const hit_state *hit)
{
    return gmbi_total_of(hit, ALL_PARTS);
}

/* The parts of exactly this type. */
static inline part_mask gmbi_parts_of_type(const hit_state *hit, const definition *type)
{
    part_mask found = 0;
    for (unsigned i = 0; i < hit->part_count; i++)
        if (hit->parts[i].type == type) found |= (part_mask)1 << i;
    return found;
}

/* The parts whose type is `key` or extends it. */
static inline part_mask gmbi_parts_extending(const hit_state *hit, const name *key)
{
    part_mask found = 0;
    for (unsigned i = 0; i < hit->part_count; i++)
        if (gmbi_extends(hit->parts[i].type, key)) found |= (part_mask)1 << i;
    return found;
}

/* What the vital lost to one part. Parts are dealt in order, so overkill comes off the last. */
static inline double gmbi_dealt_by(const hit_state *hit, const hit_part *part)
{
    if (hit->part_count == 1) return hit->dealt;
    if (hit->dealt >= gmbi_total(hit)) return part->amount;
    double left = hit->dealt;
    for (const hit_part *earlier = hit->parts; earlier < part; earlier++)
        left -= earlier->amount;
    return gmbi_amount(gmbi_min(left, part->amount));
}

#endif
