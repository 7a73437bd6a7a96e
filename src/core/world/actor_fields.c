#include "world/actor_fields.h"

#include "combat/health.h"
#include "state/access.h"
#include "state/call.h"
#include "state/items.h"
#include "state/vitals.h"

const char *gmb_actor_field_name(int which)
{
    static const char *const names[] = {"health",  "team",       "position",     "invulnerable",
                                        "immune",  "uses_armor", "damage_taken", "damage_dealt",
                                        "healing", "id",         "name",         "template",
                                        "dead"};
    return (size_t)which < COUNT_OF(names) ? names[which] : NULL;
}

gmb_value gmb_actor_get(gmb_world *world, gmb_actor handle, gmb_actor_field which)
{
    const actor_state *actor = gmbi_read_actor(world, handle, "actor");
    if (!actor) return gmbi_failed_value(world);
    switch (which) {
    case GMB_ACTOR_HEALTH: {
        const vital_state *health = gmbi_health_of(world, actor);
        return health ? gmb_number(gmbi_vital_value(world, health)) : gmb_nil();
    }
    case GMB_ACTOR_TEAM: return gmb_string(gmbi_text_of(actor->team));
    case GMB_ACTOR_POSITION:
        if (!actor->has_position) return gmb_nil();
        return gmb_xyz(actor->position.x, actor->position.y, actor->position.z);
    case GMB_ACTOR_INVULNERABLE: return gmb_boolean(gmbi_is_invulnerable(actor));
    case GMB_ACTOR_IMMUNE: return gmb_boolean(actor->traits & TRAIT_IMMUNE);
    case GMB_ACTOR_USES_ARMOR: return gmb_boolean(actor->uses_armor);
    case GMB_ACTOR_DAMAGE_TAKEN: return gmb_number(actor->damage_taken);
    case GMB_ACTOR_DAMAGE_DEALT: return gmb_number(actor->damage_dealt);
    case GMB_ACTOR_HEALING: return gmb_number(actor->healing);
    case GMB_ACTOR_ID: return gmb_number((double)gmbi_id_of(actor));
    case GMB_ACTOR_NAME: return gmb_string(actor->label->text);
    case GMB_ACTOR_TEMPLATE: return gmb_string(actor->definition->name->text);
    case GMB_ACTOR_DEAD: return gmb_boolean(actor->dead);
    }
    return gmbi_no_such_field(world, (int)which);
}

gmb_status gmbi_read_actor_setting(gmb_world *world, gmb_actor_field which, gmb_value value,
                                   actor_setting *setting)
{
    static const char *const quoted[WRITABLE_ACTOR_FIELDS] = {
        "'health'",     "'team'",         "'position'",     "'invulnerable'", "'immune'",
        "'uses_armor'", "'damage_taken'", "'damage_dealt'", "'healing'"};
    CHECK(gmbi_check_writable(world, (int)which, gmb_actor_field_name, WRITABLE_ACTOR_FIELDS));
    report *errors = &world->errors;
    bool clears = value.type == GMB_NIL || gmbi_is_false(value);
    switch (which) {
    case GMB_ACTOR_TEAM:
        setting->team = NULL;
        if (clears) return GMB_OK;
        CHECK(gmbi_check_name_value(errors, value, quoted[which]));
        setting->team = gmbi_intern(&world->heap, &world->catalog.names, value.string);
        return setting->team ? GMB_OK : gmbi_failed(world);
    case GMB_ACTOR_POSITION:
        setting->position.given = !clears;
        setting->position.at = (gmb_vector){0};
        return clears ? GMB_OK
                      : gmbi_read_vector(errors, value, quoted[which], &setting->position.at);
    case GMB_ACTOR_INVULNERABLE:
    case GMB_ACTOR_IMMUNE:
    case GMB_ACTOR_USES_ARMOR:
        CHECK(gmbi_check_boolean(errors, value, quoted[which]));
        setting->boolean = value.boolean;
        return GMB_OK;
    default:
        CHECK(gmbi_check_number(errors, value, RANGE_AMOUNT, quoted[which]));
        setting->number = gmbi_snap(value.number);
        return GMB_OK;
    }
}

void gmbi_store_actor_setting(actor_state *actor, gmb_actor_field which, actor_setting setting)
{
    switch (which) {
    case GMB_ACTOR_POSITION:
        actor->position = setting.position.at;
        actor->has_position = setting.position.given;
        return; /* no template has one to follow */
    case GMB_ACTOR_TEAM: actor->team = setting.team; break;
    case GMB_ACTOR_INVULNERABLE: actor->invulnerable = setting.boolean; break;
    case GMB_ACTOR_IMMUNE: actor->immune = setting.boolean; break;
    case GMB_ACTOR_USES_ARMOR: actor->uses_armor = setting.boolean; break;
    case GMB_ACTOR_DAMAGE_TAKEN: actor->damage_taken = setting.number; break;
    case GMB_ACTOR_DAMAGE_DEALT: actor->damage_dealt = setting.number; break;
    default: actor->healing = setting.number;
    }
    actor->written |= (uint16_t)WRITTEN(which);
}

gmb_status gmb_actor_set(gmb_world *world, gmb_actor handle, gmb_actor_field which, gmb_value value)
{
    actor_state *actor = gmbi_edit_actor(world, handle);
    if (!actor) return gmbi_failed(world);
    actor_setting setting = {0};
    CHECK(gmbi_read_actor_setting(world, which, value, &setting));
    if (which == GMB_ACTOR_HEALTH) {
        vital_state *health = gmbi_read_vital(world, actor, "health");
        if (!health) return gmbi_failed(world);
        return gmbi_finish_with(world, gmbi_write_vital(world, actor, health, setting.number));
    }
    gmbi_store_actor_setting(actor, which, setting);
    if (which != GMB_ACTOR_POSITION) gmbi_refresh_actor(actor);
    return GMB_OK;
}
