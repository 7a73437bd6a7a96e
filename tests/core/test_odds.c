/* gmb_find_odds: known figures, when it samples, what it refuses, and what it costs. */
#include "chaos_heap.h"

#include <math.h>

#define assert_near(number, wanted) assert_true(fabs((number) - (wanted)) < 1e-9)

static bool chance(gmb_world *world, double percent)
{
    bool happens = false;
    gmb_chance(world, percent, &happens);
    return happens;
}

static int64_t roll(gmb_world *world, int64_t sides)
{
    int64_t side = 0;
    OK(gmb_random_between(world, 1, sides, &side));
    return side;
}

static gmb_odds odds_of(gmb_world *world, gmb_round_function *round, void *context,
                        const gmb_odds_options *options)
{
    const uint64_t before = hash_of(world);
    gmb_odds odds;
    OK(gmb_find_odds(world, round, context, options, &odds));
    assert_int_equal(hash_of(world), before);
    return odds;
}

/* ---- Figures --------------------------------------------------------------------------------- */

static gmb_value dodge(gmb_world *world, const gmb_event *event, void *context)
{
    (void)event;
    (void)context;
    return chance(world, 25) ? gmb_string("dodged") : gmb_nil();
}

static gmb_value swing(gmb_world *world, uint64_t round, void *calls)
{
    ++*(size_t *)calls;
    const gmb_actor hero = gmb_find_by_name(world, "hero");
    hurt(world, hero, 10, NULL);
    return gmb_actor_dead(world, hero) ? gmb_number((double)round) : gmb_nil();
}

static void spawn_hero(gmb_world *world)
{
    DEFINE(TEMPLATE, "hero", HOOK("avoid", dodge, NULL));
    spawn(world, "hero", NULL);
}

static void swings_to_land_ten_hits_follow_the_negative_binomial(void **state)
{
    gmb_world *world = *state;
    spawn_hero(world);
    size_t calls = 0;
    const gmb_odds odds = odds_of(world, swing, &calls, NULL);
    assert_true(odds.exact && odds.has_mean && odds.unfinished > 0 && odds.unfinished < 1e-12);
    assert_near(odds.mean, 10 / 0.75);
    double wanted = pow(0.75, 10);
    for (size_t misses = 0; misses < odds.count; misses++) {
        assert_number(odds.chances[misses].result, 10 + (double)misses);
        assert_near(odds.chances[misses].chance / wanted, 1);
        wanted *= 0.25 * (double)(10 + misses) / (double)(misses + 1);
    }
    /* Ten states with two paths each, in every round. */
    assert_in_range(calls, 1, 20 * (odds.count + 10));
}

static void games_that_outlast_the_rounds_are_unfinished(void **state)
{
    gmb_world *world = *state;
    spawn_hero(world);
    gmb_odds_options options = GMB_ODDS_OPTIONS_INIT;
    options.rounds = 10;
    gmb_odds odds = odds_of(world, swing, &(size_t){0}, &options);
    assert_true(odds.exact && odds.count == 1 && odds.mean == 10);
    assert_near(odds.unfinished, 1 - pow(0.75, 10));

    options.rounds = 9;
    for (options.paths = 0; options.paths <= 1000; options.paths += 1000) {
        options.runs = 10;
        odds = odds_of(world, swing, &(size_t){0}, &options);
        assert_true(odds.exact == (options.paths > 0) && odds.count == 0 && !odds.has_mean);
        assert_near(odds.unfinished, 1);
    }
}

static gmb_value any_result(gmb_world *world, uint64_t round, void *context)
{
    (void)round;
    char *text = context; /* reused, so the odds must copy it */
    const int64_t side = roll(world, 8);
    snprintf(text, 3, "%s", side == 6 ? "b" : side == 7 ? "ab" : "a");
    if (side <= 2) return gmb_boolean(side == 1);
    if (side <= 5) return gmb_number(side == 3 ? 0.0 : side == 4 ? -0.0 : -2.0);
    return gmb_string(text);
}

static void results_of_every_type_come_sorted_and_have_no_mean(void **state)
{
    gmb_world *world = *state;
    char text[3];
    const gmb_odds odds = odds_of(world, any_result, text, NULL);
    const gmb_value results[] = {gmb_boolean(false), gmb_boolean(true), gmb_number(-2),
                                 gmb_number(0),      gmb_string("a"),   gmb_string("ab"),
                                 gmb_string("b")};
    assert_true(odds.count == LENGTH(results) && !odds.has_mean);
    for (size_t i = 0; i < odds.count; i++) {
        assert_value(odds.chances[i].result, results[i]);
        assert_exactly(odds.chances[i].chance, i == 3 ? 0.25 : 0.125);
    }
}

static gmb_value flip_until_tails(gmb_world *world, uint64_t round, void *context)
{
    (void)round;
    (void)context;
    double flips = 1;
    while (chance(world, 50))
        flips++;
    return gmb_number(flips);
}

static void a_round_that_could_draw_for_ever_is_still_exact(void **state)
{
    const gmb_odds odds = odds_of(*state, flip_until_tails, NULL, NULL);
    assert_true(odds.exact && odds.unfinished < 1e-12);
    assert_near(odds.mean, 2);
}

static gmb_value swing_and_remember(gmb_world *world, uint64_t round, void *calls)
{
    char key[32];
    snprintf(key, sizeof key, "round %d", (int)round);
    const gmb_value result = swing(world, round, calls);
    OK(gmb_data_set(world, gmb_world_data(), key, health_of(world, gmb_first_actor(world))));
    return result;
}

static gmb_value health_as_key(gmb_world *world, uint64_t round, void *context)
{
    (void)round;
    (void)context;
    return health_of(world, gmb_first_actor(world));
}

static void a_key_merges_branches_that_would_be_too_many(void **state)
{
    gmb_world *world = *state;
    spawn_hero(world);
    gmb_odds_options options = {sizeof options, NULL, .rounds = 1000, .paths = 2000, .runs = 500};
    gmb_odds odds = odds_of(world, swing_and_remember, &(size_t){0}, &options);
    assert_true(!odds.exact && fabs(odds.mean - 10 / 0.75) < 0.5);
    options.key = health_as_key;
    odds = odds_of(world, swing_and_remember, &(size_t){0}, &options);
    assert_true(odds.exact);
    assert_near(odds.mean, 10 / 0.75);
}

static gmb_value health_as_bytes(gmb_world *world, uint64_t round, void *bytes)
{
    (void)round;
    const unsigned char health[] = {0,
                                    (unsigned char)gmb_actor_health(world, gmb_first_actor(world))};
    return gmb_bytes(memcpy(bytes, health, sizeof health), sizeof health);
}

static gmb_value swing_twice(gmb_world *world, uint64_t round, void *bytes)
{
    swing(world, round, &(size_t){0});
    return round < 2 ? gmb_nil() : health_as_bytes(world, round, bytes);
}

static void bytes_with_zeroes_can_be_a_key_and_a_result(void **state)
{
    gmb_world *world = *state;
    spawn_hero(world);
    unsigned char bytes[2];
    const gmb_odds odds =
        odds_of(world, swing_twice, bytes, &(gmb_odds_options){.key = health_as_bytes});
    assert_true(odds.exact && odds.count == 3 && odds.chances[1].chance == 0.375);
    assert_int_equal(odds.chances[1].result.count, 2);
    assert_memory_equal(odds.chances[1].result.string, "\0\x5A", 3);
}

static void options_may_be_zeroed_or_designated(void **state)
{
    gmb_world *world = *state;
    spawn_hero(world);
    const gmb_odds_options each[] = {{0}, {.size = sizeof *each}, {.memory = 1U << 20U}};
    for (size_t i = 0; i < LENGTH(each); i++) {
        const gmb_odds odds = odds_of(world, swing, &(size_t){0}, &each[i]);
        assert_true(odds.exact && !odds.why && odds.margin == 0);
        assert_near(odds.mean, 10 / 0.75);
    }
    const gmb_odds odds = odds_of(world, swing, &(size_t){0}, &(gmb_odds_options){.paths = 1});
    assert_true(!odds.exact && strstr(odds.why, "paths") && odds.margin > 0 && odds.margin < 0.01);
}

static void rounds_that_repeat_have_no_number_and_play_each_state_once(void **state)
{
    gmb_world *world = *state;
    spawn_hero(world);
    size_t calls = 0;
    const gmb_odds odds = odds_of(world, swing, &calls,
                                  &(gmb_odds_options){.repeats = true, .hooks_note_reads = true});
    assert_true(odds.exact && odds.count == 1 && odds.mean == 0 && calls == 20);
    assert_true(odds.chances->first_round == 10 && odds.chances->last_round == odds.end_count);
    assert_exactly(odds.ends[8], 0);
    assert_near(odds.ends[10], 10 * pow(0.75, 10) * 0.25);
}

/* ---- What C reads without a call ------------------------------------------------------------- */

typedef struct credit_game {
    gmb_actor victim, rival;
    bool previews, notes;
    bool had_killer;
    size_t endings;
} credit_game;

static gmb_value read_killer(gmb_world *world, const gmb_event *event, void *context)
{
    credit_game *game = context;
    if (game->notes) gmb_note_read(world, GMB_READ_CREDITS, 0);
    game->had_killer = event->hit->killer.serial != 0;
    return gmb_nil();
}

static gmb_value hit_and_see_who_killed(gmb_world *world, uint64_t round, void *context)
{
    credit_game *game = context;
    if (round == 1) {
        gmb_hit_options options = GMB_HIT_OPTIONS_INIT;
        if (chance(world, 25)) options.source = game->rival;
        OK(gmb_actor_hit(world, game->victim, 1, NULL, NULL, &options, NULL));
        return gmb_nil();
    }
    game->endings++;
    if (!game->previews) {
        OK(gmb_actor_kill(world, game->victim, NULL, (gmb_actor){0}, NULL));
        return gmb_boolean(game->had_killer);
    }
    const gmb_hit *hit = NULL;
    OK(gmb_actor_preview(world, game->victim, 500, NULL, NULL, NULL, &hit));
    const bool had_killer = hit->killer.serial != 0;
    gmb_hit_release(world, hit);
    return gmb_boolean(had_killer);
}

static void assert_killer_counts(gmb_world *world, credit_game *game, gmb_odds_options options)
{
    const gmb_odds odds = odds_of(world, hit_and_see_who_killed, game, &options);
    assert_true(odds.exact && odds.count == 2 && odds.chances[1].chance == 0.25);
}

static void c_is_taken_to_read_a_hit_unless_it_notes_its_reads(void **state)
{
    gmb_world *world = *state;
    credit_game game = {spawn(world, NULL, NULL), spawn(world, NULL, NULL), .previews = true};
    assert_killer_counts(world, &game, (gmb_odds_options){.hooks_note_reads = true});

    DEFINE(RULE, "credit", HOOK("on_death", read_killer, &game));
    game.previews = false;
    assert_killer_counts(world, &game, (gmb_odds_options){.round_notes_reads = true});
    game.notes = true;
    assert_killer_counts(world, &game, (gmb_odds_options){.hooks_note_reads = true});

    game.notes = false;
    game.endings = 0;
    odds_of(world, hit_and_see_who_killed, &game, &(gmb_odds_options){.hooks_note_reads = true});
    assert_int_equal(game.endings, 1);
}

static gmb_value read_target_id(gmb_world *world, const gmb_event *event, void *id)
{
    (void)world;
    *(uint64_t *)id = event->hit->target_id;
    return gmb_nil();
}

static gmb_value spawn_and_hit(gmb_world *world, uint64_t round, void *id)
{
    if (round == 1) {
        if (chance(world, 50)) OK(gmb_actor_destroy(world, spawn(world, NULL, NULL)));
        return gmb_nil();
    }
    hurt(world, spawn(world, NULL, NULL), 1, NULL);
    return gmb_number((double)*(uint64_t *)id);
}

static void a_c_hook_is_taken_to_read_the_id_of_a_new_target(void **state)
{
    gmb_world *world = *state;
    uint64_t id = 0;
    DEFINE(RULE, "watch", HOOK("on_hit", read_target_id, &id));
    assert_exactly(odds_of(world, spawn_and_hit, &id, NULL).mean, 1.5);
}

/* ---- Sampling -------------------------------------------------------------------------------- */

enum { BY_FRACTION, IN_A_NESTED_TRY, AMONG_TOO_MANY, BY_THE_HOSTS_STATE, FROM_SAMPLED_ODDS, WAYS };

static gmb_value one_in_four(gmb_world *world, uint64_t round, void *context)
{
    static int calls;
    (void)round;
    const int way = *(const int *)context;
    double fraction = 0;
    bool happens = false;
    if (way == BY_FRACTION) {
        OK(gmb_random(world, &fraction));
        return gmb_boolean(fraction < 0.25);
    }
    if (way == IN_A_NESTED_TRY) {
        OK(gmb_try_begin(world));
        happens = chance(world, 25);
        OK(gmb_try_end(world));
        return gmb_boolean(happens);
    }
    if (way == FROM_SAMPLED_ODDS) {
        const gmb_odds_options once = {.rounds = 1, .paths = 10, .runs = 1};
        return odds_of(world, one_in_four, &(int){BY_FRACTION}, &once).chances[0].result;
    }
    return gmb_boolean(roll(world, way == AMONG_TOO_MANY ? 4000000 : 4 << (calls++ % 2)) % 4 == 0);
}

static void what_has_no_branches_to_follow_is_sampled_from_the_seed(void **state)
{
    gmb_world *world = *state;
    gmb_odds_options options = GMB_ODDS_OPTIONS_INIT;
    options.runs = 2000;
    for (int way = 0; way < WAYS; way++) {
        const gmb_odds odds = odds_of(world, one_in_four, &way, &options);
        const double often = odds.chances[1].chance;
        assert_true(!odds.exact && odds.count == 2 && fabs(often - 0.25) < 0.04);
        if (way == BY_THE_HOSTS_STATE) continue;
        assert_exactly(odds_of(world, one_in_four, &way, &options).chances[1].chance, often);
    }
}

/* ---- Refusals -------------------------------------------------------------------------------- */

static gmb_value spawn_and_return(gmb_world *world, uint64_t round, void *result)
{
    spawn(world, NULL, NULL);
    return round < 2 ? gmb_nil() : *(const gmb_value *)result;
}

static gmb_value constant(gmb_world *world, uint64_t round, void *result)
{
    (void)world;
    (void)round;
    return *(const gmb_value *)result;
}

static gmb_value leave_a_try_open(gmb_world *world, uint64_t round, void *result)
{
    OK(gmb_try_begin(world));
    return spawn_and_return(world, round, result);
}

static gmb_value end_a_try_of_the_odds(gmb_world *world, uint64_t round, void *result)
{
    gmb_try_end(world);
    return spawn_and_return(world, round, result);
}

static gmb_value ask_for_odds(gmb_world *world, const gmb_event *event, void *status)
{
    (void)event;
    *(gmb_status *)status =
        gmb_find_odds(world, flip_until_tails, NULL, NULL, &(gmb_odds){.count = 0});
    return gmb_nil();
}

static void a_wrong_argument_or_result_is_refused_and_changes_nothing(void **state)
{
    gmb_world *world = *state;
    const uint64_t before = hash_of(world);
    gmb_odds odds;
    gmb_value results[] = {gmb_number(NAN),
                           gmb_list(NULL, 0),
                           gmb_xyz(1, 2, 3),
                           {.type = GMB_STRING},
                           gmb_failure("oops")};
    gmb_odds_options options = GMB_ODDS_OPTIONS_INIT;
    options.key = constant;
    for (gmb_value *bad = results; bad < results + LENGTH(results); bad++) {
        const bool fails = bad->type == GMB_FAILURE;
        FAILS(gmb_find_odds(world, spawn_and_return, bad, NULL, &odds), GMB_INVALID,
              fails ? "oops" : "the result of a round");
        FAILS(gmb_find_odds(world, spawn_and_return, bad, &options, &odds), GMB_INVALID,
              fails ? "oops" : "the result of 'key'");
    }
    gmb_value one = gmb_number(1);
    FAILS(gmb_find_odds(world, leave_a_try_open, &one, NULL, &odds), GMB_INVALID, "did not end it");
    FAILS(gmb_find_odds(world, NULL, NULL, NULL, &odds), GMB_INVALID, "a function");
    FAILS(gmb_find_odds(world, constant, &one, NULL, NULL), GMB_INVALID, "is NULL");
    FAILS(gmb_find_odds(world, constant, &one, &(gmb_odds_options){.size = 8}, &odds), GMB_INVALID,
          "GMB_ODDS_OPTIONS_INIT");
    options.rounds = 0;
    FAILS(gmb_find_odds(world, constant, &one, &options, &odds), GMB_INVALID, "'rounds'");
    options.rounds = 1;
    options.runs = 0;
    FAILS(gmb_find_odds(world, constant, &one, &options, &odds), GMB_INVALID, "'runs'");
    assert_int_equal(gmb_find_odds(NULL, constant, &one, NULL, &odds), GMB_INVALID);
    assert_true(!gmb_in_try(world) && odds.count == 0);
    assert_int_equal(hash_of(world), before);

    gmb_status status = GMB_OK;
    listen_for(world, "spawn", ask_for_odds, &status);
    spawn(world, NULL, NULL);
    assert_int_equal(status, GMB_FORBIDDEN);
}

static void a_round_cannot_end_the_try_that_it_runs_in(void **state)
{
    gmb_world *world = *state;
    const uint64_t before = hash_of(world);
    gmb_odds odds = odds_of(world, end_a_try_of_the_odds, (gmb_value[]){gmb_number(1)}, NULL);
    assert_exactly(odds.mean, 1);
    assert_int_equal(hash_of(world), before);
}

/* ---- Memory ---------------------------------------------------------------------------------- */

static gmb_status summon_and_trade(gmb_world *world)
{
    const gmb_actor hero = gmb_first_actor(world);
    gmb_actor summon;
    gmb_item loot;
    gmb_status status = gmb_spawn(world, NULL, MAP(ACTOR("master", hero)), &summon);
    if (status == GMB_OK)
        status = gmb_vital_set(world, summon, "health", GMB_VITAL_DRAIN, gmb_number(1));
    if (status == GMB_OK)
        status =
            gmb_actor_give(world, summon, "torch", MAP(TABLE("data", TEXT("lit", "yes"))), &loot);
    return status == GMB_OK ? gmb_item_move(world, loot, hero) : status;
}

static gmb_value summon_twice(gmb_world *world, uint64_t round, void *context)
{
    (void)context;
    if (chance(world, 50) && summon_and_trade(world) != GMB_OK)
        return gmb_failure(gmb_message(world));
    if (round < 3) return gmb_nil();
    return gmb_string(gmb_find_by_id(world, 3).serial ? "two or more" : "fewer");
}

/* The same game, which counts its own rounds and lets time pass. */
static gmb_value summon_repeatedly(gmb_world *world, uint64_t round, void *context)
{
    round = (uint64_t)gmb_to_number(gmb_data_get(world, gmb_world_data(), "round"), 0) + 1;
    if (gmb_data_set(world, gmb_world_data(), "round", gmb_number((double)round)) != GMB_OK ||
        gmb_tick(world, 1) != GMB_OK)
        return gmb_failure(gmb_message(world));
    return summon_twice(world, round, context);
}

static void fail_each_allocation(gmb_round_function *round, const gmb_odds_options *options)
{
    for (size_t nth = 1;; nth++) {
        chaos_heap heap = {.cap = 0};
        gmb_world *world = chaos_heap_world(&heap, 1);
        DEFINE(ITEM, "torch", NUMBER("duration", 5));
        spawn(world, NULL, NULL);
        OK(gmb_actor_give(world, gmb_first_actor(world), "torch", gmb_nil(), NULL));
        const uint64_t before = hash_of(world);
        heap.first_refused = heap.last_refused = heap.requests + nth;
        gmb_odds odds;
        const gmb_status status = gmb_find_odds(world, round, NULL, options, &odds);
        heap.last_refused = 0;
        assert_true(status == GMB_OK || strstr(gmb_message(world), "memory"));
        if (status != GMB_OK) odds = odds_of(world, round, NULL, options);
        assert_true(odds.exact && odds.chances[1].chance == 0.5);
        assert_int_equal(hash_of(world), before);
        chaos_heap_close(&heap, world);
        if (heap.refusals > 0) continue;
        assert_true(nth > 30);
        return;
    }
}

static void each_allocation_may_fail(void **state)
{
    (void)state;
    fail_each_allocation(summon_twice, NULL);
    fail_each_allocation(summon_repeatedly, &(gmb_odds_options){.repeats = true});
}

/* The bytes that it asked for, whether or not it gave them back. */
static size_t cost_among(size_t idle_actors)
{
    gmb_world *world = open_world();
    spawn_hero(world);
    DEFINE_PLAIN(ITEM, "coin");
    for (size_t i = 0; i < idle_actors; i++) {
        spawn(world, NULL, NULL);
        OK(gmb_actor_give(world, gmb_first_actor(world), "coin", MAP(FLAG("stowed", true)), NULL));
    }
    const size_t before = ledger_of(world)->bytes_asked_for;
    gmb_odds odds;
    OK(gmb_find_odds(world, swing, &(size_t){0}, NULL, &odds));
    const size_t cost = ledger_of(world)->bytes_asked_for - before;
    close_world(world);
    return cost;
}

static void idle_actors_and_a_full_bag_cost_the_odds_nothing(void **state)
{
    (void)state;
    assert_int_equal(cost_among(5000), cost_among(0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(swings_to_land_ten_hits_follow_the_negative_binomial),
        WORLD_TEST(games_that_outlast_the_rounds_are_unfinished),
        WORLD_TEST(results_of_every_type_come_sorted_and_have_no_mean),
        WORLD_TEST(a_round_that_could_draw_for_ever_is_still_exact),
        WORLD_TEST(a_key_merges_branches_that_would_be_too_many),
        WORLD_TEST(bytes_with_zeroes_can_be_a_key_and_a_result),
        WORLD_TEST(options_may_be_zeroed_or_designated),
        WORLD_TEST(rounds_that_repeat_have_no_number_and_play_each_state_once),
        WORLD_TEST(c_is_taken_to_read_a_hit_unless_it_notes_its_reads),
        WORLD_TEST(a_c_hook_is_taken_to_read_the_id_of_a_new_target),
        WORLD_TEST(what_has_no_branches_to_follow_is_sampled_from_the_seed),
        WORLD_TEST(a_wrong_argument_or_result_is_refused_and_changes_nothing),
        WORLD_TEST(a_round_cannot_end_the_try_that_it_runs_in),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(idle_actors_and_a_full_bag_cost_the_odds_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
