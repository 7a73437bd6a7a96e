/* The flat maps in which scripts keep their state. */
#ifndef GAMBESON_DATA_H
#define GAMBESON_DATA_H

#include "values.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Says whose flat map of numbers, strings, booleans and actors is meant: the one member that is
 * set, or the world's if none is. An instance's data overlays its definition's. */
typedef struct gmb_data {
    gmb_actor actor;
    gmb_item item;
    const gmb_hit *hit;
    bool own_stats; /* not the data of the actor or item, but its own numbers for stats */
} gmb_data;

GMB_API gmb_data gmb_world_data(void);
GMB_API gmb_data gmb_actor_data(gmb_actor actor);
GMB_API gmb_data gmb_item_data(gmb_item item);
GMB_API gmb_data gmb_hit_data(const gmb_hit *hit);

/* Their keys must be defined stats, and their values numbers or nil. */
GMB_API gmb_data gmb_actor_own_stats(gmb_actor actor);
GMB_API gmb_data gmb_item_own_stats(gmb_item item);

GMB_API gmb_value gmb_data_get(gmb_world *world, gmb_data data, const char *key);
GMB_API gmb_status gmb_data_set(gmb_world *world, gmb_data data, const char *key, gmb_value value);

/* The entry whose key follows `key` (NULL for the first). Past the last, its key is NULL. */
GMB_API gmb_field gmb_data_next(gmb_world *world, gmb_data data, const char *key);

#ifdef __cplusplus
}
#endif

#endif
