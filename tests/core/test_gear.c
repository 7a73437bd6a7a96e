/* Where stowing, slots and maxima meet other rules. */
#include "support.h"

static void gear_by_source_still_shares_its_slot(void **state)
{
    gmb_world *world = *state;
    DEFINE(ITEM, "banner", TEXT("slot", "hand"), FLAG("per_source", true));
    const gmb_actor ann = spawn(world, NULL, NULL);
    gmb_item banners[2];
    for (size_t i = 0; i < LENGTH(banners); i++)
        OK(gmb_actor_give(world, ann, "banner", MAP(ACTOR("source", spawn(world, NULL, NULL))),
                          &banners[i]));
    assert_true(!gmb_item_valid(world, banners[0]) && gmb_item_valid(world, banners[1]));
}

static void losing_all_of_a_fatal_vitals_max_leaves_one_point(void **state)
{
    gmb_world *world = *state;
    DEFINE(ITEM, "soul", TABLE("max_bonus", NUMBER("health", 50)));
    DEFINE(TEMPLATE, "golem", TABLE("vitals", TABLE("health", NUMBER("max", 0))),
           ONLY("items", "soul"));
    const gmb_actor golem = spawn(world, "golem", NULL);
    assert_number(health_of(world, golem), 50);
    OK(gmb_item_stow(world, give(world, golem, "soul")));
    assert_number(health_of(world, golem), 1);
    assert_number(gmb_vital_get(world, golem, "health", GMB_VITAL_MAX), 1);
}

static gmb_value drop_everything(gmb_world *world, const gmb_event *event, void *ground)
{
    gmb_item_list worn;
    OK(gmb_actor_items(world, event->actor, NULL, &worn));
    for (size_t i = 0; i < worn.count; i++)
        OK(gmb_item_move(world, worn.items[i], *(const gmb_actor *)ground));
    OK(gmb_actor_destroy(world, event->actor));
    return gmb_nil();
}

static diary bag_of(gmb_world *world, gmb_actor actor)
{
    diary names = {""};
    for (gmb_item item = gmb_first_stowed(world, actor); item.serial;
         item = gmb_next_stowed(world, item))
        note(&names, gmb_item_get(world, item, GMB_ITEM_NAME).string);
    return names;
}

static void gear_that_is_dropped_outlives_an_owner_who_is_destroyed_at_once(void **state)
{
    gmb_world *world = *state;
    gmb_actor ground = spawn(world, NULL, NULL);
    DEFINE_PLAIN(ITEM, "axe");
    DEFINE_PLAIN(ITEM, "hat");
    DEFINE(TEMPLATE, "orc", FIELD("items", LIST(gmb_string("axe"), gmb_string("hat"))),
           HOOK("on_death", drop_everything, &ground));
    const gmb_actor slain = spawn(world, "orc", NULL);
    gmb_hit_release(world, preview(world, slain, 100, NULL));
    assert_string_equal(bag_of(world, ground).text, "");
    hurt(world, slain, 100, NULL);
    assert_false(gmb_actor_valid(world, slain));
    assert_string_equal(bag_of(world, ground).text, "axe hat");

    listen_for(world, "destroy", drop_everything, &ground);
    OK(gmb_actor_destroy(world, spawn(world, "orc", NULL)));
    assert_string_equal(bag_of(world, ground).text, "axe hat axe hat");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(gear_by_source_still_shares_its_slot),
        WORLD_TEST(losing_all_of_a_fatal_vitals_max_leaves_one_point),
        WORLD_TEST(gear_that_is_dropped_outlives_an_owner_who_is_destroyed_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
