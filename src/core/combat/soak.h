/* The formula for armor, and the wear that it causes. No hook fires here. */
#ifndef GMBI_SOAK_H
#define GMBI_SOAK_H

#include "state/world.h"

/* The percentage that the item absorbs of this type. */
static inline double gmbi_absorption_of(const item_state *item, const definition *type)
{
    if (RARELY(item->definition->traits & TRAIT_ABSORBS_BY_TYPE) && !(item->own & OWN_ABSORPTION))
        return gmbi_number_for_type(&item->definition->item.absorption, type);
    return item->absorption;
}

/* Takes all of the item's charge. If it had any, it is marked `broke`, and a breakable one is
 * detached. */
void gmbi_exhaust(gmb_world *world, item_state *item);

/* Absorbs from the part, and pays for that with charge. The result is rounded by `rule`. */
static ALWAYS_INLINE void gmbi_soak(gmb_world *world, item_state *item, hit_part *part,
                                    double percent, rounding rule)
{
    const item_form *form = &item->definition->item;
    double share = part->amount * percent / 100;
    if (part->penetration > 0) share = share * (100 - part->penetration) / 100;
    double absorbed = gmbi_min(gmbi_round(share, (rounding)form->rounding), part->amount);

    double charge = item->charge - absorbed * form->cost;
    if (gmbi_is_spent(charge, absorbed * form->cost)) {
        absorbed = gmbi_min(item->charge / form->cost, absorbed);
        gmbi_exhaust(world, item);
    } else {
        item->charge = charge <= GMB_MAX_AMOUNT ? gmbi_snap(charge) : charge;
    }
    part->amount = gmbi_round(part->amount - absorbed, rule);
}

#endif
