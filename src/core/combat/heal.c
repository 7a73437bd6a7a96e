#include "combat/heal.h"

#include "state/access.h"
#include "state/call.h"
#include "state/hooks.h"
#include "state/vitals.h"

double gmbi_recovery(const actor_state *actor, const vital_state *vital, double amount)
{
    return gmbi_amount(amount * gmbi_vital_modifiers(actor, vital).recovery_scale);
}

double gmbi_gain(gmb_world *world, actor_state *actor, vital_state *vital, double amount,
                 double cap)
{
    double before = gmbi_vital_value(world, vital);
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
    return gmbi_recovery(actor, health, amount);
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

static void ask_hooks(gmb_world *world, actor_state *actor, gmb_heal *heal)
{
    hook_walk walk;
    answer reply;
    if (!start_walk(&walk, world, GMB_BEFORE_HEAL, actor, heal)) return;
    while (heal->amount > 0 && gmbi_call_next(&walk, &reply))
        if (reply.type == GMB_NUMBER) heal->amount = gmbi_amount(reply.number);
}

static void announce(gmb_world *world, gmb_event_kind kind, actor_state *actor,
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
    ask_hooks(world, actor, &heal);
    heal.healed = gmbi_gain(world, actor, health, heal.amount, cap ? *cap : health->flow.max);
    heal.overheal = gmbi_amount(heal.amount - heal.healed);
    announce(world, GMB_ON_HEAL, actor, &heal, heal.healed);
    announce(world, GMB_ON_OVERHEAL, actor, &heal, heal.overheal);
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
    if (options->size != sizeof *options)
        return FAIL(errors, GMB_INVALID, "start gmb_heal_options from GMB_HEAL_OPTIONS_INIT");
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
