/* The flat maps of the world, actors, items and hits. */
#include "support.h"

#include <math.h>

static diary keys_of(gmb_world *world, gmb_data data)
{
    diary keys = {""};
    for (gmb_field entry = gmb_data_next(world, data, NULL); entry.key;
         entry = gmb_data_next(world, data, entry.key)) {
        assert_value(entry.value, gmb_data_get(world, data, entry.key));
        note(&keys, entry.key);
    }
    return keys;
}

static void each_owner_has_its_own_map_of_every_type(void **state)
{
    gmb_world *world = *state;
    DEFINE_PLAIN(ITEM, "bag");
    const gmb_actor ann = spawn(world, NULL, NULL);
    const gmb_data maps[] = {gmb_world_data(), gmb_actor_data(ann),
                             gmb_item_data(give(world, ann, "bag"))};
    const gmb_value values[] = {gmb_number(-2.5),
                                gmb_boolean(false),
                                gmb_actor_value(ann),
                                {GMB_STRING, 3, .string = "a\0b"},
                                gmb_nil()};
    for (size_t i = 0; i < LENGTH(maps); i++) {
        assert_nil(gmb_data_get(world, maps[i], "key"));
        for (size_t j = 0; j < LENGTH(values); j++) {
            OK(gmb_data_set(world, maps[i], "key", values[j]));
            assert_value(gmb_data_get(world, maps[i], "key"), values[j]);
        }
        OK(gmb_data_set(world, maps[i], "key", gmb_number(1)));
    }
}

static void an_instance_overlays_its_definition_in_key_order(void **state)
{
    gmb_world *world = *state;
    DEFINE(TEMPLATE, "orc", TABLE("data", NUMBER("b", 1), FLAG("d", false), TEXT("e", "kept")));
    gmb_actor orc;
    OK(gmb_spawn(world, "orc", MAP(TABLE("data", NUMBER("c", 3), NUMBER("b", 2), NUMBER("Z", 0))),
                 &orc));
    const gmb_data data = gmb_actor_data(orc);
    assert_string_equal(keys_of(world, data).text, "Z b c d e");
    assert_number(gmb_data_get(world, data, "b"), 2);
    assert_string_equal(gmb_data_next(world, data, "cc").key, "d");
    OK(gmb_data_set(world, data, "b", gmb_nil()));
    assert_number(gmb_data_get(world, data, "b"), 1);
}

static void a_destroyed_actor_reads_as_nil_and_cannot_be_stored(void **state)
{
    gmb_world *world = *state;
    const gmb_actor ann = spawn(world, NULL, NULL);
    OK(gmb_data_set(world, gmb_world_data(), "a", gmb_actor_value(ann)));
    OK(gmb_data_set(world, gmb_world_data(), "b", gmb_number(1)));
    OK(gmb_actor_destroy(world, ann));
    assert_nil(gmb_data_get(world, gmb_world_data(), "a"));
    assert_string_equal(keys_of(world, gmb_world_data()).text, "b");
    FAILS(gmb_data_set(world, gmb_world_data(), "b", gmb_actor_value(ann)), GMB_STALE, "destroyed");
    FAILS(gmb_spawn(world, NULL, MAP(TABLE("data", ACTOR("b", ann))), NULL), GMB_STALE,
          "actor in the data");
}

static void what_the_map_lent_can_be_written_back_to_it(void **state)
{
    gmb_world *world = *state;
    const gmb_data data = gmb_world_data();
    OK(gmb_data_set(world, data, "key", gmb_string("text")));
    gmb_field lent = gmb_data_next(world, data, NULL);
    OK(gmb_data_set(world, data, lent.key, lent.value));
    lent = gmb_data_next(world, data, NULL);
    OK(gmb_data_set(world, data, lent.value.string, gmb_string(lent.key)));
    OK(gmb_data_set(world, data, gmb_data_next(world, data, NULL).key, gmb_nil()));
    assert_string_equal(keys_of(world, data).text, "text");
    assert_text(gmb_data_get(world, data, "text"), "key");
}

static void what_is_not_flat_is_refused(void **state)
{
    gmb_world *world = *state;
    const gmb_data data = gmb_world_data();
    const gmb_value deep[] = {gmb_xyz(1, 2, 3),
                              MAP(NUMBER("a", 1)),
                              LIST(gmb_nil()),
                              gmb_function(answer_with, NULL),
                              {.type = GMB_STRING}};
    for (size_t i = 0; i < LENGTH(deep); i++)
        FAILS(gmb_data_set(world, data, "key", deep[i]), GMB_INVALID, "data is flat");
    FAILS(gmb_data_set(world, data, "key", gmb_number(NAN)), GMB_INVALID, "not NaN");
    FAILS(gmb_data_set(world, data, NULL, gmb_number(1)), GMB_INVALID, "key must be a string");
    assert_string_equal(keys_of(world, data).text, "");
}

static gmb_value double_the_tally(gmb_world *world, const gmb_event *event, void *context)
{
    (void)context;
    const gmb_data data = gmb_hit_data(event->hit);
    const double tally = gmb_to_number(gmb_data_get(world, data, "tally"), 1);
    OK(gmb_data_set(world, data, "tally", gmb_number(tally * 2)));
    return gmb_nil();
}

static void a_hits_data_passes_from_hook_to_hook_and_then_is_read_only(void **state)
{
    gmb_world *world = *state;
    DEFINE(RULE, "tally", HOOK("before_armor", double_the_tally, NULL),
           HOOK("on_hit", double_the_tally, NULL));
    const gmb_actor ann = spawn(world, NULL, NULL);
    hurt(world, ann, 1, NULL);

    const gmb_hit *hit = preview(world, ann, 1, NULL);
    assert_true(hit->has_data);
    assert_number(gmb_data_get(world, gmb_hit_data(hit), "tally"), 4);
    FAILS(gmb_data_set(world, gmb_hit_data(hit), "tally", gmb_nil()), GMB_FORBIDDEN, "finished");
    gmb_hit_release(world, hit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(each_owner_has_its_own_map_of_every_type),
        WORLD_TEST(an_instance_overlays_its_definition_in_key_order),
        WORLD_TEST(a_destroyed_actor_reads_as_nil_and_cannot_be_stored),
        WORLD_TEST(what_the_map_lent_can_be_written_back_to_it),
        WORLD_TEST(what_is_not_flat_is_refused),
        WORLD_TEST(a_hits_data_passes_from_hook_to_hook_and_then_is_read_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
