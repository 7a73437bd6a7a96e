/* An actor's stowed items. Nothing here fires a hook. */
#ifndef GMBI_BAG_H
#define GMBI_BAG_H

#include "state/world.h"

/* Refuses to let the bag hold more than its limit with `more` items. */
gmb_status gmbi_check_bag_room(gmb_world *world, const actor_state *actor, size_t more);

/* Touches all that gmbi_add_to_bag will write, from now until the try ends. */
gmb_status gmbi_open_bag(gmb_world *world, actor_state *actor);

/* Touches all that gmbi_take_from_bag would write now. */
gmb_status gmbi_reach_into_bag(gmb_world *world, item_state *item);

/* Both take a touched item. The first stops its timers and the second sets them going, and between
 * the second and the first the item is in no list. */
void gmbi_add_to_bag(gmb_world *world, actor_state *actor, item_state *item);
void gmbi_take_from_bag(gmb_world *world, item_state *item);

/* Only links the item, whose deadlines must be times left already. */
void gmbi_link_into_bag(actor_state *actor, item_state *item);

/* Takes a stowed item away for good, and leaves it readable until the next sweep. */
gmb_status gmbi_remove_stowed(gmb_world *world, item_state *item);

#endif
