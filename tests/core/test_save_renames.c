/* A save or an export that names a definition's former name opens as that definition. */
#include "saves.h"

typedef struct old_game {
    saved save, exported;
} old_game;

static old_game play_with_old_names(void)
{
    gmb_world *world = open_world();
    DEFINE(VITAL, "air", NUMBER("start", 10));
    DEFINE(VITAL, "mana", NUMBER("start", 20));
    DEFINE_PLAIN(STAT, "brawn");
    DEFINE_PLAIN(STAT, "might");
    DEFINE(ITEM, "vest", NUMBER("charge", 100));
    DEFINE(TEMPLATE, "diver", TABLE("vitals", EMPTY("air"), EMPTY("mana")));
    gmb_actor ann;
    OK(gmb_spawn(world, "diver", MAP(TABLE("stats", NUMBER("brawn", 1), NUMBER("might", 2))),
                 &ann));
    OK(gmb_actor_give(world, ann, "vest", MAP(NUMBER("charge", 40)), NULL));
    const old_game game = {save_of(world), export_of(world, ann)};
    close_world(world);
    return game;
}

static void define_new_names(gmb_world *world)
{
    DEFINE(VITAL, "oxygen", ONLY("formerly", "AIR"));
    DEFINE_PLAIN(VITAL, "mana");
    DEFINE(STAT, "Strength", ONLY("formerly", "brawn"));
    DEFINE_PLAIN(STAT, "might");
    DEFINE(ITEM, "gear:vest", FIELD("formerly", LIST(gmb_string("jacket"), gmb_string("vest"))));
    DEFINE(TEMPLATE, "swimmer", ONLY("formerly", "diver"));
}

static gmb_actor restored_ann(gmb_world *world)
{
    const old_game game = play_with_old_names();
    restore(world, &game.save);
    return gmb_first_actor(world);
}

static void every_kind_opens_under_its_new_name(void **state)
{
    gmb_world *world = *state;
    define_new_names(world);
    const old_game game = play_with_old_names();
    const gmb_actor restored = restored_ann(world);
    const gmb_actor both[] = {restored, import(world, &game.exported)};
    for (size_t i = 0; i < LENGTH(both); i++) {
        assert_text(gmb_actor_get(world, both[i], GMB_ACTOR_TEMPLATE), "swimmer");
        assert_string_equal(inventory_of(world, both[i]).text, "gear:vest");
        assert_number(gmb_vital_get(world, both[i], "oxygen", GMB_VITAL_VALUE), 10);
        assert_string_equal(gmb_actor_vital_name(world, both[i], 0), "health");
        assert_string_equal(gmb_actor_vital_name(world, both[i], 1), "mana");
        assert_number(gmb_data_get(world, gmb_actor_own_stats(both[i]), "strength"), 1);
    }
}

static void a_name_that_is_still_defined_stands_for_itself(void **state)
{
    gmb_world *world = *state;
    define_new_names(world);
    DEFINE_PLAIN(ITEM, "vest");
    assert_string_equal(inventory_of(world, restored_ann(world)).text, "vest");
}

static void of_two_that_list_a_name_the_first_by_name_gets_it(void **state)
{
    gmb_world *world = *state;
    define_new_names(world);
    DEFINE(ITEM, "zipper", ONLY("formerly", "vest"));
    assert_string_equal(inventory_of(world, restored_ann(world)).text, "gear:vest");
    DEFINE(ITEM, "armor", ONLY("formerly", "vest"));
    assert_string_equal(inventory_of(world, restored_ann(world)).text, "armor");
}

static void where_two_become_one_the_one_that_kept_its_name_counts(void **state)
{
    gmb_world *world = *state;
    DEFINE(VITAL, "mana", ONLY("formerly", "air"));
    DEFINE(STAT, "brawn", ONLY("formerly", "might"));
    DEFINE_PLAIN(ITEM, "vest");
    DEFINE_PLAIN(TEMPLATE, "diver");
    const gmb_actor ann = restored_ann(world);
    assert_number(gmb_vital_get(world, ann, "mana", GMB_VITAL_VALUE), 20);
    assert_null(gmb_actor_vital_name(world, ann, 2));
    assert_number(gmb_data_get(world, gmb_actor_own_stats(ann), "brawn"), 1);
}

static void a_former_name_is_not_inherited_nor_shared_between_kinds(void **state)
{
    gmb_world *world = *state;
    define_new_names(world);
    DEFINE(ITEM, "a_child", TEXT("extends", "gear:vest"));
    assert_string_equal(inventory_of(world, restored_ann(world)).text, "gear:vest");

    PATCH(ITEM, "gear:vest", FLAG("formerly", false));
    PATCH(STAT, "strength", ONLY("formerly", "vest"));
    const old_game game = play_with_old_names();
    gmb_value dropped;
    OK(gmb_restore(world, game.save.bytes, game.save.size, &dropped));
    assert_string_equal(names_in(dropped).text, "brawn vest");
    assert_number(gmb_data_get(world, gmb_actor_own_stats(gmb_first_actor(world)), "might"), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(every_kind_opens_under_its_new_name),
        WORLD_TEST(a_name_that_is_still_defined_stands_for_itself),
        WORLD_TEST(of_two_that_list_a_name_the_first_by_name_gets_it),
        WORLD_TEST(where_two_become_one_the_one_that_kept_its_name_counts),
        WORLD_TEST(a_former_name_is_not_inherited_nor_shared_between_kinds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
