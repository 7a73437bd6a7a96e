/* Hits everyone within a radius. */
#include "combat/hit.h"
#include "combat/hit_options.h"
#include "combat/hit_parts.h"
#include "state/actor.h"
#include "state/call.h"
#include "state/hooks.h"
#include "state/item.h"
#include "state/journal.h"
#include "state/lint.h"
#include "state/running.h"

#include <stdlib.h>
#include <string.h>

typedef struct victim {
    gmb_actor actor;
    uint64_t id;
    double distance;
    gmb_vector direction;
} victim;

/* A checked blast, which owes nothing to its caller's memory but the list of targets. */
typedef struct blast_plan {
    gmb_blast_options blast; /* `amount` is the total of the parts */
    gmb_actor credit;
    data_map *data;
    char hit[offsetof(hit_state, armor)]; /* what each victim gets, but for the amount */
    size_t hit_size;
} blast_plan;

typedef struct queued_blast {
    deferred job;
    blast_plan plan;
    bound_hook culprit; /* a copy: a listener may be gone by the time that the blast runs */
    char where[256];
    gmb_actor targets[];
} queued_blast;

static size_t listed_count(const gmb_blast_options *blast)
{
    return blast->target_count == GMB_EVERY_ACTOR ? 0 : blast->target_count;
}

static gmb_status check_blast(gmb_world *world, const gmb_blast_options *blast)
{
    report *errors = &world->errors;
    CHECK(gmbi_check_vector(errors, &blast->at, "'at'"));
    CHECK(gmbi_check_range(errors, blast->radius, RANGE_AMOUNT, "'radius'"));
    CHECK(gmbi_check_range(errors, blast->amount, RANGE_AMOUNT, "'amount'"));
    CHECK(gmbi_check_range(errors, blast->inner, RANGE_AMOUNT, "'inner'"));
    CHECK(gmbi_check_range(errors, blast->min, RANGE_AMOUNT, "'min'"));
    CHECK(gmbi_check_range(errors, blast->falloff, RANGE_AMOUNT, "'falloff'"));
    if (blast->inner > blast->radius)
        return FAIL(errors, GMB_INVALID, "'inner' (%s) must be at most 'radius' (%s)",
                    NUMBER_TEXT(blast->inner), NUMBER_TEXT(blast->radius));
    if (blast->parts ? blast->amount > 0 || blast->type : blast->part_count > 0)
        return FAIL(errors, GMB_INVALID,
                    "set either 'amount' and 'type', or 'parts' and 'part_count'");
    if (blast->targets ? blast->target_count == GMB_EVERY_ACTOR : listed_count(blast) > 0)
        return FAIL(errors, GMB_INVALID, "set 'targets' and 'target_count' together");
    for (size_t i = 0; blast->targets && i < blast->target_count; i++)
        if (!gmbi_read_actor(world, blast->targets[i], "actor in 'targets'"))
            return gmbi_failed(world);
    return GMB_OK;
}

/* If this succeeds, the caller releases the plan's data. */
static gmb_status make_plan(gmb_world *world, const gmb_blast_options *given, blast_plan *plan)
{
    /* A program that was compiled against release 1.0 passes a shorter struct. */
    const bool is_short = given && given->size == offsetof(gmb_blast_options, parts);
    if (!given || (given->size && given->size != sizeof *given && !is_short))
        return FAIL(&world->errors, GMB_INVALID,
                    "start gmb_blast_options from zeroes, or from GMB_BLAST_OPTIONS_INIT");
    gmb_blast_options *blast = &plan->blast;
    *blast = (gmb_blast_options)GMB_BLAST_OPTIONS_INIT;
    memcpy(blast, given, is_short ? given->size : sizeof *given);
    if (!blast->literal_zeroes && blast->falloff == 0) blast->falloff = 1;
    if (!blast->literal_zeroes && !blast->targets && !blast->target_count)
        blast->target_count = GMB_EVERY_ACTOR;
    CHECK(check_blast(world, blast));

    hit_state hit;
    const gmb_part whole = {blast->amount, blast->type};
    CHECK(gmbi_open_hit_of_parts(world, &hit, NULL, blast->parts ? blast->parts : &whole,
                                 blast->parts ? blast->part_count : 1));
    gmb_hit_options options = gmbi_hit_options_of(blast);
    options.data = NULL; /* one map serves all the victims */
    CHECK(gmbi_read_hit_options(world, &hit, &options));
    blast->amount = hit.raw;
    plan->credit = gmbi_actor_handle(hit.credit);
    plan->hit_size = gmbi_request_size(&hit);
    memcpy(plan->hit, &hit, plan->hit_size);

    gmb_value data = blast->data ? *blast->data : gmb_nil();
    CHECK(gmbi_read_data(world, &data));
    plan->data = NULL;
    return gmbi_data_merge(&world->heap, &plan->data, data);
}

static gmb_status add_if_near(gmb_world *world, const gmb_blast_options *blast, actor_state *actor)
{
    if (!actor || actor->dead || actor->destroy_pending || !actor->has_position) return GMB_OK;
    double x = actor->position.x - blast->at.x;
    double y = actor->position.y - blast->at.y;
    double z = actor->position.z - blast->at.z;
    double distance = sqrt(x * x + y * y + z * z);
    if (distance >= blast->radius) return GMB_OK;

    /* At the very centre there is no way out, so it is up. */
    victim near = {gmbi_actor_handle(actor), gmbi_id_of(actor), distance, {0, 0, 1}};
    if (distance > 0) near.direction = (gmb_vector){x / distance, y / distance, z / distance};
    CHECK(gmbi_touch(world, actor));
    return gmbi_array_push(&world->heap, &world->scratch.victims, &near, sizeof near);
}

static int by_victim_id(const void *left, const void *right)
{
    uint64_t first = ((const victim *)left)->id;
    uint64_t second = ((const victim *)right)->id;
    return (first > second) - (first < second);
}

/* All that can fail is done here, before anyone is hit. */
static gmb_status find_victims(gmb_world *world, const gmb_blast_options *blast)
{
    array *victims = &world->scratch.victims;
    victims->count = 0;
    if (blast->target_count != GMB_EVERY_ACTOR) {
        for (size_t i = 0; i < blast->target_count; i++)
            CHECK(add_if_near(world, blast, gmbi_find_actor(world, blast->targets[i])));
        if (victims->count) qsort(victims->entries, victims->count, sizeof(victim), by_victim_id);
    } else {
        FOR_EACH_ACTOR (actor, world)
            CHECK(add_if_near(world, blast, actor));
    }
    return gmbi_reserve_record(world);
}

static double amount_at(const gmb_blast_options *blast, double distance)
{
    if (distance <= blast->inner) return gmbi_amount(blast->amount);
    double nearness = 1 - (distance - blast->inner) / (blast->radius - blast->inner);
    double share = gmbi_power(gmbi_max(nearness, 0), blast->falloff);
    return gmbi_amount(blast->min + (blast->amount - blast->min) * share);
}

static void finish_death_of_source(gmb_world *world)
{
    call_state *call = &world->call;
    actor_state *source = gmbi_find_actor(world, call->blast_source);
    if (source && call->blast_source_death)
        gmbi_end_effects(world, source, call->blast_source_death);
    call->blast_source = (gmb_actor){0};
    call->blast_source_death = 0;
}

/* It fails only if memory runs out before the hit begins. */
static gmb_status hit_victim(gmb_world *world, const blast_plan *plan, actor_state *target,
                             const victim *near)
{
    hit_state hit;
    memcpy(&hit, plan->hit, plan->hit_size);
    hit.target = target;
    gmbi_recall_source(world, &hit, plan->blast.source, plan->credit);
    hit.direction = near->direction;
    hit.has_direction = true;
    gmbi_share_total(&hit, ALL_PARTS, amount_at(&plan->blast, near->distance), NULL, ROUND_NONE);
    hit.raw = gmbi_total(&hit);

    CHECK(gmbi_reserve_record(world));
    if (plan->data) {
        gmbi_publish(world, &hit)->has_data = true;
        hit.record->data = gmbi_data_share(plan->data);
    }
    gmbi_land_hit(world, &hit, ENTER_AT_GATE, NULL);
    return GMB_OK;
}

/* `culprit` is the hook that queued it, or NULL. Returns how many it hit. */
static size_t hit_victims(gmb_world *world, const blast_plan *plan, const bound_hook *culprit)
{
    const victim *victims = world->scratch.victims.entries;
    size_t count = 0;
    world->call.blast_source = plan->blast.source;
    for (size_t i = 0; i < world->scratch.victims.count; i++) {
        actor_state *target = gmbi_find_target(world, victims[i].actor);
        if (!target || (i > 0 && victims[i].id == victims[i - 1].id)) continue;
        if (culprit && !gmbi_extend_chain(world, culprit)) break;
        if (!gmbi_succeeded(world, hit_victim(world, plan, target, &victims[i]))) break;
        gmbi_sweep(world);
        count++;
    }
    finish_death_of_source(world);
    return count;
}

static size_t queued_size(const gmb_blast_options *blast)
{
    return sizeof(queued_blast) + listed_count(blast) * sizeof(gmb_actor);
}

static void run_queued_blast(gmb_world *world, deferred *job)
{
    queued_blast *queued = CONTAINER_OF(job, queued_blast, job);
    const blast_plan *plan = &queued->plan;
    /* Past the limit it could hit nobody, and looking for victims is the costly part. */
    if (!world->call.chain_reported && gmbi_succeeded(world, find_victims(world, &plan->blast)))
        hit_victims(world, plan, &queued->culprit);
    gmbi_data_release(&world->heap, plan->data);
    gmbi_free(&world->heap, queued, queued_size(&plan->blast));
}

static gmb_status queue_blast(gmb_world *world, const blast_plan *plan)
{
    const gmb_blast_options *blast = &plan->blast;
    if (!gmbi_may_defer(world)) return GMB_OK;
    queued_blast *queued = gmbi_allocate(&world->heap, queued_size(blast));
    if (!queued) return gmbi_failed(world);
    queued->plan = *plan;
    gmbi_data_share(plan->data);
    if (blast->targets)
        queued->plan.blast.targets =
            memcpy(queued->targets, blast->targets, blast->target_count * sizeof(gmb_actor));
    queued->culprit = *world->call.frame->hook;
    gmbi_format(queued->where, sizeof queued->where, "%s", queued->culprit.hook.where);
    queued->culprit.hook.where = queued->where;
    queued->job = (deferred){.run = run_queued_blast, .pinned = {blast->source, blast->item}};
    gmbi_defer(world, &queued->job);
    return GMB_OK;
}

static gmb_status set_off(gmb_world *world, const blast_plan *plan, size_t *hit_count)
{
    CHECK(find_victims(world, &plan->blast));
    const pins held = gmbi_pin(world, (pins){plan->blast.source, plan->blast.item});
    size_t count = hit_victims(world, plan, NULL);
    gmbi_unpin(world, held);
    if (hit_count) *hit_count = count;
    return gmbi_finish(world);
}

gmb_status gmb_blast(gmb_world *world, const gmb_blast_options *blast, size_t *hit_count)
{
    if (hit_count) *hit_count = 0;
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "set off a blast"));
    blast_plan plan;
    CHECK(make_plan(world, blast, &plan));
    for (size_t i = 0; gmbi_lints(world) && i < listed_count(&plan.blast); i++)
        gmbi_lint_blast_target(world, gmbi_find_actor(world, plan.blast.targets[i]));
    const size_t listed = plan.blast.target_count;
    world->work += WORK_PER_ACTOR * (listed == GMB_EVERY_ACTOR ? world->state.by_id.count : listed);
    gmb_status status =
        world->call.frame ? queue_blast(world, &plan) : set_off(world, &plan, hit_count);
    gmbi_data_release(&world->heap, plan.data);
    return gmbi_tell_slips(world, status);
}
