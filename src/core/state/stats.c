#include "state/stats.h"

#include "base/value.h"

bool gmbi_given_stat(const data_map *own, const name_list *defined, const name *key, double *value)
{
    bool found = false;
    size_t index = gmbi_data_search(own, key->text, &found);
    const name_entry *entry = found ? NULL : gmbi_find_entry(defined, key);
    if (found) *value = gmbi_data_at(own, index).value.number;
    if (entry) *value = entry->number;
    return found || entry;
}

static double combine(const stat_form *stat, double so_far, double given, unsigned stacks)
{
    if (stat->combine == COMBINE_MAX) return gmbi_max(so_far, given);
    if (stat->combine == COMBINE_MIN) return gmbi_min(so_far, given);
    return so_far + given * stacks;
}

static double add_up(const actor_state *actor, const definition *stat)
{
    const stat_form *form = &stat->stat;
    const name *key = stat->name->key;
    double value = form->base;
    double scale = 1;
    double given = 0;
    if (gmbi_given_stat(actor->own_stats, &actor->definition->actor.stats, key, &given))
        value = combine(form, value, given, 1);
    for (const item_state *item = actor->items; item; item = item->next) {
        const item_form *gear = &item->definition->item;
        if (gmbi_given_stat(gmbi_details(item)->own_stats, &gear->stats, key, &given))
            value = combine(form, value, given, item->stacks);
        scale = gmbi_scale_per_stack(scale, &gear->stat_scale, key, item->stacks);
    }
    value = gmbi_signed_amount(value * scale);
    return gmbi_min(gmbi_max(value, form->min), form->max);
}

double gmbi_work_out_stat(actor_state *actor, const definition *stat)
{
    const double value = add_up(actor, stat);
    stat_cache *cache = actor->stats;
    if (!cache || stat->stat_index >= cache->capacity) return value;
    for (size_t i = 0; !actor->cache.stats_are_current && i < cache->capacity; i++)
        cache->values[i] = NAN;
    actor->cache.stats_are_current = true;
    cache->values[stat->stat_index] = value;
    return value;
}

gmb_status gmbi_check_stats(gmb_world *world, gmb_value *stats)
{
    CHECK(gmbi_check_map(&world->errors, stats, "'stats'"));
    for (size_t i = 0; i < stats->count; i++) {
        const gmb_field *entry = &stats->map[i];
        if (!gmbi_require(&world->catalog, SPACE_STAT, entry->key))
            return gmbi_last_failure(&world->errors);
        if (entry->value.type == GMB_NIL ||
            (entry->value.type == GMB_NUMBER && gmbi_in_range(entry->value.number, RANGE_SIGNED)))
            continue;
        char what[GMB_MAX_NAME * 4 + 16];
        gmbi_format(what, sizeof what, "stat '%s'", entry->key);
        return gmbi_check_number(&world->errors, entry->value, RANGE_SIGNED, what);
    }
    return GMB_OK;
}

gmb_status gmbi_merge_stats(gmb_world *world, data_map **own, gmb_value stats)
{
    data_map *merged = gmbi_data_share(*own);
    gmb_status status = GMB_OK;
    for (size_t i = 0; i < stats.count && status == GMB_OK; i++) {
        const name *key = gmbi_find_key(&world->catalog.names, stats.map[i].key);
        status = gmbi_data_put(&world->heap, &merged, key->text, stats.map[i].value);
    }
    return gmbi_data_replace(&world->heap, own, merged, status);
}

gmb_status gmbi_require_stats(gmb_world *world, const name_list *stats)
{
    for (size_t i = 0; i < stats->count; i++) {
        if (gmbi_defined(stats->at[i].name, SPACE_STAT)) continue;
        gmbi_report_unknown(&world->catalog, SPACE_STAT, stats->at[i].name->text);
        return GMB_INVALID;
    }
    return GMB_OK;
}

static size_t cache_size(size_t capacity)
{
    return sizeof(stat_cache) + capacity * sizeof(double);
}

gmb_status gmbi_provide_stat_cache(gmb_world *world, actor_state *actor, size_t capacity)
{
    if (capacity <= (actor->stats ? actor->stats->capacity : 0)) return GMB_OK;
    stat_cache *cache = gmbi_reallocate(&world->heap, NULL, 0, cache_size(capacity));
    if (!cache) return gmbi_last_failure(&world->errors);
    gmbi_free_stat_cache(&world->heap, actor);
    cache->capacity = capacity;
    actor->stats = cache;
    return GMB_OK;
}

void gmbi_free_stat_cache(memory *heap, actor_state *actor)
{
    if (actor->stats) gmbi_free(heap, actor->stats, cache_size(actor->stats->capacity));
    actor->stats = NULL;
    gmbi_forget_stats(actor);
}
