/* fixtures/version3.gmb and fixtures/export3.gmb use every part that version 3 adds. They are never
 * written again: every later release must open them, and find in them what these tests find. */
#include "saves.h"

enum { DIVER = 1, RUNNER = 2 };

static void define_rules(gmb_world *world)
{
    DEFINE(VITAL, "air", NUMBER("drain", 4));
    DEFINE(TEMPLATE, "diver", TABLE("vitals", EMPTY("air")));
    DEFINE(ITEM, "mail", FLAG("locked", true));
    DEFINE_PLAIN(ITEM, "ring");
    DEFINE(EFFECT, "poison", NUMBER("duration", 20), NUMBER("every", 4), NUMBER("tick_damage", 1));
}

static void play_to_the_fixture(gmb_world *world)
{
    const gmb_actor diver = spawn(world, "diver", "diver");
    const gmb_actor runner = spawn(world, "diver", "runner");
    OK(gmb_actor_give(world, diver, "mail", MAP(FLAG("locked", false)), NULL));
    OK(gmb_actor_give(world, diver, "ring", MAP(FLAG("locked", true)), NULL));
    OK(gmb_actor_give(world, diver, "poison", MAP(NUMBER("every", 2)), NULL));
    OK(gmb_tick(world, 1.5));
    OK(gmb_actor_set(world, diver, GMB_ACTOR_PAUSED, gmb_boolean(true)));
    OK(gmb_actor_tick(world, runner, 10)); /* so its air began to drain before time 0 */
    OK(gmb_tick(world, 1));
}

static int restore_the_save(void **state)
{
    set_up_world(state);
    define_rules(*state);
    const saved save = fixture("version3.gmb");
    restore(*state, &save);
    return 0;
}

static int import_the_export(void **state)
{
    set_up_world(state);
    define_rules(*state);
    const saved exported = fixture("export3.gmb");
    import(*state, &exported);
    return 0;
}

static void the_diver_waits_with_his_locks_and_his_quick_poison(void **state)
{
    gmb_world *world = *state;
    const gmb_actor diver = gmb_find_by_id(world, DIVER);
    gmb_item_list held;
    OK(gmb_actor_items(world, diver, NULL, &held));
    assert_false(gmb_item_locked_on(world, held.items[0]));
    assert_true(gmb_item_locked_on(world, held.items[1]));
    OK(gmb_tick(world, 100));
    assert_number(gmb_item_get(world, held.items[2], GMB_ITEM_REMAINING), 18.5);

    OK(gmb_actor_set(world, diver, GMB_ACTOR_PAUSED, gmb_boolean(false)));
    OK(gmb_tick(world, 2.5));
    assert_number(health_of(world, diver), 98);
    assert_number(gmb_vital_get(world, diver, "air", GMB_VITAL_VALUE), 100 - 4 * 4);
}

static void the_runner_is_ahead_of_the_world(void **state)
{
    gmb_world *world = *state;
    assert_number(gmb_world_get(world, GMB_WORLD_TIME), 2.5);
    assert_number(gmb_vital_get(world, gmb_find_by_id(world, RUNNER), "air", GMB_VITAL_VALUE), 50);
    assert_same_bytes(save_of(world), fixture("version3.gmb"));
}

static void the_same_calls_write_the_same_bytes(void **state)
{
    gmb_world *world = *state;
    define_rules(world);
    play_to_the_fixture(world);
    assert_same_bytes(save_of(world), fixture("version3.gmb"));
    assert_same_bytes(export_of(world, gmb_find_by_id(world, DIVER)), fixture("export3.gmb"));
}

#define AFTER(set_up, test) cmocka_unit_test_setup_teardown(test, set_up, tear_down_world)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(the_same_calls_write_the_same_bytes),
        AFTER(restore_the_save, the_diver_waits_with_his_locks_and_his_quick_poison),
        AFTER(import_the_export, the_diver_waits_with_his_locks_and_his_quick_poison),
        AFTER(restore_the_save, the_runner_is_ahead_of_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
