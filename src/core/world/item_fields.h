/* Reading and writing an item's fields. */
#ifndef GMBI_ITEM_FIELDS_H
#define GMBI_ITEM_FIELDS_H

#include "state/state.h"

enum { WRITABLE_ITEM_FIELDS = GMB_ITEM_NAME };

gmb_status gmbi_check_item_field(gmb_world *world, gmb_item_field which, gmb_value value);

/* Stores a checked value. The caller sees to the timer, and refreshes the item and its owner. */
void gmbi_store_item_field(const gmb_world *world, item_state *item, gmb_item_field which,
                           gmb_value value);

#endif
