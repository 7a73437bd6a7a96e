/* The armor step: rank the pieces, break ties, and let each absorb. */
#ifndef GMBI_ARMOR_H
#define GMBI_ARMOR_H

#include "state/gmb_world.h"

void gmbi_absorb_with_armor(gmb_world *world, hit_state *hit);
/* For a trace: lists all the target's armor as skipped. A piece that gets a step leaves the list.
 */
void gmbi_list_armor_as_skipped(gmb_world *world, hit_state *hit);

/* Fills `hit->armor` with the pieces that take part, in absorbing order, and returns how many. It
 * asks `priority` hooks, and changes nothing else. */
size_t gmbi_sort_armor(gmb_world *world, hit_state *hit);

/* The percentage that the item absorbs of this type. */
static inline double gmbi_absorption_of(const item_state *item, const definition *type)
{
    const name_list *absorption = &item->definition->item.absorption;
    if (item->own & OWN_ABSORPTION) return item->details->absorption;
    return absorption->count ? gmbi_number_for_type(absorption, type) : absorption->otherwise;
}

/* Absorbs from the part, and pays for that with charge. What is left is not rounded. */
void gmbi_soak(gmb_world *world, item_state *item, hit_part *part, double percent);

/* Lowers the item's charge. Returns false if that took all of it: the item is then marked `broke`,
 * and a breakable one is detached. */
bool gmbi_pay(gmb_world *world, item_state *item, double points);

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

#endif
