#include "odds/search.h"

#include "base/value.h"
#include "odds/key.h"
#include "state/call.h"

#include <float.h>

/* The search stops once the games that are still going are less likely than this. */
#define CLOSE_ENOUGH 1e-12

/* A branch or a result, with the chance of coming to it. */
typedef struct lead {
    tallied *to;
    double chance;
} lead;

/* Where one round takes a branch. */
typedef struct round_leads {
    array branches, results; /* lead */
    double unfinished;
} round_leads;

typedef struct known_branch {
    tallied entry; /* with the chance that the next round starts from it */
    branch state;  /* until it has been played */
    bool is_played;
    round_leads leads; /* kept if the rounds repeat */
} known_branch;

typedef struct odds_search {
    odds_game *game;
    gmb_world *world;
    key_rules rules;
    bool starts_again;
    uint64_t calls, refusals;
    size_t memory_before;
    /* If the rounds repeat, `known` has every branch. Otherwise it has those of the next round. */
    tally known, of_this_round;
    array playing, waiting; /* lead, to the branches of this round and of the next */
    round_leads leads;
    branch draft;
} odds_search;

static bool has_stopped(const odds_search *job)
{
    return job->starts_again || job->game->playing.obstacle;
}

/* ---- What the rounds read -------------------------------------------------------------------- */

static bool has_kill_hook(const definition_catalog *catalog)
{
    for (const catalog_entry *entry = catalog->entries; entry; entry = entry->next)
        if (entry->definition.exists && entry->definition.hooks[GMB_ON_KILL]) return true;
    return false;
}

/* The noted reads that the key must cover. */
static unsigned reads_that_count(unsigned seen)
{
    if (!(seen & READ_CREDITS)) seen &= ~(unsigned)READ_WIDER_WINDOW;
    return seen & ~(unsigned)READ_KILLER;
}

/* Branches that have merged may differ in what is now read, so the search must start again. */
static void review_reads(odds_search *job, unsigned seen_before)
{
    read_log *log = &job->game->reads;
    if (log->seen == seen_before || job->game->options.key) return;
    if (log->seen & ~seen_before & READ_KILLER && has_kill_hook(&job->world->catalog))
        log->seen |= READ_CREDITS;
    job->starts_again = reads_that_count(log->seen) != job->rules.reads;
}

/* ---- Playing a branch ------------------------------------------------------------------------ */

static void weigh_branches(odds_search *job)
{
    const size_t used = job->world->heap.used;
    if (used > job->memory_before && used - job->memory_before > job->game->options.memory)
        gmbi_obstruct(&job->game->playing, PAST_MEMORY);
}

static gmb_status ask_for_key(odds_search *job, uint64_t round, fingerprint *key)
{
    gmb_value value;
    CHECK(gmbi_call_game(job->game, job->game->options.key, round, &value));
    if (!(value.type == GMB_STRING && value.string) &&
        !(value.type == GMB_NUMBER && !isnan(value.number)))
        return MISMATCH(&job->world->errors, value, "the result of 'key'", "a string or a number");
    gmbi_mix_value(key, value);
    return GMB_OK;
}

/* Finds or adds the branch that the world is in after `round`, which is 0 at the start. */
static gmb_status find_branch(odds_search *job, uint64_t round, tallied **found)
{
    gmb_world *world = job->world;
    const bool has_key = job->game->options.key;
    fingerprint key = {0, 0};
    if (has_key && round > 0) CHECK(ask_for_key(job, round, &key));
    CHECK(gmbi_draft_branch(world, &job->draft));
    if (!has_key) CHECK(gmbi_branch_key(world, &job->draft, &job->rules, &key));
    *found = gmbi_find_tallied(&job->known, key);
    if (*found) return GMB_OK;

    known_branch *added = gmbi_add_tallied(&world->heap, &job->known, key, sizeof *added);
    if (!added) return gmbi_failed(world);
    *found = &added->entry;
    CHECK(gmbi_keep_branch(&world->heap, &job->draft, &added->state));
    if (round > 0) weigh_branches(job);
    return GMB_OK;
}

static gmb_status play_path(odds_search *job, const branch *from, uint64_t round)
{
    odds_game *game = job->game;
    path *playing = &game->playing;
    CHECK(gmbi_enter_branch(job->world, from));
    gmbi_begin_path(playing);
    const unsigned seen_before = game->reads.seen;
    gmb_value result;
    CHECK(gmbi_call_game(game, game->round, round, &result));
    review_reads(job, seen_before);
    if (has_stopped(job)) return GMB_OK;

    const bool goes_on = result.type == GMB_NIL;
    if (playing->is_negligible || (goes_on && round == game->options.rounds)) {
        job->leads.unfinished += playing->chance;
        return GMB_OK;
    }
    lead next = {NULL, 0};
    CHECK(goes_on ? find_branch(job, round, &next.to)
                  : gmbi_find_result(job->world, &game->results, result, &next.to));
    next.chance = playing->chance;
    return gmbi_array_push(&job->world->heap, goes_on ? &job->leads.branches : &job->leads.results,
                           &next, sizeof next);
}

/* Fills `job->leads`. */
static gmb_status play_every_path(odds_search *job, const branch *from, uint64_t round)
{
    odds_game *game = job->game;
    job->leads.branches.count = job->leads.results.count = 0;
    job->leads.unfinished = 0;
    do {
        if (job->calls == game->options.paths) gmbi_obstruct(&game->playing, PAST_PATHS);
        if (has_stopped(job)) break;
        game->playing.calls_left = game->options.paths - ++job->calls;
        CHECK(gmbi_begin_game(game));
        const gmb_status status = play_path(job, from, round);
        gmbi_end_game(game);
        /* The round may have caught that error, and so played what it otherwise would not. */
        if (job->world->heap.refusals != job->refusals)
            gmbi_obstruct(&game->playing, PAST_MAX_MEMORY);
        CHECK(status);
    } while (!has_stopped(job) && gmbi_advance_path(&game->playing));
    return GMB_OK;
}

static gmb_status keep_leads(odds_search *job, known_branch *from)
{
    memory *heap = &job->world->heap;
    from->is_played = true;
    from->leads.unfinished = job->leads.unfinished;
    CHECK(gmbi_array_copy(heap, &job->leads.branches, sizeof(lead), &from->leads.branches));
    CHECK(gmbi_array_copy(heap, &job->leads.results, sizeof(lead), &from->leads.results));
    weigh_branches(job);
    return GMB_OK;
}

/* ---- Passing chances on ---------------------------------------------------------------------- */

static inline gmb_status send_to_branch(odds_search *job, tallied *to, double chance)
{
    if (chance < DBL_MIN) return GMB_OK; /* from here down, a product may never shrink to 0 */
    if (to->chance == 0)
        CHECK(gmbi_array_push(&job->world->heap, &job->waiting, &(lead){to, 0}, sizeof(lead)));
    to->chance += chance;
    return GMB_OK;
}

static gmb_status follow_leads(odds_search *job, const round_leads *leads, double chance,
                               uint64_t round)
{
    result_set *results = &job->game->results;
    const lead *each = leads->branches.entries;
    for (size_t i = 0; i < leads->branches.count; i++)
        CHECK(send_to_branch(job, each[i].to, chance * each[i].chance));
    each = leads->results.entries;
    for (size_t i = 0; i < leads->results.count; i++)
        CHECK(gmbi_count_result(&job->world->heap, results, each[i].to, round,
                                chance * each[i].chance));
    results->unfinished += chance * leads->unfinished;
    return GMB_OK;
}

static gmb_status play_branch(odds_search *job, known_branch *from, double chance, uint64_t round)
{
    if (from->is_played) return follow_leads(job, &from->leads, chance, round);
    CHECK(play_every_path(job, &from->state, round));
    gmbi_free_branch(&job->world->heap, &from->state);
    if (has_stopped(job)) return GMB_OK;
    if (job->game->options.repeats) CHECK(keep_leads(job, from));
    return follow_leads(job, &job->leads, chance, round);
}

static void free_leads(memory *heap, round_leads *leads)
{
    gmbi_array_free(heap, &leads->branches);
    gmbi_array_free(heap, &leads->results);
}

static void free_branches(memory *heap, tally *branches)
{
    for (tallied *each = branches->first; each; each = each->next) {
        gmbi_free_branch(heap, &((known_branch *)each)->state);
        free_leads(heap, &((known_branch *)each)->leads);
    }
    gmbi_free_tally(heap, branches);
}

/* Makes the waiting branches the playing ones, and returns their chance. */
static double begin_round(odds_search *job)
{
    const array spare = job->playing;
    job->playing = job->waiting;
    job->waiting = (array){spare.entries, 0, spare.size};
    double total = 0;
    lead *each = job->playing.entries;
    for (size_t i = 0; i < job->playing.count; i++) {
        total += each[i].chance = each[i].to->chance;
        each[i].to->chance = 0;
    }
    if (job->game->options.repeats) return total;
    free_branches(&job->world->heap, &job->of_this_round);
    job->of_this_round = job->known;
    job->known = (tally){.first = NULL};
    return total;
}

/* A way to a result is no longer than there are branches to pass through. */
static bool can_never_end(const odds_search *job, uint64_t rounds_played)
{
    return job->game->options.repeats &&
           rounds_played - job->game->results.ends.count > job->known.by_key.count;
}

static gmb_status play_rounds(odds_search *job)
{
    odds_game *game = job->game;
    tallied *start = NULL;
    CHECK(gmbi_begin_game(game));
    const gmb_status status = find_branch(job, 0, &start);
    gmbi_end_game(game);
    CHECK(status);
    CHECK(send_to_branch(job, start, 1));

    for (uint64_t played = 0; !has_stopped(job); played++) {
        const double going_on = begin_round(job);
        if (going_on < CLOSE_ENOUGH || played == game->options.rounds ||
            can_never_end(job, played)) {
            game->results.unfinished += going_on;
            break;
        }
        const lead *each = job->playing.entries;
        for (size_t i = 0; i < job->playing.count && !has_stopped(job); i++)
            CHECK(play_branch(job, (known_branch *)each[i].to, each[i].chance, played + 1));
    }
    return GMB_OK;
}

static void free_search(memory *heap, odds_search *job)
{
    free_branches(heap, &job->known);
    free_branches(heap, &job->of_this_round);
    gmbi_array_free(heap, &job->playing);
    gmbi_array_free(heap, &job->waiting);
    free_leads(heap, &job->leads);
    gmbi_free_draft(heap, &job->draft);
    gmbi_free_key_rules(heap, &job->rules);
}

gmb_status gmbi_follow_branches(odds_game *game)
{
    memory *heap = &game->world->heap;
    for (;;) {
        gmbi_free_results(heap, &game->results);
        game->playing.draws.count = 0;
        odds_search job = {.game = game,
                           .world = game->world,
                           .rules = {.reads = reads_that_count(game->reads.seen),
                                     .merges_nearly_equal = game->options.merges_nearly_equal},
                           .refusals = heap->refusals,
                           .memory_before = heap->used};
        const gmb_status status = play_rounds(&job);
        free_search(heap, &job);
        if (status != GMB_OK || !job.starts_again || game->playing.obstacle) return status;
    }
}
