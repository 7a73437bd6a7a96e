/* All that a world holds. Actors, items and vitals never move, so a hit can point at them. */
#ifndef GMBI_STATE_H
#define GMBI_STATE_H

#include "base/data.h"
#include "base/list.h"
#include "base/pool.h"
#include "catalog/catalog.h"

/* A place in the timer queue, from 1; 0 for what has never needed one. It is not state. */
typedef uint32_t timer_place;

/* How a vital changes by itself, with definitions, items and written fields applied. */
typedef struct flow {
    double max, drain, regen;
    flicks regen_delay;
} flow;

/* In each `written` mask, a field's bit says that it no longer follows the definition. */
#define WRITTEN(field) (1U << (unsigned)(field))

typedef struct vital_state {
    const definition *definition;
    double value;   /* at `since`, if it flows */
    flicks hurt_at; /* -1 if it never was */
    bool flows, fatal, drain_paused;
    uint8_t written;
    timer_place timer;
    flicks since, empties_at;
    flow flow;
    double max, drain, regen; /* its own, without what items add */
} vital_state;

typedef enum presence {
    ABSENT,
    HELD,
    LEAVING /* removed, and readable until the hit ends */
} presence;

typedef struct item_state {
    pooled handle;
    const definition *definition;
    struct item_state *next_armor;
    double charge;             /* infinite if it never wears out */
    double absorption;         /* for types that the definition does not list */
    unsigned whole_points : 1; /* all it does is soak, rounding down, at a cost of 1 */
    unsigned presence : 2, written : 4;
    unsigned broke : 1; /* and its hooks have yet to hear of it */
    unsigned stacks : 20;
    timer_place timer;
    struct item_state *next; /* newer; a removed item keeps it, so that a walk can go on */
    struct actor_state *owner;
    uint64_t number; /* its place among all gives */
    double priority, max_charge;
    gmb_actor source;
    data_map *data;
    flicks expires_at, next_period;
} item_state;

enum { MAX_CREDITS = GMB_MAX_ASSISTS + 1 };

typedef struct credit {
    gmb_actor attacker;
    flicks at;
} credit;

/* The actors that share one name, oldest first. */
typedef struct label {
    table_node node;
    list_link *bearers;
    char text[];
} label;

/* Whether an actor can take plain hits. Any change that could matter makes it unknown again. */
typedef enum plainness { PLAINNESS_UNKNOWN, PLAIN, NOT_PLAIN } plainness;

typedef struct actor_state {
    /* What a plain hit needs comes first, to span few cache lines. */
    pooled handle;
    item_state *armor; /* in absorbing order, if `armor_is_sorted` */
    vital_state *vitals;
    const skeleton_form *skeleton; /* this and the next two hold only while it is PLAIN */
    uint8_t rounding;
    bool reacts;
    uint8_t plainness;
    bool present;
    uint32_t saved_at_depth; /* the try that has a copy of it */

    /* The last point hit, and the reaction to it. */
    name *last_bone, *last_region;
    bool was_point_hit, has_direction, has_location, reacting;

    bool dead, uses_armor, armor_is_sorted;
    uint16_t traits, vital_count;
    event_mask hooks; /* of its template and its items */
    const definition *definition;
    double damage_taken;
    bool has_position, immune, invulnerable, doomed;
    uint16_t written, item_count;
    uint8_t credit_count;
    item_state *items; /* oldest first */
    name *team;
    double damage_dealt, healing;
    data_map *data;
    gmb_vector position;

    gmb_vector last_direction, last_location;
    double reaction_impulse;
    flicks reaction_start;
    credit credits[MAX_CREDITS]; /* latest first */

    /* From here on nothing is undone by a try. */
    table_node id_node; /* its hash is the id */
    label *label;
    list_link in_world, among_namesakes;
    list_link *listeners;
} actor_state;

/* The highest `next_id` and `next_item`: beyond any game, and exact as a double. */
#define MOST_NUMBERS ((uint64_t)1e15)

/* The part of the state that belongs to no actor. */
typedef struct world_values {
    flicks now;
    uint64_t random, next_id, next_item;
    double friendly_fire, gravity;
    flicks assist_window;
    data_map *data;
} world_values;

/* What a restore replaces. It can be moved. */
typedef struct world_state {
    pool actors, items;
    world_values values;
    list_link *by_age;
    hash_table by_id, labels;
    array timers;
} world_state;

/* What a try undoes and a save leaves out. max_memory is the heap's limit. */
typedef struct world_options {
    bool trace;
    double max_chain, mod_instructions, mod_memory;
} world_options;

/* Work that waits for the current hit to finish. `run` also frees it. */
typedef struct deferred deferred;
typedef void deferred_work(gmb_world *world, deferred *job);

struct deferred {
    deferred *next;
    deferred_work *run;
    uint32_t depth;
};

typedef enum hit_phase { HIT_STEERABLE, HIT_LANDING, HIT_ANNOUNCING } hit_phase;

typedef struct hit_state {
    gmb_hit shown; /* first, so that its address is the record's */
    actor_state *target, *source;
    const definition *type, *vital;
    name *bone, *region;
    unsigned skip, rounding;
    event_mask hooks; /* at least those that anything in this hit has */
    hit_phase phase;
    bool emptied, broke_armor;
    item_state *armor, *armor_end; /* the walk reached these, up to but not including the end */

    struct hit_state *next_spare;
    size_t references;
    data_map *data;
    array steps, followups;
    deferred job;
    list_link in_world;
} hit_state;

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
    hit_state *previewed; /* collects the follow-ups */
    uint32_t depth;
    bool unfinished; /* something below needs attention before the call returns */
    bool chain_reported, nesting_reported, delivering;
    uint64_t cause, chain;
    deferred *first_job, *last_job;
    slot_stack leaving_items, doomed_actors;
    array soaked_empty; /* item_state *, broken by a hook during this hit */
    size_t fault_count;
} call_state;

typedef struct listener_set {
    pool slots;
    list_link *on_world[EVENT_COUNT];
    size_t counts[EVENT_COUNT]; /* on the world and on actors */
    uint64_t next_number;
    slot_stack unsettled; /* added or removed by a try, or removed during a call */
} listener_set;

/* Where a try began. */
typedef struct try_mark {
    world_values values;
    world_options options;
    double max_memory;
    size_t journal_size;
    uint64_t next_listener;
} try_mark;

struct gmb_world {
    world_state state;
    event_mask hooks; /* of the rules and the listeners */
    uint32_t try_depth;
    hit_state *spare_hits;
    const definition *generic;
    call_state call;
    catalog catalog;
    world_options options;
    memory heap;
    listener_set listeners;
    name *health, *no_bone;

    array try_marks, journal;
    list_link *hits;
    size_t bone_warnings;
    void (*warn)(void *context, const char *message);
    void *warn_context;
    array held_warnings; /* terminated strings, during a load */
    uint64_t first_listener_of_load;
    array attachments;

    array rosters; /* of the recent saves */
    size_t roster_bytes;
    bool forgot_saves;
    uint64_t save_stamp;

    /* What calls return by pointer, and room that they reuse. */
    array saved_bytes, listed_names, victims;
    gmb_field layer_fields[3];
    gmb_point_hit point_hit;

    report errors;
    char faults[MAX_REPORTED_ERRORS][LINE_SIZE];
    char delivery_fault[LINE_SIZE];
};

static inline gmb_actor gmbi_actor_handle(const actor_state *actor)
{
    return actor ? (gmb_actor){actor->handle.slot, actor->handle.serial} : (gmb_actor){0};
}

static inline gmb_item gmbi_item_handle(const item_state *item)
{
    return item ? (gmb_item){item->handle.slot, item->handle.serial} : (gmb_item){0};
}

static inline bool gmbi_same_actor(gmb_actor left, gmb_actor right)
{
    return left.slot == right.slot && left.serial == right.serial;
}

/* NULL if it is gone. */
static inline actor_state *gmbi_find_actor(const gmb_world *world, gmb_actor handle)
{
    actor_state *actor =
        gmbi_pool_find(&world->state.actors, handle.slot, handle.serial, sizeof(actor_state));
    return actor && actor->present ? actor : NULL;
}

/* NULL if it is gone; one that is leaving is still found. */
static inline item_state *gmbi_find_item(const gmb_world *world, gmb_item handle)
{
    item_state *item =
        gmbi_pool_find(&world->state.items, handle.slot, handle.serial, sizeof(item_state));
    return item && item->presence != ABSENT ? item : NULL;
}

static inline uint64_t gmbi_id_of(const actor_state *actor)
{
    return actor->id_node.hash;
}

/* NULL if it has none. */
static inline const definition *gmbi_skeleton_of(const actor_state *actor)
{
    return gmbi_defined(actor->definition->actor.skeleton, SPACE_SKELETON);
}

static inline flicks gmbi_now(const gmb_world *world)
{
    return world->state.values.now;
}

/* The innermost try, or NULL. */
static inline const try_mark *gmbi_current_try(const gmb_world *world)
{
    return world->try_depth ? (const try_mark *)world->try_marks.entries + (world->try_depth - 1)
                            : NULL;
}

#endif
