/* A restore needs room for what is there and what is saved, and an export or import for one actor.
 */
#include "saves.h"

enum { CROWD = 20000, LITTLE_ROOM = 16 * 1024 };

static double memory_of(gmb_world *world)
{
    return gmb_world_get(world, GMB_WORLD_MEMORY).number;
}

static void leave_room(gmb_world *world, double bytes)
{
    OK(gmb_world_set(world, GMB_WORLD_MAX_MEMORY, gmb_number(memory_of(world) + bytes)));
}

static void gather_crowd(gmb_world *world, int count)
{
    for (int i = 0; i < count; i++)
        give(world, spawn(world, NULL, NULL), "vest");
}

static void a_restore_needs_no_room_for_a_crowd_that_has_gone(void **state)
{
    gmb_world *world = *state;
    DEFINE_PLAIN(ITEM, "vest");
    gather_crowd(world, CROWD);

    /* The survivors lie far apart in the pools. */
    for (uint64_t id = 1; id <= CROWD; id++)
        if (id % (CROWD / 4)) OK(gmb_actor_destroy(world, gmb_find_by_id(world, id)));
    const gmb_actor last = gmb_find_by_id(world, CROWD);
    const saved save = save_of(world);
    OK(gmb_actor_destroy(world, last));
    leave_room(world, LITTLE_ROOM);
    for (int i = 0; i < 100; i++) {
        restore(world, &save);
        OK(gmb_restore_keeping_handles(world, save.bytes, save.size, NULL));
    }
    assert_string_equal(inventory_of(world, last).text, "vest");
}

static void an_export_and_an_import_need_no_room_for_the_others(void **state)
{
    gmb_world *world = *state;
    DEFINE_PLAIN(ITEM, "vest");
    gather_crowd(world, CROWD + 1);
    leave_room(world, LITTLE_ROOM);
    const saved exported = export_of(world, gmb_first_actor(world));
    assert_string_equal(inventory_of(world, import(world, &exported)).text, "vest");
}

static void a_restore_that_runs_out_of_room_gives_back_what_it_took(void **state)
{
    gmb_world *world = open_world();
    gmb_world *server = world;
    DEFINE_PLAIN(ITEM, "vest");
    gather_crowd(world, 2000);
    const void *bytes = NULL;
    size_t size = 0;
    OK(gmb_save(world, &bytes, &size));

    world = *state;
    DEFINE_PLAIN(ITEM, "vest");
    const gmb_actor ann = spawn(world, NULL, "ann");
    const gmb_item vest = give(world, ann, "vest");
    const uint64_t hash = hash_of(world);
    const double used = memory_of(world);
    for (int kibibytes = 0; kibibytes < 1000; kibibytes += 50) {
        leave_room(world, kibibytes * 1024.0);
        FAILS(gmb_restore(world, bytes, size, NULL), GMB_LIMIT, "max_memory");
        leave_room(world, 1e9);
        assert_true(memory_of(world) < used + 2048);
        assert_int_equal(hash_of(world), hash);
        assert_actor(gmb_item_get(world, vest, GMB_ITEM_OWNER).actor, ann);
    }
    OK(gmb_restore(world, bytes, size, NULL));
    assert_int_equal(hash_of(world), hash_of(server));
    close_world(server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_restore_needs_no_room_for_a_crowd_that_has_gone),
        WORLD_TEST(an_export_and_an_import_need_no_room_for_the_others),
        WORLD_TEST(a_restore_that_runs_out_of_room_gives_back_what_it_took),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
