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
                                     double arriving)
{
    bool reached = false;
    part_mask for_hook = 0;
    FOR_EACH_PART (part, hit) {
        if (!(part->amount > 0) || !gmbi_meets(item, part)) continue;
        reached = true;
        if (gmbi_protects(item, part->type))
            part->amount = 0;
        else if (RARELY(item->definition->traits & TRAIT_ABSORB_HOOK))
            for_hook |= gmbi_part_bit(hit, part);
        else
            gmbi_soak(world, item, part, gmbi_absorption_of(item, part->type),
                      (rounding)hit->rounding);
    }
    if (RARELY(for_hook)) {
        hit->absorbed = arriving - gmbi_total(hit);
        ask_absorb_hook(world, hit, item, for_hook);
    }
    return reached;
}

static void trace_piece(gmb_world *world, hit_state *hit, const item_state *item, double old_charge)
{
    gmb_step *step = gmbi_add_step(world, hit, "armor", item->definition);
    if (!step) return;
    if (old_charge <= GMB_MAX_AMOUNT) step->spent = gmbi_amount(old_charge - item->charge);
    step->broke = item->broke;
}

void gmbi_absorb_with_armor(gmb_world *world, hit_state *hit)
{
    const double arriving = gmbi_total(hit);
    const armor_piece *end = hit->armor + gmbi_line_up_armor(world, hit);
    armor_piece *reached = hit->armor;
    for (const armor_piece *piece = hit->armor; piece < end; piece++) {
        item_state *item = piece->item;
        const double old_charge = item->charge;
        if (RARELY(item->presence != ITEM_HELD) || !meet_parts(world, hit, item, arriving))
            continue;
        reached++->item = item;
        if (RARELY(hit->traced)) trace_piece(world, hit, item, old_charge);
    }
    hit->armor_count = (uint16_t)(reached - hit->armor);
    hit->absorbed = gmbi_snap(arriving - gmbi_total(hit));
}
