#include "combat/armor_order.h"

#include "state/hooks.h"

#include <string.h>

#define PROTECTING_PRIORITY 1e6

static bool is_armor(const item_state *item)
{
    return item->definition->item.absorption.given ||
           item->definition->traits & (TRAIT_PROTECTS | TRAIT_ABSORB_HOOK) ||
           item->written & WRITTEN(GMB_ITEM_ABSORPTION);
}

static bool covers(const gmb_world *world, const item_state *item, const hit_state *hit)
{
    const name_list *covered = &item->definition->item.covers;
    if (!covered->given) return true;
    if (!hit->bone) return gmbi_find_entry(covered, world->no_bone);
    return gmbi_find_entry(covered, hit->bone->key) ||
           (hit->region && gmbi_find_entry(covered, hit->region->key));
}

/* Returns whether the item takes part. */
static bool find_priority(gmb_world *world, const hit_state *hit, const item_state *item,
                          double *priority)
{
    if (!is_armor(item) || !covers(world, item, hit)) return false;
    bool protects = gmbi_protects(item, hit->type);
    if (hit->skip & SKIP_ARMOR && !protects && !item->definition->item.ignore_bypass) return false;

    *priority = item->priority;
    if (item->definition->hooks[GMB_PRIORITY] && !(item->written & WRITTEN(GMB_ITEM_PRIORITY))) {
        answer reply = gmbi_ask_item(world, GMB_PRIORITY, item, hit);
        if (reply.type != GMB_NUMBER) return false;
        *priority = reply.number;
    }
    if (protects) *priority = PROTECTING_PRIORITY;
    return true;
}

/* Unreal Tournament's rule: only a strictly higher newcomer becomes the head. Any other goes behind
 * the head and behind all that are strictly higher, so equals A, B, C absorb as A, C, B. */
static void insert(armor_order *order, struct ranked_item newcomer)
{
    size_t place = 0;
    if (order->count > 0 && newcomer.priority <= order->at[0].priority) {
        place = 1;
        while (place < order->count && order->at[place].priority > newcomer.priority)
            place++;
    }
    memmove(&order->at[place + 1], &order->at[place], (order->count++ - place) * sizeof newcomer);
    order->at[place] = newcomer;
}

void gmbi_sort_armor(gmb_world *world, const hit_state *hit, armor_order *order)
{
    const uint64_t first_too_new = world->state.values.next_item;
    order->count = 0;
    if (!hit->target->uses_armor) return;
    for (item_state *item = hit->target->items; item && item->number < first_too_new;
         item = item->next) {
        double priority = 0;
        if (item->presence == HELD && find_priority(world, hit, item, &priority) &&
            item->presence == HELD)
            insert(order, (struct ranked_item){item, priority});
    }
}

bool gmbi_is_protected(const actor_state *actor, const definition *type)
{
    for (const item_state *item = actor->items; item; item = item->next)
        if (gmbi_protects(item, type)) return true;
    return false;
}

item_state *gmbi_link_armor(gmb_world *world, const hit_state *hit)
{
    /* Decided first: where the order is reusable, no hook runs that could spoil it. */
    bool reusable = !(hit->skip & SKIP_ARMOR) && !(hit->target->traits & TRAIT_PICKS_ITS_HITS) &&
                    !gmbi_is_protected(hit->target, hit->type);
    armor_order order;
    gmbi_sort_armor(world, hit, &order);

    item_state *first = NULL;
    for (size_t i = order.count; i-- > 0;) {
        order.at[i].item->next_armor = first;
        first = order.at[i].item;
    }
    hit->target->armor = first;
    hit->target->armor_is_sorted = reusable;
    if (hit->target->plainness == PLAIN) hit->target->plainness = PLAINNESS_UNKNOWN;
    return first;
}
