/* The same seed and calls give the same world, whatever compiled the core. */
#include "scene.h"
#include "support.h"

static void a_long_scene_has_its_committed_hash(void **state)
{
    (void)state;
    const scene_result result = play_scene((scene_script){.seed = 1999, .steps = 50000});
    assert_int_equal(result.failed_calls, 0);

    /* The hash proves little of a scene in which nothing happens. */
    assert_true(result.deaths > 500 && result.breaks > 500 && result.rescues > 100);
    assert_true(result.followups > 500 && result.periods > 5000);

    /* If these change, so does every recorded replay. */
    assert_int_equal(result.hash, 0x1251E6C4FFA8F792U);
    assert_int_equal(result.digest, 0x1F027256860C34EAU);
}

static void another_seed_gives_another_hash(void **state)
{
    (void)state;
    assert_int_not_equal(play_scene((scene_script){.seed = 1, .steps = 100}).hash,
                         play_scene((scene_script){.seed = 2, .steps = 100}).hash);
}

static void a_scene_plays_on_alike_in_each_world_that_restores_it(void **state)
{
    (void)state;
    const scene_result stayed = play_scene((scene_script){.seed = 7, .steps = 5000});
    const scene_result moved =
        play_scene((scene_script){.seed = 7, .steps = 5000, .move_every = 13});
    assert_int_equal(moved.failed_calls, 0);
    assert_int_equal(moved.digest, stayed.digest);
}

static void the_generator_is_splitmix64(void **state)
{
    gmb_world *world = *state;
    const uint64_t words[] = {0xE220A8397B1DCDAFU, 0x6E789E6AA1B965F4U, 0x06C45D188009454FU};
    for (size_t i = 0; i < LENGTH(words); i++) {
        double fraction = 0;
        OK(gmb_random(world, &fraction));
        assert_exactly(fraction, (double)(words[i] >> 11U) / 0x1p53);
    }

    OK(gmb_seed(world, 0));
    int64_t number = 0;
    OK(gmb_random_between(world, INT64_MIN, INT64_MAX, &number));
    assert_int_equal((uint64_t)number - (uint64_t)INT64_MIN, words[0]);
}

static void a_wide_range_is_drawn_without_bias(void **state)
{
    gmb_world *world = *state;
    /* With three quarters of all words in the range, a bare remainder would put half of the draws
     * in its lowest third. */
    const int64_t quarter = INT64_C(1) << 62U;
    int low = 0;
    for (int i = 0; i < 3000; i++) {
        int64_t number = 0;
        OK(gmb_random_between(world, -quarter, INT64_MAX, &number));
        assert_true(number >= -quarter);
        low += number < 0;
    }
    assert_in_range(low, 900, 1100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_scene_has_its_committed_hash),
        cmocka_unit_test(another_seed_gives_another_hash),
        cmocka_unit_test(a_scene_plays_on_alike_in_each_world_that_restores_it),
        WORLD_TEST(the_generator_is_splitmix64),
        WORLD_TEST(a_wide_range_is_drawn_without_bias),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
