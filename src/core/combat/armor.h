/* The armor step: rank the pieces, break ties, and let each absorb. */
#ifndef GMBI_ARMOR_H
#define GMBI_ARMOR_H

#include "state/gmb_world.h"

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

/* Both fill `hit->armor` and return its length. The first asks `priority` hooks, and changes
 * nothing else. The second, for a touched target, starts from its cache where it can. */
size_t gmbi_sort_armor(gmb_world *world, hit_state *hit);
size_t gmbi_line_up_armor(gmb_world *world, hit_state *hit);

static inline bool gmbi_protects(const item_state *item, const definition *type)
{
    return RARELY(item->definition->traits & TRAIT_PROTECTS) &&
           gmbi_find_type(&item->definition->item.protects, type);
}

/* Whether a piece of armor that covers the bone takes part for this part of the hit. */
static inline bool gmbi_meets(const item_state *item, const hit_part *part)
{
    return !RARELY(part->skip & SKIP_ARMOR) || item->definition->item.ignore_bypass ||
           gmbi_protects(item, part->type);
}

void gmbi_pass_armor_piece_by_piece(gmb_world *world, hit_state *hit);

/* With none of these in the line, and one part, all that a piece does is soak. */
enum {
    TRAITS_BEYOND_SOAKING = TRAIT_PROTECTS | TRAIT_ABSORB_HOOK | TRAIT_PRIORITY_HOOK |
                            TRAIT_ABSORBS_BY_TYPE | TRAIT_REDUCTION
};

/* Soaks a hit of one part with the `length` pieces in its line, or if `length` is 0 with the
 * target's whole armor in its cached order. */
static ALWAYS_INLINE void gmbi_soak_with_line(gmb_world *world, hit_state *hit, size_t length)
{
    const unsigned possible = ~(unsigned)TRAITS_BEYOND_SOAKING;
    hit_part part = *hit->parts; /* a copy, so that the amount can stay in a register */
    armor_piece *piece = hit->armor;
    item_state *item = length ? piece->item : hit->target->cache.armor;
    while (item && part.amount > 0) {
        gmbi_soak(world, item, &part, gmbi_absorption_of(item, part.type, possible),
                  (rounding)hit->rounding, possible);
        piece++->item = item;
        if (length)
            item = piece < hit->armor + length ? piece->item : NULL;
        else
            item = item->next_armor;
    }
    hit->armor_count = (uint16_t)(piece - hit->armor);
    hit->absorbed = hit->parts->amount - part.amount;
    hit->parts->amount = part.amount;
}

static ALWAYS_INLINE void gmbi_absorb_with_armor(gmb_world *world, hit_state *hit)
{
    const actor_cache *cache = &hit->target->cache;
    if (RARELY(hit->part_count > 1 || hit->traced || cache->traits & TRAITS_BEYOND_SOAKING)) {
        gmbi_pass_armor_piece_by_piece(world, hit);
    } else if (cache->armor_is_ranked && !cache->armor_has_ties &&
               !(cache->traits & TRAIT_COVERS) && !(hit->skip & SKIP_ARMOR)) {
        gmbi_soak_with_line(world, hit, 0);
    } else {
        const size_t length = gmbi_line_up_armor(world, hit);
        if (length) gmbi_soak_with_line(world, hit, length);
    }
}

#endif
