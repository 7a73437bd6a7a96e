/* gmb_data_get, gmb_data_set and gmb_data_next, for an actor's or item's own stats. */
#ifndef GMBI_OWN_STATS_H
#define GMBI_OWN_STATS_H

#include "state/world.h"

gmb_value gmbi_get_own_stat(gmb_world *world, gmb_data whose, const char *key);
gmb_status gmbi_set_own_stat(gmb_world *world, gmb_data whose, const char *key, gmb_value value);
gmb_field gmbi_next_own_stat(gmb_world *world, gmb_data whose, const char *key);

#endif
