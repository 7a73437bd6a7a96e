/* Bodies that are written by hand from docs/save-format.md, and sealed with a right checksum. */
#include "saves.h"

/* The world at time 0, with `next_id` 4 and `next_item` 9, and the ids 1, 2 and 3. */
#define WORLD 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 9, 1, 2, 0, 1, 1, 1, 0, 0

/* Name 1 is the template, and name 2 the item. Each is spelled out where it first appears. */
#define NEW_TEMPLATE 1, 1, 't'
#define NEW_ITEM 2, 1, 'i'

/* After the template: the name "a", no vitals, and no written fields. */
#define PLAIN 1, 'a', 0, 0

/* No credits and no data. The items come next. */
#define NO_FLAGS 0, 0, 0
#define MASTER(id) 0x40, id, 0, 0
#define WITH_BAG 0x80, 0x02, 0, 0

/* After the definition and the id: no fields, one stack, the source, no timers, and no data. */
#define FROM(source) 0, 1, source, 0, 0, 0

#define SEALED(version, ...)                              \
    sealed(version, (const unsigned char[]){__VA_ARGS__}, \
           sizeof((const unsigned char[]){__VA_ARGS__}))

static saved sealed(unsigned char version, const unsigned char *body, size_t size)
{
    saved save = {"\x89GMB\r\n\x1A\n", size + ENVELOPE_SIZE};
    save.bytes[VERSION_AT] = version;
    memcpy(save.bytes + BODY_AT, body, size);
    reseal(&save);
    return save;
}

static int set_up_rules(void **state)
{
    set_up_world(state);
    gmb_world *world = *state;
    DEFINE_PLAIN(TEMPLATE, "t");
    DEFINE_PLAIN(ITEM, "i");
    return 0;
}

static void assert_opens(gmb_world *world, saved save)
{
    restore(world, &save);
    assert_same_bytes(save_of(world), as_latest_version(save));
}

static void assert_impossible(gmb_world *world, saved save)
{
    const uint64_t before = hash_of(world);
    FAILS(gmb_restore(world, save.bytes, save.size, NULL), GMB_BAD_SAVE, "no world can have");
    FAILS(gmb_restore_keeping_handles(world, save.bytes, save.size, NULL), GMB_BAD_SAVE,
          "no world can have");
    assert_int_equal(hash_of(world), before);
}

static saved three_servants(unsigned char first, unsigned char second, unsigned char third)
{
    return SEALED(2, WORLD, NEW_TEMPLATE, PLAIN, MASTER(first), 0, 1, PLAIN, MASTER(second), 0, 1,
                  PLAIN, MASTER(third), 0);
}

static void a_circle_of_masters_is_refused(void **state)
{
    assert_opens(*state, SEALED(2, WORLD, NEW_TEMPLATE, PLAIN, MASTER(3), 0, 1, PLAIN, MASTER(1), 0,
                                1, PLAIN, NO_FLAGS, 0));
    assert_impossible(*state, three_servants(2, 3, 1));
    assert_impossible(*state, three_servants(2, 3, 2));
    assert_impossible(*state, three_servants(0, 1, 3));
    assert_impossible(*state, three_servants(0, 0, 4));
}

/* The first actor holds item 1, which has age 5. The second holds one, and the third stows one. */
static saved three_items(unsigned char held, unsigned char stowed)
{
    return SEALED(2, WORLD, NEW_TEMPLATE, PLAIN, NO_FLAGS, 1, NEW_ITEM, 1, FROM(0), 1, 5, 1, PLAIN,
                  NO_FLAGS, 1, 2, held, FROM(0), 0, 1, PLAIN, WITH_BAG, 0, 1, 2, stowed, FROM(0),
                  0);
}

static void items_that_share_an_id_or_an_age_are_refused(void **state)
{
    assert_opens(*state, three_items(2, 8));
    assert_impossible(*state, three_items(1, 3));
    assert_impossible(*state, three_items(2, 2));
    assert_impossible(*state, three_items(5, 3));
    assert_impossible(*state, three_items(2, 9));
    assert_impossible(*state, three_items(2, 0));
}

static saved one_item(unsigned char source, unsigned char flags)
{
    return SEALED(2, WORLD, NEW_TEMPLATE, PLAIN, NO_FLAGS, 0, 1, PLAIN, NO_FLAGS, 0, 1, PLAIN,
                  NO_FLAGS, 1, NEW_ITEM, 1, FROM(source), flags);
}

static void an_items_flags_must_make_sense(void **state)
{
    assert_opens(*state, one_item(0, 2));
    assert_impossible(*state, one_item(1, 2));
    assert_impossible(*state, one_item(0, 32));
}

static void version_1_has_none_of_the_later_parts(void **state)
{
    assert_impossible(*state, SEALED(1, WORLD, NEW_TEMPLATE, PLAIN, MASTER(3), 0, 1, PLAIN,
                                     NO_FLAGS, 0, 1, PLAIN, NO_FLAGS, 0));
}

static saved paused_actor(unsigned char version)
{
    return SEALED(version, WORLD, NEW_TEMPLATE, PLAIN, 0x80, 0x04, 0, 0, 0, 1, PLAIN, NO_FLAGS, 0,
                  1, PLAIN, NO_FLAGS, 0);
}

/* Its `every` is 0x7F << 14 flicks, or with `high` 0 less than a millisecond. */
static saved hastened_item(unsigned char version, unsigned char high)
{
    return SEALED(version, WORLD, NEW_TEMPLATE, PLAIN, NO_FLAGS, 1, NEW_ITEM, 1, 0x40, 0x80, 0x80,
                  high, 1, 0, 0, 0, 0, 0, 1, PLAIN, NO_FLAGS, 0, 1, PLAIN, NO_FLAGS, 0);
}

static void only_version_3_has_pauses_and_written_periods(void **state)
{
    assert_opens(*state, paused_actor(3));
    assert_impossible(*state, paused_actor(2));
    assert_opens(*state, hastened_item(3, 0x7F));
    assert_impossible(*state, hastened_item(3, 0));
    assert_impossible(*state, hastened_item(2, 0x7F));
}

static void in_version_1_an_item_takes_its_sources_team_and_credit_at_the_restore(void **state)
{
    /* The source comes later in the save than the item, and is on team 3, "r". */
    gmb_world *world = *state;
    const saved old = SEALED(1, WORLD, NEW_TEMPLATE, PLAIN, NO_FLAGS, 1, NEW_ITEM, 1, FROM(3), 1,
                             PLAIN, NO_FLAGS, 0, 1, 1, 'a', 0, 2, 3, 1, 'r', NO_FLAGS, 0);
    restore(world, &old);
    assert_same_bytes(save_of(world), SEALED(3, WORLD, NEW_TEMPLATE, PLAIN, NO_FLAGS, 1, NEW_ITEM,
                                             1, FROM(3), 4 | 8, 3, 1, 'r', 3, 1, PLAIN, NO_FLAGS, 0,
                                             1, 1, 'a', 0, 2, 3, NO_FLAGS, 0));
}

#define RULES_TEST(test) cmocka_unit_test_setup_teardown(test, set_up_rules, tear_down_world)

int main(void)
{
    const struct CMUnitTest tests[] = {
        RULES_TEST(a_circle_of_masters_is_refused),
        RULES_TEST(items_that_share_an_id_or_an_age_are_refused),
        RULES_TEST(an_items_flags_must_make_sense),
        RULES_TEST(version_1_has_none_of_the_later_parts),
        RULES_TEST(only_version_3_has_pauses_and_written_periods),
        RULES_TEST(in_version_1_an_item_takes_its_sources_team_and_credit_at_the_restore),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
