/* A save names definitions, and opens in a world whose definitions have changed. */
#include "saves.h"

enum { RULE_COUNT = 6 };

static void define_one(gmb_world *world, int which)
{
    switch (which) {
    case 0: DEFINE(VITAL, "air", NUMBER("max", 60), NUMBER("drain", 2)); break;
    case 1: DEFINE(VITAL, "mana", NUMBER("start", 10), NUMBER("regen", 1)); break;
    case 2: DEFINE(TEMPLATE, "diver", TABLE("vitals", EMPTY("mana"), EMPTY("air"))); break;
    case 3: DEFINE(ITEM, "vest", NUMBER("absorption", 50), NUMBER("charge", 100)); break;
    case 4: DEFINE(ITEM, "fins", NUMBER("damage_dealt", 2)); break;
    default:
        DEFINE(EFFECT, "bends", NUMBER("duration", 30), NUMBER("every", 4), NUMBER("tick_heal", 1));
    }
}

static void define_all_but(gmb_world *world, int left_out)
{
    for (int which = 0; which < RULE_COUNT; which++)
        if (which != left_out) define_one(world, which);
}

/* Five seconds in: 91 health, 50 air, 15 mana, and 90 in the vest. */
static saved dive(gmb_world *world)
{
    const gmb_actor ann = spawn(world, "diver", "ann");
    const gmb_actor boat = spawn(world, NULL, "boat");
    give(world, ann, "vest");
    give(world, ann, "bends");
    OK(gmb_actor_give(world, boat, "fins", MAP(ACTOR("source", ann)), NULL));
    OK(gmb_data_set(world, gmb_world_data(), "diver", gmb_actor_value(ann)));
    hurt(world, ann, 20, NULL);
    OK(gmb_tick(world, 5));
    return save_of(world);
}

static saved dive_elsewhere(void)
{
    gmb_world *world = open_world();
    define_all_but(world, -1);
    const saved save = dive(world);
    close_world(world);
    return save;
}

static gmb_value vital_of_ann(gmb_world *world, const char *vital)
{
    return gmb_vital_get(world, gmb_find_by_name(world, "ann"), vital, GMB_VITAL_VALUE);
}

static void the_order_of_definitions_and_names_leaves_no_mark(void **state)
{
    gmb_world *world = *state;
    name_of(world, "VEST");
    DEFINE_PLAIN(ITEM, "unused");
    for (int which = RULE_COUNT; which-- > 0;)
        define_one(world, which);

    const saved backwards = dive(world);
    const saved forwards = dive_elsewhere();
    assert_int_equal(backwards.size, forwards.size);
    assert_memory_equal(backwards.bytes, forwards.bytes, forwards.size);
}

static void limits_tracing_and_listeners_are_no_part_of_it(void **state)
{
    gmb_world *world = *state;
    const saved save = save_of(world);
    const uint64_t before = hash_of(world);
    diary log = {""};
    listen_for(world, "warning", note_argument, &log);
    OK(gmb_world_set(world, GMB_WORLD_TRACE, gmb_boolean(true)));
    for (int limit = GMB_WORLD_MAX_CHAIN; limit <= GMB_WORLD_MOD_MEMORY; limit++)
        OK(gmb_world_set(world, limit, gmb_number(1e7 + limit)));
    assert_int_equal(hash_of(world), before);

    restore(world, &save);
    assert_flag(gmb_world_get(world, GMB_WORLD_TRACE), true);
    for (int limit = GMB_WORLD_MAX_CHAIN; limit <= GMB_WORLD_MOD_MEMORY; limit++)
        assert_number(gmb_world_get(world, limit), 1e7 + limit);
    OK(gmb_warn(world, "heard"));
    assert_noted(&log, "heard");
}

static void a_restore_takes_the_worlds_own_bytes_and_fires_nothing(void **state)
{
    gmb_world *world = *state;
    define_all_but(world, -1);
    dive(world);
    const uint64_t before = hash_of(world);
    const void *bytes = NULL;
    size_t size = 0;
    OK(gmb_save(world, &bytes, &size));
    give(world, spawn(world, NULL, NULL), "vest");
    assert_int_not_equal(hash_of(world), before);

    diary log = {""};
    const gmb_listener spawns = listen_for(world, "spawn", call_spy, SPY(&log, "x"));
    listen_for(world, "give", note_argument, &log);
    listen_for(world, "remove", note_argument, &log);
    OK(gmb_restore(world, bytes, size, NULL));
    assert_int_equal(hash_of(world), before);
    assert_noted(&log, "");
    assert_true(gmb_unlisten(world, spawns));
}

static void it_opens_after_definitions_were_added(void **state)
{
    gmb_world *world = *state;
    DEFINE_PLAIN(ITEM, "anchor");
    DEFINE_PLAIN(VITAL, "warmth");
    define_all_but(world, -1);
    PATCH(TEMPLATE, "diver", TABLE("vitals", EMPTY("warmth")), ONLY("items", "anchor"));
    const saved save = dive_elsewhere();
    restore(world, &save);

    assert_string_equal(inventory_of(world, gmb_find_by_name(world, "ann")).text, "vest bends");
    assert_nil(vital_of_ann(world, "warmth"));
    assert_memory_equal(save_of(world).bytes, save.bytes, save.size);
}

static void rebalanced_items_keep_their_charge_and_follow_the_new_figures(void **state)
{
    gmb_world *world = *state;
    define_all_but(world, -1);
    PATCH(ITEM, "vest", NUMBER("absorption", 75), NUMBER("charge", 40));
    PATCH(EFFECT, "bends", NUMBER("every", 1), NUMBER("duration", 2));
    const saved save = dive_elsewhere();
    restore(world, &save);

    const gmb_actor ann = gmb_find_by_name(world, "ann");
    gmb_item_list list;
    OK(gmb_actor_items(world, ann, NULL, &list));
    assert_number(charge_of(world, list.items[0]), 90);
    assert_number(gmb_item_get(world, list.items[0], GMB_ITEM_MAX_CHARGE), 40);
    assert_number(gmb_item_get(world, list.items[1], GMB_ITEM_REMAINING), 25);
    assert_exactly(hurt(world, ann, 40, NULL), 10);
    OK(gmb_tick(world, 2));
    assert_number(health_of(world, ann), 83);
}

static void rebalanced_rates_apply_from_the_restore_on(void **state)
{
    gmb_world *world = *state;
    define_all_but(world, -1);
    PATCH(VITAL, "air", NUMBER("drain", 25), FLAG("fatal", true));
    PATCH(VITAL, "mana", NUMBER("regen", 0));
    PATCH(VITAL, "health", NUMBER("regen", 3));
    const saved save = dive_elsewhere();
    restore(world, &save);
    assert_number(vital_of_ann(world, "air"), 50);
    assert_number(vital_of_ann(world, "mana"), 15);
    assert_number(vital_of_ann(world, "health"), 91);

    OK(gmb_tick(world, 1));
    assert_number(vital_of_ann(world, "air"), 25);
    assert_number(vital_of_ann(world, "mana"), 15);
    assert_number(vital_of_ann(world, "health"), 94);
    OK(gmb_tick(world, 1));
    assert_flag(gmb_actor_get(world, gmb_find_by_name(world, "ann"), GMB_ACTOR_DEAD), true);
}

static void a_definition_may_have_changed_its_case(void **state)
{
    gmb_world *world = *state;
    define_all_but(world, 3);
    DEFINE_PLAIN(ITEM, "VEST");
    const saved save = dive_elsewhere();
    restore(world, &save);
    assert_string_equal(inventory_of(world, gmb_find_by_name(world, "ann")).text, "VEST bends");
}

static diary restore_dropping(gmb_world *world)
{
    const saved save = dive_elsewhere();
    gmb_value dropped = gmb_nil();
    OK(gmb_restore(world, save.bytes, save.size, &dropped));
    return names_in(dropped);
}

static void nothing_is_dropped_when_nothing_is_missing(void **state)
{
    define_all_but(*state, -1);
    assert_string_equal(restore_dropping(*state).text, "");
}

static void a_missing_item_is_dropped(void **state)
{
    gmb_world *world = *state;
    define_all_but(world, 3);
    assert_string_equal(restore_dropping(world).text, "vest");
    assert_string_equal(inventory_of(world, gmb_find_by_name(world, "ann")).text, "bends");
}

static void a_missing_vital_is_dropped(void **state)
{
    gmb_world *world = *state;
    define_all_but(world, 0);
    assert_string_equal(restore_dropping(world).text, "air");
    assert_nil(vital_of_ann(world, "air"));
    assert_number(vital_of_ann(world, "mana"), 15);
}

static void an_actor_is_dropped_with_its_template_and_then_reads_as_nil(void **state)
{
    gmb_world *world = *state;
    define_one(world, 4);
    assert_string_equal(restore_dropping(world).text, "air bends diver mana vest");

    const gmb_actor boat = gmb_first_actor(world);
    assert_text(gmb_actor_get(world, boat, GMB_ACTOR_NAME), "boat");
    assert_actor(gmb_next_actor(world, boat), NOBODY);
    assert_nil(gmb_item_get(world, give(world, boat, "fins"), GMB_ITEM_SOURCE));

    /* Not even once a newcomer has its slot. */
    assert_number(gmb_actor_get(world, spawn(world, NULL, NULL), GMB_ACTOR_ID), 3);
    assert_nil(gmb_data_get(world, gmb_world_data(), "diver"));
    const saved again = save_of(world);
    restore(world, &again);
}

static void stowed_gear_cannot_become_an_effect(void **state)
{
    gmb_world *world = *state;
    DEFINE_PLAIN(ITEM, "torch");
    const gmb_actor ann = spawn(world, NULL, "ann");
    const gmb_item torch = give(world, ann, "torch");
    OK(gmb_item_stow(world, torch));
    const saved save = save_of(world);
    FAILS(gmb_redefine(world, GMB_KIND_EFFECT, "torch", gmb_nil(), GMB_HERE), GMB_IN_USE,
          "'ann' (id 1) has one stowed");

    OK(gmb_item_equip(world, torch, NULL));
    OK(gmb_redefine(world, GMB_KIND_EFFECT, "torch", gmb_nil(), GMB_HERE));
    FAILS(gmb_restore(world, save.bytes, save.size, NULL), GMB_BAD_SAVE, "missing: 'torch'");
    gmb_value dropped;
    OK(gmb_restore(world, save.bytes, save.size, &dropped));
    assert_string_equal(names_in(dropped).text, "torch");
    assert_false(gmb_item_valid(world, torch));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(the_order_of_definitions_and_names_leaves_no_mark),
        WORLD_TEST(limits_tracing_and_listeners_are_no_part_of_it),
        WORLD_TEST(a_restore_takes_the_worlds_own_bytes_and_fires_nothing),
        WORLD_TEST(it_opens_after_definitions_were_added),
        WORLD_TEST(rebalanced_items_keep_their_charge_and_follow_the_new_figures),
        WORLD_TEST(rebalanced_rates_apply_from_the_restore_on),
        WORLD_TEST(a_definition_may_have_changed_its_case),
        WORLD_TEST(nothing_is_dropped_when_nothing_is_missing),
        WORLD_TEST(a_missing_item_is_dropped),
        WORLD_TEST(a_missing_vital_is_dropped),
        WORLD_TEST(an_actor_is_dropped_with_its_template_and_then_reads_as_nil),
        WORLD_TEST(stowed_gear_cannot_become_an_effect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
