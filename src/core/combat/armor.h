/* Step 6 of a hit: each piece in the line of armor meets each part. */
#ifndef GMBI_ARMOR_H
#define GMBI_ARMOR_H

#include "combat/armor_order.h"
#include "combat/soak.h"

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
