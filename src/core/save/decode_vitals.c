#include "save/decode_vitals.h"

#include "state/vitals.h"

#include <string.h>

typedef struct saved_vital {
    vital_state state; /* at its last change */
    double value_now;
    bool was_renamed;
} saved_vital;

static flicks get_hurt_time(decoder *job)
{
    const uint64_t most = job->version == 1 ? (uint64_t)job->values->now + 1 : UINT64_MAX;
    const uint64_t count = gmbi_get_count(&job->in, most);
    if (!count) return NEVER_HURT;
    return job->version == 1 ? (flicks)(count - 1) : gmbi_time_before_now(job, count - 1);
}

static saved_vital get_vital(decoder *job)
{
    reader *in = &job->in;
    bool was_renamed = false;
    vital_state vital = {.definition = gmbi_get_definition(job, SPACE_VITAL, &was_renamed),
                         .since = job->values->now};
    const unsigned fields = (unsigned)gmbi_get_count(in, UINT8_MAX);
    vital.own = (uint8_t)(fields & ~SAVED_FLOOR);
    vital.has_floor = fields & SAVED_FLOOR;
    gmbi_expect(in, !vital.has_floor || job->version > 1);
    gmbi_get_overrides(job, &gmbi_vital_fields, vital.own, &vital, NULL);
    const double value_now = vital.value = gmbi_snap(gmbi_get_number(in, RANGE_AMOUNT));
    vital.hurt_at = get_hurt_time(job);
    if (!gmbi_is_export(job) && gmbi_get_boolean(in)) {
        vital.value = gmbi_get_number(in, RANGE_AMOUNT);
        vital.since = gmbi_get_past(job);
    }
    return (saved_vital){vital, value_now, was_renamed};
}

/* An actor's health comes first, and its other vitals are in order of name. */
static int compare_vitals(const decoder *job, const saved_vital *left, const saved_vital *right)
{
    const name *first = left->state.definition->name->key;
    const name *second = right->state.definition->name->key;
    if (first == second) return 0;
    if (first == job->world->health) return -1;
    return second == job->world->health ? 1 : gmbi_compare_names(first->text, second->text);
}

/* The save has them in order, but a rename can change that, or make two vitals one. Then the one
 * that kept its name stays. */
static void insert_vital(decoder *job, const saved_vital *vital)
{
    saved_vital *all = job->vitals.entries;
    size_t place = job->vitals.count;
    while (place > 0 && compare_vitals(job, &all[place - 1], vital) > 0)
        place--;
    if (place > 0 && compare_vitals(job, &all[place - 1], vital) == 0) {
        gmbi_expect(&job->in, vital->was_renamed || all[place - 1].was_renamed);
        if (!vital->was_renamed) all[place - 1] = *vital;
    } else if (gmbi_append(job, &job->vitals, vital, sizeof *vital)) {
        all = job->vitals.entries;
        memmove(all + place + 1, all + place, (job->vitals.count - 1 - place) * sizeof *all);
        all[place] = *vital;
    }
}

void gmbi_get_vitals(decoder *job)
{
    job->vitals.count = 0;
    for (uint64_t left = gmbi_get_count(&job->in, UINT16_MAX); left > 0 && gmbi_is_decoding(job);
         left--) {
        const saved_vital vital = get_vital(job);
        if (vital.state.definition) insert_vital(job, &vital);
    }
}

void gmbi_resume_saved_vitals(decoder *job, actor_state *actor)
{
    gmb_world *world = job->world;
    const saved_vital *saved = job->vitals.entries;
    for (size_t i = 0; i < actor->vital_count && gmbi_is_decoding(job); i++) {
        vital_state *vital = &actor->vitals[i];
        *vital = saved[i].state;
        if (!gmbi_expect_success(&job->in, gmbi_prepare_vital(world, actor, vital))) return;
        gmbi_resume_vital(world, actor, vital);
        /* Version 1 lacks the floor. A max that was written and is at least 1 today had one. */
        if (job->version == 1) vital->has_floor = vital->own & OWN_MAX && vital->flow.max >= 1;

        /* Rates that were rebalanced since the save apply from now on, not backwards. */
        if (gmbi_vital_value(world, vital) != saved[i].value_now ||
            vital->empties_at < gmbi_now(world)) {
            vital->value = saved[i].value_now;
            vital->since = gmbi_now(world);
            gmbi_resume_vital(world, actor, vital);
        }
    }
}
