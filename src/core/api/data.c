/* The calls of data.h: the data and the own stats of the world, an actor, an item or a hit. */
#include "state/gmb_world.h"

#include "state/call.h"
#include "state/hit_record.h"
#include "state/item.h"
#include "state/journal.h"
#include "state/stats.h"

#include <string.h>

/* ---- Own stats ------------------------------------------------------------------------------- */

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

static gmb_value own_stat_value(const stat_holder *holder, const definition *stat)
{
    double value = 0;
    bool is_given = gmbi_given_stat(holder->own, holder->defined, stat->name->key, &value);
    return is_given ? gmb_number(value) : gmb_nil();
}

static gmb_value get_own_stat(gmb_world *world, gmb_data whose, const char *key)
{
    stat_holder holder;
    const definition *stat =
        find_holder(world, whose, &holder) ? gmbi_require(&world->catalog, SPACE_STAT, key) : NULL;
    return stat ? own_stat_value(&holder, stat) : gmbi_failed_value(world);
}

static gmb_status set_own_stat(gmb_world *world, gmb_data whose, const char *key, gmb_value value)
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
    gmbi_forget_stats(holder.actor);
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

static gmb_field next_own_stat(gmb_world *world, gmb_data whose, const char *key)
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
    return next ? (gmb_field){next->name->text, own_stat_value(&holder, next)}
                : (gmb_field){NULL, gmb_nil()};
}

/* ---- Data ------------------------------------------------------------------------------------ */

typedef struct data_view {
    data_map **own;
    gmb_value defined; /* a sorted map */
    actor_state *owner;
    item_state *item;
} data_view;

gmb_data gmb_world_data(void)
{
    return (gmb_data){.hit = NULL};
}

gmb_data gmb_actor_data(gmb_actor actor)
{
    /* A missing handle must not come to mean the world's data. No slot has this number. */
    return (gmb_data){.actor = actor.serial ? actor : (gmb_actor){.slot = UINT32_MAX}};
}

gmb_data gmb_item_data(gmb_item item)
{
    return (gmb_data){.item = item.serial ? item : (gmb_item){.slot = UINT32_MAX}};
}

gmb_data gmb_hit_data(const gmb_hit *hit)
{
    return hit ? (gmb_data){.hit = hit} : gmb_actor_data((gmb_actor){0});
}

gmb_data gmb_actor_own_stats(gmb_actor actor)
{
    return (gmb_data){.actor = actor, .own_stats = true};
}

gmb_data gmb_item_own_stats(gmb_item item)
{
    return (gmb_data){.item = gmb_item_data(item).item, .own_stats = true};
}

static gmb_status open_view(gmb_world *world, gmb_data data, data_view *view)
{
    if (!world) return GMB_INVALID;
    *view = (data_view){.own = &world->state.values.data};
    if (data.hit) {
        hit_record *record = gmbi_record_of(data.hit);
        view->own = record ? &record->data : (data_map **)&gmbi_no_details.data;
    } else if (data.item.serial || data.item.slot) {
        item_state *item = gmbi_read_item(world, data.item);
        if (!item) return gmbi_failed(world);
        /* gmb_data_set gives the item details of its own before it writes. */
        data_map **own = (data_map **)&gmbi_details(item)->data;
        *view = (data_view){own, item->definition->data, item->owner, item};
    } else if (data.actor.serial || data.actor.slot) {
        actor_state *actor = gmbi_read_actor(world, data.actor, "actor");
        if (!actor) return gmbi_failed(world);
        *view = (data_view){&actor->data, actor->definition->data, actor, NULL};
    }
    return GMB_OK;
}

/* The definition's first entry whose key is not before `key`, or NULL. */
static const gmb_field *defined_from(gmb_value defined, const char *key)
{
    size_t low = 0;
    for (size_t high = defined.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (strcmp(defined.map[middle].key, key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < defined.count ? &defined.map[low] : NULL;
}

static gmb_value value_of(const gmb_world *world, const data_view *view, const char *key)
{
    bool found = false;
    size_t index = gmbi_data_search(*view->own, key, &found);
    if (found) {
        gmb_value value = gmbi_data_at(*view->own, index).value;
        return value.type == GMB_ACTOR && !gmbi_find_actor(world, value.actor) ? gmb_nil() : value;
    }
    const gmb_field *defined = defined_from(view->defined, key);
    return defined && strcmp(defined->key, key) == 0 ? defined->value : gmb_nil();
}

gmb_value gmb_data_get(gmb_world *world, gmb_data data, const char *key)
{
    if (data.own_stats) return get_own_stat(world, data, key);
    data_view view;
    if (open_view(world, data, &view) != GMB_OK) return gmbi_failed_value(world);
    return key ? value_of(world, &view, key) : gmb_nil();
}

static const char *key_after(const data_view *view, const char *key)
{
    bool found = false;
    size_t index = key ? gmbi_data_search(*view->own, key, &found) : 0;
    index += found;
    const char *own =
        index < gmbi_data_count(*view->own) ? gmbi_data_at(*view->own, index).key : NULL;

    const gmb_field *defined = defined_from(view->defined, key ? key : "");
    if (defined && key && strcmp(defined->key, key) == 0)
        defined = defined + 1 < view->defined.map + view->defined.count ? defined + 1 : NULL;
    return defined && (!own || strcmp(defined->key, own) < 0) ? defined->key : own;
}

gmb_field gmb_data_next(gmb_world *world, gmb_data data, const char *key)
{
    if (data.own_stats) return next_own_stat(world, data, key);
    data_view view;
    if (open_view(world, data, &view) != GMB_OK) return (gmb_field){NULL, gmbi_failed_value(world)};
    for (key = key_after(&view, key); key; key = key_after(&view, key)) {
        gmb_value value = value_of(world, &view, key);
        if (value.type != GMB_NIL) return (gmb_field){key, value};
    }
    return (gmb_field){NULL, gmb_nil()};
}

gmb_status gmb_data_set(gmb_world *world, gmb_data data, const char *key, gmb_value value)
{
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "write data"));
    if (data.own_stats) return set_own_stat(world, data, key, value);
    data_view view;
    CHECK(open_view(world, data, &view));
    if (data.hit && (data.hit->finished || !gmbi_record_of(data.hit)))
        return FAIL(
            &world->errors, GMB_FORBIDDEN,
            "this hit has finished, so its data is read only; use the actor's data instead");
    CHECK(gmbi_check_datum(&world->errors, key, value));
    if (value.type == GMB_ACTOR && !gmbi_read_actor(world, value.actor, "actor"))
        return gmbi_failed(world);
    if (view.item) {
        CHECK(gmbi_touch_item(world, view.item));
        CHECK(gmbi_provide_details(world, view.item));
        view.own = &view.item->details->data;
    }
    if (view.owner) CHECK(gmbi_touch(world, view.owner));
    CHECK(gmbi_data_put(&world->heap, view.own, key, value));
    if (data.hit) gmbi_record_of(data.hit)->shown.has_data = *view.own != NULL;
    return GMB_OK;
}
