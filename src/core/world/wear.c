/* A script's own use of an item's charge. */
#include "combat/removal.h"
#include "combat/soak.h"
#include "state/access.h"
#include "state/bag.h"
#include "state/call.h"
#include "state/parts.h"
#include "state/records.h"

/* The checks of a call that may break the item, and room to announce that. NULL if they fail. */
static item_state *prepare_to_wear(gmb_world *world, gmb_item handle, double amount)
{
    item_state *item = gmbi_edit_item(world, handle);
    if (!item || gmbi_check_range(&world->errors, amount, RANGE_AMOUNT, "the amount") != GMB_OK ||
        gmbi_array_reserve(&world->heap, &world->call.soaked_empty, 1, sizeof(item_state *)) !=
            GMB_OK)
        return NULL;
    return item;
}

/* In the middle of a hit, a break waits for step 10. */
static gmb_status finish_wearing(gmb_world *world, item_state *item, bool was_broken)
{
    const hit_state *hit = world->call.hit;
    array *waiting = &world->call.soaked_empty;
    if (item->broke && !was_broken) {
        if (hit && hit->phase != HIT_ANNOUNCING)
            ((item_state **)waiting->entries)[waiting->count++] = item;
        else
            gmbi_announce_break(world, item, hit);
    }
    return gmbi_finish(world);
}

/* Soaks `amount` as if it were the part's, and returns what is left. */
static double soak_as(gmb_world *world, item_state *item, hit_part *part, double amount,
                      const double *percent)
{
    hit_part trial = *part;
    trial.amount = amount;
    if (item->presence == ITEM_HELD)
        gmbi_soak(world, item, &trial,
                  percent ? *percent : gmbi_absorption_of(item, part->type, ANY_TRAIT), ROUND_NONE,
                  ANY_TRAIT);
    part->flat_penetration = trial.flat_penetration;
    return trial.amount;
}

/* In an `absorb` hook. The amount is divided as the parts are, or, if it is not their total and so
 * may be what an earlier soak left, as that left them. */
static double soak_each_part(gmb_world *world, item_state *item, hit_state *hit, double amount,
                             const double *percent)
{
    double sum = 0;
    FOR_EACH_PART (part, hit)
        if (hit->view & gmbi_part_bit(hit, part)) sum += hit->soaked[part - hit->parts];
    const double total = gmbi_total_of(hit, hit->view);
    const bool starts_over = amount == total || sum == 0;
    const double scale = amount / (starts_over ? total : sum);

    double left = 0;
    FOR_EACH_PART (part, hit) {
        if (!(hit->view & gmbi_part_bit(hit, part))) continue;
        double *soaked = &hit->soaked[part - hit->parts];
        const double share = gmbi_amount((starts_over ? part->amount : *soaked) * scale);
        *soaked = soak_as(world, item, part, share, percent);
        left += *soaked;
    }
    return gmbi_amount(left);
}

static double soak(gmb_world *world, item_state *item, double amount, const double *percent)
{
    hit_state *hit = world->call.hit;
    hit_part outside = {.type = world->generic};
    const bool soaks_a_heal =
        world->call.frame && world->call.frame->event->kind == GMB_BEFORE_HEAL;
    if (!hit || hit->target != item->owner || soaks_a_heal)
        return soak_as(world, item, &outside, amount, percent);
    if (hit->phase == HIT_ANNOUNCING) {
        outside = *hit->parts; /* a copy, since the hit must no longer change */
        return soak_as(world, item, &outside, amount, percent);
    }
    amount = hit->in_absorb_hook && hit->part_count > 1
                 ? soak_each_part(world, item, hit, amount, percent)
                 : soak_as(world, item, gmbi_first_part(hit, hit->view), amount, percent);
    if (hit->record)
        hit->record->shown.flat_penetration = gmbi_first_part(hit, hit->view)->flat_penetration;
    return amount;
}

gmb_status gmb_item_soak(gmb_world *world, gmb_item handle, double amount, const double *percent,
                         double *left)
{
    item_state *item = prepare_to_wear(world, handle, amount);
    if (!item) return gmbi_failed(world);
    if (percent) CHECK(gmbi_check_range(&world->errors, *percent, RANGE_PERCENT, "the percentage"));
    const bool was_broken = item->broke;
    amount = soak(world, item, gmbi_snap(amount), percent);
    if (left) *left = amount;
    return finish_wearing(world, item, was_broken);
}

/* A stowed item fires nothing when it breaks. */
static gmb_status spend_while_stowed(gmb_world *world, item_state *item, double points)
{
    const bool is_spent = gmbi_is_spent(item->charge - points, points);
    if (is_spent && item->charge > 0 && item->definition->item.breakable)
        CHECK(gmbi_remove_stowed(world, item));
    if (is_spent)
        item->charge = 0;
    else
        gmbi_pay(world, item, points);
    return GMB_OK;
}

gmb_status gmb_item_spend(gmb_world *world, gmb_item handle, double points)
{
    item_state *item = prepare_to_wear(world, handle, points);
    if (!item) return gmbi_failed(world);
    const bool was_broken = item->broke;
    points = gmbi_snap(points);
    if (item->presence == ITEM_HELD) gmbi_pay(world, item, points);
    if (item->presence == ITEM_STOWED) CHECK(spend_while_stowed(world, item, points));
    return finish_wearing(world, item, was_broken);
}
