/* Calling hooks and listeners, and noting the failures that cannot stop a call. */
#ifndef GMBI_HOOKS_H
#define GMBI_HOOKS_H

#include "state/gmb_world.h"

/* What goes wrong inside a call that must still finish: failed hooks and runaways. Faults are
 * noted here and delivered when the outer call ends. */

/* `culprit` may be NULL. */
void gmbi_note_fault(gmb_world *world, const bound_hook *culprit, const char *problem);

/* The same, but it displaces another when the list is full, since it explains what was dropped. */
void gmbi_note_runaway(gmb_world *world, const bound_hook *culprit, const char *problem);

/* Notes the failure just recorded, unless `status` is GMB_OK. Returns whether it is. */
bool gmbi_succeeded(gmb_world *world, gmb_status status);

/* Counts one piece of work against max_chain. Returns false if it must be dropped. */
bool gmbi_extend_chain(gmb_world *world, const bound_hook *culprit);

static inline void gmbi_end_cause(gmb_world *world)
{
    call_state *call = &world->call;
    call->cause++;
    call->chain = 0;
    call->chain_reported = call->nesting_reported = false;
}

/* The events for which anything in the hit has a hook, or anyone listens. */
static inline event_mask gmbi_hooks_in(const gmb_world *world, const hit_state *hit)
{
    return world->hooks | hit->target->cache.hooks | hit->type_hooks |
           (hit->source ? hit->source->cache.hooks : 0);
}

/* A hook's checked result. It is small enough to travel in registers. */
typedef struct answer {
    gmb_value_type type; /* a string or a table is in `call.result` until the next hook */
    double number;       /* 1 or 0 for a boolean */
} answer;

/* A hook that fails is noted as a fault, and gives nil. */
answer gmbi_call_hook(gmb_world *world, const bound_hook *hook, const gmb_event *event);

/* The hooks for one event, in order: the damage types', those of the actor's items, its template's
 * and the rules'. Items that arrive during the walk are left out, and those that leave are passed
 * over. */
typedef struct hook_walk {
    gmb_world *world;
    actor_state *actor; /* NULL for an emit that only the rules get */
    gmb_event event;
    const char *emitted;    /* the event's name, for GMB_ON_EMIT */
    hit_state *hit;         /* NULL outside a hit */
    uint64_t first_too_new; /* an item's age */
    bool without_items;

    /* Where it stands: */
    enum { AT_TYPES, AT_ITEMS, AT_TEMPLATE, AT_RULES } stage;
    const item_state *item;
    size_t rule, next_type, type_count;
    const definition *types[GMB_MAX_PARTS];
} hook_walk;

/* `hit` may be NULL. For an event that decides nothing, it must have been published. */
void gmbi_start_walk(hook_walk *walk, gmb_world *world, gmb_event_kind kind, actor_state *actor,
                     hit_state *hit);

/* Calls the next hook and returns its definition, or NULL if there are no more. It leaves the
 * hit's view as that hook had it. */
const definition *gmbi_call_next(hook_walk *walk, answer *result);

/* Calls the rest of the walk's hooks, and then the listeners. */
void gmbi_fire_walk(hook_walk *walk);

/* An event about an actor, outside a hit. `argument` may be NULL. */
void gmbi_fire(gmb_world *world, gmb_event_kind kind, actor_state *actor,
               const gmb_value *argument);

/* Calls only the item's own hook, which must exist. */
answer gmbi_ask_item(gmb_world *world, gmb_event_kind kind, const item_state *item, hit_state *hit,
                     part_mask view);

/* An event about the item itself: its own hook, then the listeners. Both pointers may be NULL. */
void gmbi_fire_on_item(gmb_world *world, gmb_event_kind kind, const item_state *item,
                       const hit_state *hit, const gmb_value *argument);

/* on_give, with the arguments that tell an equip from a give. */
void gmbi_fire_equip(gmb_world *world, const item_state *item);

/* Calls the listeners in the order in which they were added, and returns how many did not fail.
 * `actor` may be NULL; `emitted` is NULL but for GMB_ON_EMIT. */
size_t gmbi_notify(gmb_world *world, const actor_state *actor, const gmb_event *event,
                   const name *emitted);

/* For "warning" and "error". */
size_t gmbi_notify_message(gmb_world *world, gmb_event_kind kind, const char *message);

void gmbi_warn(gmb_world *world, const char *message);

/* The same, but no mod hears it. Call it outside any hook or try. */
void gmbi_warn_host(gmb_world *world, const char *message);

#endif
