/* Reading and writing a vital's fields. */
#include "combat/health.h"
#include "state/access.h"
#include "state/call.h"
#include "state/timers.h"
#include "state/vitals.h"

enum { WRITABLE_VITAL_FIELDS = GMB_VITAL_NAME };

const char *gmb_vital_field_name(int which)
{
    static const char *const names[] = {"value",        "max",  "drain", "regen",
                                        "drain_paused", "name", "fatal"};
    return (size_t)which < COUNT_OF(names) ? names[which] : NULL;
}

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
    switch (which) {
    case GMB_VITAL_VALUE: return gmb_number(gmbi_vital_value(world, vital));
    case GMB_VITAL_MAX: return gmb_number(vital->flow.max);
    case GMB_VITAL_DRAIN: return gmb_number(vital->drain);
    case GMB_VITAL_REGEN: return gmb_number(vital->regen);
    case GMB_VITAL_DRAIN_PAUSED: return gmb_boolean(vital->drain_paused);
    case GMB_VITAL_NAME: return gmb_string(vital->definition->name->text);
    case GMB_VITAL_FATAL: return gmb_boolean(vital->fatal);
    }
    return gmbi_no_such_field(world, (int)which);
}

gmb_status gmb_vital_set(gmb_world *world, gmb_actor handle, const char *text,
                         gmb_vital_field which, gmb_value value)
{
    static const char *const quoted[WRITABLE_VITAL_FIELDS] = {"'value'", "'max'", "'drain'",
                                                              "'regen'", "'drain_paused'"};
    actor_state *actor = gmbi_edit_actor(world, handle);
    vital_state *vital = gmbi_read_vital(world, actor, text);
    if (!vital) return gmbi_failed(world);
    CHECK(gmbi_check_writable(world, (int)which, gmb_vital_field_name, WRITABLE_VITAL_FIELDS));
    CHECK(which == GMB_VITAL_DRAIN_PAUSED
              ? gmbi_check_boolean(&world->errors, value, quoted[which])
              : gmbi_check_number(&world->errors, value, RANGE_AMOUNT, quoted[which]));

    switch (which) {
    case GMB_VITAL_VALUE:
        return gmbi_finish_with(world, gmbi_write_vital(world, actor, vital, value.number));
    case GMB_VITAL_MAX:
        vital->max = gmbi_snap(value.number) - gmbi_vital_modifiers(actor, vital).max_bonus;
        break;
    case GMB_VITAL_DRAIN:
        CHECK(gmbi_add_timer(world, &vital->timer));
        vital->drain = gmbi_snap(value.number);
        break;
    case GMB_VITAL_REGEN: vital->regen = gmbi_snap(value.number); break;
    default: vital->drain_paused = value.boolean;
    }
    vital->written |= (uint8_t)WRITTEN(which);
    gmbi_refresh_vital(world, actor, vital);
    return GMB_OK;
}
