/* Plays every branch of a game, or samples it, and reports the chance of each result. */
#include "odds/tally.h"
#include "state/gmb_world.h"

#include "base/value.h"
#include "odds/branch.h"
#include "odds/path.h"
#include "state/call.h"
#include "state/journal.h"

#include <stdlib.h>

/* ---- Results --------------------------------------------------------------------------------- */

typedef struct counted_result {
    tallied entry;
    gmb_value value;
} counted_result;

/* Checks what a round returned, which is not nil, and adds `weight` to it. */
static gmb_status count_result(gmb_world *world, tally *results, gmb_value result, double weight)
{
    const bool is_string = result.type == GMB_STRING && result.string;
    const bool is_number = result.type == GMB_NUMBER && !isnan(result.number);
    if (!is_string && !is_number && result.type != GMB_BOOLEAN)
        return MISMATCH(&world->errors, result, "the result of a round",
                        "a number, string or boolean, or nil to go on");
    fingerprint key = {0, 0};
    gmbi_mix_value(&key, result);
    tallied *known = gmbi_find_tallied(results, key);
    if (!known) {
        if (is_string)
            result.string =
                gmbi_arena_text(&world->heap, &results->storage, result.string, result.count);
        counted_result *added = is_string && !result.string
                                    ? NULL
                                    : gmbi_add_tallied(&world->heap, results, key, sizeof *added);
        if (!added) return gmbi_last_failure(&world->errors);
        added->value = result;
        known = &added->entry;
    }
    known->chance += weight;
    return GMB_OK;
}

static int by_result(const void *left_entry, const void *right_entry)
{
    const gmb_value *left = &((const gmb_result_chance *)left_entry)->result;
    const gmb_value *right = &((const gmb_result_chance *)right_entry)->result;
    if (left->type != right->type) return left->type < right->type ? -1 : 1;
    if (left->type == GMB_BOOLEAN) return left->boolean ? 1 : -1;
    if (left->type == GMB_NUMBER) return left->number < right->number ? -1 : 1;
    int order = memcmp(left->string, right->string,
                       left->count < right->count ? left->count : right->count);
    return order ? order : (left->count < right->count ? -1 : 1);
}

static void find_mean(gmb_odds *odds)
{
    double sum = 0;
    double finished = 0;
    for (size_t i = 0; i < odds->count; i++) {
        const gmb_result_chance *each = &odds->chances[i];
        if (each->result.type != GMB_NUMBER) return;
        sum += each->result.number * each->chance;
        finished += each->chance;
    }
    odds->has_mean = finished > 0;
    odds->mean = odds->has_mean ? sum / finished : 0;
}

/* Fills in the chances and the mean. A chance is its weight divided by `total_weight`. */
static gmb_status report_results(gmb_world *world, tally *results, double total_weight,
                                 gmb_odds *odds)
{
    array *list = &world->scratch.chances;
    list->count = 0;
    for (const tallied *each = results->first; each; each = each->next) {
        const gmb_result_chance entry = {((const counted_result *)each)->value,
                                         each->chance / total_weight};
        CHECK(gmbi_array_push(&world->heap, list, &entry, sizeof entry));
    }
    if (list->count > 1) qsort(list->entries, list->count, sizeof(gmb_result_chance), by_result);

    /* The strings lie in the tally's storage, which the world now keeps. */
    gmbi_arena_free(&world->heap, &world->scratch.chance_texts);
    world->scratch.chance_texts = results->storage;
    results->storage = (arena){0};
    odds->chances = list->entries;
    odds->count = list->count;
    find_mean(odds);
    return GMB_OK;
}

/* ---- The search ------------------------------------------------------------------------------ */

/* The search stops once the games that are still going are less likely than this. */
#define CLOSE_ENOUGH 1e-12

typedef struct open_branch {
    tallied entry;
    branch state;
} open_branch;

typedef struct odds_search {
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
} odds_search;

static gmb_status begin_game(odds_search *job)
{
    CHECK(gmbi_begin_try(job->world));
    job->playing.try_depth = job->world->try_depth;
    return GMB_OK;
}

static void end_game(odds_search *job)
{
    while (job->world->try_depth >= job->playing.try_depth)
        gmbi_undo_try(job->world);
}

static gmb_status call_back(odds_search *job, gmb_round_function *function, uint64_t round,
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

static gmb_status ask_for_key(odds_search *job, uint64_t round, fingerprint *key)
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
static gmb_status carry_on(odds_search *job, uint64_t round, double chance_before)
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

static gmb_status play_path(odds_search *job, const open_branch *from, uint64_t round)
{
    path *playing = &job->playing;
    CHECK(gmbi_enter_branch(job->world, &from->state));
    gmbi_begin_path(playing);
    gmb_value result;
    CHECK(call_back(job, job->round, round, &result));

    const double chance = from->entry.chance * playing->chance;
    if (playing->needs_sampling) return GMB_OK;
    if (!playing->is_negligible && result.type != GMB_NIL)
        return count_result(job->world, &job->results, result, chance);
    if (!playing->is_negligible && round < job->options.rounds)
        return carry_on(job, round, from->entry.chance);
    job->unfinished += chance;
    return GMB_OK;
}

static gmb_status play_every_path(odds_search *job, const open_branch *from, uint64_t round)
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
static gmb_status follow_branches(odds_search *job)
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

static gmb_status play_sample(odds_search *job, uint64_t seed)
{
    job->world->state.values.random = seed;
    for (uint64_t round = 1; round <= job->options.rounds; round++) {
        gmb_value result;
        CHECK(call_back(job, job->round, round, &result));
        if (result.type != GMB_NIL) return count_result(job->world, &job->results, result, 1);
    }
    job->unfinished++;
    return GMB_OK;
}

static gmb_status sample(odds_search *job)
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

static gmb_status search_and_report(odds_search *job, gmb_odds *odds)
{
    CHECK(follow_branches(job));
    const bool exact = !job->playing.needs_sampling;
    if (!exact) CHECK(sample(job));
    const double total = exact ? 1 : (double)job->options.runs;
    CHECK(report_results(job->world, &job->results, total, odds));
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

    odds_search job = {.world = world, .round = round, .context = context, .options = *options};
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
