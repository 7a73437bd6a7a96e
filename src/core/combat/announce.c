#include "combat/announce.h"

#include "combat/removal.h"
#include "state/hooks.h"

typedef struct announcement {
    gmb_world *world;
    hit_state *hit;
    uint64_t first_too_new; /* items given from this step on hear nothing of it */
} announcement;

static void announce_armor(gmb_world *world, const hit_state *hit)
{
    for (item_state *item = hit->armor; item != hit->armor_end; item = item->next_armor) {
        bool taken_away =
            item->presence != HELD && !(item->broke && item->definition->item.breakable);
        if (hit->hooks & EVENT_BIT(GMB_ON_IMPACT) && !(hit->skip & SKIP_ARMOR) && !taken_away)
            gmbi_fire_on_item(world, GMB_ON_IMPACT, item, hit, NULL);
        if (item->broke) gmbi_announce_break(world, item, hit);
    }
    array *others = &world->call.soaked_empty;
    for (size_t i = 0; i < others->count; i++)
        gmbi_announce_break(world, ((item_state **)others->entries)[i], hit);
    others->count = 0;
}

static void walk_hooks(const announcement *news, gmb_event_kind kind, actor_state *actor)
{
    hook_walk walk;
    gmbi_start_walk(&walk, news->world, kind, actor, news->hit);
    walk.first_too_new = news->first_too_new;
    gmb_value vital;
    if (kind == GMB_ON_EMPTY) {
        vital = gmb_string(news->hit->shown.vital);
        walk.event.hit = NULL;
        walk.event.arguments = &vital;
        walk.event.argument_count = 1;
    }
    gmbi_react(&walk);
}

static inline void tell(const announcement *news, gmb_event_kind kind, actor_state *actor)
{
    if (actor && news->hit->hooks & EVENT_BIT(kind)) walk_hooks(news, kind, actor);
}

static void end_effects(const announcement *news)
{
    for (item_state *item = news->hit->target->items; item && item->number < news->first_too_new;
         item = item->next)
        if (item->definition->kind == GMB_KIND_EFFECT) gmbi_remove_item(news->world, item, "death");
}

void gmbi_announce(gmb_world *world, hit_state *hit, bool as_hit)
{
    const announcement news = {world, hit, world->state.values.next_item};
    hit->phase = HIT_ANNOUNCING;
    if (hit->hooks & EVENT_BIT(GMB_ON_IMPACT) || hit->broke_armor) announce_armor(world, hit);
    if (as_hit) tell(&news, GMB_ON_HIT, hit->target);
    if (hit->shown.dealt > 0) {
        tell(&news, GMB_ON_DAMAGE, hit->target);
        tell(&news, GMB_ON_DEAL, hit->source);
    }
    if (hit->emptied && !hit->shown.rescued) tell(&news, GMB_ON_EMPTY, hit->target);
    if (!hit->shown.killed) return;

    tell(&news, GMB_ON_DEATH, hit->target);
    actor_state *killer = gmbi_find_actor(world, hit->shown.killer);
    if (killer) hit->hooks |= killer->hooks;
    tell(&news, GMB_ON_KILL, killer);
    end_effects(&news);
}
