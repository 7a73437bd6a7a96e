/* Between gmb_try_begin and gmb_try_end, and in a preview, nothing lasts. */
#include "saves.h"

static void each_level_returns_to_where_it_began(void **state)
{
    gmb_world *world = *state;
    const gmb_actor ann = spawn(world, NULL, NULL);
    for (int depth = 0; depth < 50; depth++) {
        OK(gmb_try_begin(world));
        if (depth % 2) hurt(world, ann, 1, NULL);
    }
    for (int depth = 50; depth > 0; depth--) {
        const int hits = depth / 2;
        assert_true(gmb_in_try(world));
        assert_number(health_of(world, ann), 100 - hits);
        OK(gmb_try_end(world));
    }
    assert_false(gmb_in_try(world));
    FAILS(gmb_try_end(world), GMB_INVALID, "no try to end");
}

static void settings_limits_time_and_the_generator_go_back(void **state)
{
    gmb_world *world = *state;
    gmb_value before[GMB_WORLD_TIME + 1];
    for (size_t field = 0; field < LENGTH(before); field++)
        before[field] = gmb_world_get(world, field);

    double inside = 0;
    OK(gmb_try_begin(world));
    OK(gmb_random(world, &inside));
    OK(gmb_tick(world, 5));
    for (int field = 0; field < GMB_WORLD_TIME; field++)
        OK(gmb_world_set(world, field,
                         field == GMB_WORLD_TRACE ? gmb_boolean(true) : gmb_number(1e6)));
    OK(gmb_try_end(world));

    for (size_t field = 0; field < LENGTH(before); field++)
        assert_value(gmb_world_get(world, field), before[field]);
    double outside = 0;
    OK(gmb_random(world, &outside));
    assert_exactly(outside, inside);
}

static void handles_made_inside_go_stale_and_those_lost_inside_return(void **state)
{
    gmb_world *world = *state;
    DEFINE(EFFECT, "daze", NUMBER("duration", 2), TEXT("stacking", "separate"));
    const gmb_actor ann = spawn(world, NULL, "twin");
    const gmb_item old = give(world, ann, "daze");

    OK(gmb_try_begin(world));
    const gmb_item added = give(world, ann, "daze");
    const gmb_actor ghost = spawn(world, NULL, "twin");
    OK(gmb_actor_destroy(world, ann));
    assert_false(gmb_item_valid(world, old));
    assert_actor(gmb_find_by_id(world, 1), NOBODY);
    assert_actor(gmb_find_by_name(world, "twin"), ghost);
    assert_actor(gmb_first_actor(world), ghost);
    OK(gmb_try_end(world));

    const gmb_actor bob = spawn(world, NULL, NULL);
    give(world, bob, "daze");
    assert_actor(gmb_find_by_id(world, 2), bob);
    assert_actor(gmb_find_by_name(world, "twin"), ann);
    assert_true(gmb_item_valid(world, old));
    assert_false(gmb_item_valid(world, added) || gmb_actor_valid(world, ghost));
    OK(gmb_tick(world, 2));
    assert_false(gmb_item_valid(world, old));
}

static void what_it_could_not_undo_is_refused(void **state)
{
    gmb_world *world = *state;
    const saved save = save_of(world);
    OK(gmb_try_begin(world));
    const gmb_status statuses[] = {
        gmb_define(world, GMB_KIND_ITEM, "vest", gmb_nil(), NULL),
        gmb_patch(world, GMB_KIND_VITAL, "health", gmb_nil(), NULL),
        gmb_load_begin(world),
        gmb_mod_begin(world, "gear", NULL, NULL),
        gmb_mod_unload(world, "gear"),
        gmb_restore(world, save.bytes, save.size, NULL),
        gmb_world_destroy(world),
    };
    for (size_t i = 0; i < LENGTH(statuses); i++)
        FAILS(statuses[i], GMB_FORBIDDEN, "inside try");
    OK(gmb_try_end(world));
}

static void a_save_made_inside_brings_that_future_back(void **state)
{
    gmb_world *world = *state;
    const gmb_actor ann = spawn(world, NULL, NULL);
    const gmb_actor bob = spawn(world, NULL, NULL);
    OK(gmb_try_begin(world));
    OK(gmb_actor_destroy(world, ann));
    hurt(world, bob, 30, NULL);
    const saved future = save_of(world);
    OK(gmb_try_end(world));

    restore(world, &future);
    assert_false(gmb_actor_valid(world, ann));
    assert_number(health_of(world, bob), 70);
}

static void a_preview_runs_hooks_but_no_listeners_and_matches_the_hit(void **state)
{
    gmb_world *world = *state;
    DEFINE(ITEM, "vest", NUMBER("absorption", 50), NUMBER("charge", 10));
    const gmb_actor ann = spawn(world, NULL, NULL);
    give(world, ann, "vest");
    diary log = {""};
    PATCH(ITEM, "vest", HOOK("on_remove", note_argument, &log));
    listen_for(world, "empty", note_argument, &log);
    const uint64_t before = hash_of(world);

    const gmb_hit *hit = preview(world, ann, 200, NULL);
    assert_noted(&log, "broken");
    assert_int_equal(hash_of(world), before);
    assert_flag(gmb_world_get(world, GMB_WORLD_TRACE), false);
    assert_true(hit->killed && hit->finished);
    assert_exactly(hurt(world, ann, 200, NULL), hit->dealt);
    assert_noted(&log, "broken health");
    gmb_hit_release(world, hit);
}

static gmb_value count_and_ask(gmb_world *world, const gmb_event *event, void *context)
{
    *(double *)context = event->hit->amount;
    OK(gmb_data_set(world, gmb_item_data(event->item), "asked", gmb_boolean(true)));
    hurt(world, event->actor, 5, "drowned");
    return gmb_number(5);
}

static void listing_armor_undoes_what_priority_hooks_do(void **state)
{
    gmb_world *world = *state;
    double asked_about = -1;
    DEFINE(ITEM, "vest", NUMBER("absorption", 50));
    DEFINE(ITEM, "nosy", NUMBER("absorption", 50), HOOK("priority", count_and_ask, &asked_about));
    const gmb_actor ann = spawn(world, NULL, NULL);
    give(world, ann, "vest");
    give(world, ann, "nosy");
    const uint64_t before = hash_of(world);

    gmb_item_list list;
    OK(gmb_actor_armor(world, ann, NULL, NULL, &list));
    assert_string_equal(items_in(world, &list).text, "nosy vest");
    assert_exactly(asked_about, 0);
    assert_int_equal(hash_of(world), before);
}

static void a_try_costs_what_it_touches(void **state)
{
    gmb_world *world = *state;
    const gmb_actor ann = spawn(world, NULL, NULL);
    gmb_hit_release(world, preview(world, ann, 1, NULL));
    for (int i = 0; i < 5000; i++)
        spawn(world, NULL, NULL);

    const size_t allocations = ledger_of(world)->allocations;
    gmb_hit_release(world, preview(world, ann, 1, NULL));
    assert_int_equal(ledger_of(world)->allocations, allocations);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(each_level_returns_to_where_it_began),
        WORLD_TEST(settings_limits_time_and_the_generator_go_back),
        WORLD_TEST(handles_made_inside_go_stale_and_those_lost_inside_return),
        WORLD_TEST(what_it_could_not_undo_is_refused),
        WORLD_TEST(a_save_made_inside_brings_that_future_back),
        WORLD_TEST(a_preview_runs_hooks_but_no_listeners_and_matches_the_hit),
        WORLD_TEST(listing_armor_undoes_what_priority_hooks_do),
        WORLD_TEST(a_try_costs_what_it_touches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
