/* Which of an actor's items take part in a hit, and in what order. */
#ifndef GMBI_ARMOR_ORDER_H
#define GMBI_ARMOR_ORDER_H

#include "state/state.h"

typedef struct armor_order {
    size_t count;
    struct ranked_item {
        item_state *item;
        double priority;
    } at[GMB_MAX_ITEMS];
} armor_order;

/* Asks `priority` hooks. It changes nothing else. */
void gmbi_sort_armor(gmb_world *world, const hit_state *hit, armor_order *order);

/* Sorts, links the items through `next_armor`, and returns the first. */
item_state *gmbi_link_armor(gmb_world *world, const hit_state *hit);

static inline bool gmbi_protects(const item_state *item, const definition *type)
{
    return item->definition->traits & TRAIT_PROTECTS &&
           gmbi_find_type(&item->definition->item.protects, type);
}

bool gmbi_is_protected(const actor_state *actor, const definition *type);

static inline item_state *gmbi_armor_for(gmb_world *world, const hit_state *hit)
{
    const actor_state *target = hit->target;
    bool reusable = target->armor_is_sorted && !(hit->skip & SKIP_ARMOR) &&
                    !(target->traits & TRAIT_PROTECTS && gmbi_is_protected(target, hit->type));
    return reusable ? target->armor : gmbi_link_armor(world, hit);
}

#endif
