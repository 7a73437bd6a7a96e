#include "world/own_stats.h"

#include "state/access.h"
#include "state/items.h"
#include "state/journal.h"
#include "state/stats.h"

typedef struct stat_holder {
    actor_state *actor;
    item_state *item; /* NULL for the actor's own */
    const data_map *own;
    const name_list *defined;
} stat_holder;

/* False if it is gone, after saying so. */
static bool find_holder(gmb_world *world, gmb_data whose, stat_holder *holder)
{
    if (whose.item.serial || whose.item.slot) {
        item_state *item = gmbi_read_item(world, whose.item);
        if (!item) return false;
        *holder = (stat_holder){item->owner, item, gmbi_details(item)->own_stats,
                                &item->definition->item.stats};
        return true;
    }
    actor_state *actor = gmbi_read_actor(world, whose.actor, "actor");
    if (!actor) return false;
    *holder = (stat_holder){actor, NULL, actor->own_stats, &actor->definition->actor.stats};
    return true;
}

static gmb_value value_of(const stat_holder *holder, const definition *stat)
{
    double value = 0;
    bool is_given = gmbi_given_stat(holder->own, holder->defined, stat->name->key, &value);
    return is_given ? gmb_number(value) : gmb_nil();
}

gmb_value gmbi_get_own_stat(gmb_world *world, gmb_data whose, const char *key)
{
    stat_holder holder;
    const definition *stat =
        find_holder(world, whose, &holder) ? gmbi_require(&world->catalog, SPACE_STAT, key) : NULL;
    return stat ? value_of(&holder, stat) : gmbi_failed_value(world);
}

gmb_status gmbi_set_own_stat(gmb_world *world, gmb_data whose, const char *key, gmb_value value)
{
    stat_holder holder;
    if (!find_holder(world, whose, &holder)) return gmbi_failed(world);
    const gmb_field entry = {key, value};
    gmb_value stats = gmb_map(&entry, 1);
    CHECK(gmbi_check_stats(world, &stats));

    data_map **own = &holder.actor->own_stats;
    CHECK(gmbi_touch(world, holder.actor));
    if (holder.item) {
        CHECK(gmbi_touch_item(world, holder.item));
        CHECK(gmbi_provide_details(world, holder.item));
        own = &holder.item->details->own_stats;
    }
    holder.actor->cache.stats_are_current = false;
    return gmbi_merge_stats(world, own, stats);
}

/* Of `best` and `candidate`, the stat that comes first after `key`. */
static const definition *earlier_stat(const definition *best, const name *candidate,
                                      const char *key)
{
    const definition *stat = gmbi_defined(candidate, SPACE_STAT);
    if (!stat || (key && gmbi_compare_names(stat->name->text, key) <= 0)) return best;
    return best && gmbi_compare_names(best->name->text, stat->name->text) < 0 ? best : stat;
}

gmb_field gmbi_next_own_stat(gmb_world *world, gmb_data whose, const char *key)
{
    stat_holder holder;
    if (!find_holder(world, whose, &holder)) return (gmb_field){NULL, gmbi_failed_value(world)};
    const definition *next = NULL;
    for (size_t i = 0; i < holder.defined->count; i++)
        next = earlier_stat(next, holder.defined->at[i].name, key);
    for (size_t i = 0; i < gmbi_data_count(holder.own); i++) {
        const char *own = gmbi_data_at(holder.own, i).key;
        next = earlier_stat(next, gmbi_find_key(&world->catalog.names, own), key);
    }
    world->work += (holder.defined->count + gmbi_data_count(holder.own)) * WORK_PER_ENTRY;
    return next ? (gmb_field){next->name->text, value_of(&holder, next)}
                : (gmb_field){NULL, gmb_nil()};
}
