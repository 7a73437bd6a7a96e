/* All that a world holds. */
#ifndef GMBI_GMB_WORLD_H
#define GMBI_GMB_WORLD_H

#include "catalog/catalog.h"
#include "state/running.h"

/* What a try undoes and a save leaves out. max_memory is the heap's limit. */
typedef struct world_options {
    bool trace, lint;
    double max_chain, mod_instructions, mod_memory, mod_seconds;
} world_options;

typedef struct listener_set {
    pool slots;
    list_link *on_world[EVENT_COUNT];
    size_t counts[EVENT_COUNT]; /* on the world and on actors */
    uint64_t next_number;
    slot_stack pending; /* added or removed by a try, or removed during a call */
} listener_set;

/* Where a try began. */
typedef struct try_mark {
    world_values values;
    world_options options;
    double max_memory;
    size_t journal_size;
    slot_stack hidden_actors;
    uint64_t next_listener;
} try_mark;

typedef struct call_locator {
    gmb_locator *function;
    void *context;
} call_locator;

/* A name or tag that some definition had when the catalog's clock read `clock`. */
typedef struct known_label {
    const name *key;
    unsigned kinds;
    uint64_t clock;
} known_label;

/* See state/lint.h. */
typedef struct lint_state {
    struct slip *slips, *untold; /* all so far, oldest first; and the first that waits */
    size_t slip_count;
    call_locator locator;
    const char *checked_label; /* see gmb_lint_label; only compared */
    known_label labels[16];
} lint_state;

enum { MAX_BONE_WARNINGS = 64, MAX_NOTING_HOOKS = 4 };

struct gmb_world {
    world_state state;
    event_mask hooks;         /* of the rules and the listeners */
    event_mask after_any_hit; /* from the table of events */
    uint32_t try_depth;
    uint64_t last_revision; /* of any actor */
    struct hit_record *spare_records;
    size_t spare_record_count;
    const definition *generic;
    call_state call;
    definition_catalog catalog;
    world_options options;
    memory heap;
    listener_set listeners;
    name *health, *no_bone;
    size_t stat_capacity; /* that a new actor's cache gets */

    array try_marks, journal;
    struct path *path;        /* the one that the odds are playing, or NULL */
    struct read_log *reads;   /* of those odds */
    slot_stack hidden_actors; /* those that a try has destroyed, the latest on top */
    uint64_t work;            /* see gmb_work */
    list_link *records;
    const name *bones_warned_about[MAX_BONE_WARNINGS];
    size_t bone_warning_count;
    void (*warn)(void *context, const char *message);
    void *warn_context;
    array held_warnings; /* terminated strings, during a load */
    lint_state lint;
    uint64_t first_listener_of_load;
    array attachments;
    gmb_hook_function *noting_hooks[MAX_NOTING_HOOKS]; /* see gmb_hook_notes_reads */

    array rosters; /* of the recent saves */
    size_t roster_bytes;
    bool forgot_saves;

    scratch scratch;
    report errors;
    char faults[MAX_REPORTED_ERRORS][LINE_SIZE];
    char delivery_fault[LINE_SIZE];
};

/* NULL if it is gone. */
static inline actor_state *gmbi_find_actor(const gmb_world *world, gmb_actor handle)
{
    actor_state *actor =
        gmbi_pool_find(&world->state.actors, handle.slot, handle.serial, sizeof(actor_state));
    return actor && actor->present ? actor : NULL;
}

/* For queued work, which passes by an actor that is about to go. */
static inline actor_state *gmbi_find_target(const gmb_world *world, gmb_actor handle)
{
    actor_state *actor = gmbi_find_actor(world, handle);
    return actor && !actor->destroy_pending ? actor : NULL;
}

/* NULL if it is gone; one that is removed but not yet swept is still found. */
static inline item_state *gmbi_find_item(const gmb_world *world, gmb_item handle)
{
    item_state *item =
        gmbi_pool_find(&world->state.items, handle.slot, handle.serial, sizeof(item_state));
    if (!item || item->presence == ITEM_ABSENT) return NULL;
    /* An actor that a try has destroyed keeps its bag as it is. */
    return item->presence != ITEM_STOWED || item->owner->present ? item : NULL;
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

/* What an actor's times are measured by. A clock that stops is set to 0, so that each deadline is
 * then the time that is left. */
static inline flicks gmbi_actor_clock(const gmb_world *world, const actor_state *actor)
{
    return RARELY(actor->paused) ? 0 : gmbi_now(world);
}

/* It stops while the item is not held. */
static inline flicks gmbi_item_clock(const gmb_world *world, const item_state *item)
{
    return item->presence == ITEM_HELD ? gmbi_actor_clock(world, item->owner) : 0;
}

/* The top of the actor's chain of masters. `actor` may be NULL. */
static inline actor_state *gmbi_credit_of(const gmb_world *world, actor_state *actor)
{
    while (actor && RARELY(actor->master.serial) && gmbi_find_actor(world, actor->master))
        actor = gmbi_find_actor(world, actor->master);
    return actor;
}

#endif
