/* Making, finding and freeing actors, and keeping their caches current. */
#ifndef GMBI_ACTOR_H
#define GMBI_ACTOR_H

#include "state/gmb_world.h"

/* Brings actors and items in line with their definitions, and fills an actor's cache. Nothing here
 * fires a hook, and the actor must be touched. */

/* An item with a period must have a timer. */
void gmbi_refresh_item(gmb_world *world, item_state *item);

void gmbi_refresh_actor(actor_state *actor);

/* Takes in the coming or going of one of the owner's items, or a change to it. */
void gmbi_item_changed(gmb_world *world, const item_state *item);

void gmbi_init_state(world_state *state);

/* Frees everything in `state`, which need not be the world's own. It leaves listeners alone. */
void gmbi_free_state(gmb_world *world, world_state *state);

/* Makes a fresh slot into the newest actor, with room for its vitals. If that fails, the slot is
 * released. */
gmb_status gmbi_register_actor(gmb_world *world, actor_state *actor, uint64_t id, const char *text,
                               size_t vital_count);

/* An actor or item that the innermost try did not make is only hidden, so that it can come back. */
void gmbi_discard_actor(gmb_world *world, actor_state *actor);
void gmbi_discard_item(gmb_world *world, item_state *item);

/* Inside a try: takes an actor that has no held items out of the world's lists and timers. */
void gmbi_hide_actor(gmb_world *world, actor_state *actor);

/* Puts the actors that the try hid back in their lists. Those that it made must be gone. */
void gmbi_relink_hidden_actors(gmb_world *world, const try_mark *mark);

void gmbi_free_item(gmb_world *world, item_state *item);

/* This finds hidden actors too. */
actor_state *gmbi_actor_with_id(const world_state *state, uint64_t id);

const name_group *gmbi_find_name_group(const world_state *state, const char *text);

static inline actor_state *gmbi_actor_at(list_link *link)
{
    return link ? CONTAINER_OF(link, actor_state, in_world) : NULL;
}

#define FOR_EACH_ACTOR(actor, world)                                            \
    for (actor_state * (actor) = gmbi_actor_at((world)->state.by_age); (actor); \
         (actor) = gmbi_actor_at((actor)->in_world.next))

#endif
