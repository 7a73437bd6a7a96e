#include "combat/gate.h"

#include "combat/scaling.h"
#include "state/faults.h"
#include "state/hooks.h"
#include "state/parts.h"

static bool block(gmb_world *world, hit_state *hit, const char *why, const char *step,
                  const definition *by)
{
    gmbi_scale_hit(world, hit, step, by, 0);
    gmbi_publish(world, hit)->blocked = why;
    return false;
}

static const definition *giver_of_immunity(const actor_state *actor)
{
    for (const item_state *item = actor->items; item; item = item->next)
        if (item->definition->item.immune) return item->definition;
    return actor->definition;
}

static bool is_avoided(gmb_world *world, hit_state *hit)
{
    hook_walk walk;
    gmbi_start_walk(&walk, world, GMB_AVOID, hit->target, hit);
    answer reply;
    const definition *by = gmbi_call_next(&walk, &reply);
    while (by && reply.type != GMB_STRING)
        by = gmbi_call_next(&walk, &reply);
    hit->view = ALL_PARTS;
    if (!by) return false;

    /* The hit is avoided even if there is no room to keep the hook's word for it. */
    const name *why = gmbi_intern(&world->heap, &world->catalog.names, world->call.result.string);
    if (!why) gmbi_note_fault(world, by->hooks[GMB_AVOID], world->errors.message);
    block(world, hit, why ? why->text : "avoided", "avoid", by);
    return true;
}

bool gmbi_check_gate(gmb_world *world, hit_state *hit)
{
    if (hit->target->cache.traits & TRAIT_IMMUNE && !(hit->skip & SKIP_IMMUNE))
        return block(world, hit, "immune", "gate", giver_of_immunity(hit->target));
    if (gmbi_is_friendly_fire(hit)) {
        double share = world->state.values.friendly_fire;
        if (share == 0) return block(world, hit, "team", "gate", NULL);
        gmbi_scale_hit(world, hit, "gate", NULL, share);
    }
    const bool asks = hit->hooks & EVENT_BIT(GMB_AVOID) && !(hit->skip & SKIP_AVOID);
    return !(asks && gmbi_total(hit) > 0 && is_avoided(world, hit));
}
