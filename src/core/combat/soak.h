/* The formula for armor, and the wear that it causes. No hook fires here. */
#ifndef GMBI_SOAK_H
#define GMBI_SOAK_H

#include "state/world.h"

/* Where a function takes `possible`, that has the traits which the item might have. A caller that
 * can rule some out passes a constant, and the compiler leaves their tests out. */
#define ANY_TRAIT (~0U)

/* The percentage that the item absorbs of this type. */
static ALWAYS_INLINE double gmbi_absorption_of(const item_state *item, const definition *type,
                                               unsigned possible)
{
    const name_list *absorption = &item->definition->item.absorption;
    if (RARELY(item->own & OWN_ABSORPTION)) return item->details->absorption;
    if (item->definition->traits & possible & TRAIT_ABSORBS_BY_TYPE)
        return gmbi_number_for_type(absorption, type);
    return absorption->otherwise;
}

/* Takes all of the item's charge. If it had any, it is marked `broke`, and a breakable one is
 * detached. */
void gmbi_exhaust(gmb_world *world, item_state *item);

/* Lowers the item's charge. Returns false if that took all of it. */
static ALWAYS_INLINE bool gmbi_pay(gmb_world *world, item_state *item, double points)
{
    const double charge = item->charge - points;
    if (gmbi_is_spent(charge, points)) {
        gmbi_exhaust(world, item);
        return false;
    }
    item->charge = gmbi_snap(charge);
    return true;
}

/* What is left of a defense after the part's penetration, which is a percentage. */
static inline double gmbi_penetrate(const hit_part *part, double defense)
{
    return part->penetration > 0 ? defense * (100 - part->penetration) / 100 : defense;
}

/* The most that a flat defense may take off the part. */
static inline double gmbi_reducible(const hit_part *part)
{
    return gmbi_max(part->amount - part->type->type.min_damage, 0);
}

/* The points that the item's `reduction` takes off the part. It uses up flat penetration. */
double gmbi_reduce(const item_state *item, hit_part *part);

/* Absorbs from the part, and pays for that with charge. The result is rounded by `rule`. */
static ALWAYS_INLINE void gmbi_soak(gmb_world *world, item_state *item, hit_part *part,
                                    double percent, rounding rule, unsigned possible)
{
    const item_form *form = &item->definition->item;
    const bool reduces = item->definition->traits & possible & TRAIT_REDUCTION;
    const double flat = reduces ? gmbi_reduce(item, part) : 0;
    double share = (part->amount - flat) * percent / 100;
    if (RARELY(part->penetration > 0) && !form->ignore_penetration)
        share = gmbi_penetrate(part, share);
    if (reduces) share += flat;
    double absorbed = gmbi_min(gmbi_round(share, (rounding)form->rounding), part->amount);
    /* Rounding up must not take what `min_damage` has kept from the reduction. */
    if (reduces && share <= gmbi_reducible(part))
        absorbed = gmbi_min(absorbed, gmbi_reducible(part));

    const double old_charge = item->charge;
    if (!gmbi_pay(world, item, absorbed * form->cost))
        absorbed = gmbi_min(old_charge / form->cost, absorbed);
    part->amount = gmbi_round(part->amount - absorbed, rule);
}

#endif
