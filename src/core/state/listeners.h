/* Keeps the listeners. A removed one stays in its list until no walk can be standing on it. */
#ifndef GMBI_LISTENERS_H
#define GMBI_LISTENERS_H

#include "state/gmb_world.h"

typedef struct listener_state {
    pooled handle;
    list_link link;
    actor_state *actor; /* NULL on the world */
    bound_hook bound;
    gmb_event_kind event;
    const name *key; /* of an emitted event */
    uint64_t number; /* among all that were added */
    uint64_t rank;   /* in the order of calling: its number, or that of the mod that it reloads */
    bool removed, pending;
    bool orphaned;             /* its actor is gone, and it is in no list */
    uint32_t removed_at_depth; /* of try */
    char *where;
} listener_state;

/* `emitted` is the event's name for GMB_ON_EMIT, and otherwise NULL. Returns NULL if it fails. */
listener_state *gmbi_add_listener(gmb_world *world, actor_state *actor, gmb_event_kind event,
                                  const name *emitted, gmb_hook hook);
void gmbi_remove_listener(gmb_world *world, listener_state *listener);
void gmbi_orphan_listeners(gmb_world *world, actor_state *actor);

/* Removes the listeners of replaced mods if the load is kept, and its own if it is not. */
void gmbi_end_load_of_listeners(gmb_world *world, bool keep);

/* Frees the removed ones. `ended` is the try that has just been undone, or NULL. */
void gmbi_sweep_listeners(gmb_world *world, const try_mark *ended);

void gmbi_update_world_hooks(gmb_world *world);
void gmbi_free_listeners(gmb_world *world);

#endif
