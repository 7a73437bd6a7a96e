#include "combat/announce.h"

#include "combat/removal.h"
#include "state/hooks.h"
#include "state/records.h"

typedef struct announcement {
    gmb_world *world;
    hit_state *hit;
    uint64_t first_too_new; /* items given from this step on hear nothing of it */
} announcement;

static NEVER_INLINE void announce_armor(gmb_world *world, const hit_state *hit)
{
    for (size_t i = 0; i < hit->armor_count; i++) {
        item_state *item = hit->armor[i].item;
        bool taken_away =
            item->presence != ITEM_HELD && !(item->broke && item->definition->item.breakable);
        if (hit->hooks & EVENT_BIT(GMB_ON_IMPACT) && !(hit->skip & SKIP_ARMOR) && !taken_away)
            gmbi_fire_on_item(world, GMB_ON_IMPACT, item, hit, NULL);
        if (item->broke) gmbi_announce_break(world, item, hit);
    }
    array *others = &world->call.soaked_empty;
    for (size_t i = 0; i < others->count; i++)
        gmbi_announce_break(world, ((item_state **)others->entries)[i], hit);
    others->count = 0;
}

static NEVER_INLINE void walk_hooks(const announcement *news, gmb_event_kind kind,
                                    actor_state *actor)
{
    hook_walk walk;
    gmbi_start_walk(&walk, news->world, kind, actor, news->hit);
    walk.first_too_new = news->first_too_new;
    gmb_value vital;
    if (kind == GMB_ON_EMPTY) {
        vital = gmb_string(walk.event.hit->vital);
        walk.event.hit = NULL;
        walk.event.arguments = &vital;
        walk.event.argument_count = 1;
    }
    gmbi_fire_walk(&walk);
}

static ALWAYS_INLINE void fire(const announcement *news, gmb_event_kind kind, actor_state *actor)
{
    gmb_world *world = news->world;
    const hit_state *hit = news->hit;
    if (!actor || !(hit->hooks & EVENT_BIT(kind))) return;
    const event_mask hooks = actor->cache.hooks | world->catalog.rule_hooks | hit->type_hooks;
    if (hooks & EVENT_BIT(kind) || kind == GMB_ON_EMPTY) {
        walk_hooks(news, kind, actor);
        return;
    }
    const gmb_event event = {
        .kind = kind, .actor = gmbi_actor_handle(actor), .hit = &hit->record->shown};
    gmbi_notify(world, actor, &event, NULL);
}

void gmbi_announce(gmb_world *world, hit_state *hit, bool as_hit)
{
    const announcement news = {world, hit, world->state.values.next_item};
    hit->phase = HIT_ANNOUNCING;
    const gmb_hit *shown = gmbi_publish(world, hit);
    if (hit->hooks & EVENT_BIT(GMB_ON_IMPACT) || hit->broke_armor) announce_armor(world, hit);
    if (as_hit) fire(&news, GMB_ON_HIT, hit->target);
    if (hit->dealt > 0) {
        fire(&news, GMB_ON_DAMAGE, hit->target);
        fire(&news, GMB_ON_DEAL, hit->source);
    }
    if (!hit->first_to_outlive) hit->first_to_outlive = world->state.values.next_item;
    if (hit->emptied && !shown->rescued) fire(&news, GMB_ON_EMPTY, hit->target);
    if (!hit->killed) return;

    fire(&news, GMB_ON_DEATH, hit->target);
    actor_state *killer = gmbi_find_actor(world, shown->killer);
    if (killer) hit->hooks |= killer->cache.hooks;
    fire(&news, GMB_ON_KILL, killer);
    if (gmbi_same_actor(shown->target, world->call.blast_source))
        world->call.blast_source_death = hit->first_to_outlive;
    else
        gmbi_end_effects(world, hit->target, hit->first_to_outlive);
}

void gmbi_announce_empty(gmb_world *world, actor_state *actor, const vital_state *vital)
{
    const gmb_value argument = gmb_string(vital->definition->name->text);
    gmbi_fire(world, GMB_ON_EMPTY, actor, &argument);
}
