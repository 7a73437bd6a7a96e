#include "combat/armor.h"

#include "combat/armor_order.h"
#include "combat/trace.h"
#include "state/hooks.h"
#include "state/items.h"

double gmbi_absorption_of(const item_state *item, const definition *type)
{
    bool by_type = item->definition->traits & TRAIT_ABSORBS_BY_TYPE &&
                   !(item->written & WRITTEN(GMB_ITEM_ABSORPTION));
    return by_type ? gmbi_number_for_type(&item->definition->item.absorption, type)
                   : item->absorption;
}

static void break_item(gmb_world *world, item_state *item)
{
    item->broke = true;
    if (world->call.hit) world->call.hit->broke_armor = true;
    if (item->definition->item.breakable) gmbi_detach_item(world, item);
}

static inline double wear(gmb_world *world, item_state *item, soaked result)
{
    bool breaks = result.charge == 0 && item->charge > 0;
    item->charge = result.charge;
    if (RARELY(breaks)) break_item(world, item);
    return result.amount;
}

double gmbi_soak(gmb_world *world, item_state *item, double amount, double percent,
                 double penetration)
{
    return wear(world, item, gmbi_plan_soak(item, amount, percent, penetration, ROUND_NONE));
}

static double ask_absorb_hook(gmb_world *world, const hit_state *hit, const item_state *item)
{
    double amount = hit->shown.amount;
    answer reply = gmbi_ask_item(world, GMB_ABSORB, item, hit);
    if (reply.type != GMB_NUMBER) return amount;
    return gmbi_round(gmbi_min(gmbi_max(reply.number, 0), amount), (rounding)hit->rounding);
}

/* The amount that the item lets through. */
static double pass_through(gmb_world *world, const hit_state *hit, item_state *item)
{
    if (gmbi_protects(item, hit->type)) return 0;
    if (item->definition->traits & TRAIT_ABSORB_HOOK) return ask_absorb_hook(world, hit, item);
    return wear(world, item,
                gmbi_plan_soak(item, hit->shown.amount, gmbi_absorption_of(item, hit->type),
                               hit->shown.penetration, (rounding)hit->rounding));
}

static void trace_piece(gmb_world *world, hit_state *hit, const item_state *item, double before,
                        double old_charge)
{
    gmb_step *step = gmbi_add_step(world, hit, "armor", item->definition, before);
    if (!step) return;
    if (old_charge <= GMB_MAX_AMOUNT) step->spent = gmbi_amount(old_charge - item->charge);
    step->broke = item->broke;
}

void gmbi_absorb_with_armor(gmb_world *world, hit_state *hit)
{
    const double arriving = hit->shown.amount;
    const bool is_small_and_blunt = arriving < SMALL_AMOUNT && hit->shown.penetration == 0;
    double amount = arriving;
    hit->armor = gmbi_armor_for(world, hit);
    item_state **link = &hit->armor;
    while (*link && amount > 0) {
        item_state *item = *link;
        if (RARELY(item->presence != HELD)) {
            *link = item->next_armor; /* a hook removed it, so it was never reached */
            continue;
        }
        double before = amount;
        double old_charge = item->charge;
        double points = gmbi_whole_points(item, amount);
        if (item->whole_points && points < old_charge && is_small_and_blunt) {
            item->charge = old_charge - points;
            amount -= points;
        } else {
            hit->shown.absorbed = arriving - amount;
            amount = pass_through(world, hit, item);
        }
        hit->shown.amount = amount;
        if (RARELY(hit->shown.traced)) trace_piece(world, hit, item, before, old_charge);
        link = &item->next_armor;
    }
    hit->armor_end = *link;
    hit->shown.absorbed = gmbi_snap(arriving - amount);
}
