/* Reading and writing a vital's fields. */
#include "combat/health.h"
#include "state/access.h"
#include "state/call.h"
#include "state/instance_fields.h"
#include "state/timers.h"
#include "state/vitals.h"

const char *gmb_actor_vital_name(gmb_world *world, gmb_actor handle, size_t index)
{
    const actor_state *actor = gmbi_read_actor(world, handle, "actor");
    return actor && index < actor->vital_count ? actor->vitals[index].definition->name->text : NULL;
}

gmb_value gmb_vital_get(gmb_world *world, gmb_actor handle, const char *text, gmb_vital_field which)
{
    const actor_state *actor = gmbi_read_actor(world, handle, "actor");
    if (!actor) return gmbi_failed_value(world);
    const name *key = gmbi_find_key(&world->catalog.names, text);
    const vital_state *vital = gmbi_find_vital(actor, gmbi_defined(key, SPACE_VITAL));
    if (!vital) return gmb_nil();
    const instance_field *row = gmbi_field_row(world, &gmbi_vital_fields, (int)which);
    if (!row) return gmbi_failed_value(world);
    switch (which) {
    case GMB_VITAL_VALUE: return gmb_number(gmbi_vital_value(world, vital));
    case GMB_VITAL_MAX: return gmb_number(vital->flow.max);
    case GMB_VITAL_NAME: return gmb_string(vital->definition->name->text);
    default: return gmbi_load_field(row, (const char *)vital + row->offset);
    }
}

/* NULL if the actor is gone or has no such vital. */
static const vital_state *find_vital(const gmb_world *world, gmb_actor handle, gmb_name vital)
{
    const actor_state *actor = world ? gmbi_find_actor(world, handle) : NULL;
    return actor ? gmbi_find_vital(actor, gmbi_defined(vital, SPACE_VITAL)) : NULL;
}

double gmb_vital_value(const gmb_world *world, gmb_actor handle, gmb_name vital_name)
{
    const vital_state *vital = find_vital(world, handle, vital_name);
    return vital ? gmbi_vital_value(world, vital) : 0;
}

double gmb_vital_max(const gmb_world *world, gmb_actor handle, gmb_name vital_name)
{
    const vital_state *vital = find_vital(world, handle, vital_name);
    return vital ? vital->flow.max : 0;
}

gmb_status gmb_vital_set(gmb_world *world, gmb_actor handle, const char *text,
                         gmb_vital_field which, gmb_value value)
{
    actor_state *actor = gmbi_edit_actor(world, handle);
    vital_state *vital = gmbi_read_vital(world, actor, text);
    const instance_field *row =
        vital ? gmbi_writable_row(world, &gmbi_vital_fields, (int)which) : NULL;
    if (!row) return gmbi_failed(world);
    field_value setting;
    CHECK(gmbi_read_field(world, row, value, &setting));
    if (which == GMB_VITAL_VALUE)
        return gmbi_finish_with(world, gmbi_write_vital(world, actor, vital, setting.number));

    if (which == GMB_VITAL_DRAIN) CHECK(gmbi_add_timer(world, &vital->timer));
    if (which == GMB_VITAL_MAX) {
        vital->has_floor = setting.given && setting.number >= 1;
        /* What is written is the max with today's items, and the vital's own is what is stored. */
        const vital_modifiers items = gmbi_vital_modifiers(actor, vital);
        if (items.max_scale > 0) setting.number /= items.max_scale;
        setting.number = gmbi_signed_amount(setting.number - items.max_bonus);
    }
    vital->own = (uint8_t)gmbi_store_field(row, vital, vital->own, &setting);
    gmbi_refresh_vital(world, actor, vital);
    return GMB_OK;
}
