#include "combat/armor.h"

#include "combat/armor_order.h"
#include "combat/sharing.h"
#include "combat/soak.h"
#include "combat/trace.h"
#include "state/hooks.h"
#include "state/parts.h"

static void ask_absorb_hook(gmb_world *world, hit_state *hit, const item_state *item,
                            part_mask parts)
{
    for (size_t i = 0; i < hit->part_count; i++)
        hit->soaked[i] = hit->parts[i].amount;
    hit->absorbed = hit->before_armor - gmbi_total(hit);
    hit->in_absorb_hook = true;
    answer reply = gmbi_ask_item(world, GMB_ABSORB, item, hit, parts);
    hit->in_absorb_hook = false;
    hit->view = ALL_PARTS;
    if (reply.type != GMB_NUMBER) return;
    double through = gmbi_min(gmbi_max(reply.number, 0), gmbi_total_of(hit, parts));
    gmbi_share_total(hit, parts, through, hit->soaked, (rounding)hit->rounding);
}

/* Returns whether anything of the hit was left for this piece. */
static ALWAYS_INLINE bool meet_parts(gmb_world *world, hit_state *hit, item_state *item,
                                     hit_part *parts, size_t part_count, unsigned possible)
{
    bool reached = false;
    part_mask for_hook = 0;
    for (size_t i = 0; i < part_count; i++) {
        hit_part *part = &parts[i];
        /* A piece is in the line only if it meets some part. */
        if (!(part->amount > 0) || (part_count > 1 && !gmbi_meets(item, part))) continue;
        reached = true;
        if (possible & TRAIT_PROTECTS && gmbi_protects(item, part->type))
            part->amount = 0;
        else if (item->definition->traits & possible & TRAIT_ABSORB_HOOK)
            for_hook |= (part_mask)1 << i;
        else
            gmbi_soak(world, item, part, gmbi_absorption_of(item, part->type, possible),
                      (rounding)hit->rounding, possible);
    }
    if (for_hook) ask_absorb_hook(world, hit, item, for_hook);
    return reached;
}

static void trace_piece(gmb_world *world, hit_state *hit, const item_state *item, double old_charge)
{
    gmb_step *step = gmbi_add_step(world, hit, "armor", item->definition);
    if (!step) return;
    if (old_charge <= GMB_MAX_AMOUNT) step->spent = gmbi_amount(old_charge - item->charge);
    step->broke = item->broke;
}

/* Leaves the pieces that the hit reached at the start of the line. */
static ALWAYS_INLINE void pass_line(gmb_world *world, hit_state *hit, size_t length,
                                    hit_part *parts, size_t part_count, unsigned possible)
{
    size_t reached = 0;
    for (size_t i = 0; i < length; i++) {
        item_state *item = hit->armor[i].item;
        const double old_charge = item->charge;
        const bool is_gone = possible == ANY_TRAIT && item->presence != ITEM_HELD; /* by a hook */
        if (is_gone || !meet_parts(world, hit, item, parts, part_count, possible)) continue;
        hit->armor[reached++].item = item;
        if (possible == ANY_TRAIT && hit->traced) trace_piece(world, hit, item, old_charge);
    }
    hit->armor_count = (uint16_t)reached;
}

static NEVER_INLINE void pass_any_line(gmb_world *world, hit_state *hit, size_t length)
{
    pass_line(world, hit, length, hit->parts, hit->part_count, ANY_TRAIT);
}

void gmbi_absorb_with_armor(gmb_world *world, hit_state *hit)
{
    const unsigned rare_traits = TRAIT_PROTECTS | TRAIT_ABSORB_HOOK | TRAIT_PRIORITY_HOOK |
                                 TRAIT_ABSORBS_BY_TYPE | TRAIT_REDUCTION;
    const bool is_common =
        hit->part_count == 1 && !hit->traced && !(hit->target->cache.traits & rare_traits);
    hit->before_armor = gmbi_total(hit);
    const size_t length = gmbi_line_up_armor(world, hit);

    /* The same loop is compiled twice. With one part and no hook, the amount stays in a register.
     */
    if (is_common) {
        hit_part only = *hit->parts;
        pass_line(world, hit, length, &only, 1, 0);
        hit->parts->amount = only.amount;
    } else {
        pass_any_line(world, hit, length);
    }
    hit->absorbed = hit->before_armor - gmbi_total(hit);
}
