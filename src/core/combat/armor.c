#include "combat/armor.h"

#include "combat/sharing.h"
#include "combat/trace.h"
#include "state/hooks.h"
#include "state/parts.h"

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
