/* What a hook may ask of, and do to, the hit in progress. */
#include "combat/armor.h"
#include "combat/removal.h"
#include "state/access.h"
#include "state/call.h"
#include "state/hooks.h"
#include "state/records.h"

bool gmb_hit_is(gmb_world *world, const gmb_hit *hit, const char *type)
{
    if (!world || !hit) return false;
    const name *own = gmbi_find_key(&world->catalog.names, hit->type);
    const name *asked = gmbi_find_key(&world->catalog.names, type);
    return own == asked || gmbi_extends(gmbi_defined(own, SPACE_TYPE), asked);
}

static bool is_steerable(const gmb_world *world, const gmb_hit *hit)
{
    return hit && world->call.hit == gmbi_record_of(hit) && world->call.hit->phase == HIT_STEERABLE;
}

gmb_status gmb_hit_set(gmb_world *world, const gmb_hit *hit, gmb_hit_field which, gmb_value value)
{
    if (!world) return GMB_INVALID;
    report *errors = &world->errors;
    if (!is_steerable(world, hit))
        return FAIL(errors, GMB_FORBIDDEN,
                    "a hit's type, vital and penetration can be written only in its attack and "
                    "before_armor hooks");
    hit_state *steered = world->call.hit;
    if (which == GMB_HIT_PENETRATION) {
        CHECK(gmbi_check_number(errors, value, RANGE_PERCENT, "'penetration'"));
        steered->shown.penetration = gmbi_snap(value.number);
        return GMB_OK;
    }
    if (which != GMB_HIT_TYPE && which != GMB_HIT_VITAL) {
        gmbi_no_such_field(world, (int)which);
        return GMB_INVALID;
    }
    bool is_type = which == GMB_HIT_TYPE;
    CHECK(gmbi_check_name_value(errors, value, is_type ? "'type'" : "'vital'"));
    const definition *found =
        gmbi_require(&world->catalog, is_type ? SPACE_TYPE : SPACE_VITAL, value.string);
    if (!found) return gmbi_failed(world);
    if (is_type)
        gmbi_set_hit_type(steered, found);
    else
        gmbi_set_hit_vital(steered, found->name);
    return GMB_OK;
}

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
    const definition *type = hit ? hit->type : world->generic;
    bool was_broken = item->broke;
    amount = gmbi_snap(amount);
    if (item->presence == HELD)
        amount = gmbi_soak(world, item, amount, percent ? *percent : gmbi_absorption_of(item, type),
                           hit ? hit->shown.penetration : 0);
    if (left) *left = amount;

    if (item->broke && !was_broken) {
        if (hit && hit->phase != HIT_ANNOUNCING)
            ((item_state **)waiting->entries)[waiting->count++] = item;
        else
            gmbi_announce_break(world, item, hit);
    }
    return gmbi_finish(world);
}

gmb_value gmb_inherited(gmb_world *world)
{
    if (!world) return gmbi_failed_value(world);
    const hook_frame *frame = world->call.frame;
    if (!frame) {
        gmbi_report(&world->errors, GMB_FORBIDDEN,
                    "inherited can be called only inside a hook, to call the one that it replaced");
        return gmbi_failed_value(world);
    }
    const bound_hook *replaced = frame->hook->inherited;
    if (!replaced) return gmb_nil();
    answer reply = gmbi_call_hook(world, replaced, frame->event);
    if (reply.type == GMB_BOOLEAN) return gmb_boolean(reply.number != 0);
    return reply.type == GMB_NUMBER ? gmb_number(reply.number) : gmb_nil();
}
