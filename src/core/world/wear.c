/* A script's own use of an item's charge. */
#include "combat/hit_arguments.h"
#include "combat/removal.h"
#include "combat/soak.h"
#include "state/call.h"

gmb_status gmb_item_soak(gmb_world *world, gmb_item handle, double amount, const double *percent,
                         double *left)
{
    item_state *item = gmbi_edit_item(world, handle);
    if (!item) return gmbi_failed(world);
    CHECK(gmbi_check_range(&world->errors, amount, RANGE_AMOUNT, "the amount"));
    if (percent) CHECK(gmbi_check_range(&world->errors, *percent, RANGE_PERCENT, "the percentage"));
    array *waiting = &world->call.soaked_empty;
    CHECK(gmbi_array_reserve(&world->heap, waiting, 1, sizeof(item_state *)));

    const hit_state *hit = world->call.hit;
    hit_part part =
        hit && hit->target == item->owner ? *hit->parts : (hit_part){.type = world->generic};
    part.amount = gmbi_snap(amount);
    bool was_broken = item->broke;
    if (item->presence == ITEM_HELD)
        gmbi_soak(world, item, &part, percent ? *percent : gmbi_absorption_of(item, part.type),
                  ROUND_NONE);
    if (left) *left = part.amount;

    if (item->broke && !was_broken) {
        if (hit && hit->phase != HIT_ANNOUNCING)
            ((item_state **)waiting->entries)[waiting->count++] = item;
        else
            gmbi_announce_break(world, item, hit);
    }
    return gmbi_finish(world);
}
