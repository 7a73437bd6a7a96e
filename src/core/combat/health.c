#include "combat/health.h"

#include "combat/announce.h"
#include "combat/hit.h"
#include "combat/hit_options.h"
#include "state/call.h"
#include "state/hooks.h"
#include "state/vital.h"

/* ---- Healing --------------------------------------------------------------------------------- */

/* `amount` as the actor's items scale what this vital recovers. */
static double recovery(const actor_state *actor, const vital_state *vital, double amount)
{
    return gmbi_amount(amount * gmbi_vital_modifiers(actor, vital).recovery_scale);
}

/* Adds up to `cap`, and returns what the vital gained. */
static double gain(gmb_world *world, actor_state *actor, vital_state *vital, double amount,
                   double cap)
{
    double before = gmbi_vital_value(world, actor, vital);
    double gained = gmbi_amount(gmbi_min(amount, cap - before));
    if (actor->dead || gained == 0) return 0;
    gmbi_set_vital(world, actor, vital, gained < amount ? cap : gmbi_amount(before + gained));
    return gained;
}

static double after_multipliers(const actor_state *actor, const vital_state *health, double amount)
{
    amount = gmbi_amount(amount * actor->healing);
    for (const item_state *item = actor->items; item; item = item->next)
        amount = gmbi_amount(amount * gmbi_power(item->definition->item.healing, item->stacks));
    return recovery(actor, health, amount);
}

/* Returns false if nothing has a hook or listener for the event. */
static bool start_walk(hook_walk *walk, gmb_world *world, gmb_event_kind kind, actor_state *actor,
                       const gmb_heal *heal)
{
    if (!((world->hooks | actor->cache.hooks) & EVENT_BIT(kind))) return false;
    gmbi_start_walk(walk, world, kind, actor, NULL);
    walk->event.heal = heal;
    return true;
}

static void ask_before_heal(gmb_world *world, actor_state *actor, gmb_heal *heal)
{
    hook_walk walk;
    answer reply;
    if (!start_walk(&walk, world, GMB_BEFORE_HEAL, actor, heal)) return;
    while (heal->amount > 0 && gmbi_call_next(&walk, &reply))
        if (reply.type == GMB_NUMBER) heal->amount = gmbi_amount(reply.number);
}

static void announce_heal(gmb_world *world, gmb_event_kind kind, actor_state *actor,
                          const gmb_heal *heal, double amount)
{
    hook_walk walk;
    if (amount == 0 || !start_walk(&walk, world, kind, actor, heal)) return;
    const gmb_value argument = gmb_number(amount);
    walk.event.arguments = &argument;
    walk.event.argument_count = 1;
    gmbi_fire_walk(&walk);
}

double gmbi_heal(gmb_world *world, actor_state *actor, double amount, const actor_state *source,
                 const item_state *item, const double *cap)
{
    vital_state *health = gmbi_health_of(world, actor);
    if (!health || actor->dead) return 0;
    gmb_heal heal = {.target = gmbi_actor_handle(actor),
                     .source = gmbi_actor_handle(source),
                     .item = gmbi_item_handle(item),
                     .item_name = item ? item->definition->name->text : NULL,
                     .raw = gmbi_snap(amount),
                     .amount = after_multipliers(actor, health, amount)};
    ask_before_heal(world, actor, &heal);
    heal.healed = gain(world, actor, health, heal.amount, cap ? *cap : health->flow.max);
    heal.overheal = gmbi_amount(heal.amount - heal.healed);
    announce_heal(world, GMB_ON_HEAL, actor, &heal, heal.healed);
    announce_heal(world, GMB_ON_OVERHEAL, actor, &heal, heal.overheal);
    return heal.healed;
}

gmb_status gmb_actor_heal_with(gmb_world *world, gmb_actor handle, double amount,
                               const gmb_heal_options *options, double *healed)
{
    static const gmb_heal_options none = GMB_HEAL_OPTIONS_INIT;
    actor_state *actor = gmbi_edit_actor(world, handle);
    if (!actor) return gmbi_failed(world);
    report *errors = &world->errors;
    if (!options) options = &none;
    if (options->size && options->size != sizeof *options)
        return FAIL(errors, GMB_INVALID, "start gmb_heal_options from zeroes");
    CHECK(gmbi_check_range(errors, amount, RANGE_AMOUNT, "the amount"));
    if (options->cap) CHECK(gmbi_check_range(errors, *options->cap, RANGE_AMOUNT, "'cap'"));
    actor_state *source = NULL;
    CHECK(gmbi_read_source(world, options->source, &source));
    const item_state *item = options->item.serial ? gmbi_read_item(world, options->item) : NULL;
    if (options->item.serial && !item) return gmbi_failed(world);

    const double cap = options->cap ? gmbi_snap(*options->cap) : 0;
    double result = gmbi_heal(world, actor, amount, source, item, options->cap ? &cap : NULL);
    if (healed) *healed = result;
    return gmbi_finish(world);
}

gmb_status gmb_actor_heal(gmb_world *world, gmb_actor handle, double amount, const double *cap,
                          double *healed)
{
    const gmb_heal_options options = {.size = sizeof options, .cap = cap};
    return gmb_actor_heal_with(world, handle, amount, &options, healed);
}

/* ---- Vitals ---------------------------------------------------------------------------------- */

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
    double result = gain(world, actor, vital, recovery(actor, vital, amount), vital->flow.max);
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
        double before = gmbi_vital_value(world, actor, vital);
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
