/* What an actor's stats add up to, and the numbers that actors and items have of their own. */
#ifndef GMBI_STATS_H
#define GMBI_STATS_H

#include "state/gmb_world.h"

double gmbi_work_out_stat(actor_state *actor, const definition *stat);

/* It writes only the cache, so the actor need not be touched. */
static inline double gmbi_stat(actor_state *actor, const definition *stat)
{
    if (actor->cache.stats_are_current && stat->stat_index < actor->stats->capacity) {
        double cached = actor->stats->values[stat->stat_index];
        if (!isnan(cached)) return cached;
    }
    return gmbi_work_out_stat(actor, stat);
}

/* The instance's own number for the stat, or else its definition's. False if neither has one. */
bool gmbi_given_stat(const data_map *own, const name_list *defined, const name *key, double *value);

/* Checks a map from defined stats to numbers, which it leaves as gmbi_check_map does. */
gmb_status gmbi_check_stats(gmb_world *world, gmb_value *stats);

/* Takes a checked map, and changes all or nothing. */
gmb_status gmbi_merge_stats(gmb_world *world, data_map **own, gmb_value stats);

/* Refuses a list that names a stat that is not defined. */
gmb_status gmbi_require_stats(gmb_world *world, const name_list *stats);

gmb_status gmbi_provide_stat_cache(gmb_world *world, actor_state *actor, size_t capacity);
void gmbi_free_stat_cache(memory *heap, actor_state *actor);

#endif
