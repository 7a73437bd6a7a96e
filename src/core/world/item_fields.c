#include "world/item_fields.h"

#include "state/access.h"
#include "state/items.h"
#include "state/refresh.h"

static gmb_value absorption_of(const item_state *item)
{
    if (item->own & OWN_ABSORPTION) return gmb_number(item->details->absorption);
    const gmb_value *defined = gmbi_map_find(item->definition->fields, "absorption");
    return defined ? *defined : gmb_nil();
}

static gmb_value override_of(item_state *item, const instance_field *row)
{
    if (item->own & row->own_bit)
        return gmbi_load_field(row, (const char *)item->details + row->offset);
    return gmbi_load_field(row, (const char *)&item->definition->item + row->default_offset);
}

gmb_value gmb_item_get(gmb_world *world, gmb_item handle, gmb_item_field which)
{
    item_state *item = gmbi_read_item(world, handle);
    const instance_field *row = item ? gmbi_field_row(world, &gmbi_item_fields, (int)which) : NULL;
    if (!row) return gmbi_failed_value(world);
    const item_details *details = gmbi_details(item);
    switch (which) {
    case GMB_ITEM_CHARGE:
        return item->charge <= GMB_MAX_AMOUNT ? gmb_number(item->charge) : gmb_nil();
    case GMB_ITEM_ABSORPTION: return absorption_of(item);
    case GMB_ITEM_PRIORITY:
        if (item->definition->hooks[GMB_PRIORITY] && !(item->own & OWN_PRIORITY)) return gmb_nil();
        return gmb_number(gmbi_priority_of(item));
    case GMB_ITEM_STACKS: return gmb_number(item->stacks);
    case GMB_ITEM_REMAINING:
        if (details->expires_at == NEVER) return gmb_nil();
        return gmb_number(gmbi_seconds(details->expires_at - gmbi_item_clock(world, item)));
    case GMB_ITEM_NAME: return gmb_string(item->definition->name->text);
    case GMB_ITEM_OWNER: return gmb_actor_value(gmbi_actor_handle(item->owner));
    case GMB_ITEM_SOURCE:
        return gmb_actor_value(gmbi_actor_handle(gmbi_find_actor(world, details->source)));
    case GMB_ITEM_IS_EFFECT: return gmb_boolean(item->definition->kind == GMB_KIND_EFFECT);
    case GMB_ITEM_STOWED: return gmb_boolean(item->presence == ITEM_STOWED);
    case GMB_ITEM_ID: return gmb_number((double)item->id);
    case GMB_ITEM_DURATION:
        return details->expires_at == NEVER ? gmb_nil()
                                            : gmb_number(gmbi_seconds(details->duration));
    default: return override_of(item, row);
    }
}

double gmb_item_charge(const gmb_world *world, gmb_item handle)
{
    const item_state *item = world ? gmbi_find_item(world, handle) : NULL;
    return item ? item->charge : 0;
}

gmb_status gmbi_read_item_field(gmb_world *world, gmb_item_field which, gmb_value value,
                                field_value *result)
{
    const instance_field *row = gmbi_writable_row(world, &gmbi_item_fields, (int)which);
    if (!row) return gmbi_failed(world);
    CHECK(gmbi_read_field(world, row, value, result));
    flicks deadline = 0;
    if (which != GMB_ITEM_REMAINING || !result->given) return GMB_OK;
    return gmbi_read_deadline(world, value, row->range, row->quoted, &deadline);
}

void gmbi_store_item_field(const gmb_world *world, item_state *item, gmb_item_field which,
                           const field_value *value)
{
    const instance_field *row = &gmbi_item_fields.rows[which];
    switch (which) {
    case GMB_ITEM_CHARGE: item->charge = value->given ? value->number : HUGE_VAL; break;
    case GMB_ITEM_STACKS: item->stacks = (uint32_t)value->number; break;
    case GMB_ITEM_REMAINING:
        item->details->expires_at =
            value->given ? gmbi_later(gmbi_item_clock(world, item), value->time) : NEVER;
        if (!value->given || value->time > item->details->duration)
            item->details->duration = value->given ? value->time : 0;
        break;
    default: item->own = (uint8_t)gmbi_store_field(row, item->details, item->own, value);
    }
}

gmb_status gmb_item_set(gmb_world *world, gmb_item handle, gmb_item_field which, gmb_value value)
{
    item_state *item = gmbi_edit_item(world, handle);
    if (!item) return gmbi_failed(world);
    field_value setting = {.given = false};
    CHECK(gmbi_read_item_field(world, which, value, &setting));
    if (gmbi_item_fields.rows[which].in_details) CHECK(gmbi_provide_details(world, item));
    if (which == GMB_ITEM_REMAINING) CHECK(gmbi_provide_item_timer(world, item));
    gmbi_store_item_field(world, item, which, &setting);
    if (which == GMB_ITEM_CHARGE) return GMB_OK; /* nothing follows from it */
    gmbi_refresh_item(world, item);
    gmbi_item_changed(world, item);
    return GMB_OK;
}

bool gmb_item_valid(const gmb_world *world, gmb_item handle)
{
    const item_state *item = world ? gmbi_find_item(world, handle) : NULL;
    return item && item->presence != ITEM_REMOVED;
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
