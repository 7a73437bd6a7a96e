/* The armor step: rank the pieces, break ties, and let each absorb. */
#ifndef GMBI_ARMOR_H
#define GMBI_ARMOR_H

#include "state/gmb_world.h"

void gmbi_absorb_piece_by_piece(gmb_world *world, hit_state *hit);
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

/* Takes the last of its charge: it is marked `broke`, and a breakable one is detached. */
void gmbi_exhaust(gmb_world *world, item_state *item);

/* Lowers the item's charge. Returns false if that exhausted it. */
static inline bool gmbi_pay(gmb_world *world, item_state *item, double points)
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

/* `percent` of `amount`, less what the part penetrates. */
static inline double gmbi_share_of(const item_state *item, const hit_part *part, double amount,
                                   double percent)
{
    const double share = amount * percent / 100;
    const bool is_penetrated =
        RARELY(part->penetration > 0) && !item->definition->item.ignore_penetration;
    return is_penetrated ? gmbi_penetrate(part, share) : share;
}

/* Absorbs the share, rounded and up to `most`. Returns what the item's charge has paid for. */
static ALWAYS_INLINE double gmbi_take_share(gmb_world *world, item_state *item, double share,
                                            double most)
{
    const item_form *form = &item->definition->item;
    const double absorbed = gmbi_min(gmbi_round(share, (rounding)form->rounding), most);
    const double old_charge = item->charge;
    if (gmbi_pay(world, item, absorbed * form->cost)) return absorbed;
    return gmbi_min(old_charge / form->cost, absorbed);
}

/* The one fast path, for a hit of one part on a remembered line of plain percentages. Without it a
 * hit from C takes a quarter longer. */
static ALWAYS_INLINE void gmbi_absorb_plainly(gmb_world *world, hit_state *hit)
{
    const hit_part part = *hit->parts;
    double amount = part.amount;
    armor_piece *reached = hit->armor;
    for (item_state *item = hit->target->cache.armor; item && amount > 0; item = item->next_armor) {
        const double share =
            gmbi_share_of(item, &part, amount, gmbi_absorption_of(item, part.type));
        amount = gmbi_round(amount - gmbi_take_share(world, item, share, amount),
                            (rounding)hit->rounding);
        reached++->item = item;
    }
    hit->armor_count = (uint16_t)(reached - hit->armor);
    hit->absorbed = part.amount - amount;
    hit->parts->amount = amount;
}

static ALWAYS_INLINE void gmbi_absorb_with_armor(gmb_world *world, hit_state *hit)
{
    const unsigned not_plain =
        TRAIT_ABSORB_HOOK | TRAIT_REDUCTION | TRAIT_PROTECTS | TRAIT_PRIORITY_HOOK | TRAIT_COVERS;
    const actor_cache *cache = &hit->target->cache;
    if (RARELY(!cache->armor_is_ranked || cache->traits & not_plain || hit->part_count > 1 ||
               hit->traced || hit->skip & SKIP_ARMOR))
        gmbi_absorb_piece_by_piece(world, hit);
    else
        gmbi_absorb_plainly(world, hit);
}

#endif
