#include "world/actor_updates.h"

#include "state/entities.h"
#include "state/items.h"
#include "state/journal.h"
#include "state/refresh.h"
#include "state/stats.h"
#include "state/vitals.h"

static gmb_status refuse_if_dropped(gmb_world *world, const actor_state *actor,
                                    const definition *form)
{
    if (form->exists) return GMB_OK;
    const definition *old = &((const catalog_entry *)form)->before_load->form;
    return FAIL(&world->errors, GMB_IN_USE,
                "%s '%s' of %s would be dropped, but actor '%s' (id %.0f) still uses it; remove it "
                "or destroy the actor first",
                gmb_kind_name((int)old->kind), old->name->text, old->origin, actor->name->text,
                (double)gmbi_id_of(actor));
}

static gmb_status refuse_dropped_stats(gmb_world *world, const actor_state *actor,
                                       const data_map *own_stats)
{
    for (size_t i = 0; i < gmbi_data_count(own_stats); i++) {
        const name *key = gmbi_find_key(&world->catalog.names, gmbi_data_at(own_stats, i).key);
        CHECK(refuse_if_dropped(world, actor, key->definitions[SPACE_STAT]));
    }
    return GMB_OK;
}

static gmb_status refuse_stowed_effect(gmb_world *world, const item_state *item)
{
    if (item->presence != ITEM_STOWED || item->definition->kind != GMB_KIND_EFFECT) return GMB_OK;
    return FAIL(&world->errors, GMB_IN_USE,
                "item '%s' would become an effect, which cannot be stowed, but actor '%s' (id "
                "%.0f) has one stowed; remove or equip it first",
                item->definition->name->text, item->owner->name->text,
                (double)gmbi_id_of(item->owner));
}

/* Checks that the actor can follow the new definitions, and takes the timers that it will need. */
static gmb_status prepare_actor(gmb_world *world, actor_state *actor)
{
    CHECK(refuse_if_dropped(world, actor, actor->definition));
    CHECK(refuse_dropped_stats(world, actor, actor->own_stats));
    for (size_t i = 0; i < actor->vital_count; i++) {
        CHECK(refuse_if_dropped(world, actor, actor->vitals[i].definition));
        CHECK(gmbi_prepare_vital(world, actor, &actor->vitals[i]));
    }
    FOR_EACH_OWNED_ITEM (item, actor) {
        CHECK(refuse_if_dropped(world, actor, item->definition));
        CHECK(refuse_stowed_effect(world, item));
        CHECK(refuse_dropped_stats(world, actor, gmbi_details(item)->own_stats));
        if (item->definition->item.every) CHECK(gmbi_provide_item_timer(world, item));
    }
    return GMB_OK;
}

static bool is_rebuilt_since(const definition *form, uint64_t version)
{
    return ((const catalog_entry *)form)->version > version;
}

static void follow_definitions(gmb_world *world, actor_state *actor, uint64_t version)
{
    bool has_changed = is_rebuilt_since(actor->definition, version);
    FOR_EACH_OWNED_ITEM (item, actor) {
        gmbi_refresh_item(world, item);
        has_changed |= is_rebuilt_since(item->definition, version);
    }
    gmbi_refresh_actor(actor);
    for (size_t i = 0; i < actor->vital_count; i++) {
        gmbi_refresh_vital(world, actor, &actor->vitals[i]);
        has_changed |= is_rebuilt_since(actor->vitals[i].definition, version);
    }
    if (has_changed) gmbi_revise(world, actor);
}

static bool changes_a_stat(const definition_catalog *catalog)
{
    for (const catalog_entry *entry = catalog->touched; entry; entry = entry->next_touched)
        if (entry->space == SPACE_STAT && entry->before_load->form.exists) return true;
    return false;
}

/* The caches double, so that defining stats one by one seldom costs a pass over the actors. */
static gmb_status grow_stat_caches(gmb_world *world)
{
    size_t capacity = world->stat_capacity;
    if (world->catalog.stat_count <= capacity) return GMB_OK;
    while (capacity < world->catalog.stat_count)
        capacity = capacity ? capacity * 2 : 4;
    FOR_EACH_ACTOR (actor, world)
        CHECK(gmbi_provide_stat_cache(world, actor, capacity));
    world->stat_capacity = capacity;
    return GMB_OK;
}

gmb_status gmbi_prepare_actor_updates(gmb_world *world)
{
    CHECK(grow_stat_caches(world));
    if (!world->catalog.changes_actors) return GMB_OK;
    FOR_EACH_ACTOR (actor, world)
        CHECK(prepare_actor(world, actor));
    return GMB_OK;
}

actor_updates gmbi_plan_actor_updates(const definition_catalog *catalog)
{
    /* Every actor has every stat, so a change to one is a change to them all. */
    return (actor_updates){catalog->changes_actors,
                           changes_a_stat(catalog) ? 0 : catalog->clock_before_load};
}

void gmbi_update_actors(gmb_world *world, actor_updates updates)
{
    if (!updates.are_needed) return;
    FOR_EACH_ACTOR (actor, world)
        follow_definitions(world, actor, updates.version);
}
