#include "state/vital.h"

#include "state/instance_fields.h"
#include "state/timers.h"

/* The value of a vital that has drained to 0 at this very instant, while its timer has yet to run.
 * It reads as 0, and keeps the timer alive through whatever else happens first. */
#define LAST_DROP 1e-12

/* Per second, at or below the max. A delay keeps regen off for as long as the vital drains. */
static double net_rate(const flow *rates)
{
    return (rates->drain > 0 && rates->regen_delay > 0 ? 0 : rates->regen) - rates->drain;
}

double gmbi_flowing_value(const vital_state *vital, flicks now)
{
    if (now >= vital->empties_at) return 0;
    const flow *rates = &vital->flow;
    double rate = net_rate(rates);
    flicks start = vital->since;
    if (rate > 0 && vital->hurt_at != NEVER_HURT) {
        flicks rested = gmbi_later(vital->hurt_at, rates->regen_delay);
        if (rested > start) start = rested;
    }
    double seconds = now > start ? (double)gmbi_time_between(start, now) / FLICKS_PER_SECOND : 0;
    double value = vital->value;
    if (value <= rates->max) return gmbi_amount(gmbi_min(value + rate * seconds, rates->max));

    /* Above its max, a vital only drains. */
    double drained = value - rates->drain * seconds;
    if (drained >= rates->max) return gmbi_amount(drained);
    seconds -= (value - rates->max) / rates->drain;
    return gmbi_amount(rates->max + gmbi_min(rate, 0) * seconds);
}

static flicks time_to_empty(const vital_state *vital)
{
    const flow *rates = &vital->flow;
    if (vital->value <= 0 || rates->drain <= 0) return NEVER;
    if (vital->value < TOLERANCE) return 0;

    double below_max = gmbi_min(vital->value, rates->max);
    if (below_max > 0 && net_rate(rates) >= 0) return NEVER;
    double seconds = (vital->value - below_max) / rates->drain;
    if (below_max > 0) seconds += below_max / -net_rate(rates);
    if (seconds > MAX_SECONDS) return NEVER;
    flicks delay = gmbi_flicks(seconds);
    return delay > 0 ? delay : 1;
}

/* A fatal vital that was drained while its actor could not die kills as soon as he can. */
static bool is_overdue(const actor_state *actor, const vital_state *vital)
{
    return vital->value == 0 && vital->fatal && vital->flow.drain > 0 &&
           net_rate(&vital->flow) <= 0 && !gmbi_is_invulnerable(actor);
}

static void plan_emptying(gmb_world *world, actor_state *actor, vital_state *vital)
{
    vital->empties_at = is_overdue(actor, vital) ? gmbi_actor_clock(world, actor)
                                                 : gmbi_later(vital->since, time_to_empty(vital));
    if (vital->empties_at == NEVER) vital->value = gmbi_snap(vital->value);
    gmbi_schedule_vital(world, actor, vital);
}

/* Moves the vital's last change up to now. */
static void catch_up(const gmb_world *world, const actor_state *actor, vital_state *vital)
{
    double value = gmbi_vital_value(world, actor, vital);
    bool drains_out_now = value == 0 && vital->value > 0 && vital->empties_at != NEVER;
    vital->value = drains_out_now ? LAST_DROP : value;
    vital->since = gmbi_actor_clock(world, actor);
    if (vital->flow.drain > 0) vital->hurt_at = gmbi_actor_clock(world, actor);
}

void gmbi_set_vital(gmb_world *world, actor_state *actor, vital_state *vital, double value)
{
    vital->value = value;
    vital->starts_full = false;
    if (!vital->flows) return;
    vital->since = gmbi_actor_clock(world, actor);
    plan_emptying(world, actor, vital);
}

vital_modifiers gmbi_vital_modifiers(const actor_state *actor, const vital_state *vital)
{
    vital_modifiers sum = {0, 1, 1, 1};
    if (!(actor->cache.traits & TRAIT_VITALS)) return sum;
    const name *key = vital->definition->name->key;
    for (const item_state *item = actor->items; item; item = item->next) {
        const item_form *form = &item->definition->item;
        const name_entry *bonus = gmbi_find_entry(&form->max_bonus, key);
        if (bonus) sum.max_bonus = gmbi_signed_amount(sum.max_bonus + bonus->number * item->stacks);
        sum.max_scale = gmbi_scale_per_stack(sum.max_scale, &form->max_scale, key, item->stacks);
        sum.drain_scale =
            gmbi_scale_per_stack(sum.drain_scale, &form->drain_scale, key, item->stacks);
        sum.recovery_scale =
            gmbi_scale_per_stack(sum.recovery_scale, &form->recovery_scale, key, item->stacks);
    }
    return sum;
}

gmb_status gmbi_prepare_vital(gmb_world *world, const actor_state *actor, vital_state *vital)
{
    double drain = vital->own & OWN_DRAIN
                       ? vital->drain
                       : gmbi_vital_settings(actor->definition, vital->definition).drain;
    return drain > 0 ? gmbi_add_timer(world, &vital->timer) : GMB_OK;
}

/* Also brings the fields that were not written in line with the definitions. */
static flow current_flow(const actor_state *actor, vital_state *vital)
{
    const vital_form settings = gmbi_vital_settings(actor->definition, vital->definition);
    vital->fatal = settings.fatal;
    gmbi_follow_definition(&gmbi_vital_fields, vital, vital->own, &settings);

    const vital_modifiers items = gmbi_vital_modifiers(actor, vital);
    bool drains = !actor->dead && !vital->drain_paused;
    /* Items cannot take a fatal vital's max below 1, which would leave an actor alive at 0 of 0. */
    double least = vital->has_floor ? 1 : gmbi_min(vital->max, 1);
    return (flow){.max = gmbi_amount(gmbi_max((vital->max + items.max_bonus) * items.max_scale,
                                              vital->fatal ? least : 0)),
                  .drain = drains ? gmbi_amount(vital->drain * items.drain_scale) : 0,
                  .regen = actor->dead ? 0 : gmbi_amount(vital->regen * items.recovery_scale),
                  .regen_delay = settings.regen_delay};
}

static void adopt_flow(gmb_world *world, actor_state *actor, vital_state *vital, flow rates)
{
    vital->flow = rates;
    vital->flows = rates.drain > 0 || rates.regen > 0;
    plan_emptying(world, actor, vital);
}

void gmbi_resume_vital(gmb_world *world, actor_state *actor, vital_state *vital)
{
    adopt_flow(world, actor, vital, current_flow(actor, vital));
}

void gmbi_refresh_vital(gmb_world *world, actor_state *actor, vital_state *vital)
{
    const flow old = vital->flow;
    const flow rates = current_flow(actor, vital);
    if (rates.max == old.max && rates.drain == old.drain && rates.regen == old.regen &&
        rates.regen_delay == old.regen_delay) {
        if (vital->value == 0) plan_emptying(world, actor, vital);
        return;
    }
    catch_up(world, actor, vital);
    adopt_flow(world, actor, vital, rates);
}

double gmbi_value_held_to_max(const gmb_world *world, const actor_state *actor,
                              const vital_state *vital)
{
    /* A value above every max that it has had is an overheal, which no item was holding up. */
    const double value = gmbi_vital_value(world, actor, vital);
    return value <= vital->highest_max ? gmbi_min(value, vital->flow.max) : value;
}

static void hold_to_max(gmb_world *world, actor_state *actor, vital_state *vital)
{
    const double held = gmbi_value_held_to_max(world, actor, vital);
    if (held != gmbi_vital_value(world, actor, vital)) gmbi_set_vital(world, actor, vital, held);
    vital->highest_max = 0;
}

void gmbi_refresh_vitals(gmb_world *world, actor_state *actor)
{
    for (size_t i = 0; i < actor->vital_count; i++) {
        vital_state *vital = &actor->vitals[i];
        if (vital->fatal && vital->max < 1 && vital->flow.max >= 1) vital->has_floor = true;
        vital->highest_max = gmbi_max(vital->highest_max, vital->flow.max);
        gmbi_refresh_vital(world, actor, vital);
        if (!actor->gives_running) hold_to_max(world, actor, vital);
    }
}

void gmbi_end_give(gmb_world *world, actor_state *actor)
{
    if (--actor->gives_running > 0) return;
    for (size_t i = 0; i < actor->vital_count; i++)
        if (actor->vitals[i].highest_max > 0) hold_to_max(world, actor, &actor->vitals[i]);
}

double gmbi_vital_start(const actor_state *actor, const vital_state *vital)
{
    double start = gmbi_vital_settings(actor->definition, vital->definition).start;
    if (start == UNSET) return vital->flow.max;
    /* Items that lower the max lower the start too, unless that is an overheal. */
    return start <= vital->max ? gmbi_min(start, vital->flow.max) : start;
}
