/* The call of odds.h: it follows every branch of a game, or samples it and says why. */
#include "base/value.h"
#include "odds/search.h"
#include "state/call.h"

/* ---- Sampling -------------------------------------------------------------------------------- */

static gmb_status play_sample(odds_game *game, uint64_t seed)
{
    gmb_world *world = game->world;
    world->state.values.random = seed;
    for (uint64_t round = 1; round <= game->options.rounds; round++) {
        gmb_value result;
        CHECK(gmbi_call_game(game, game->round, round, &result));
        if (result.type == GMB_NIL) continue;
        tallied *entry = NULL;
        CHECK(gmbi_find_result(world, &game->results, result, &entry));
        return gmbi_count_result(&world->heap, &game->results, entry, round, 1);
    }
    game->results.unfinished++;
    return GMB_OK;
}

static gmb_status sample(odds_game *game)
{
    gmbi_free_results(&game->world->heap, &game->results);
    gmbi_array_free(&game->world->heap, &game->playing.draws);
    game->playing.status = GMB_OK;
    uint64_t seeds = game->world->state.values.random;
    for (uint64_t run = 0; run < game->options.runs; run++) {
        CHECK(gmbi_begin_game(game));
        gmb_status status = play_sample(game, gmbi_random_word(&seeds));
        gmbi_end_game(game);
        CHECK(status);
    }
    return GMB_OK;
}

/* ---- Saying why ------------------------------------------------------------------------------ */

/* The read that is likeliest to have kept branches apart, or NULL. */
static const char *costliest_read(const odds_game *game)
{
    const unsigned seen = game->options.key ? 0 : game->reads.seen;
    if (seen & READ_SAVE) return "a save or a hash";
    if (seen & READ_CREDITS) return "a killer or assists";
    if (seen & (READ_ACTOR_IDS | READ_ITEM_IDS)) return "a new id";
    if (seen & READ_TIME) return "the time";
    return seen & (READ_LAST_HIT | READ_REACTION) ? "last_hit, a reaction or an export" : NULL;
}

static void explain_size(const odds_game *game, const char *limit, double value, const char *unit,
                         char *why)
{
    const char *read = costliest_read(game);
    char apart[LINE_SIZE] = "";
    if (read)
        gmbi_format(apart, sizeof apart, ", and are kept apart because something reads %s", read);
    gmbi_format(why, LINE_SIZE,
                "The branches take more than %s (%.0f %s)%s; %splay one attack to a round, %s, or "
                "raise %s.",
                limit, value, unit, apart,
                game->options.repeats ? "" : "set repeats = true if every round is the same, ",
                game->options.key ? "leave more out of the key" : "give a key", limit);
}

static void explain_sampling(const odds_game *game, char *why)
{
    static const char *const sentences[] = {
        [UNBOUNDED_DRAW] = "A draw has no bounds, so its outcomes cannot be counted; use "
                           "world:chance(percent), or world:random with bounds.",
        [RESEEDED] = "A round calls world:seed, so its draws cannot be followed; seed the world "
                     "before the call.",
        [DRAW_IN_TRY] = "A round draws inside a try or a preview of its own, where draws cannot "
                        "be followed; draw outside it.",
        [SAMPLED_INSIDE] = "A round asks for odds of its own, and those were sampled; see their "
                           "'why'.",
        [DIFFERENT_REPLAY] = "A round drew differently when it was replayed, so it depends on "
                             "something outside the world; keep its state in world.data."};
    const obstacle cause = game->playing.obstacle;
    if (cause == PAST_PATHS)
        explain_size(game, "paths", (double)game->options.paths, "calls of the round", why);
    else if (cause == PAST_MEMORY)
        explain_size(game, "memory", (double)game->options.memory, "bytes", why);
    else if (cause == PAST_MAX_MEMORY)
        explain_size(game, "world.max_memory", game->world->heap.limit, "bytes", why);
    else
        gmbi_format(why, LINE_SIZE, "%s", sentences[cause]);
}

/* ---- The call -------------------------------------------------------------------------------- */

static gmb_status read_odds_options(report *errors, const gmb_odds_options *given,
                                    gmb_odds_options *options)
{
    const gmb_odds_options defaults = GMB_ODDS_OPTIONS_INIT;
    if (given && given->size && given->size != sizeof *given)
        return FAIL(errors, GMB_INVALID,
                    "the size of gmb_odds_options is wrong; leave it 0, or start from "
                    "GMB_ODDS_OPTIONS_INIT");
    *options = given ? *given : defaults;
    if (!options->memory) options->memory = defaults.memory;
    if (!options->literal_zeroes) {
        if (!options->rounds) options->rounds = defaults.rounds;
        if (!options->paths) options->paths = defaults.paths;
        if (!options->runs) options->runs = defaults.runs;
    }
    if (options->rounds && options->runs) return GMB_OK;
    return FAIL(errors, GMB_INVALID, "'%s' must be at least 1", options->runs ? "rounds" : "runs");
}

static gmb_status count_or_sample(odds_game *game, gmb_odds *odds)
{
    gmb_world *world = game->world;
    const uint64_t refusals = world->heap.refusals;
    gmb_status status = gmbi_follow_branches(game);
    if (status == GMB_OK && !game->playing.obstacle)
        status = gmbi_report_results(world, &game->results, 0, odds);

    /* If it was not the branches that filled the world, the sample fails in the same way. */
    if (status != GMB_OK && world->heap.refusals == refusals) return status;
    if (status != GMB_OK) gmbi_obstruct(&game->playing, PAST_MAX_MEMORY);
    if (!game->playing.obstacle) return GMB_OK;

    char why[LINE_SIZE];
    explain_sampling(game, why);
    CHECK(sample(game));
    const char *kept =
        gmbi_arena_text(&world->heap, &game->results.by_value.storage, why, strlen(why));
    if (!kept) return gmbi_failed(world);
    CHECK(gmbi_report_results(world, &game->results, game->options.runs, odds));
    odds->why = kept;
    return GMB_OK;
}

gmb_status gmb_find_odds(gmb_world *world, gmb_round_function *round, void *context,
                         const gmb_odds_options *options, gmb_odds *odds)
{
    CHECK(gmbi_check_output(world, odds));
    *odds = (gmb_odds){.chances = NULL};
    CHECK(gmbi_allow(world, NOT_IN_HOOK | NOT_IN_LOAD, "work out odds"));
    if (!round) return MISMATCH(&world->errors, gmb_nil(), "the round", "a function");
    odds_game game = {.world = world, .round = round, .context = context};
    CHECK(read_odds_options(&world->errors, options, &game.options));
    game.reads = (read_log){.outer = world->reads,
                            .first_new_actor = world->state.values.next_id,
                            .first_new_item = world->state.values.next_item,
                            .round_notes_reads = game.options.round_notes_reads,
                            .hooks_note_reads = game.options.hooks_note_reads};

    path *outer = world->path;
    world->path = &game.playing;
    world->reads = &game.reads;
    const gmb_status status = count_or_sample(&game, odds);
    world->path = outer;
    world->reads = game.reads.outer;
    if (game.playing.obstacle) gmbi_abandon_exactness(world, SAMPLED_INSIDE);

    gmbi_free_results(&world->heap, &game.results);
    gmbi_array_free(&world->heap, &game.playing.draws);
    return gmbi_tell_slips(world, status);
}
