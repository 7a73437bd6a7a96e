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

static ALWAYS_INLINE void gmbi_absorb_with_armor(gmb_world *world, hit_state *hit)
{
    const actor_cache *cache = &hit->target->cache;
    if (RARELY(hit->part_count > 1 || hit->traced || cache->traits & TRAITS_BEYOND_SOAKING)) {
        gmbi_pass_armor_piece_by_piece(world, hit);
        return;
    }
    const bool is_cached_order = cache->armor_is_ranked && !cache->armor_has_ties &&
                                 !(cache->traits & TRAIT_COVERS) && !(hit->skip & SKIP_ARMOR);
    const size_t length = is_cached_order ? 0 : gmbi_line_up_armor(world, hit);
    item_state *item = is_cached_order ? cache->armor : (length ? hit->armor->item : NULL);

    /* A copy, so that the amount can stay in a register. */
    hit_part part = *hit->parts;
    const unsigned possible = ~(unsigned)TRAITS_BEYOND_SOAKING;
    size_t reached = 0;
    while (item && part.amount > 0) {
        gmbi_soak(world, item, &part, gmbi_absorption_of(item, part.type, possible),
                  (rounding)hit->rounding, possible);
        hit->armor[reached++].item = item;
        if (is_cached_order)
            item = item->next_armor;
        else
            item = reached < length ? hit->armor[reached].item : NULL;
    }
    hit->armor_count = (uint16_t)reached;
    hit->absorbed = hit->parts->amount - part.amount;
    hit->parts->amount = part.amount;
}

#endif
