/* What holds in every game of random play. */
#include "chaos.h"
#include "digest.h"

enum { PAGE_SIZE = 1 << 16 };

static void set_trace(chaos *game, bool on)
{
    EXPECT(game, gmb_world_set(game->world, GMB_WORLD_TRACE, gmb_boolean(on)) == GMB_OK);
}

/* Plays two games of one seed, in which each round is followed by something that must not matter.
 */
static void compare_twins(uint64_t seed, bool listens, void (*detour)(chaos *, chaos *))
{
    chaos plain;
    chaos twin;
    chaos_open(&plain, seed, listens);
    chaos_open(&twin, seed, listens);
    for (int round = 0; round < CHAOS_ROUNDS; round++) {
        chaos_play_round(&plain);
        chaos_play_round(&twin);
        EXPECT(&plain, hash_of(twin.world) == hash_of(plain.world));
        detour(&plain, &twin);
        twin.dice = plain.dice;
        EXPECT(&plain, hash_of(twin.world) == hash_of(plain.world));
    }
    chaos_close(&plain);
    chaos_close(&twin);
}

/* ---- Traces ---------------------------------------------------------------------------------- */

static void trace_the_twin(chaos *plain, chaos *twin)
{
    (void)plain;
    set_trace(twin, true);
}

static void traced_game(uint64_t seed)
{
    compare_twins(seed, true, trace_the_twin);
}

static void test_invariants_hold_and_tracing_changes_nothing(void **state)
{
    (void)state;
    chaos_for_each_seed(traced_game);
}

/* Quiet games are quick, and only a few of their hits meet armor that breaks or a last point of
 * health. */
static void quiet_traced_games(uint64_t seed)
{
    for (uint64_t i = 0; i < 4; i++)
        traced_game((seed * 4 + i) * CHAOS_QUIET_EVERY);
}

static void test_an_unheard_hit_equals_a_traced_one(void **state)
{
    (void)state;
    chaos_for_each_seed(quiet_traced_games);
}

/* The other tests would prove little if nothing happened in their games. */
static void test_the_games_are_eventful(void **state)
{
    (void)state;
    chaos game;
    chaos_open(&game, 1, true);
    set_trace(&game, true);
    for (int round = 0; round < 20 * CHAOS_ROUNDS; round++)
        chaos_play_round(&game);
    const chaos_counts seen = game.counts;
    assert_true(seen.hits > 500 && seen.steps > 500 && seen.deaths > 100);
    assert_true(seen.rescues > 10 && seen.failures > 100 && game.kept_count > 100);
    assert_true(seen.mixed_hits > 100 && seen.avoided_hits > 10 && seen.hits_by_summons > 50 &&
                seen.equips > 50);
    chaos_close(&game);
}

/* The first event of which no hook or no listener was called, or -1. */
static int first_event_missed(uint64_t hooks, uint64_t listeners)
{
    const gmb_event_info *event = NULL;
    for (unsigned kind = 0; (event = gmb_describe_event((int)kind)); kind++)
        if (((event->hook || !event->listener) && !(hooks >> kind & 1U)) ||
            ((event->listener || kind == GMB_ON_EMIT) && !(listeners >> kind & 1U)))
            return (int)kind;
    return -1;
}

static void test_every_hook_and_listener_gets_called(void **state)
{
    (void)state;
    uint64_t hooks = 0;
    uint64_t listeners = 0;
    for (uint64_t seed = 1; seed <= CHAOS_USUAL_GAMES && first_event_missed(hooks, listeners) >= 0;
         seed++) {
        chaos game;
        chaos_open(&game, seed, true);
        for (int round = 0; round < CHAOS_ROUNDS; round++)
            chaos_play_round(&game);
        hooks |= game.counts.hooks_called;
        listeners |= game.counts.listeners_called;
        chaos_close(&game);
    }
    assert_int_equal(first_event_missed(hooks, listeners), -1);
}

/* ---- Previews -------------------------------------------------------------------------------- */

/* All of its text but the follow-ups, which only a preview lists. */
static const char *explain(const gmb_hit *hit, char *page)
{
    assert_true(gmb_hit_format(hit, page, PAGE_SIZE) < PAGE_SIZE);
    char *followups = strstr(page, "\n  then ");
    if (followups) *followups = '\0';
    return page;
}

static void expect_same_hit(chaos *game, const gmb_hit *foreseen, const gmb_hit *real)
{
    static char pages[2][PAGE_SIZE];
    EXPECT(game, strcmp(explain(foreseen, pages[0]), explain(real, pages[1])) == 0);
    EXPECT(game, foreseen->amount == real->amount && foreseen->absorbed == real->absorbed);
    EXPECT(game, foreseen->left == real->left && foreseen->assist_count == real->assist_count);
    EXPECT(game, gmb_actor_equal(foreseen->killer, real->killer));
    EXPECT(game, gmb_actor_equal(foreseen->credit, real->credit));
    EXPECT(game, foreseen->part_count == real->part_count);
    EXPECT(game, memcmp(foreseen->parts, real->parts, real->part_count * sizeof *real->parts) == 0);
}

static double dealt_with_followups(chaos *game, const gmb_hit *foreseen)
{
    double dealt = foreseen->dealt;
    for (size_t i = 0; i < foreseen->followup_count; i++) {
        chaos_check_hit(game, gmb_hit_followup(foreseen, i));
        dealt += gmb_hit_followup(foreseen, i)->dealt;
    }
    return dealt;
}

static void preview_and_hit(chaos *game, const chaos_hit *planned)
{
    gmb_world *world = game->world;
    const uint64_t before = hash_of(world);
    const gmb_hit *foreseen = NULL;
    const gmb_status status =
        gmb_actor_preview_parts(world, planned->target, planned->parts, planned->part_count,
                                planned->bone, &planned->options, &foreseen);
    chaos_expect_done(game, status);
    chaos_check_hit(game, foreseen);
    EXPECT(game, hash_of(world) == before);

    gmb_outcome outcome;
    game->counts.dealt = 0;
    game->caught = NULL;
    game->wants_next_hit = true;
    EXPECT(game, gmb_actor_hit_parts(world, planned->target, planned->parts, planned->part_count,
                                     planned->bone, &planned->options, &outcome) == status);
    game->wants_next_hit = false;
    EXPECT(game, outcome.dealt == foreseen->dealt && outcome.killed == foreseen->killed);
    EXPECT(game, game->quiet || game->counts.dealt == dealt_with_followups(game, foreseen));
    if (game->caught) expect_same_hit(game, foreseen, game->caught);
    gmb_hit_release(world, game->caught);
    gmb_hit_release(world, foreseen);
}

static void previewed_game(uint64_t seed)
{
    chaos game;
    chaos_open(&game, seed, false);
    set_trace(&game, !game.quiet);
    for (int round = 0; round < CHAOS_ROUNDS; round++) {
        chaos_play_round(&game);
        const gmb_actor target = chaos_any_actor(&game);
        if (!target.serial) continue;
        chaos_hit planned;
        chaos_plan_hit(&game, target, &planned);
        preview_and_hit(&game, &planned);
    }
    chaos_close(&game);
}

static void test_a_preview_equals_the_hit(void **state)
{
    (void)state;
    chaos_for_each_seed(previewed_game);
}

/* ---- Tries ----------------------------------------------------------------------------------- */

static void play_inside_tries(chaos *game, int depth)
{
    const uint64_t before = hash_of(game->world);
    const size_t hooks = game->unreleased;
    EXPECT(game, gmb_try_begin(game->world) == GMB_OK);
    chaos_play_round(game);
    if (depth > 1) play_inside_tries(game, depth - 1);
    chaos_play_round(game);
    const size_t requests = game->heap.requests;
    EXPECT(game, gmb_try_end(game->world) == GMB_OK);
    EXPECT(game, game->heap.requests == requests && game->unreleased <= hooks);
    EXPECT(game, hash_of(game->world) == before);
    chaos_check_world(game);
}

static void try_things_in_the_twin(chaos *plain, chaos *twin)
{
    play_inside_tries(twin, (int)chaos_roll(plain, 3) + 1);
}

static void tried_game(uint64_t seed)
{
    compare_twins(seed, true, try_things_in_the_twin);
}

static void test_a_try_leaves_no_trace(void **state)
{
    (void)state;
    chaos_for_each_seed(tried_game);
}

/* ---- Saves ----------------------------------------------------------------------------------- */

static void restore_the_twin(chaos *plain, chaos *twin)
{
    if (chaos_one_in(plain, 4))
        chaos_move_to_new_world(twin);
    else
        chaos_roll_back(twin, chaos_roll(plain, CHAOS_MOST_TURNS));
}

static void restored_game(uint64_t seed)
{
    compare_twins(seed, false, restore_the_twin);
}

static void test_a_restored_world_plays_on_as_the_original(void **state)
{
    (void)state;
    chaos_for_each_seed(restored_game);
}

/* An actor that is exported reads the same in another world, and exports the same again. */
static void exported_game(uint64_t seed)
{
    const unsigned left_behind = WITHOUT_IDS | WITHOUT_OTHER_ACTORS;
    chaos home;
    chaos away;
    chaos_open(&home, seed, false);
    chaos_open(&away, seed, false);
    for (int round = 0; round < CHAOS_ROUNDS; round++) {
        chaos_play_round(&home);
        const gmb_actor actor = chaos_any_actor(&home);
        if (!actor.serial) continue;
        if (away.rulebook != home.rulebook) chaos_load_rulebook(&away, home.rulebook);
        EXPECT(&home, gmb_tick(away.world, chaos_seconds(&away)) == GMB_OK);
        const void *bytes[2] = {NULL, NULL};
        size_t sizes[2] = {0, 0};
        gmb_actor copy;
        EXPECT(&home, gmb_actor_export(home.world, actor, &bytes[0], &sizes[0]) == GMB_OK);
        EXPECT(&away, gmb_import(away.world, bytes[0], sizes[0], &copy, NULL) == GMB_OK);
        EXPECT(&home, digest_of_actor(away.world, copy, left_behind) ==
                          digest_of_actor(home.world, actor, left_behind));
        EXPECT(&home, gmb_actor_export(away.world, copy, &bytes[1], &sizes[1]) == GMB_OK);
        EXPECT(&home, sizes[0] == sizes[1] && memcmp(bytes[0], bytes[1], sizes[0]) == 0);
        EXPECT(&home, gmb_actor_destroy(away.world, copy) == GMB_OK);
    }
    chaos_close(&home);
    chaos_close(&away);
}

static void test_an_imported_actor_equals_the_exported_one(void **state)
{
    (void)state;
    chaos_for_each_seed(exported_game);
}

/* ---- Ticks ----------------------------------------------------------------------------------- */

static void tick_long_and_short(chaos *plain, chaos *twin)
{
    static const double frame_rates[] = {10, 60, 128, 144};
    const double rate = CHAOS_PICK(plain, frame_rates);
    const size_t frames = chaos_roll(plain, 300);
    chaos_expect_done(plain, gmb_tick(plain->world, (double)frames / rate));
    for (size_t i = 0; i < frames; i++)
        chaos_expect_done(twin, gmb_tick(twin->world, 1 / rate));
}

static void ticked_game(uint64_t seed)
{
    compare_twins(seed, false, tick_long_and_short);
}

static void test_one_long_tick_equals_many_short_ones(void **state)
{
    (void)state;
    chaos_for_each_seed(ticked_game);
}

/* ---- Each actor's own time ------------------------------------------------------------------- */

static void set_paused(chaos *game, gmb_actor actor, gmb_value paused)
{
    EXPECT(game, gmb_actor_set(game->world, actor, GMB_ACTOR_PAUSED, paused) == GMB_OK);
}

static void pause_everyone(chaos *game, size_t ticks)
{
    gmb_actor actors[CHAOS_MOST_ACTORS];
    gmb_value were_paused[CHAOS_MOST_ACTORS];
    const size_t count = gmb_list_actors(game->world, actors, CHAOS_MOST_ACTORS);
    for (size_t i = 0; i < count; i++) {
        were_paused[i] = gmb_actor_get(game->world, actors[i], GMB_ACTOR_PAUSED);
        set_paused(game, actors[i], gmb_boolean(true));
    }
    EXPECT(game, gmb_next_timer(game->world) == -1);
    EXPECT(game, gmb_tick(game->world, (double)ticks * 1e5) == GMB_OK);
    for (size_t i = 0; i < count; i++)
        set_paused(game, actors[i], were_paused[i]);
}

/* An export has all of an actor, and leaves out the world's time. */
static void expect_same_actors(chaos *plain, chaos *twin)
{
    gmb_actor actors[2][CHAOS_MOST_ACTORS];
    const size_t count = gmb_list_actors(plain->world, actors[0], CHAOS_MOST_ACTORS);
    EXPECT(plain, gmb_list_actors(twin->world, actors[1], CHAOS_MOST_ACTORS) == count);
    for (size_t i = 0; i < count; i++) {
        const void *bytes[2] = {NULL, NULL};
        size_t sizes[2] = {0, 0};
        EXPECT(plain, gmb_actor_export(plain->world, actors[0][i], &bytes[0], &sizes[0]) == GMB_OK);
        EXPECT(plain, gmb_actor_export(twin->world, actors[1][i], &bytes[1], &sizes[1]) == GMB_OK);
        EXPECT(plain, sizes[0] == sizes[1] && memcmp(bytes[0], bytes[1], sizes[0]) == 0);
    }
}

/* Without hooks, nothing that one actor's timers do reaches another, but through a source. */
static void isolate_actors(chaos *game, chaos *copy)
{
    chaos_open(copy, game->seed, false);
    copy->without_hooks = true;
    chaos_load_rulebook(copy, game->rulebook);
    for (gmb_actor actor = gmb_first_actor(game->world); actor.serial;
         actor = gmb_next_actor(game->world, actor)) {
        const void *bytes = NULL;
        size_t size = 0;
        gmb_actor imported;
        EXPECT(game, gmb_actor_export(game->world, actor, &bytes, &size) == GMB_OK);
        EXPECT(game, gmb_import(copy->world, bytes, size, &imported, NULL) == GMB_OK);
        chaos_forget_deaths(copy, imported);
        set_paused(copy, imported, gmb_boolean(false));
    }
}

static void compare_clocks(uint64_t seed, void (*tick_twin)(chaos *twin, double seconds))
{
    chaos game;
    chaos_open(&game, seed, false);
    for (int round = 0; round < CHAOS_ROUNDS; round++) {
        chaos_play_round(&game);
        if (round % 6) continue;
        chaos plain;
        chaos twin;
        isolate_actors(&game, &plain);
        isolate_actors(&game, &twin);
        for (int i = 0; i < 4; i++) {
            const double seconds = chaos_seconds(&game);
            chaos_expect_done(&plain, gmb_tick(plain.world, seconds));
            tick_twin(&twin, seconds);
            expect_same_actors(&plain, &twin);
        }
        chaos_close(&plain);
        chaos_close(&twin);
    }
    chaos_close(&game);
}

static void tick_each_alone(chaos *twin, double seconds)
{
    for (gmb_actor actor = gmb_first_actor(twin->world); actor.serial;
         actor = gmb_next_actor(twin->world, actor))
        chaos_expect_done(twin, gmb_actor_tick(twin->world, actor, seconds));
    chaos_move_to_new_world(twin); /* its times now lie before 0 */
}

static void game_ticked_by_actor(uint64_t seed)
{
    compare_clocks(seed, tick_each_alone);
}

static void test_ticking_every_actor_alone_equals_ticking_the_world(void **state)
{
    (void)state;
    chaos_for_each_seed(game_ticked_by_actor);
}

static void pause_and_tick(chaos *twin, double seconds)
{
    pause_everyone(twin, twin->turn++);
    chaos_expect_done(twin, gmb_tick(twin->world, seconds));
}

static void paused_game(uint64_t seed)
{
    compare_clocks(seed, pause_and_tick);
}

static void test_a_pause_of_any_length_changes_nothing_else(void **state)
{
    (void)state;
    chaos_for_each_seed(paused_game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_games_are_eventful),
        cmocka_unit_test(test_every_hook_and_listener_gets_called),
        cmocka_unit_test(test_invariants_hold_and_tracing_changes_nothing),
        cmocka_unit_test(test_an_unheard_hit_equals_a_traced_one),
        cmocka_unit_test(test_a_preview_equals_the_hit),
        cmocka_unit_test(test_a_try_leaves_no_trace),
        cmocka_unit_test(test_a_restored_world_plays_on_as_the_original),
        cmocka_unit_test(test_an_imported_actor_equals_the_exported_one),
        cmocka_unit_test(test_one_long_tick_equals_many_short_ones),
        cmocka_unit_test(test_ticking_every_actor_alone_equals_ticking_the_world),
        cmocka_unit_test(test_a_pause_of_any_length_changes_nothing_else),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
