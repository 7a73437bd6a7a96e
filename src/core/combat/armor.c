#include "combat/armor.h"

#include "combat/hit_parts.h"
#include "combat/trace.h"
#include "state/hooks.h"
#include "state/item.h"

/* ---- Which pieces take part ------------------------------------------------------------------ */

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

static inline bool protects(const item_state *item, const definition *type)
{
    return item->definition->traits & TRAIT_PROTECTS &&
           gmbi_find_type(&item->definition->item.protects, type);
}

static bool protects_against_any(const item_state *item, const hit_state *hit)
{
    for (size_t i = 0; i < hit->part_count; i++)
        if (protects(item, hit->parts[i].type)) return true;
    return false;
}

static inline bool is_bypassed(const item_state *item, const hit_part *part)
{
    return part->skip & SKIP_ARMOR && !item->definition->item.ignore_bypass &&
           !protects(item, part->type);
}

/* The parts that do not bypass the item. */
static part_mask parts_met(hit_state *hit, const item_state *item)
{
    part_mask met = 0;
    FOR_EACH_PART (part, hit)
        if (!is_bypassed(item, part)) met |= gmbi_part_bit(hit, part);
    return met;
}

/* Why the item sits this hit out, before any hook is asked; or NULL. */
static const char *why_left_out(const gmb_world *world, hit_state *hit, const item_state *item)
{
    if (!hit->target->uses_armor) return "uses_armor";
    if (!covers(world, item, hit)) return "covers";
    return parts_met(hit, item) ? NULL : "bypass";
}

/* Finds the piece's priority for this hit. Returns whether it takes part. */
static bool find_priority(gmb_world *world, hit_state *hit, armor_piece *piece)
{
    const item_state *item = piece->item;
    const char *why = why_left_out(world, hit, item);
    piece->priority = gmbi_priority_of(item);
    if (!why && item->definition->hooks[GMB_PRIORITY] && !(item->own & OWN_PRIORITY)) {
        answer reply = gmbi_ask_item(world, GMB_PRIORITY, item, hit, parts_met(hit, item));
        hit->view = ALL_PARTS;
        piece->priority = reply.number;
        if (reply.type != GMB_NUMBER) why = "priority";
    }
    if (protects_against_any(item, hit)) piece->priority = PROTECTING_PRIORITY;
    if (RARELY(hit->traced)) gmbi_explain_skipped(hit, item, why ? why : "unreached");
    return !why && item->presence == ITEM_HELD;
}

void gmbi_list_armor_as_skipped(gmb_world *world, hit_state *hit)
{
    for (const item_state *item = hit->target->items; item; item = item->next) {
        if (!is_armor(item)) continue;
        const char *why = hit->record->shown.blocked ? "blocked" : why_left_out(world, hit, item);
        gmbi_add_skipped(world, hit, item, why ? why : "unreached");
    }
}

/* ---- Their order ----------------------------------------------------------------------------- */

/* Pieces join the line oldest first, so a newcomer is the newest among its equals. In Unreal
 * Tournament it passes them all but one at the very front: A, B, C absorb as A, C, B. */
static void join_line(armor_piece *line, size_t length, armor_piece newcomer, armor_ties ties)
{
    size_t index = length;
    for (; index > 0 && line[index - 1].priority <= newcomer.priority; index--) {
        const bool loses_tie = ties == TIES_OLDEST || (ties == TIES_UNREAL && index == 1);
        if (line[index - 1].priority == newcomer.priority && loses_tie) break;
        line[index] = line[index - 1];
    }
    line[index] = newcomer;
}

size_t gmbi_sort_armor(gmb_world *world, hit_state *hit)
{
    const uint64_t first_too_new = world->state.values.next_item;
    size_t length = 0;
    for (item_state *item = hit->target->items; item && item->age < first_too_new;
         item = item->next) {
        armor_piece piece = {.item = item};
        if (item->presence == ITEM_HELD && is_armor(item) && find_priority(world, hit, &piece))
            join_line(hit->armor, length++, piece,
                      (armor_ties)hit->target->definition->actor.armor_ties);
    }
    return length;
}

/* Whether this hit would sort the target's armor as any other does. */
static inline bool has_usual_line(const hit_state *hit)
{
    const actor_state *target = hit->target;
    if (hit->skip & SKIP_ARMOR || target->cache.traits & (TRAIT_PRIORITY_HOOK | TRAIT_COVERS))
        return false;
    if (!(target->cache.traits & TRAIT_PROTECTS)) return true;
    for (const item_state *item = target->items; item; item = item->next)
        if (protects_against_any(item, hit)) return false;
    return true;
}

static void remember_line(actor_cache *cache, const armor_piece *line, size_t length)
{
    cache->armor = NULL;
    while (length-- > 0) {
        line[length].item->next_armor = cache->armor;
        cache->armor = line[length].item;
    }
    cache->armor_is_ranked = true;
}

/* gmbi_sort_armor, whose usual result the target remembers. A trace needs the priorities too. */
static inline size_t line_up(gmb_world *world, hit_state *hit)
{
    actor_cache *cache = &hit->target->cache;
    const bool is_usual = has_usual_line(hit);
    size_t length = 0;
    if (is_usual && cache->armor_is_ranked && !RARELY(hit->traced)) {
        for (item_state *item = cache->armor; item; item = item->next_armor)
            hit->armor[length++].item = item;
    } else {
        length = gmbi_sort_armor(world, hit);
        if (is_usual) remember_line(cache, hit->armor, length);
    }
    return length;
}

/* ---- Soaking --------------------------------------------------------------------------------- */

void gmbi_exhaust(gmb_world *world, item_state *item)
{
    if (item->charge == 0) return;
    item->charge = 0;
    item->broke = true;
    if (world->call.hit) world->call.hit->broke_armor = true;
    if (item->definition->item.breakable) gmbi_detach_item(world, item);
}

/* The points that the item's `reduction` takes off the part. It uses up flat penetration. */
static double reduce(const item_state *item, hit_part *part)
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

/* The formula of armor: first the reduction, and then a percentage of the rest. */
static double soak_part(gmb_world *world, item_state *item, hit_part *part, double percent)
{
    const bool reduces = item->definition->traits & TRAIT_REDUCTION;
    const double flat = reduces ? reduce(item, part) : 0;
    const double share = gmbi_share_of(item, part, part->amount - flat, percent) + flat;
    /* Rounding up must not take what `min_damage` has kept from the reduction. */
    const bool keeps_minimum = reduces && share <= gmbi_reducible(part);
    return gmbi_take_share(world, item, share, keeps_minimum ? gmbi_reducible(part) : part->amount);
}

void gmbi_soak(gmb_world *world, item_state *item, hit_part *part, double percent)
{
    part->amount = gmbi_snap(part->amount - soak_part(world, item, part, percent));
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
static inline bool absorb_with_piece(gmb_world *world, hit_state *hit, item_state *item,
                                     double arriving)
{
    bool reached = false;
    part_mask for_hook = 0;
    FOR_EACH_PART (part, hit) {
        if (RARELY(part->amount == 0 || is_bypassed(item, part))) continue;
        reached = true;
        if (RARELY(protects(item, part->type))) {
            part->amount = 0;
        } else if (RARELY(item->definition->traits & TRAIT_ABSORB_HOOK)) {
            for_hook |= gmbi_part_bit(hit, part);
        } else {
            const double share = soak_part(world, item, part, gmbi_absorption_of(item, part->type));
            part->amount = gmbi_round(part->amount - share, (rounding)hit->rounding);
        }
    }
    if (RARELY(for_hook)) ask_absorb_hook(world, hit, item, for_hook, arriving);
    return reached;
}

static void trace_piece(gmb_world *world, hit_state *hit, armor_piece piece, double old_charge)
{
    const item_state *item = piece.item;
    gmbi_unlist_skipped(hit, item);
    gmb_step *step = gmbi_add_step(world, hit, "armor", item->definition);
    if (!step) return;
    if (old_charge <= GMB_MAX_AMOUNT) step->spent = gmbi_amount(old_charge - item->charge);
    step->broke = item->broke;
    step->priority = piece.priority;
}

void gmbi_absorb_piece_by_piece(gmb_world *world, hit_state *hit)
{
    if (RARELY(hit->traced)) gmbi_list_armor_as_skipped(world, hit);
    const double arriving = gmbi_total(hit);
    const size_t length = arriving > 0 ? line_up(world, hit) : 0;
    size_t reached = 0;
    for (size_t i = 0; i < length; i++) {
        item_state *item = hit->armor[i].item;
        const double old_charge = item->charge;
        if (item->presence != ITEM_HELD || !absorb_with_piece(world, hit, item, arriving)) continue;
        hit->armor[reached++].item = item;
        if (RARELY(hit->traced)) trace_piece(world, hit, hit->armor[i], old_charge);
    }
    hit->armor_count = (uint16_t)reached;
    hit->absorbed = arriving - gmbi_total(hit);
}
