/* Random play in which allocations fail. A call that is refused changes nothing, and whatever else
 * fails, the world stays sound and leaks nothing. */
#include "chaos.h"

enum { TURNS = 500, TRY_LENGTH = 8 };

static size_t refused_calls;

static void play_a_turn_short_of_memory(chaos *game)
{
    const uint64_t before = hash_of(game->world);
    const size_t hook_calls = game->counts.hook_calls;
    chaos_heap *heap = &game->heap;
    heap->first_refused = heap->requests + 1 + chaos_roll(game, chaos_one_in(game, 4) ? 12 : 2);
    heap->last_refused = chaos_one_in(game, 2) ? heap->first_refused : SIZE_MAX;
    chaos_play(game, 1);
    heap->last_refused = 0;
    game->earlier_refusals = heap->refusals;

    if (game->last_status == GMB_NO_MEMORY && game->counts.hook_calls == hook_calls) {
        EXPECT(game, hash_of(game->world) == before);
        refused_calls++;
    }
    chaos_check_world(game);
}

static void play_short_of_memory(uint64_t seed)
{
    chaos game;
    chaos_open(&game, seed, true);
    while (game.turn < TURNS) {
        const bool is_traced = chaos_one_in(&game, 3);
        EXPECT(&game, gmb_world_set(game.world, GMB_WORLD_TRACE, gmb_boolean(is_traced)) == GMB_OK);
        for (int turn = 0; turn < 2 * TRY_LENGTH; turn++)
            play_a_turn_short_of_memory(&game);

        const uint64_t before = hash_of(game.world);
        /* A new world has no room to spare, so more of its calls allocate. */
        if (chaos_one_in(&game, 2)) chaos_move_to_new_world(&game);
        EXPECT(&game, gmb_try_begin(game.world) == GMB_OK);
        for (int turn = 0; turn < TRY_LENGTH; turn++)
            play_a_turn_short_of_memory(&game);
        EXPECT(&game, gmb_try_end(game.world) == GMB_OK);
        EXPECT(&game, hash_of(game.world) == before);
    }
    chaos_close(&game);
}

static void test_random_calls_survive_failing_allocations(void **state)
{
    (void)state;
    chaos_for_each_seed(play_short_of_memory);
    assert_true(refused_calls > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_random_calls_survive_failing_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
