/* Hits everyone within a radius. */
#include "combat/hit.h"
#include "combat/hit_arguments.h"
#include "combat/removal.h"
#include "state/call.h"
#include "state/entities.h"
#include "state/faults.h"
#include "state/journal.h"

#include <stdlib.h>

typedef struct victim {
    gmb_actor actor;
    uint64_t id;
    double distance;
    gmb_vector direction;
} victim;

typedef struct queued_blast {
    deferred job;
    gmb_blast_options blast;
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
    if (!blast || blast->size != sizeof *blast)
        return FAIL(errors, GMB_INVALID, "start gmb_blast_options from GMB_BLAST_OPTIONS_INIT");
    CHECK(gmbi_check_vector(errors, &blast->at, "'at'"));
    CHECK(gmbi_check_range(errors, blast->radius, RANGE_AMOUNT, "'radius'"));
    CHECK(gmbi_check_range(errors, blast->amount, RANGE_AMOUNT, "'amount'"));
    CHECK(gmbi_check_range(errors, blast->inner, RANGE_AMOUNT, "'inner'"));
    CHECK(gmbi_check_range(errors, blast->min, RANGE_AMOUNT, "'min'"));
    CHECK(gmbi_check_range(errors, blast->falloff, RANGE_AMOUNT, "'falloff'"));
    if (blast->inner > blast->radius)
        return FAIL(errors, GMB_INVALID, "'inner' (%s) must be at most 'radius' (%s)",
                    NUMBER_TEXT(blast->inner), NUMBER_TEXT(blast->radius));
    if (!gmbi_read_type(world, blast->type)) return gmbi_failed(world);
    if (blast->targets ? blast->target_count == GMB_EVERY_ACTOR : listed_count(blast) > 0)
        return FAIL(errors, GMB_INVALID, "set 'targets' and 'target_count' together");
    for (size_t i = 0; blast->targets && i < blast->target_count; i++)
        if (!gmbi_read_actor(world, blast->targets[i], "actor in 'targets'"))
            return gmbi_failed(world);
    actor_state *source = NULL;
    return gmbi_read_source(world, blast->source, &source);
}

static gmb_status add_if_near(gmb_world *world, const gmb_blast_options *blast, actor_state *actor)
{
    if (!actor || actor->dead || !actor->has_position) return GMB_OK;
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

static int by_id(const void *left, const void *right)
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
        if (victims->count) qsort(victims->entries, victims->count, sizeof(victim), by_id);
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

static void end_effects_of_source(gmb_world *world)
{
    call_state *call = &world->call;
    const actor_state *source = gmbi_find_actor(world, call->blast_source);
    if (source && call->blast_source_death)
        gmbi_end_effects(world, source, call->blast_source_death);
    call->blast_source = (gmb_actor){0};
    call->blast_source_death = 0;
}

/* `culprit` is the hook that queued it, or NULL. Returns how many it hit. */
static size_t hit_victims(gmb_world *world, const gmb_blast_options *blast,
                          const bound_hook *culprit)
{
    const victim *victims = world->scratch.victims.entries;
    size_t count = 0;
    world->call.blast_source = blast->source;
    for (size_t i = 0; i < world->scratch.victims.count; i++) {
        actor_state *target = gmbi_find_actor(world, victims[i].actor);
        if (!target || (i > 0 && victims[i].id == victims[i - 1].id)) continue;
        if (culprit && !gmbi_extend_chain(world, culprit)) break;

        /* This fails only if hooks have kept the records of earlier victims. */
        if (!gmbi_succeeded(world, gmbi_reserve_record(world))) break;
        hit_state hit;
        gmbi_open_hit(&hit, target, amount_at(blast, victims[i].distance),
                      gmbi_read_type(world, blast->type));
        hit.source = gmbi_find_actor(world, blast->source);
        hit.direction = victims[i].direction;
        hit.has_direction = true;
        gmbi_land_hit(world, &hit, ENTER_AT_GATE, NULL);
        gmbi_sweep(world);
        count++;
    }
    end_effects_of_source(world);
    return count;
}

static size_t queued_size(const gmb_blast_options *blast)
{
    return sizeof(queued_blast) + listed_count(blast) * sizeof(gmb_actor);
}

static void run_queued(gmb_world *world, deferred *job)
{
    queued_blast *queued = CONTAINER_OF(job, queued_blast, job);
    /* Past the limit it could hit nobody, and looking for victims is the costly part. */
    if (!world->call.chain_reported && gmbi_succeeded(world, find_victims(world, &queued->blast)))
        hit_victims(world, &queued->blast, &queued->culprit);
    gmbi_free(&world->heap, queued, queued_size(&queued->blast));
}

static gmb_status queue(gmb_world *world, const gmb_blast_options *blast)
{
    if (!gmbi_may_defer(world)) return GMB_OK;
    queued_blast *queued = gmbi_allocate(&world->heap, queued_size(blast));
    if (!queued) return gmbi_failed(world);
    queued->blast = *blast;
    if (blast->targets)
        queued->blast.targets =
            memcpy(queued->targets, blast->targets, blast->target_count * sizeof(gmb_actor));
    queued->culprit = *world->call.frame->hook;
    gmbi_format(queued->where, sizeof queued->where, "%s", queued->culprit.hook.where);
    queued->culprit.hook.where = queued->where;
    queued->job.run = run_queued;
    gmbi_defer(world, &queued->job);
    return GMB_OK;
}

gmb_status gmb_blast(gmb_world *world, const gmb_blast_options *blast, size_t *hit_count)
{
    if (hit_count) *hit_count = 0;
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "set off a blast"));
    CHECK(check_blast(world, blast));
    const bool is_everywhere = blast->target_count == GMB_EVERY_ACTOR;
    world->work +=
        WORK_PER_ACTOR * (is_everywhere ? world->state.by_id.count : blast->target_count);
    if (world->call.frame) return queue(world, blast);

    const gmb_blast_options copy = *blast; /* a hook could change the caller's */
    CHECK(find_victims(world, &copy));
    size_t count = hit_victims(world, &copy, NULL);
    if (hit_count) *hit_count = count;
    return gmbi_finish(world);
}
