/* Plays a game round by round. Each branch that is still going plays the round along every path,
 * and the branches that come of that merge where they are equal. */
#include "odds/branch_key.h"
#include "odds/path.h"
#include "odds/results.h"
#include "state/access.h"
#include "state/journal.h"

/* The search stops once the games that are still going are less likely than this. */
#define CLOSE_ENOUGH 1e-12

typedef struct open_branch {
    tallied entry;
    branch state;
} open_branch;

typedef struct search {
    gmb_world *world;
    gmb_round_function *round;
    void *context;
    gmb_odds_options options;
    path playing;
    uint64_t calls;
    tally results, going_on;
    double unfinished;
    branch draft;
    array key_room;
} search;

static gmb_status begin_game(search *job)
{
    CHECK(gmbi_begin_try(job->world));
    job->playing.try_depth = job->world->try_depth;
    return GMB_OK;
}

static void end_game(search *job)
{
    while (job->world->try_depth >= job->playing.try_depth)
        gmbi_undo_try(job->world);
}

static gmb_status call_back(search *job, gmb_round_function *function, uint64_t round,
                            gmb_value *result)
{
    gmb_world *world = job->world;
    *result = function(world, round, job->context);
    if (result->type == GMB_FAILURE)
        return FAIL(&world->errors, GMB_INVALID, "%s", result->string ? result->string : "failed");
    if (world->try_depth != job->playing.try_depth)
        return FAIL(&world->errors, GMB_INVALID,
                    "a round of the odds began a try and did not end it");
    if (job->playing.status == GMB_OK) return GMB_OK;
    return FAIL(&world->errors, job->playing.status, "not enough memory for the draws of a round");
}

/* ---- Following every branch ------------------------------------------------------------------ */

static gmb_status ask_for_key(search *job, uint64_t round, fingerprint *key)
{
    gmb_value value;
    CHECK(call_back(job, job->options.key, round, &value));
    if (!(value.type == GMB_STRING && value.string) &&
        !(value.type == GMB_NUMBER && !isnan(value.number)))
        return MISMATCH(&job->world->errors, value, "the result of 'key'", "a string or a number");
    gmbi_mix_value(key, value);
    return GMB_OK;
}

/* Adds the world as it stands to the branches of the next round. */
static gmb_status carry_on(search *job, uint64_t round, double chance_before)
{
    gmb_world *world = job->world;
    fingerprint key = {0, 0};
    if (job->options.key) CHECK(ask_for_key(job, round, &key));
    CHECK(gmbi_draft_branch(world, &job->draft));
    if (!job->options.key) CHECK(gmbi_branch_key(world, &job->draft, &job->key_room, &key));

    tallied *equal = gmbi_find_tallied(&job->going_on, key);
    if (!equal) {
        branch kept;
        CHECK(gmbi_keep_branch(&world->heap, &job->draft, &kept));
        open_branch *added = gmbi_add_tallied(&world->heap, &job->going_on, key, sizeof *added);
        if (!added) {
            gmbi_free_branch(&world->heap, &kept);
            return gmbi_failed(world);
        }
        added->state = kept;
        equal = &added->entry;
    }
    equal->chance += chance_before * job->playing.chance;
    return GMB_OK;
}

static gmb_status play_path(search *job, const open_branch *from, uint64_t round)
{
    path *playing = &job->playing;
    CHECK(gmbi_enter_branch(job->world, &from->state));
    gmbi_begin_path(playing);
    gmb_value result;
    CHECK(call_back(job, job->round, round, &result));

    const double chance = from->entry.chance * playing->chance;
    if (playing->needs_sampling) return GMB_OK;
    if (!playing->is_negligible && result.type != GMB_NIL)
        return gmbi_count_result(job->world, &job->results, result, chance);
    if (!playing->is_negligible && round < job->options.rounds)
        return carry_on(job, round, from->entry.chance);
    job->unfinished += chance;
    return GMB_OK;
}

static gmb_status play_every_path(search *job, const open_branch *from, uint64_t round)
{
    path *playing = &job->playing;
    for (bool more = true; more; more = gmbi_advance_path(playing)) {
        if (job->calls == job->options.paths) playing->needs_sampling = true;
        if (playing->needs_sampling) break;
        playing->calls_left = job->options.paths - ++job->calls;
        CHECK(begin_game(job));
        gmb_status status = play_path(job, from, round);
        end_game(job);
        CHECK(status);
    }
    return GMB_OK;
}

static void free_branches(memory *heap, tally *branches)
{
    for (tallied *each = branches->first; each; each = each->next)
        gmbi_free_branch(heap, &((open_branch *)each)->state);
    gmbi_free_tally(heap, branches);
}

static double total_chance(const tally *branches)
{
    double total = 0;
    for (const tallied *each = branches->first; each; each = each->next)
        total += each->chance;
    return total;
}

/* It gives up, without failing, once `playing.needs_sampling` is set. */
static gmb_status follow_branches(search *job)
{
    const open_branch start = {.entry.chance = 1};
    gmb_status status = play_every_path(job, &start, 1);
    for (uint64_t round = 2; status == GMB_OK && !job->playing.needs_sampling &&
                             total_chance(&job->going_on) >= CLOSE_ENOUGH;
         round++) {
        tally branches = job->going_on;
        job->going_on = (tally){.first = NULL};
        for (const tallied *each = branches.first; each && status == GMB_OK; each = each->next)
            status = play_every_path(job, (const open_branch *)each, round);
        free_branches(&job->world->heap, &branches);
    }
    job->unfinished += total_chance(&job->going_on);
    free_branches(&job->world->heap, &job->going_on);
    return status;
}

/* ---- Sampling -------------------------------------------------------------------------------- */

static gmb_status play_sample(search *job, uint64_t seed)
{
    job->world->state.values.random = seed;
    for (uint64_t round = 1; round <= job->options.rounds; round++) {
        gmb_value result;
        CHECK(call_back(job, job->round, round, &result));
        if (result.type != GMB_NIL) return gmbi_count_result(job->world, &job->results, result, 1);
    }
    job->unfinished++;
    return GMB_OK;
}

static gmb_status sample(search *job)
{
    gmbi_free_tally(&job->world->heap, &job->results);
    job->unfinished = 0;
    job->playing.is_sampled = true;
    uint64_t seeds = job->world->state.values.random;
    for (uint64_t run = 0; run < job->options.runs; run++) {
        CHECK(begin_game(job));
        gmb_status status = play_sample(job, gmbi_random_word(&seeds));
        end_game(job);
        CHECK(status);
    }
    return GMB_OK;
}

/* ---- The call -------------------------------------------------------------------------------- */

static gmb_status check_options(report *errors, const gmb_odds_options *options)
{
    if (options->size != sizeof *options)
        return FAIL(errors, GMB_INVALID, "start gmb_odds_options from GMB_ODDS_OPTIONS_INIT");
    if (options->rounds && options->runs) return GMB_OK;
    return FAIL(errors, GMB_INVALID, "'%s' must be at least 1", options->runs ? "rounds" : "runs");
}

static gmb_status search_and_report(search *job, gmb_odds *odds)
{
    CHECK(follow_branches(job));
    const bool exact = !job->playing.needs_sampling;
    if (!exact) CHECK(sample(job));
    const double total = exact ? 1 : (double)job->options.runs;
    CHECK(gmbi_report_results(job->world, &job->results, total, odds));
    odds->exact = exact;
    odds->unfinished = job->unfinished / total;
    return GMB_OK;
}

gmb_status gmb_find_odds(gmb_world *world, gmb_round_function *round, void *context,
                         const gmb_odds_options *options, gmb_odds *odds)
{
    static const gmb_odds_options defaults = GMB_ODDS_OPTIONS_INIT;
    CHECK(gmbi_check_output(world, odds));
    *odds = (gmb_odds){.chances = NULL};
    CHECK(gmbi_allow(world, NOT_IN_HOOK | NOT_IN_LOAD, "work out odds"));
    if (!round) return MISMATCH(&world->errors, gmb_nil(), "the round", "a function");
    if (!options) options = &defaults;
    CHECK(check_options(&world->errors, options));

    search job = {.world = world, .round = round, .context = context, .options = *options};
    path *outer = world->path;
    world->path = &job.playing;
    gmb_status status = search_and_report(&job, odds);
    world->path = outer;
    /* Odds that were sampled inside a round of other odds make those a sample too. */
    if (job.playing.is_sampled) gmbi_abandon_exactness(world);

    gmbi_free_tally(&world->heap, &job.results);
    gmbi_free_draft(&world->heap, &job.draft);
    gmbi_array_free(&world->heap, &job.key_room);
    gmbi_array_free(&world->heap, &job.playing.draws);
    return status;
}
