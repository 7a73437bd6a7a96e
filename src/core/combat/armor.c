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

static void wear_out(gmb_world *world, item_state *item)
{
    bool had_charge = item->charge > 0;
    item->charge = 0;
    if (!had_charge) return;
    item->broke = true;
    world->call.unfinished = true;
    if (item->definition->item.breakable) gmbi_detach_item(world, item);
}

static inline double soak(gmb_world *world, item_state *item, double amount, double percent,
                          double penetration)
{
    const item_form *form = &item->definition->item;
    double share = amount * percent / 100;
    if (penetration > 0) share = share * (100 - penetration) / 100;
    double absorbed = gmbi_min(gmbi_round(share, (rounding)form->rounding), amount);

    double charge_left = item->charge - absorbed * form->cost;
    if (charge_left <= TOLERANCE) {
        absorbed = gmbi_min(item->charge / form->cost, absorbed);
        wear_out(world, item);
    } else if (charge_left <= GMB_MAX_AMOUNT) {
        item->charge = gmbi_snap(charge_left);
    }
    return amount - absorbed;
}

double gmbi_soak(gmb_world *world, item_state *item, double amount, double percent,
                 double penetration)
{
    return gmbi_snap(soak(world, item, amount, percent, penetration));
}

/* The amount that the item lets through. */
static inline double pass_through(gmb_world *world, const hit_state *hit, item_state *item)
{
    double amount = hit->shown.amount;
    double percent = item->absorption;
    unsigned traits = item->definition->traits;
    if (traits & (TRAIT_PROTECTS | TRAIT_ABSORB_HOOK | TRAIT_ABSORBS_BY_TYPE)) {
        if (gmbi_protects(item, hit->type)) return 0;
        if (traits & TRAIT_ABSORB_HOOK) {
            gmb_value answer = gmbi_ask_item(world, GMB_ABSORB, item, hit);
            return answer.type == GMB_NUMBER ? gmbi_min(gmbi_max(answer.number, 0), amount)
                                             : amount;
        }
        percent = gmbi_absorption_of(item, hit->type);
    }
    return soak(world, item, amount, percent, hit->shown.penetration);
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
    hit->armor = gmbi_armor_for(world, hit);
    item_state **link = &hit->armor;
    while (*link && hit->shown.amount > 0) {
        item_state *item = *link;
        if (item->presence != HELD) {
            *link = item->next_armor; /* a hook removed it, so it was never reached */
            continue;
        }
        double before = hit->shown.amount;
        double old_charge = item->charge;
        hit->shown.amount = gmbi_round(pass_through(world, hit, item), (rounding)hit->rounding);
        hit->shown.absorbed = arriving - hit->shown.amount;
        if (hit->shown.traced) trace_piece(world, hit, item, before, old_charge);
        link = &item->next_armor;
    }
    hit->armor_end = *link;
    hit->shown.absorbed = gmbi_snap(hit->shown.absorbed);
}
