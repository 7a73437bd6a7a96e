/* Undoing. Inside a try, an actor is copied with its vitals and held items before its first
 * change. A stowed item is copied only when it changes itself, so a full bag costs nothing. */
#ifndef GMBI_JOURNAL_H
#define GMBI_JOURNAL_H

#include "state/world.h"

gmb_status gmbi_copy_actor(gmb_world *world, actor_state *actor);
gmb_status gmbi_copy_item(gmb_world *world, item_state *item);

static inline void gmbi_revise(gmb_world *world, actor_state *actor)
{
    actor->revision = ++world->last_revision;
}

/* Must succeed before anything of the actor's or of its held items' is written. */
static inline gmb_status gmbi_touch(gmb_world *world, actor_state *actor)
{
    if (RARELY(world->try_depth))
        return actor->saved_at_depth != world->try_depth ? gmbi_copy_actor(world, actor) : GMB_OK;
    gmbi_revise(world, actor);
    return GMB_OK;
}

/* The same for an item, held or stowed. */
static inline gmb_status gmbi_touch_item(gmb_world *world, item_state *item)
{
    CHECK(gmbi_touch(world, item->owner));
    return item->saved_at_depth != world->try_depth ? gmbi_copy_item(world, item) : GMB_OK;
}

/* Walks a bag backwards, starting with NULL for `item`, for as long as the try has touched or made
 * its items. So it finds all that came into the bag during the try. */
item_state *gmbi_earlier_touched_in_bag(const gmb_world *world, const actor_state *actor,
                                        const item_state *item);

gmb_status gmbi_begin_try(gmb_world *world);
void gmbi_undo_try(gmb_world *world);

#endif
