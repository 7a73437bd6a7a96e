/* Hooks and listeners. */
#ifndef GAMBESON_EVENTS_H
#define GAMBESON_EVENTS_H

#include "values.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum gmb_event_kind {
    /* Hooks that decide. The first three return a new total, a map from damage types to their new
     * amounts, or a list of new parts as gmb_read_parts takes it. */
    GMB_ATTACK,
    GMB_BEFORE_ARMOR,
    GMB_AFTER_ARMOR,
    GMB_PRIORITY,
    GMB_ABSORB,
    GMB_RESCUE,
    GMB_ACCEPT, /* `item` is none: it does not exist yet */
    GMB_FALL,   /* height, speed */
    /* Hooks and listeners that are told what happened: */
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
    GMB_ON_GIVE,  /* the previous charge or nil; from gmb_item_equip, nil and true */
    GMB_ON_TICK,
    GMB_ON_REMOVE, /* why */
    /* Listeners only: */
    GMB_ON_WARNING, /* the message */
    GMB_ON_ERROR,   /* the message */
    /* Hooks and listeners under a name with a colon: */
    GMB_ON_EMIT, /* the data, a map or nil */
    /* Decides: returns a name for what stopped the hit, such as "dodged". */
    GMB_AVOID,
    GMB_BEFORE_HEAL, /* decides the amount */
    GMB_ON_OVERHEAL, /* what the cap cut off */
    GMB_ON_DESTROY,  /* listeners only */
    GMB_BEFORE_GIVE, /* decides: returns a name for why the give is refused, such as "negated" */
    GMB_ON_REFUSE,   /* listeners only: the item's name, why, and the definition that refused */
    /* A function from gmb_queue, with the queueing hook's item, and its actor unless gone: */
    GMB_QUEUED_CALL
} gmb_event_kind;

/* What a hook or listener is called about. A script gets the item (or else the actor, which
 * warnings and errors lack), then the hit if there is one, then the arguments, then the heal or the
 * give. */
struct gmb_event {
    gmb_event_kind kind;
    gmb_actor actor; /* the item's owner, for an item's hook */
    gmb_item item;   /* set for an item's hooks, and for listeners of an item's events */
    const gmb_hit *hit;
    const gmb_value *arguments; /* as listed above */
    size_t argument_count;
    const gmb_heal *heal; /* for the three events of a heal; good until the hook returns */
    const gmb_give *give; /* for GMB_BEFORE_GIVE; likewise */
};

/* `event` is an `on_` hook's name without the prefix, "destroy", "refuse", "warning", "error", or a
 * name with a colon. A listener's result is ignored unless it is a failure. Listeners are silent
 * inside a try. */
GMB_API gmb_status gmb_listen(gmb_world *world, const char *event, gmb_hook hook,
                              gmb_listener *listener);
GMB_API gmb_status gmb_actor_listen(gmb_world *world, gmb_actor actor, const char *event,
                                    gmb_hook hook, gmb_listener *listener);

/* The same two for a listener that cannot fail, and has nothing to release. */
typedef void gmb_listener_function(gmb_world *world, const gmb_event *event, void *context);
GMB_API gmb_status gmb_on(gmb_world *world, const char *event, gmb_listener_function *function,
                          void *context, gmb_listener *listener);
GMB_API gmb_status gmb_actor_on(gmb_world *world, gmb_actor actor, const char *event,
                                gmb_listener_function *function, void *context,
                                gmb_listener *listener);

/* Returns whether it was still listening. A try undoes this; a cancelled load does not. */
GMB_API bool gmb_unlisten(gmb_world *world, gmb_listener listener);

/* Calls the hooks and then the listeners of a name with a colon. `actor` may be none, and then
 * only the rules' hooks run. `data` is a flat map or nil. */
GMB_API gmb_status gmb_emit(gmb_world *world, const char *event, gmb_actor actor, gmb_value data);

/* From a hook or listener, puts the function at the end of the queue, behind the hits that were
 * sent before it. Anywhere else, calls it at once. The world releases it if gmb_carried_out says
 * so. */
GMB_API gmb_status gmb_queue(gmb_world *world, gmb_hook hook);

/* Inside a hook: calls the hook that it replaced, and returns its result (nil if there is none). */
GMB_API gmb_value gmb_inherited(gmb_world *world);

#ifdef __cplusplus
}
#endif

#endif
