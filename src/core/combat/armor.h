/* Absorbing: step 6 of a hit. */
#ifndef GMBI_ARMOR_H
#define GMBI_ARMOR_H

#include "state/state.h"

void gmbi_absorb_with_armor(gmb_world *world, hit_state *hit);

/* The percentage that the item absorbs of this type. */
double gmbi_absorption_of(const item_state *item, const definition *type);

/* What soaking would leave. A charge of 0 means that it would empty the item. */
typedef struct soaked {
    double amount, charge;
} soaked;

/* The formula for armor. `amount` is rounded by `rule` already, as the result will be. */
static inline soaked gmbi_plan_soak(const item_state *item, double amount, double percent,
                                    double penetration, rounding rule)
{
    const item_form *form = &item->definition->item;
    double share = amount * percent / 100;
    if (penetration > 0) share = share * (100 - penetration) / 100;
    double absorbed = gmbi_min(gmbi_round(share, (rounding)form->rounding), amount);
    double charge = item->charge - absorbed * form->cost;
    if (RARELY(charge <= TOLERANCE))
        return (soaked){gmbi_round(amount - gmbi_min(item->charge / form->cost, absorbed), rule),
                        0};
    return (soaked){gmbi_round(amount - absorbed, rule),
                    charge <= GMB_MAX_AMOUNT ? gmbi_snap(charge) : charge};
}

/* Below this, the error of a product is far less than TOLERANCE. */
#define SMALL_AMOUNT 1e5

/* The same for an item of `whole_points`, a small amount and no penetration: what it absorbs, if
 * that is less than its charge. Taking whole points leaves the amount and the charge as rounded as
 * they were. */
static inline double gmbi_whole_points(const item_state *item, double amount)
{
    /* Adding this leaves no room for a fraction. It takes half the time of a cast and back. */
    const double no_fraction = 6755399441055744.0;
    double lowered = amount * (item->absorption * 0.01) + (0.95 * TOLERANCE - 0.5);
    double rounded = lowered + no_fraction;
    return rounded - no_fraction;
}

/* Absorbs from `amount`, wears the item, and returns what is left. If that empties the item, it is
 * marked `broke`, and a breakable one is detached. No hook fires. */
double gmbi_soak(gmb_world *world, item_state *item, double amount, double percent,
                 double penetration);

#endif
