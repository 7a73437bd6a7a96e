/* An actor's revision and pointer, and the event of its destruction. */
#include "chaos.h"
#include "digest.h"

typedef struct snapshot {
    gmb_actor actor;
    uint64_t revision;
    uint64_t state, timeless_state;
} snapshot;

typedef struct snapshots {
    double time;
    size_t count;
    snapshot of[CHAOS_MOST_ACTORS];
} snapshots;

static snapshot look_at(gmb_world *world, gmb_actor actor)
{
    const unsigned unrevised = WITHOUT_POSITION | WITHOUT_OTHER_ACTORS;
    return (snapshot){actor, gmb_actor_revision(world, actor),
                      digest_of_actor(world, actor, unrevised),
                      digest_of_actor(world, actor, unrevised | WITHOUT_WHAT_TIME_CHANGES)};
}

static snapshots look_at_all(gmb_world *world)
{
    snapshots seen = {.time = gmb_world_get(world, GMB_WORLD_TIME).number};
    for (gmb_actor actor = gmb_first_actor(world); actor.serial;
         actor = gmb_next_actor(world, actor))
        seen.of[seen.count++] = look_at(world, actor);
    return seen;
}

static void expect_changes_to_be_revisions(chaos *game, const snapshots *before)
{
    const bool time_passed = game->counts.actor_ticks > 0 ||
                             gmb_world_get(game->world, GMB_WORLD_TIME).number != before->time;
    for (const snapshot *old = before->of; old < before->of + before->count; old++) {
        if (!gmb_actor_valid(game->world, old->actor) ||
            gmb_actor_revision(game->world, old->actor) != old->revision)
            continue;
        const snapshot now = look_at(game->world, old->actor);
        EXPECT(game,
               time_passed ? now.timeless_state == old->timeless_state : now.state == old->state);
    }
}

static void change_nothing_that_counts(chaos *game)
{
    gmb_world *world = game->world;
    const snapshots before = look_at_all(world);
    EXPECT(game, gmb_try_begin(world) == GMB_OK);
    chaos_play(game, CHAOS_MOST_TURNS);
    EXPECT(game, gmb_try_end(world) == GMB_OK);
    const double wait = gmb_next_timer(world);
    if (wait < 0 || wait > 0.01) EXPECT(game, gmb_tick(world, 0.005) == GMB_OK);
    for (const snapshot *old = before.of; old < before.of + before.count; old++) {
        EXPECT(game,
               gmb_actor_set(world, old->actor, GMB_ACTOR_POSITION, gmb_xyz(1, 2, 3)) == GMB_OK);
        EXPECT(game, gmb_actor_revision(world, old->actor) == old->revision);
    }
}

static void watched_game(uint64_t seed)
{
    chaos game;
    chaos_open(&game, seed, true);
    for (int round = 0; round < CHAOS_ROUNDS; round++) {
        size_t size = 0;
        void *save = chaos_save(&game, &size);
        for (int turn = 0; turn <= 5; turn++) {
            const snapshots before = look_at_all(game.world);
            game.counts.actor_ticks = 0;
            if (turn < 5)
                chaos_play(&game, 1);
            else if (round % 10 == 4)
                EXPECT(&game, gmb_restore(game.world, save, size, NULL) == GMB_OK);
            else if (round % 10 == 9)
                chaos_load_rulebook(&game, game.rulebook + 1);
            expect_changes_to_be_revisions(&game, &before);
        }
        free(save);
        if (round % 4 == 0) change_nothing_that_counts(&game);
    }
    chaos_close(&game);
}

static void test_the_revision_changes_whenever_the_actor_does(void **state)
{
    (void)state;
    chaos_for_each_seed(watched_game);
}

static void a_vital_that_drains_away_changes_the_revision_only_if_it_kills(void **state)
{
    gmb_world *world = *state;
    DEFINE(VITAL, "stamina", NUMBER("drain", 100));
    DEFINE(VITAL, "air", NUMBER("drain", 10), FLAG("fatal", true));
    DEFINE(TEMPLATE, "diver", TABLE("vitals", EMPTY("stamina"), EMPTY("air")));
    const gmb_actor diver = spawn(world, "diver", NULL);
    const uint64_t revision = gmb_actor_revision(world, diver);
    OK(gmb_tick(world, 9));
    assert_int_equal(gmb_actor_revision(world, diver), revision);
    OK(gmb_tick(world, 1));
    assert_int_not_equal(gmb_actor_revision(world, diver), revision);
}

static void a_pointer_lasts_while_the_handle_is_valid_without_a_gap(void **state)
{
    gmb_world *world = *state;
    int entity = 0;
    const gmb_actor ann = spawn(world, NULL, NULL);
    assert_null(gmb_actor_pointer(world, ann));
    const uint64_t before = hash_of(world);
    OK(gmb_try_begin(world));
    OK(gmb_actor_set_pointer(world, ann, &entity));
    OK(gmb_actor_destroy(world, ann));
    assert_null(gmb_actor_pointer(world, ann));
    OK(gmb_try_end(world));
    assert_int_equal(hash_of(world), before);

    const void *bytes = NULL;
    size_t size = 0;
    OK(gmb_save(world, &bytes, &size));
    OK(gmb_restore(world, bytes, size, NULL));
    assert_ptr_equal(gmb_actor_pointer(world, ann), &entity);
    OK(gmb_actor_destroy(world, ann));
    assert_null(gmb_actor_pointer(world, spawn(world, NULL, NULL)));
    OK(gmb_restore(world, bytes, size, NULL));
    assert_true(gmb_actor_valid(world, ann) && !gmb_actor_pointer(world, ann));
}

static gmb_value note_entity(gmb_world *world, const gmb_event *event, void *log)
{
    note(log, gmb_actor_pointer(world, event->actor));
    note(log, inventory_of(world, event->actor).text);
    return gmb_nil();
}

static void a_destroy_is_heard_once_while_the_actor_can_be_read_whatever_max_chain_is(void **state)
{
    gmb_world *world = *state;
    diary log = {""};
    char entity[] = "entity";
    DEFINE_PLAIN(ITEM, "hat");
    const gmb_actor ann = spawn(world, NULL, NULL);
    give(world, ann, "hat");
    OK(gmb_actor_set_pointer(world, ann, entity));
    listen_for(world, "destroy", note_entity, &log);
    OK(gmb_world_set(world, GMB_WORLD_MAX_CHAIN, gmb_number(0)));
    OK(gmb_try_begin(world));
    OK(gmb_actor_destroy(world, ann));
    OK(gmb_try_end(world));
    assert_noted(&log, "");
    OK(gmb_actor_destroy(world, ann));
    assert_noted(&log, "entity hat");
}

static gmb_value spawn_and_destroy(gmb_world *world, const gmb_event *event, void *context)
{
    (void)event;
    (void)context;
    OK(gmb_actor_destroy(world, spawn(world, NULL, NULL)));
    return gmb_nil();
}

static void destroy_listeners_that_destroy_for_ever_are_cut_off(void **state)
{
    gmb_world *world = *state;
    listen_for(world, "destroy", spawn_and_destroy, NULL);
    OK(gmb_world_set(world, GMB_WORLD_MAX_CHAIN, gmb_number(50)));
    FAILS(gmb_actor_destroy(world, spawn(world, NULL, NULL)), GMB_HOOK_FAILED, "max_chain");
    assert_actor(gmb_first_actor(world), NOBODY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_revision_changes_whenever_the_actor_does),
        WORLD_TEST(a_vital_that_drains_away_changes_the_revision_only_if_it_kills),
        WORLD_TEST(a_pointer_lasts_while_the_handle_is_valid_without_a_gap),
        WORLD_TEST(a_destroy_is_heard_once_while_the_actor_can_be_read_whatever_max_chain_is),
        WORLD_TEST(destroy_listeners_that_destroy_for_ever_are_cut_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
