#include "combat/gate.h"

#include "combat/scaling.h"

static bool block(gmb_world *world, hit_state *hit, const char *why, const definition *by)
{
    gmbi_scale_hit(world, hit, "gate", by, 0);
    gmbi_publish(world, hit)->blocked = why;
    return false;
}

static const definition *giver_of_immunity(const actor_state *actor)
{
    for (const item_state *item = actor->items; item; item = item->next)
        if (item->definition->item.immune) return item->definition;
    return actor->definition;
}

bool gmbi_check_gate(gmb_world *world, hit_state *hit)
{
    if (hit->target->cache.traits & TRAIT_IMMUNE)
        return block(world, hit, "immune", giver_of_immunity(hit->target));
    if (gmbi_is_friendly_fire(hit)) {
        double share = world->state.values.friendly_fire;
        if (share == 0) return block(world, hit, "team", NULL);
        gmbi_scale_hit(world, hit, "gate", NULL, share);
    }
    return true;
}
