#include "world/actor_fields.h"

#include "combat/health.h"
#include "state/access.h"
#include "state/call.h"
#include "state/journal.h"
#include "state/refresh.h"
#include "state/stats.h"
#include "state/vitals.h"

gmb_value gmb_actor_get(gmb_world *world, gmb_actor handle, gmb_actor_field which)
{
    const actor_state *actor = gmbi_read_actor(world, handle, "actor");
    const instance_field *row =
        actor ? gmbi_field_row(world, &gmbi_actor_fields, (int)which) : NULL;
    if (!row) return gmbi_failed_value(world);
    switch (which) {
    case GMB_ACTOR_HEALTH: {
        const vital_state *health = gmbi_health_of(world, actor);
        return health ? gmb_number(gmbi_vital_value(world, health)) : gmb_nil();
    }
    case GMB_ACTOR_POSITION:
        if (!actor->has_position) return gmb_nil();
        return gmb_xyz(actor->position.x, actor->position.y, actor->position.z);
    case GMB_ACTOR_INVULNERABLE: return gmb_boolean(gmbi_is_invulnerable(actor));
    case GMB_ACTOR_IMMUNE: return gmb_boolean(actor->cache.traits & TRAIT_IMMUNE);
    case GMB_ACTOR_MASTER:
        return gmb_actor_value(gmbi_actor_handle(gmbi_find_actor(world, actor->master)));
    case GMB_ACTOR_ID: return gmb_number((double)gmbi_id_of(actor));
    case GMB_ACTOR_NAME: return gmb_string(actor->name->text);
    case GMB_ACTOR_TEMPLATE: return gmb_string(actor->definition->name->text);
    default: return gmbi_load_field(row, (const char *)actor + row->offset);
    }
}

double gmb_actor_health(const gmb_world *world, gmb_actor handle)
{
    return world ? gmb_vital_value(world, handle, world->health) : 0;
}

bool gmb_actor_dead(const gmb_world *world, gmb_actor handle)
{
    const actor_state *actor = world ? gmbi_find_actor(world, handle) : NULL;
    return !actor || actor->dead;
}

uint64_t gmb_actor_revision(const gmb_world *world, gmb_actor handle)
{
    const actor_state *actor = world ? gmbi_find_actor(world, handle) : NULL;
    return actor ? actor->revision : 0;
}

gmb_status gmb_actor_set_pointer(gmb_world *world, gmb_actor handle, void *pointer)
{
    actor_state *actor = gmbi_read_actor(world, handle, "actor");
    if (!actor) return gmbi_failed(world);
    actor->pointer = pointer;
    return GMB_OK;
}

void *gmb_actor_pointer(const gmb_world *world, gmb_actor handle)
{
    const actor_state *actor = world ? gmbi_find_actor(world, handle) : NULL;
    return actor ? actor->pointer : NULL;
}

gmb_value gmb_actor_is(gmb_world *world, gmb_actor handle, const char *label)
{
    const actor_state *actor = gmbi_read_actor(world, handle, "actor");
    if (!actor) return gmbi_failed_value(world);
    return gmb_boolean(
        gmbi_has_label(actor->definition, gmbi_find_key(&world->catalog.names, label)));
}

gmb_status gmb_actor_stat(gmb_world *world, gmb_actor handle, gmb_name stat_name, double *value)
{
    CHECK(gmbi_check_output(world, value));
    actor_state *actor = gmbi_read_actor(world, handle, "actor");
    if (!actor) return gmbi_failed(world);
    if (!stat_name) return FAIL(&world->errors, GMB_INVALID, "the name of the stat is missing");
    const definition *stat = gmbi_read_definition(world, stat_name, SPACE_STAT);
    if (!stat) return gmbi_failed(world);
    *value = gmbi_stat(actor, stat);
    return GMB_OK;
}

gmb_status gmbi_read_actor_field(gmb_world *world, gmb_actor_field which, gmb_value value,
                                 field_value *result)
{
    const instance_field *row = gmbi_writable_row(world, &gmbi_actor_fields, (int)which);
    if (!row) return gmbi_failed(world);
    if (row->kind != HOLDS_OTHER) return gmbi_read_field(world, row, value, result);

    *result = (field_value){.vector = {0}, .given = value.type != GMB_NIL && !gmbi_is_false(value)};
    if (!result->given) return GMB_OK;
    if (which == GMB_ACTOR_MASTER) {
        if (value.type != GMB_ACTOR)
            return MISMATCH(&world->errors, value, row->quoted, "an actor or nil");
        result->actor = value.actor;
        return gmbi_read_actor(world, value.actor, "master") ? GMB_OK : gmbi_failed(world);
    }
    return gmbi_read_vector(&world->errors, value, row->quoted, &result->vector);
}

void gmbi_store_actor_field(actor_state *actor, gmb_actor_field which, const field_value *value)
{
    if (which == GMB_ACTOR_POSITION) {
        actor->position = value->vector;
        actor->has_position = value->given;
    } else if (which == GMB_ACTOR_MASTER) {
        actor->master = value->given ? value->actor : (gmb_actor){0};
    } else {
        const instance_field *row = &gmbi_actor_fields.rows[which];
        actor->own = (uint16_t)gmbi_store_field(row, actor, actor->own, value);
    }
}

static gmb_status check_master(gmb_world *world, const actor_state *actor, gmb_actor master)
{
    for (const actor_state *above = gmbi_find_actor(world, master); above;
         above = gmbi_find_actor(world, above->master), world->work += WORK_PER_ACTOR)
        if (above == actor)
            return FAIL(&world->errors, GMB_INVALID,
                        "'%s' cannot be its own master, or its master's; set the other's master to "
                        "nil first",
                        actor->name->text);
    return GMB_OK;
}

gmb_status gmb_actor_set(gmb_world *world, gmb_actor handle, gmb_actor_field which, gmb_value value)
{
    actor_state *actor = gmbi_read_actor(world, handle, "actor");
    if (!actor) return gmbi_failed(world);
    field_value setting = {.given = false};
    CHECK(gmbi_read_actor_field(world, which, value, &setting));
    if (which == GMB_ACTOR_MASTER && setting.given)
        CHECK(check_master(world, actor, setting.actor));
    const uint64_t revision = actor->revision;
    CHECK(gmbi_touch(world, actor));
    if (which == GMB_ACTOR_POSITION) actor->revision = revision; /* it changes in every frame */

    if (which == GMB_ACTOR_HEALTH) {
        vital_state *health = gmbi_read_vital(world, actor, "health");
        if (!health) return gmbi_failed(world);
        return gmbi_finish_with(world, gmbi_write_vital(world, actor, health, setting.number));
    }
    gmbi_store_actor_field(actor, which, &setting);
    if (which != GMB_ACTOR_POSITION) gmbi_refresh_actor(actor);
    if (which == GMB_ACTOR_INVULNERABLE) gmbi_refresh_vitals(world, actor);
    return GMB_OK;
}
