/* The state of a game, which a try undoes and a save holds, and the caches that follow from it.
 * Actors, items and vitals never move in memory, so a hit can point at them. */
#ifndef GMBI_STATE_H
#define GMBI_STATE_H

#include "base/containers.h"
#include "base/data_map.h"
#include "base/names.h"
#include "base/pool.h"
#include "catalog/definition.h"

/* What an actor's template, items and own fields add up to, so that a hit need not work it out. */
typedef struct actor_cache {
    struct item_state *armor;   /* in absorbing order, if `armor_is_ranked` */
    const definition *skeleton; /* NULL if it has none */
    event_mask hooks;
    uint16_t traits;
    uint8_t rounding;
    bool armor_is_ranked : 1, reacts : 1, stats_are_current : 1;
} actor_cache;

/* An actor's stats by their index, each NaN until it is read. */
typedef struct stat_cache {
    size_t capacity;
    double values[];
} stat_cache;

/* What calls return by pointer, and room that they reuse. */
typedef struct scratch {
    array saved_bytes, exported_bytes, listed_names, victims;
    name_numbers name_numbers;
    array chances, ends; /* of the latest odds */
    arena chance_texts;  /* their strings */
    gmb_field layer_fields[3];
    gmb_point_hit point_hit;
} scratch;

/* A position in the timer queue, from 1; 0 for what has never needed one. It is not state. */
typedef uint32_t timer_position;

/* How a vital changes by itself, with definitions, items and written fields applied. */
typedef struct flow {
    double max, drain, regen;
    flicks regen_delay;
} flow;

/* In the `own` mask of an actor, item or vital, a bit says that the field has been written and no
 * longer follows the definition. Saves hold these bits, so they never change. */
enum { OWN_MAX = 1U << 1U, OWN_DRAIN = 1U << 2U, OWN_REGEN = 1U << 3U, OWN_PAUSE = 1U << 4U };
enum {
    OWN_MAX_CHARGE = 1U << 1U,
    OWN_ABSORPTION = 1U << 2U,
    OWN_PRIORITY = 1U << 3U,
    OWN_TICK_DAMAGE = 1U << 4U,
    OWN_TICK_HEAL = 1U << 5U,
    OWN_EVERY = 1U << 6U,
    OWN_LOCKED = 1U << 7U
};
enum {
    OWN_TEAM = 1U << 1U,
    OWN_INVULNERABLE = 1U << 3U,
    OWN_IMMUNE = 1U << 4U,
    OWN_USES_ARMOR = 1U << 5U,
    OWN_DAMAGE_TAKEN = 1U << 6U,
    OWN_DAMAGE_DEALT = 1U << 7U,
    OWN_HEALING = 1U << 8U
};

#define NEVER_HURT INT64_MIN

typedef struct vital_state {
    const definition *definition;
    double value;   /* at `since`, if it flows */
    flicks hurt_at; /* or NEVER_HURT. All its times are by gmbi_actor_clock, and can lie before 0 */
    bool flows, fatal, drain_paused;
    bool has_floor;   /* its max has been 1 or more, by a write or through items */
    bool starts_full; /* during a spawn: nothing has changed its value yet */
    uint16_t own;
    timer_position timer;
    flicks since, empties_at;
    flow flow;
    double max, drain, regen; /* its own, without what items add */
    double highest_max;       /* since its value was last held to its max */
} vital_state;

typedef enum presence {
    ITEM_ABSENT,
    ITEM_HELD,
    ITEM_STOWED,
    ITEM_REMOVED /* but readable until the hit ends, and while it is pinned */
} presence;

/* What most armor has no use for. An item gets them when it first needs them, and keeps them. */
typedef struct item_details {
    pooled entry;
    struct item_state *item;
    timer_position timer;

    /* A try undoes these. */
    gmb_actor source;
    name *source_team;              /* at the latest give that had a source */
    gmb_actor credit;               /* likewise */
    flicks expires_at, next_period; /* by gmbi_item_clock */
    flicks duration;                /* what it counts down from, if it expires */
    data_map *data, *own_stats;

    /* Where they are the item's own: */
    double max_charge, absorption, priority, tick_damage, tick_heal;
    flicks every;
    bool locked;
} item_details;

enum {
    DETAILS_STATE_AT = offsetof(item_details, source),
    DETAILS_STATE_SIZE = sizeof(item_details) - DETAILS_STATE_AT
};

typedef struct item_state {
    pooled handle;
    const definition *definition;
    double charge; /* infinite if it never wears out */
    uint16_t own;
    unsigned presence : 2;
    unsigned broke : 1;   /* and its hooks have yet to hear of it */
    unsigned lingers : 1; /* it is removed, and waits for its last pin to go */
    unsigned stacks : 20;
    union {
        struct item_state *next_armor; /* in its owner's cache, while it is held */
        list_link in_bag;
    };
    uint32_t saved_at_depth; /* the try that has a copy of it, or made it */
    uint32_t pins;           /* the queued and running work that names it */
    struct item_state *next; /* newer; one that leaves keeps it, so that a walk can go on */
    struct actor_state *owner;
    uint64_t age;          /* its place among all gives and equips */
    uint64_t id;           /* its first age */
    item_details *details; /* NULL until it needs them */
} item_state;

enum { MAX_CREDITS = GMB_MAX_ASSISTS + 1 };

/* When an attacker last hurt the actor. */
typedef struct credit {
    gmb_actor attacker;
    flicks at;
} credit;

/* The actors that share one name, oldest first. `text` is padded with zeroes to a multiple of
 * NAME_CHUNK, so that a hit can copy it without looking for its end. */
enum { NAME_CHUNK = 16 };

typedef struct name_group {
    table_node node;
    list_link *actors;
    size_t hidden_count; /* of those that a try has destroyed, which are not in the list */
    char text[];
} name_group;

typedef struct actor_state {
    /* What every hit needs comes first, to span few cache lines. */
    pooled handle;
    actor_cache cache;
    const definition *definition;
    vital_state *vitals;
    name *team;
    gmb_actor master;
    uint64_t revision;       /* no state: a try never changes it, and no save holds it */
    uint32_t saved_at_depth; /* the try that has a copy of it, or made it */
    uint16_t vital_count;
    bool present : 1; /* false while a try has destroyed it */
    bool paused : 1;
    bool dead;

    /* The last point hit, and the reaction to it. */
    name *last_bone, *last_region;
    bool was_point_hit, has_direction, has_location, reacting;
    uint8_t credit_count;
    bool uses_armor, immune, invulnerable;
    gmb_vector last_direction, last_location;
    double reaction_impulse;
    flicks reaction_start;

    item_state *items; /* oldest first */
    list_link *bag;    /* its stowed items, in the order of their arrival */
    uint32_t bag_count;
    uint32_t pins; /* the queued and running work that has it as source, or names its items */
    uint16_t own, item_count;
    bool has_position, destroy_pending;
    bool destroy_is_silent : 1; /* it is past max_chain */
    bool lingers : 1;           /* it is destroyed, and waits for its last pin to go */
    uint8_t gives_running;      /* values are held to their max when the outermost ends */
    double damage_taken, damage_dealt, healing;
    data_map *data, *own_stats; /* the second is keyed by stats' names in lower case */
    gmb_vector position;
    credit
        credits[MAX_CREDITS]; /* latest first. A try copies only those in use, so they are last */

    /* From here on nothing is undone by a try. */
    table_node id_node; /* its hash is the id */
    name_group *name;
    list_link *listeners;
    stat_cache *stats; /* NULL in a world without any */
    list_link in_world, in_name_group;
    void *pointer; /* the host's */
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
    pool actors, items, details;
    world_values values;
    list_link *by_age;
    hash_table by_id, name_groups;
    array timers;
} world_state;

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

static inline uint64_t gmbi_id_of(const actor_state *actor)
{
    return actor->id_node.hash;
}

extern const item_details gmbi_no_details;

/* For reading. To write them, see gmbi_provide_details. */
static inline const item_details *gmbi_details(const item_state *item)
{
    return item->details ? item->details : &gmbi_no_details;
}

/* Call after any change to the actor's items or own numbers. */
static inline void gmbi_forget_stats(actor_state *actor)
{
    actor->cache.stats_are_current = false;
}

static inline bool gmbi_is_invulnerable(const actor_state *actor)
{
    return actor->dead || actor->cache.traits & TRAIT_INVULNERABLE;
}

static inline void gmbi_copy_details(item_details *to, const item_details *from)
{
    memcpy((char *)to + DETAILS_STATE_AT, (const char *)from + DETAILS_STATE_AT,
           DETAILS_STATE_SIZE);
}

static inline void gmbi_release_details(memory *heap, const item_details *details)
{
    gmbi_data_release(heap, details->data);
    gmbi_data_release(heap, details->own_stats);
}

static inline item_state *gmbi_stowed_at(list_link *link)
{
    return link ? CONTAINER_OF(link, item_state, in_bag) : NULL;
}

/* An actor's held items and then its stowed ones. Start with NULL for `item`. */
static inline item_state *gmbi_next_owned(const actor_state *actor, const item_state *item)
{
    if (item && item->presence == ITEM_STOWED) return gmbi_stowed_at(item->in_bag.next);
    item_state *held = item ? item->next : actor->items;
    return held ? held : gmbi_stowed_at(actor->bag);
}

#define FOR_EACH_OWNED_ITEM(item, actor)                             \
    for (item_state * (item) = gmbi_next_owned(actor, NULL); (item); \
         (item) = gmbi_next_owned(actor, item))

/* 0 if it has no periods. */
static inline flicks gmbi_every_of(const item_state *item)
{
    const flicks defined = item->definition->item.every;
    return defined && item->own & OWN_EVERY ? item->details->every : defined;
}

/* As a number: a `priority` hook is the caller's to ask. */
static inline double gmbi_priority_of(const item_state *item)
{
    return item->own & OWN_PRIORITY ? item->details->priority : item->definition->item.priority;
}

#endif
