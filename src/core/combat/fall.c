/* Turns a fall into a hit. */
#include "combat/hit.h"
#include "combat/hit_options.h"
#include "state/call.h"
#include "state/hooks.h"

typedef struct fall {
    deferred job;
    gmb_actor actor;
    double height, speed;
} fall;

static double amount_on_curve(const fall_form *curve, double height)
{
    if (height <= curve->safe) return 0;
    if (height >= curve->lethal) return curve->max;
    double progress = (height - curve->safe) / (curve->lethal - curve->safe);
    return curve->min + (curve->max - curve->min) * gmbi_power(progress, curve->exponent);
}

static double amount_of(gmb_world *world, const actor_state *actor, const fall *drop)
{
    const definition *def = actor->definition;
    if (def->actor.fall) return gmbi_amount(amount_on_curve(def->actor.fall, drop->height));
    if (!def->hooks[GMB_FALL]) return 0;

    const gmb_value arguments[] = {gmb_number(drop->height), gmb_number(drop->speed)};
    const gmb_event event = {.kind = GMB_FALL,
                             .actor = drop->actor,
                             .arguments = arguments,
                             .argument_count = COUNT_OF(arguments)};
    answer reply = gmbi_call_hook(world, def->hooks[GMB_FALL], &event);
    return reply.type == GMB_NUMBER ? gmbi_amount(reply.number) : 0;
}

static gmb_status land(gmb_world *world, const fall *drop, gmb_outcome *outcome)
{
    actor_state *actor = gmbi_find_target(world, drop->actor);
    if (!actor || actor->dead) return GMB_OK;
    const definition *type = gmbi_read_type(world, gmbi_find_key(&world->catalog.names, "fell"));
    if (!type) return gmbi_failed(world);
    hit_state hit;
    gmbi_open_hit(&hit, actor, 0, type);
    gmbi_skip_steps(&hit, SKIP_AVOID);
    const gmb_field data[] = {{"height", gmb_number(drop->height)}};
    CHECK(gmbi_set_hit_data(world, &hit, GMB_MAP_OF(data)));
    hit.parts->amount = hit.raw = amount_of(world, actor, drop);
    gmbi_land_hit(world, &hit, ENTER_AT_GATE, outcome);
    return GMB_OK;
}

static void run_queued_fall(gmb_world *world, deferred *job)
{
    fall *drop = CONTAINER_OF(job, fall, job);
    gmbi_succeeded(world, land(world, drop, NULL));
    gmbi_free(&world->heap, drop, sizeof *drop);
}

static gmb_status send_fall(gmb_world *world, fall drop, gmb_outcome *outcome)
{
    if (outcome) *outcome = (gmb_outcome){.queued = world->call.frame != NULL};
    if (!world->call.frame) return gmbi_finish_with(world, land(world, &drop, outcome));
    if (!gmbi_may_defer(world)) return GMB_OK;
    fall *queued = gmbi_allocate(&world->heap, sizeof *queued);
    if (!queued) return gmbi_failed(world);
    *queued = drop;
    queued->job.run = run_queued_fall;
    gmbi_defer(world, &queued->job);
    return GMB_OK;
}

gmb_status gmb_actor_fall(gmb_world *world, gmb_actor actor, double height, gmb_outcome *outcome)
{
    if (!gmbi_edit_actor(world, actor)) return gmbi_failed(world);
    CHECK(gmbi_check_range(&world->errors, height, RANGE_AMOUNT, "the height"));
    double speed = gmbi_amount(sqrt(2 * world->state.values.gravity * height));
    return send_fall(world, (fall){.actor = actor, .height = gmbi_snap(height), .speed = speed},
                     outcome);
}

gmb_status gmb_actor_land(gmb_world *world, gmb_actor actor, double speed, gmb_outcome *outcome)
{
    if (!gmbi_edit_actor(world, actor)) return gmbi_failed(world);
    CHECK(gmbi_check_range(&world->errors, speed, RANGE_AMOUNT, "the speed"));
    double height = gmbi_amount(speed * speed / (2 * world->state.values.gravity));
    return send_fall(world, (fall){.actor = actor, .height = height, .speed = gmbi_snap(speed)},
                     outcome);
}
