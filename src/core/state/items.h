/* An actor's list of items, and what follows from it and from the definitions. Nothing here fires
 * a hook, and the actor must be touched. */
#ifndef GMBI_ITEMS_H
#define GMBI_ITEMS_H

#include "state/state.h"

/* Brings the item's unwritten fields and its period in line with its definition. An item with a
 * period must have a timer. */
void gmbi_refresh_item(gmb_world *world, item_state *item);

/* Brings the actor's unwritten fields in line with its template, and gathers its items' traits. */
void gmbi_refresh_actor(actor_state *actor);

/* Takes in a change to one of the owner's items. */
void gmbi_item_changed(gmb_world *world, const item_state *item);

/* Adds it as the newest. */
void gmbi_attach_item(actor_state *actor, item_state *item);

/* Takes it out of the list, and leaves it readable until the next sweep. */
void gmbi_detach_item(gmb_world *world, item_state *item);

/* The oldest held item with this definition, or NULL. */
item_state *gmbi_held_item(const actor_state *actor, const definition *form);

static inline bool gmbi_is_invulnerable(const actor_state *actor)
{
    return actor->dead || actor->traits & TRAIT_INVULNERABLE;
}

#endif
