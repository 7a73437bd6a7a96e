#include "combat/armor.h"

#include "combat/hit_parts.h"
#include "combat/trace.h"
#include "state/hooks.h"
#include "state/item.h"
#include "state/running.h"

/* ---- Soaking --------------------------------------------------------------------------------- */

void gmbi_exhaust(gmb_world *world, item_state *item)
{
    if (item->charge == 0) return;
    item->charge = 0;
    item->broke = true;
    if (world->call.hit) world->call.hit->broke_armor = true;
    if (item->definition->item.breakable) gmbi_detach_item(world, item);
}

double gmbi_reduce(const item_state *item, hit_part *part)
{
    if (item->charge == 0) return 0;
    const item_form *form = &item->definition->item;
    double reduction = gmbi_number_for_type(&form->reduction, part->type);
    if (!form->ignore_penetration) {
        reduction = gmbi_penetrate(part, reduction);
        const double pierced = gmbi_min(reduction, part->flat_penetration);
        part->flat_penetration = gmbi_amount(part->flat_penetration - pierced);
        reduction -= pierced;
    }
    return gmbi_min(reduction, gmbi_reducible(part));
}

/* ---- Ranking --------------------------------------------------------------------------------- */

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

/* ---- Absorbing ------------------------------------------------------------------------------- */

static void ask_absorb_hook(gmb_world *world, hit_state *hit, const item_state *item,
                            part_mask parts, double arriving)
{
    for (size_t i = 0; i < hit->part_count; i++)
        hit->soaked[i] = hit->parts[i].amount;
    hit->absorbed = arriving - gmbi_total(hit);
    hit->in_absorb_hook = true;
    answer reply = gmbi_ask_item(world, GMB_ABSORB, item, hit, parts);
    hit->in_absorb_hook = false;
    hit->view = ALL_PARTS;
    if (reply.type != GMB_NUMBER) return;
    double through = gmbi_min(gmbi_max(reply.number, 0), gmbi_total_of(hit, parts));
    gmbi_share_total(hit, parts, through, hit->soaked, (rounding)hit->rounding);
}

/* Returns whether anything of the hit was left for this piece. */
static inline bool meet_parts(gmb_world *world, hit_state *hit, item_state *item, double arriving)
{
    bool reached = false;
    part_mask for_hook = 0;
    FOR_EACH_PART (part, hit) {
        if (part->amount == 0 || !gmbi_meets(item, part)) continue;
        reached = true;
        if (gmbi_protects(item, part->type))
            part->amount = 0;
        else if (item->definition->traits & TRAIT_ABSORB_HOOK)
            for_hook |= gmbi_part_bit(hit, part);
        else
            gmbi_soak(world, item, part, gmbi_absorption_of(item, part->type, ANY_TRAIT),
                      (rounding)hit->rounding, ANY_TRAIT);
    }
    if (for_hook) ask_absorb_hook(world, hit, item, for_hook, arriving);
    return reached;
}

static void trace_piece(gmb_world *world, hit_state *hit, const item_state *item, double old_charge)
{
    gmb_step *step = gmbi_add_step(world, hit, "armor", item->definition);
    if (!step) return;
    if (old_charge <= GMB_MAX_AMOUNT) step->spent = gmbi_amount(old_charge - item->charge);
    step->broke = item->broke;
}

void gmbi_pass_armor_piece_by_piece(gmb_world *world, hit_state *hit)
{
    const double arriving = gmbi_total(hit);
    const size_t length = arriving > 0 ? gmbi_line_up_armor(world, hit) : 0;
    size_t reached = 0;
    for (size_t i = 0; i < length; i++) {
        item_state *item = hit->armor[i].item;
        const double old_charge = item->charge;
        if (item->presence != ITEM_HELD || !meet_parts(world, hit, item, arriving)) continue;
        hit->armor[reached++].item = item;
        if (hit->traced) trace_piece(world, hit, item, old_charge);
    }
    hit->armor_count = (uint16_t)reached;
    hit->absorbed = arriving - gmbi_total(hit);
}
