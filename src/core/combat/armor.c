#include "combat/armor.h"

#include "combat/armor_order.h"
#include "combat/trace.h"
#include "state/hooks.h"
#include "state/items.h"

double gmbi_absorption_of(const item_state *item, const definition *type)
{
    if (item->written & WRITTEN(GMB_ITEM_ABSORPTION)) return item->absorption;
    return gmbi_number_for_type(&item->definition->item.absorption, type);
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
    gmb_value answer = gmbi_ask_item(world, GMB_ABSORB, item, hit);
    if (answer.type != GMB_NUMBER) return amount;
    return gmbi_round(gmbi_min(gmbi_max(answer.number, 0), amount), (rounding)hit->rounding);
}

/* The amount that the item lets through. */
static inline double pass_through(gmb_world *world, const hit_state *hit, item_state *item,
                                  double amount)
{
    double percent = item->absorption;
    unsigned traits = item->definition->traits;
    if (traits & (TRAIT_PROTECTS | TRAIT_ABSORB_HOOK | TRAIT_ABSORBS_BY_TYPE)) {
        if (gmbi_protects(item, hit->type)) return 0;
        if (traits & TRAIT_ABSORB_HOOK) return ask_absorb_hook(world, hit, item);
        percent = gmbi_absorption_of(item, hit->type);
    }
    double points = gmbi_whole_points(item, amount);
    if (item->whole_points && points < item->charge && amount < SMALL_AMOUNT &&
        percent == item->absorption && hit->shown.penetration == 0) {
        item->charge -= points;
        return amount - points;
    }
    return wear(
        world, item,
        gmbi_plan_soak(item, amount, percent, hit->shown.penetration, (rounding)hit->rounding));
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
        hit->shown.amount = amount = pass_through(world, hit, item, amount);
        hit->shown.absorbed = arriving - amount;
        if (hit->shown.traced) trace_piece(world, hit, item, before, old_charge);
        link = &item->next_armor;
    }
    hit->armor_end = *link;
    hit->shown.absorbed = gmbi_snap(arriving - amount);
}
