/* The call that is running: its hit, the hooks that it is inside, and the work that waits. */
#ifndef GMBI_RUNNING_H
#define GMBI_RUNNING_H

#include "state/state.h"

/* Work that waits for the current hit to finish. `run` also frees it. */
typedef struct deferred deferred;
typedef void deferred_work(gmb_world *world, deferred *job);

struct deferred {
    deferred *next;
    deferred_work *run;
    uint32_t depth;
};

/* A hook can change a hit's type, vital and penetration only before resistance and armor. */
typedef enum hit_phase { HIT_CHANGEABLE, HIT_LANDING, HIT_ANNOUNCING } hit_phase;

enum { MAX_PARTS = 16 };

/* The share of a hit that has one damage type. */
typedef struct hit_part {
    const definition *type;
    double amount, penetration;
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
    actor_state *target, *source;
    const name *team; /* friendly fire is judged by this, as well as by the source's */
    const name *vital;
    name *bone, *region;
    const definition *item_definition; /* NULL if no item caused it */
    struct hit_record *record;         /* NULL until someone needs the public gmb_hit */
    double raw, impulse, absorbed, dealt, left;
    unsigned skip, rounding;
    event_mask type_hooks; /* of its parts' types */
    event_mask hooks;      /* at least those that anything in this hit has */
    part_mask view;        /* the parts that the running hook is about */
    uint16_t part_count, armor_count;
    uint8_t phase;
    bool has_direction, has_location, traced, emptied, broke_armor, killed;

    gmb_item item;
    gmb_vector direction, location;
    hit_part parts[MAX_PARTS];

    /* A queued hit is copied without these. */
    armor_piece armor[GMB_MAX_ITEMS]; /* its line of armor; after that step, the pieces reached */
    double traced_amount;             /* after the last step of the trace */
} hit_state;

#define FOR_EACH_PART(part, hit) \
    for (hit_part * (part) = (hit)->parts; (part) < (hit)->parts + (hit)->part_count; (part)++)

typedef struct hook_frame {
    struct hook_frame *outer;
    const bound_hook *hook;
    const gmb_event *event;
    size_t nesting;
    bool has_inherited;
} hook_frame;

/* The outer call in progress. */
typedef struct call_state {
    hook_frame *frame; /* the innermost hook that is running */
    hit_state *hit;
    struct hit_record *previewed; /* collects the follow-ups */
    uint32_t depth;
    bool unfinished; /* something below needs attention before the call returns */
    bool chain_reported, nesting_reported, delivering;
    uint64_t cause, chain;
    deferred *first_job, *last_job;
    slot_stack removed_items, actors_to_destroy;
    array soaked_empty; /* item_state *, broken by a hook during this hit */
    size_t fault_count;

    /* The effects of a blast's source outlast his death in it, until its last target. */
    gmb_actor blast_source;
    uint64_t blast_source_death; /* 0, or the age of the first item given after he died */
} call_state;

#endif
