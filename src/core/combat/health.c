#include "combat/health.h"

#include "combat/announce.h"
#include "combat/heal.h"
#include "combat/hit.h"
#include "combat/hit_arguments.h"
#include "state/call.h"
#include "state/hooks.h"
#include "state/vitals.h"

vital_state *gmbi_read_vital(gmb_world *world, const actor_state *actor, const char *text)
{
    if (!actor || gmbi_check_name(&world->errors, text, "the name of a vital") != GMB_OK)
        return NULL;
    const name *key = gmbi_find_key(&world->catalog.names, text);
    vital_state *vital = gmbi_find_vital(actor, gmbi_defined(key, SPACE_VITAL));
    if (vital) return vital;

    suggestion search = {.unknown = text};
    for (size_t i = 0; i < actor->vital_count; i++)
        gmbi_consider(&search, actor->vitals[i].definition->name->text);
    gmbi_report(&world->errors, GMB_INVALID,
                "actor '%s' has no vital '%s'%s; its vitals come from template '%s'",
                actor->name->text, text, gmbi_hint(&search), actor->definition->name->text);
    return NULL;
}

gmb_status gmb_vital_add(gmb_world *world, gmb_actor handle, const char *text, double amount,
                         double *added)
{
    actor_state *actor = gmbi_edit_actor(world, handle);
    vital_state *vital = gmbi_read_vital(world, actor, text);
    if (!vital) return gmbi_failed(world);
    if (vital == gmbi_health_of(world, actor))
        return gmb_actor_heal(world, handle, amount, NULL, added);
    CHECK(gmbi_check_range(&world->errors, amount, RANGE_AMOUNT, "the amount"));
    double result =
        gmbi_gain(world, actor, vital, gmbi_recovery(actor, vital, amount), vital->flow.max);
    if (added) *added = result;
    return GMB_OK;
}

gmb_status gmb_vital_remove(gmb_world *world, gmb_actor handle, const char *text, double amount,
                            gmb_outcome *outcome)
{
    actor_state *actor = gmbi_edit_actor(world, handle);
    vital_state *vital = gmbi_read_vital(world, actor, text);
    if (!vital) return gmbi_failed(world);
    CHECK(gmbi_check_range(&world->errors, amount, RANGE_AMOUNT, "the amount"));
    amount = gmbi_snap(amount);
    if (vital->fatal) {
        hit_state hit;
        gmbi_open_hit(&hit, actor, amount, world->generic);
        hit.vital = vital->definition->name;
        gmbi_skip_steps(&hit, SKIP_AVOID | SKIP_TO_DAMAGE_TAKEN);
        return gmbi_send_hit(world, &hit, ENTER_AT_GATE, outcome);
    }
    double left = 0;
    double lost =
        amount > 0 && !actor->dead ? gmbi_subtract(world, actor, vital, amount, &left) : 0;
    if (lost > 0) vital->starts_full = false;
    if (outcome) *outcome = (gmb_outcome){.dealt = lost};
    if (lost > 0 && left == 0) gmbi_announce_empty(world, actor, vital);
    return gmbi_finish(world);
}

gmb_status gmb_actor_kill(gmb_world *world, gmb_actor target, gmb_name type, gmb_actor source,
                          gmb_outcome *outcome)
{
    gmb_hit_options options = GMB_HIT_OPTIONS_INIT;
    options.source = source;
    if (outcome) *outcome = (gmb_outcome){0};
    hit_state hit;
    const gmb_part whole = {0, type};
    CHECK(gmbi_read_hit(world, &hit, target, &whole, 1, NULL, &options));
    return gmbi_send_hit(world, &hit, ENTER_AS_KILL, outcome);
}

gmb_status gmbi_write_vital(gmb_world *world, actor_state *actor, vital_state *vital, double value)
{
    if (actor->dead) return GMB_OK;
    value = gmbi_snap(value);
    if (value > 0 || !vital->fatal) {
        double before = gmbi_vital_value(world, vital);
        if (value > 0 || before > 0) gmbi_set_vital(world, actor, vital, value);
        if (value == 0 && before > 0) gmbi_announce_empty(world, actor, vital);
        return GMB_OK;
    }
    hit_state hit;
    gmbi_open_hit(&hit, actor, 0, world->generic);
    hit.vital = vital->definition->name;
    if (world->call.frame) return gmbi_send_hit(world, &hit, ENTER_AS_EMPTIED, NULL);
    CHECK(gmbi_reserve_record(world));
    gmbi_land_hit(world, &hit, ENTER_AS_EMPTIED, NULL);
    return GMB_OK;
}

gmb_status gmb_actor_revive(gmb_world *world, gmb_actor handle, const double *health, bool *revived)
{
    actor_state *actor = gmbi_edit_actor(world, handle);
    if (!actor) return gmbi_failed(world);
    if (health) CHECK(gmbi_check_range(&world->errors, *health, RANGE_POSITIVE, "the health"));
    if (revived) *revived = actor->dead;
    if (!actor->dead) return GMB_OK;

    actor->dead = false;
    actor->credit_count = 0;
    for (size_t i = 0; i < actor->vital_count; i++) {
        vital_state *vital = &actor->vitals[i];
        gmbi_refresh_vital(world, actor, vital);
        bool chosen = health && vital->definition->name->key == world->health;
        gmbi_set_vital(world, actor, vital,
                       chosen ? gmbi_snap(*health) : gmbi_vital_start(actor, vital));
        vital->hurt_at = NEVER_HURT;
    }
    gmbi_fire(world, GMB_ON_REVIVE, actor, NULL);
    return gmbi_finish(world);
}
