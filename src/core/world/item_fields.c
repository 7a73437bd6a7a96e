#include "world/item_fields.h"

#include "state/access.h"
#include "state/items.h"
#include "state/timers.h"

const char *gmb_item_field_name(int which)
{
    static const char *const names[] = {"charge", "max_charge", "absorption", "priority",
                                        "stacks", "remaining",  "name",       "owner",
                                        "source", "is_effect"};
    return (size_t)which < COUNT_OF(names) ? names[which] : NULL;
}

static gmb_value number_or_nil(double charge)
{
    return charge <= GMB_MAX_AMOUNT ? gmb_number(charge) : gmb_nil();
}

static gmb_value absorption_of(const item_state *item)
{
    if (item->written & WRITTEN(GMB_ITEM_ABSORPTION)) return gmb_number(item->absorption);
    const gmb_value *defined = gmbi_map_find(item->definition->fields, "absorption");
    return defined ? *defined : gmb_nil();
}

gmb_value gmb_item_get(gmb_world *world, gmb_item handle, gmb_item_field which)
{
    const item_state *item = gmbi_read_item(world, handle);
    if (!item) return gmbi_failed_value(world);
    switch (which) {
    case GMB_ITEM_CHARGE: return number_or_nil(item->charge);
    case GMB_ITEM_MAX_CHARGE: return number_or_nil(item->max_charge);
    case GMB_ITEM_ABSORPTION: return absorption_of(item);
    case GMB_ITEM_PRIORITY:
        if (item->definition->hooks[GMB_PRIORITY] && !(item->written & WRITTEN(which)))
            return gmb_nil();
        return gmb_number(item->priority);
    case GMB_ITEM_STACKS: return gmb_number(item->stacks);
    case GMB_ITEM_REMAINING:
        if (item->expires_at == NEVER) return gmb_nil();
        return gmb_number(gmbi_seconds(item->expires_at - gmbi_now(world)));
    case GMB_ITEM_NAME: return gmb_string(item->definition->name->text);
    case GMB_ITEM_OWNER: return gmb_actor_value(gmbi_actor_handle(item->owner));
    case GMB_ITEM_SOURCE:
        return gmb_actor_value(gmbi_actor_handle(gmbi_find_actor(world, item->source)));
    case GMB_ITEM_IS_EFFECT: return gmb_boolean(item->definition->kind == GMB_KIND_EFFECT);
    }
    return gmbi_no_such_field(world, (int)which);
}

gmb_status gmbi_check_item_field(gmb_world *world, gmb_item_field which, gmb_value value)
{
    static const struct {
        const char *what;
        range allowed;
    } rules[WRITABLE_ITEM_FIELDS] = {
        {"'charge'", RANGE_AMOUNT},      {"'max_charge'", RANGE_AMOUNT},
        {"'absorption'", RANGE_PERCENT}, {"'priority'", RANGE_SIGNED},
        {"'stacks'", RANGE_STACKS},      {"'remaining'", RANGE_SECONDS},
    };
    CHECK(gmbi_check_writable(world, (int)which, gmb_item_field_name, WRITABLE_ITEM_FIELDS));
    if (value.type == GMB_NIL && which != GMB_ITEM_STACKS) return GMB_OK;
    flicks deadline = 0;
    if (which == GMB_ITEM_REMAINING)
        return gmbi_read_deadline(world, value, rules[which].allowed, rules[which].what, &deadline);
    return gmbi_check_number(&world->errors, value, rules[which].allowed, rules[which].what);
}

void gmbi_store_item_field(const gmb_world *world, item_state *item, gmb_item_field which,
                           gmb_value value)
{
    bool given = value.type == GMB_NUMBER;
    double number = given ? value.number + 0.0 : 0;
    switch (which) {
    case GMB_ITEM_CHARGE: item->charge = given ? gmbi_snap(number) : HUGE_VAL; return;
    case GMB_ITEM_STACKS: item->stacks = (uint32_t)number; return;
    case GMB_ITEM_REMAINING:
        item->expires_at = given ? gmbi_later(gmbi_now(world), gmbi_flicks(number)) : NEVER;
        return;
    case GMB_ITEM_MAX_CHARGE: item->max_charge = gmbi_snap(number); break;
    case GMB_ITEM_ABSORPTION: item->absorption = number; break;
    default: item->priority = number;
    }
    item->written =
        (uint8_t)(given ? item->written | WRITTEN(which) : item->written & ~WRITTEN(which));
}

gmb_status gmb_item_set(gmb_world *world, gmb_item handle, gmb_item_field which, gmb_value value)
{
    item_state *item = gmbi_edit_item(world, handle);
    if (!item) return gmbi_failed(world);
    CHECK(gmbi_check_item_field(world, which, value));
    if (which == GMB_ITEM_REMAINING) CHECK(gmbi_add_timer(world, &item->timer));
    gmbi_store_item_field(world, item, which, value);
    if (which == GMB_ITEM_CHARGE) return GMB_OK; /* nothing follows from it */
    gmbi_refresh_item(world, item);
    gmbi_item_changed(world, item);
    return GMB_OK;
}

bool gmb_item_valid(const gmb_world *world, gmb_item handle)
{
    const item_state *item = world ? gmbi_find_item(world, handle) : NULL;
    return item && item->presence == HELD;
}

bool gmb_item_equal(gmb_item left, gmb_item right)
{
    return left.slot == right.slot && left.serial == right.serial;
}

gmb_value gmb_item_is(gmb_world *world, gmb_item handle, const char *text)
{
    const item_state *item = gmbi_read_item(world, handle);
    if (!item) return gmbi_failed_value(world);
    return gmb_boolean(
        gmbi_has_label(item->definition, gmbi_find_key(&world->catalog.names, text)));
}
