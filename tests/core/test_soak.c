/* Memory stays flat through two million calls, or as many as GAMBESON_SOAK_CALLS says. Every lap
 * makes the same calls on new actors, so once the world's arrays have grown, any more is a leak. */
#include "chaos.h"

enum { USUAL_CALLS = 2000000, SEED = 7 };
enum { RULEBOOKS = 10, ROUNDS = 30, TURNS = 25 };

/* The numbers in a save get longer with time, and the spare hits come back in another order. */
enum { WARM_UP_LAPS = 2, SLACK = 2048 };

static void empty_the_world(chaos *game)
{
    gmb_world *world = game->world;
    for (size_t i = 0; i < CHAOS_KEPT; i++) {
        gmb_unlisten(world, game->kept[i].listener);
        gmb_hit_release(world, game->kept[i].hit);
        game->kept[i] = (chaos_kept){.hit = NULL};
    }
    while (gmb_first_actor(world).serial)
        EXPECT(game, gmb_actor_destroy(world, gmb_first_actor(world)) == GMB_OK);
    for (const char *key; (key = gmb_data_next(world, gmb_world_data(), NULL).key);)
        EXPECT(game, gmb_data_set(world, gmb_world_data(), key, gmb_nil()) == GMB_OK);
    for (gmb_world_field field = GMB_WORLD_FRIENDLY_FIRE; field < GMB_WORLD_TRACE; field++)
        EXPECT(game, gmb_world_set(world, field, gmb_number(1)) == GMB_OK);
    EXPECT(game, gmb_mod_unload(world, "chaos") == GMB_OK);
    EXPECT(game, gmb_seed(world, SEED) == GMB_OK);
    game->dice = SEED;
    game->kept_count = 0;
}

static size_t run_lap(chaos *game, void (*between_rounds)(chaos *, size_t))
{
    for (uint64_t rulebook = 0; rulebook < RULEBOOKS; rulebook++) {
        chaos_load_rulebook(game, rulebook);
        for (int round = 0; round < ROUNDS; round++) {
            chaos_play(game, TURNS);
            between_rounds(game, TURNS);
        }
        chaos_check_world(game);
        EXPECT(game,
               gmb_redefine(game->world, GMB_KIND_ITEM, "toy", gmb_nil(), GMB_HERE) == GMB_OK);
    }
    empty_the_world(game);
    return game->heap.used;
}

static void soak(void (*between_rounds)(chaos *, size_t))
{
    const size_t calls = chaos_effort("GAMBESON_SOAK_CALLS", USUAL_CALLS) / 2;
    chaos game;
    chaos_open(&game, SEED, true);
    size_t warm = 0;
    for (int lap = 0; lap < WARM_UP_LAPS; lap++)
        warm = run_lap(&game, between_rounds);
    do {
        assert_in_range(run_lap(&game, between_rounds), 0, warm + SLACK);
    } while (game.counts.calls < calls);
    print_message("%zu bytes when warm, and %zu after %zu calls\n", warm, game.heap.used,
                  game.counts.calls);
    chaos_close(&game);
}

static void play_in_a_try(chaos *game, size_t turns)
{
    EXPECT(game, gmb_try_begin(game->world) == GMB_OK);
    chaos_play(game, turns);
    EXPECT(game, gmb_try_end(game->world) == GMB_OK);
}

/* Apart, since a restore builds the state anew and so would hide what leaks inside it. */
static void test_memory_stays_flat_with_tries(void **state)
{
    (void)state;
    soak(play_in_a_try);
}

static void test_memory_stays_flat_with_restores(void **state)
{
    (void)state;
    soak(chaos_roll_back);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_memory_stays_flat_with_tries),
        cmocka_unit_test(test_memory_stays_flat_with_restores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
