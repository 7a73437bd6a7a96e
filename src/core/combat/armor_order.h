/* Which of an actor's items take part in a hit, and in what order. */
#ifndef GMBI_ARMOR_ORDER_H
#define GMBI_ARMOR_ORDER_H

#include "state/world.h"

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

#endif
