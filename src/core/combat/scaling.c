#include "combat/scaling.h"

/* Once per stack, and rounded after each. */
static double multiply_per_stack(double amount, double factor, uint32_t stacks, rounding rule)
{
    if (rule == ROUND_NONE) return gmbi_bound(amount * gmbi_power(factor, stacks), rule);
    for (double before = -1; stacks > 0 && amount != before; stacks--) {
        before = amount;
        amount = gmbi_bound(amount * factor, rule);
    }
    return amount;
}

static void multiply(gmb_world *world, hit_state *hit, const char *step, const definition *by,
                     double factor, uint32_t stacks)
{
    if (factor == 1) return;
    FOR_EACH_PART (part, hit)
        part->amount = multiply_per_stack(part->amount, factor, stacks, (rounding)hit->rounding);
    gmbi_trace(world, hit, step, by);
}

void gmbi_scale_by_damage_dealt(gmb_world *world, hit_state *hit)
{
    const actor_state *source = hit->source;
    multiply(world, hit, "attack", source->definition, source->damage_dealt, 1);
    for (const item_state *item = source->items; item; item = item->next)
        multiply(world, hit, "attack", item->definition, item->definition->item.damage_dealt,
                 item->stacks);
}

void gmbi_scale_by_damage_taken(gmb_world *world, hit_state *hit)
{
    const actor_state *target = hit->target;
    if (hit->vital->key != world->health) return;
    multiply(world, hit, "damage_taken", target->definition, target->damage_taken, 1);
    for (const item_state *item = target->items; item; item = item->next)
        multiply(world, hit, "damage_taken", item->definition, item->definition->item.damage_taken,
                 item->stacks);
}

static inline void resist(gmb_world *world, hit_state *hit, const definition *by,
                          const name_list *map)
{
    if (!map->given) return;
    FOR_EACH_PART (part, hit) {
        double percent = part->skip & SKIP_RESIST ? 0 : gmbi_number_for_type(map, part->type);
        if (percent != 0)
            part->amount =
                gmbi_bound(part->amount * (100 - percent) / 100, (rounding)hit->rounding);
    }
    gmbi_trace(world, hit, "resist", by);
}

void gmbi_scale_by_resistance(gmb_world *world, hit_state *hit)
{
    const actor_state *target = hit->target;
    resist(world, hit, target->definition, &target->definition->actor.resist);
    if (!(target->cache.traits & TRAIT_ITEM_RESIST)) return;
    for (const item_state *item = target->items; item; item = item->next)
        resist(world, hit, item->definition, &item->definition->item.resist);
}
