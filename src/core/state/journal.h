/* Undoing. Inside a try, an actor is copied with its vitals and items before its first change. */
#ifndef GMBI_JOURNAL_H
#define GMBI_JOURNAL_H

#include "state/state.h"

gmb_status gmbi_copy_actor(gmb_world *world, actor_state *actor);

/* Must succeed before anything of the actor's or of its items' is written. */
static inline gmb_status gmbi_touch(gmb_world *world, actor_state *actor)
{
    return RARELY(actor->saved_at_depth != world->try_depth) ? gmbi_copy_actor(world, actor)
                                                             : GMB_OK;
}

gmb_status gmbi_begin_try(gmb_world *world);
void gmbi_undo_try(gmb_world *world);

#endif
