/* Worlds share nothing, so each can have a thread. ThreadSanitizer watches this in CI. */
#include "scene.h"
#include "support.h"

#include <pthread.h>

/* With moves, so that making, saving, restoring and destroying worlds overlap too. */
static const scene_script script = {.seed = 42, .steps = 10000, .move_every = 250};

static void *play(void *result)
{
    *(scene_result *)result = play_scene(script);
    return NULL;
}

static void two_worlds_on_two_threads_get_the_same_hash(void **state)
{
    (void)state;
    pthread_t threads[2];
    scene_result results[LENGTH(threads)];
    for (size_t i = 0; i < LENGTH(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, play, &results[i]), 0);
    for (size_t i = 0; i < LENGTH(threads); i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);

    const scene_result alone = play_scene(script);
    for (size_t i = 0; i < LENGTH(threads); i++) {
        assert_int_equal(results[i].failed_calls, 0);
        assert_int_equal(results[i].hash, alone.hash);
        assert_int_equal(results[i].digest, alone.digest);
    }
}

static void *hit_the_first_actor(void *world)
{
    gmb_status status = gmb_actor_hit(world, gmb_first_actor(world), 30, NULL, NULL, NULL, NULL);
    return status == GMB_OK ? world : NULL;
}

static void a_world_can_pass_from_one_thread_to_another(void **state)
{
    gmb_world *world = *state;
    const gmb_actor ann = spawn(world, NULL, "ann");
    pthread_t thread;
    void *returned = NULL;
    assert_int_equal(pthread_create(&thread, NULL, hit_the_first_actor, world), 0);
    assert_int_equal(pthread_join(thread, &returned), 0);
    assert_ptr_equal(returned, world);
    assert_number(health_of(world, ann), 70);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_worlds_on_two_threads_get_the_same_hash),
        WORLD_TEST(a_world_can_pass_from_one_thread_to_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
