/* The calls of items.h that read, change, list and wear out items. Giving them is in give.c. */
#ifndef GMBI_ITEMS_H
#define GMBI_ITEMS_H

#include "state/instance_fields.h"

gmb_status gmbi_read_item_field(gmb_world *world, const definition *def, gmb_item_field which,
                                gmb_value value, field_value *result);

/* The item must have details if the row is in them. The caller refreshes the item and its owner. */
void gmbi_store_item_field(const gmb_world *world, item_state *item, gmb_item_field which,
                           const field_value *value);

/* Refuses an effect. `action` is "stowed" or the like. */
gmb_status gmbi_check_gear(gmb_world *world, const definition *def, const char *action);

#endif
