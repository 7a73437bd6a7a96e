#include "combat/armor_order.h"

#include "state/hooks.h"
#include "state/parts.h"

#define PROTECTING_PRIORITY 1e6

static bool is_armor(const item_state *item)
{
    return item->definition->traits & TRAIT_ARMOR || item->own & OWN_ABSORPTION;
}

static bool covers(const gmb_world *world, const item_state *item, const hit_state *hit)
{
    const name_list *covered = &item->definition->item.covers;
    if (!covered->given) return true;
    if (!hit->bone) return gmbi_find_entry(covered, world->no_bone);
    return gmbi_find_entry(covered, hit->bone->key) ||
           (hit->region && gmbi_find_entry(covered, hit->region->key));
}

static bool protects_against_any(const item_state *item, const hit_state *hit)
{
    for (size_t i = 0; i < hit->part_count; i++)
        if (gmbi_protects(item, hit->parts[i].type)) return true;
    return false;
}

/* Ranking puts higher priority first, and newer first among equals. */
static void insert_newest(armor_piece *line, size_t count, armor_piece newest)
{
    for (; count > 0 && line[count - 1].priority <= newest.priority; count--)
        line[count] = line[count - 1];
    line[count] = newest;
}

/* Turns a ranking into Unreal Tournament's order. There, items join the line oldest first, and only
 * a strictly higher newcomer takes the head. So an item that was once the head stays in front of
 * the equals that joined while it was: A, B, C absorb as A, C, B. */
static void break_ties(armor_piece *line, size_t count)
{
    uint64_t oldest_higher = UINT64_MAX;
    for (size_t first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && line[last + 1].priority == line[first].priority)
            last++;
        const armor_piece oldest = line[last];
        if (oldest.item->age > oldest_higher) continue;
        size_t place = last;
        for (; place > first && line[place - 1].item->age < oldest_higher; place--)
            line[place] = line[place - 1];
        line[place] = oldest;
        oldest_higher = oldest.item->age;
    }
}

/* Returns whether the item takes part. */
static bool find_priority(gmb_world *world, hit_state *hit, armor_piece *piece)
{
    const item_state *item = piece->item;
    if (!is_armor(item) || !covers(world, item, hit)) return false;
    part_mask met = 0;
    FOR_EACH_PART (part, hit) {
        if (gmbi_meets(item, part)) met |= gmbi_part_bit(hit, part);
    }
    if (!met) return false;

    if (item->definition->hooks[GMB_PRIORITY] && !(item->own & OWN_PRIORITY)) {
        answer reply = gmbi_ask_item(world, GMB_PRIORITY, item, hit, met);
        hit->view = ALL_PARTS;
        if (reply.type != GMB_NUMBER || item->presence != ITEM_HELD) return false;
        piece->priority = reply.number;
    }
    if (protects_against_any(item, hit)) piece->priority = PROTECTING_PRIORITY;
    return true;
}

size_t gmbi_sort_armor(gmb_world *world, hit_state *hit)
{
    const uint64_t first_too_new = world->state.values.next_item;
    size_t count = 0;
    for (item_state *item = hit->target->uses_armor ? hit->target->items : NULL;
         item && item->age < first_too_new; item = item->next) {
        armor_piece piece = {item, gmbi_priority_of(item)};
        if (item->presence == ITEM_HELD && find_priority(world, hit, &piece))
            insert_newest(hit->armor, count++, piece);
    }
    break_ties(hit->armor, count);
    return count;
}

/* `line` is only room to work in. */
static void cache_ranking(actor_state *actor, armor_piece *line)
{
    size_t count = 0;
    for (item_state *item = actor->uses_armor ? actor->items : NULL; item; item = item->next)
        if (is_armor(item))
            insert_newest(line, count++, (armor_piece){item, gmbi_priority_of(item)});

    actor_cache *cache = &actor->cache;
    cache->armor = NULL;
    cache->armor_has_ties = false;
    while (count > 0) {
        item_state *item = line[--count].item;
        if (cache->armor && gmbi_priority_of(cache->armor) == line[count].priority)
            cache->armor_has_ties = true;
        item->next_armor = cache->armor;
        cache->armor = item;
    }
    cache->armor_is_ranked = true;
}

/* Whether this hit changes a priority, or passes armor by. */
static bool needs_own_ranking(const hit_state *hit)
{
    const actor_state *target = hit->target;
    if (target->cache.traits & TRAIT_PRIORITY_HOOK || hit->skip & SKIP_ARMOR) return true;
    if (!(target->cache.traits & TRAIT_PROTECTS)) return false;
    for (const item_state *item = target->items; item; item = item->next)
        if (protects_against_any(item, hit)) return true;
    return false;
}

size_t gmbi_line_up_armor(gmb_world *world, hit_state *hit)
{
    if (RARELY(needs_own_ranking(hit))) return gmbi_sort_armor(world, hit);
    const actor_cache *cache = &hit->target->cache;
    if (RARELY(!cache->armor_is_ranked)) cache_ranking(hit->target, hit->armor);

    size_t count = 0;
    for (item_state *item = cache->armor; item; item = item->next_armor)
        if (!(cache->traits & TRAIT_COVERS) || covers(world, item, hit))
            hit->armor[count++] = (armor_piece){item, gmbi_priority_of(item)};
    if (cache->armor_has_ties) break_ties(hit->armor, count);
    return count;
}
