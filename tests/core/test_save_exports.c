/* An export carries one actor to any world at any time, and holds nothing of the world it left. */
#include "saves.h"

static void define_rules(gmb_world *world)
{
    DEFINE(VITAL, "shield", NUMBER("max", 50), NUMBER("regen", 4), NUMBER("regen_delay", 3));
    DEFINE(VITAL, "air", NUMBER("max", 60), NUMBER("drain", 2), FLAG("fatal", true));
    DEFINE(TEMPLATE, "marine", TABLE("vitals", EMPTY("shield")),
           TABLE("reaction", NUMBER("recover", 4)), TABLE("data", TEXT("friend", "nobody yet")));
    DEFINE(TEMPLATE, "diver", TABLE("vitals", EMPTY("air")));
    DEFINE(ITEM, "vest", NUMBER("absorption", 50), NUMBER("charge", 100));
    DEFINE(EFFECT, "poison", NUMBER("duration", 60), NUMBER("every", 5), NUMBER("tick_damage", 7));
}

static gmb_world *open_level(double time)
{
    gmb_world *world = open_world();
    define_rules(world);
    OK(gmb_tick(world, time));
    return world;
}

static gmb_item item_of(gmb_world *world, gmb_actor actor, const char *label)
{
    gmb_item_list list;
    OK(gmb_actor_items(world, actor, label, &list));
    assert_int_equal(list.count, 1);
    return list.items[0];
}

static gmb_value shield_of(gmb_world *world, gmb_actor actor)
{
    return gmb_vital_get(world, actor, "shield", GMB_VITAL_VALUE);
}

/* A second ago she was shot in the head and lost 30 of her shield. Her poison is 4 seconds old. */
static gmb_actor wounded_marine(gmb_world *world)
{
    const gmb_actor ann = spawn(world, "marine", "ann");
    give(world, ann, "poison");
    OK(gmb_tick(world, 3));
    OK(gmb_actor_hit(world, ann, 10, NULL, name_of(world, "head"), NULL, NULL));
    OK(gmb_vital_remove(world, ann, "shield", 30, NULL));
    OK(gmb_tick(world, 1));
    return ann;
}

static saved wounded_marine_from(double time)
{
    gmb_world *world = open_level(time);
    const saved exported = export_of(world, wounded_marine(world));
    close_world(world);
    return exported;
}

static void assert_goes_on_as_the_wounded_marine(gmb_world *world, gmb_actor ann)
{
    const gmb_item poison = item_of(world, ann, "poison");
    assert_text(gmb_actor_get(world, ann, GMB_ACTOR_NAME), "ann");
    assert_number(gmb_item_get(world, poison, GMB_ITEM_REMAINING), 56);
    assert_number(gmb_item_get(world, poison, GMB_ITEM_DURATION), 60);
    assert_exactly(gmb_actor_reaction(world, ann)->weight, 0.75);
    OK(gmb_tick(world, 0.5));
    assert_number(health_of(world, ann), 90);
    OK(gmb_tick(world, 0.5));
    assert_number(health_of(world, ann), 83);
    OK(gmb_tick(world, 1));
    assert_number(shield_of(world, ann), 20);
    OK(gmb_tick(world, 1));
    assert_number(shield_of(world, ann), 24);
    assert_null(gmb_actor_reaction(world, ann));
}

static void timers_go_on_where_they_were_whatever_the_clock_says(void **state)
{
    (void)state;
    const saved exported = wounded_marine_from(500);
    const double times[] = {0, 0.5, 1e6};
    for (size_t i = 0; i < LENGTH(times); i++) {
        gmb_world *world = open_level(times[i]);
        assert_goes_on_as_the_wounded_marine(world, import(world, &exported));
        close_world(world);
    }
}

static void a_save_holds_what_happened_before_the_world_began(void **state)
{
    gmb_world *world = *state;
    define_rules(world);
    const saved exported = wounded_marine_from(500);
    const gmb_actor ann = import(world, &exported);
    const saved save = save_of(world);
    OK(gmb_tick(world, 30));
    restore(world, &save);
    assert_goes_on_as_the_wounded_marine(world, ann);
}

static void a_drain_still_kills_on_time(void **state)
{
    gmb_world *world = *state;
    define_rules(world);
    const gmb_actor original = spawn(world, "diver", NULL);
    OK(gmb_tick(world, 20));
    const saved exported = export_of(world, original);
    OK(gmb_tick(world, 100));
    const gmb_actor diver = import(world, &exported);
    OK(gmb_tick(world, 9.99));
    assert_false(gmb_actor_dead(world, diver));
    OK(gmb_tick(world, 0.01));
    assert_true(gmb_actor_dead(world, diver));
}

static void the_copy_has_new_ids_and_nothing_fires(void **state)
{
    gmb_world *world = *state;
    define_rules(world);
    const gmb_actor ann = spawn(world, "marine", "ann");
    give(world, ann, "vest");
    give(world, ann, "poison");
    const saved exported = export_of(world, ann);
    diary log = {""};
    const gmb_listener spawns = listen_for(world, "spawn", call_spy, SPY(&log, "spawn"));
    const gmb_listener gives = listen_for(world, "give", call_spy, SPY(&log, "give"));

    const gmb_actor twin = import(world, &exported);
    assert_noted(&log, "");
    assert_number(gmb_actor_get(world, twin, GMB_ACTOR_ID), 2);
    assert_string_equal(inventory_of(world, twin).text, "vest poison");
    assert_number(gmb_item_get(world, item_of(world, twin, "vest"), GMB_ITEM_ID), 3);
    assert_number(gmb_item_get(world, item_of(world, twin, "poison"), GMB_ITEM_ID), 4);
    assert_same_bytes(export_of(world, twin), exported);
    assert_true(gmb_unlisten(world, spawns) && gmb_unlisten(world, gives));
}

static void references_to_itself_are_kept_and_others_read_as_nil(void **state)
{
    gmb_world *world = *state;
    define_rules(world);
    const gmb_actor bob = spawn(world, NULL, "bob");
    const gmb_actor ann = spawn(world, "marine", "ann");
    OK(gmb_data_set(world, gmb_actor_data(ann), "me", gmb_actor_value(ann)));
    OK(gmb_data_set(world, gmb_actor_data(ann), "friend", gmb_actor_value(bob)));
    OK(gmb_actor_give(world, ann, "vest", MAP(ACTOR("source", ann)), NULL));
    OK(gmb_actor_give(world, ann, "poison", MAP(ACTOR("source", bob)), NULL));
    attack(world, bob, ann, 2);
    const saved exported = export_of(world, ann);

    const gmb_actor twin = import(world, &exported);
    assert_actor(gmb_data_get(world, gmb_actor_data(twin), "me").actor, twin);
    assert_nil(gmb_data_get(world, gmb_actor_data(twin), "friend"));
    assert_actor(gmb_item_get(world, item_of(world, twin, "vest"), GMB_ITEM_SOURCE).actor, twin);
    assert_nil(gmb_item_get(world, item_of(world, twin, "poison"), GMB_ITEM_SOURCE));
    const gmb_hit *fatal = preview(world, twin, 1000, NULL);
    assert_actor(fatal->killer, NOBODY);
    gmb_hit_release(world, fatal);
}

static void a_teammates_poison_stays_harmless(void **state)
{
    gmb_world *world = *state;
    define_rules(world);
    PATCH(TEMPLATE, "marine", TEXT("team", "red"));
    const gmb_actor ann = spawn(world, "marine", "ann");
    const gmb_actor bob = spawn(world, "marine", "bob");
    OK(gmb_actor_give(world, ann, "poison", MAP(ACTOR("source", bob)), NULL));
    const saved exported = export_of(world, ann);
    const gmb_actor twin = import(world, &exported);
    OK(gmb_tick(world, 20));
    assert_number(health_of(world, twin), 100);
}

static void its_bytes_hold_no_time_and_no_id(void **state)
{
    gmb_world *world = *state;
    define_rules(world);
    for (int i = 0; i < 200; i++)
        give(world, spawn(world, NULL, NULL), "vest");
    OK(gmb_tick(world, 12345));
    assert_same_bytes(export_of(world, wounded_marine(world)), wounded_marine_from(0));
}

static void its_bytes_hold_no_time_that_the_rules_have_done_with(void **state)
{
    gmb_world *world = *state;
    define_rules(world);
    const gmb_actor early = spawn(world, "marine", NULL);
    const gmb_actor late = spawn(world, "marine", NULL);
    const gmb_actor both[] = {early, late};
    for (size_t i = 0; i < LENGTH(both); i++) {
        gmb_hit_options options = GMB_HIT_OPTIONS_INIT;
        options.source = spawn(world, NULL, NULL);
        OK(gmb_actor_hit(world, both[i], 10, NULL, name_of(world, "head"), &options, NULL));
        OK(gmb_vital_remove(world, both[i], "shield", 4, NULL));
        OK(gmb_tick(world, 1));
    }
    const saved resting = export_of(world, early);
    const saved fresh = export_of(world, late);
    assert_memory_not_equal(resting.bytes, fresh.bytes, fresh.size);
    OK(gmb_tick(world, 3));
    assert_same_bytes(export_of(world, early), export_of(world, late));
}

static bool have_one_merge_key(gmb_world *world, gmb_actor first, gmb_actor second)
{
    const void *bytes = NULL;
    saved key = {{0}, 0};
    OK(gmb_actor_merge_key(world, first, &bytes, &key.size));
    memcpy(key.bytes, bytes, key.size);
    size_t size = 0;
    OK(gmb_actor_merge_key(world, second, &bytes, &size));
    return size == key.size && memcmp(bytes, key.bytes, size) == 0;
}

static void a_merge_key_ignores_the_order_of_hits_and_where_they_landed(void **state)
{
    gmb_world *world = *state;
    define_rules(world);
    const gmb_actor ann = spawn(world, "marine", NULL);
    const gmb_actor bob = spawn(world, "marine", NULL);
    give(world, ann, "vest");
    const gmb_item vest = give(world, bob, "vest");
    const double amounts[] = {0.1, 20.7, 3.3, 41.9};
    for (size_t i = 0; i < LENGTH(amounts); i++) {
        OK(gmb_actor_hit(world, ann, amounts[i], NULL, name_of(world, "head"), NULL, NULL));
        hurt(world, bob, amounts[(i + 1) % LENGTH(amounts)], NULL);
    }
    hurt(world, ann, 0.7, NULL);
    hurt(world, bob, 0.3, NULL);
    hurt(world, bob, 0.4, NULL);
    assert_true(health_of(world, ann).number != health_of(world, bob).number);
    assert_true(have_one_merge_key(world, ann, bob));
    OK(gmb_item_spend(world, vest, 1e-6));
    assert_false(have_one_merge_key(world, ann, bob));
}

static void a_try_can_export_and_undoes_an_import(void **state)
{
    gmb_world *world = *state;
    define_rules(world);
    const gmb_actor ann = wounded_marine(world);
    const uint64_t before = hash_of(world);
    OK(gmb_try_begin(world));
    hurt(world, ann, 5, NULL);
    const saved exported = export_of(world, ann);
    const gmb_actor twin = import(world, &exported);
    OK(gmb_tick(world, 1));
    assert_number(health_of(world, twin), 78);
    OK(gmb_try_end(world));
    assert_false(gmb_actor_valid(world, twin));
    assert_int_equal(hash_of(world), before);
    assert_goes_on_as_the_wounded_marine(world, ann);
}

static gmb_value export_into(gmb_world *world, const gmb_event *event, void *context)
{
    *(saved *)context = export_of(world, event->actor);
    return gmb_nil();
}

static void a_destroy_listener_can_export(void **state)
{
    gmb_world *world = *state;
    define_rules(world);
    saved exported = {{0}, 0};
    listen_for(world, "destroy", export_into, &exported);
    OK(gmb_actor_destroy(world, wounded_marine(world)));
    assert_goes_on_as_the_wounded_marine(world, import(world, &exported));
}

/* ---- Refusals -------------------------------------------------------------------------------- */

static void assert_refused(gmb_world *world, const saved *exported, const char *words)
{
    const uint64_t before = hash_of(world);
    gmb_actor actor = {1, 1};
    FAILS(gmb_import(world, exported->bytes, exported->size, &actor, NULL), GMB_BAD_SAVE, words);
    assert_actor(actor, NOBODY);
    assert_int_equal(hash_of(world), before);
}

static void every_truncation_and_flipped_bit_is_refused(void **state)
{
    define_rules(*state);
    saved exported = wounded_marine_from(0);
    for (size_t at = 0; at < exported.size; at++) {
        for (unsigned bit = 1; bit < 256; bit *= 2) {
            exported.bytes[at] ^= bit;
            const char *words = "export has been altered";
            if (at < VERSION_AT) words = "not a Gambeson export";
            if (at >= VERSION_AT && at < LENGTH_AT && (at > VERSION_AT || exported.bytes[at] > 3))
                words = "newer";
            assert_refused(*state, &exported, words);
            exported.bytes[at] ^= bit;
        }
    }
    while (exported.size-- > 0)
        assert_refused(*state, &exported, "export is truncated");
}

static void a_well_sealed_export_that_ends_early_leaves_nothing_behind(void **state)
{
    gmb_world *world = *state;
    define_rules(world);
    const saved whole = wounded_marine_from(0);
    for (size_t size = ENVELOPE_SIZE + 1; size < whole.size; size++) {
        saved cut = whole;
        cut.size = size;
        reseal(&cut);
        assert_refused(world, &cut, "a state that no world can have");
    }
    assert_exactly(gmb_next_timer(world), -1);
    assert_actor(gmb_find_by_name(world, "ann"), NOBODY);
}

static void a_save_and_an_export_are_not_taken_for_each_other(void **state)
{
    gmb_world *world = *state;
    const saved exported = export_of(world, spawn(world, NULL, NULL));
    saved save = save_of(world);
    assert_refused(world, &save, "a save of a whole world; open it with restore");
    FAILS(gmb_restore(world, exported.bytes, exported.size, NULL), GMB_BAD_SAVE,
          "an export of one actor; open it with import");
    memcpy(save.bytes, exported.bytes, VERSION_AT);
    assert_refused(world, &save, "its checksum or header does not match");
}

static void what_is_missing_is_refused_or_dropped(void **state)
{
    gmb_world *world = *state;
    const saved exported = wounded_marine_from(0);
    gmb_value dropped;
    gmb_actor ann;
    FAILS(gmb_import(world, exported.bytes, exported.size, &ann, &dropped), GMB_BAD_SAVE,
          "missing: 'marine', 'poison', 'shield'; load their mods first");

    DEFINE_PLAIN(TEMPLATE, "marine");
    assert_refused(world, &exported,
                   "'shield'; load their mods first, or import with drop_missing");
    OK(gmb_import(world, exported.bytes, exported.size, &ann, &dropped));
    assert_string_equal(names_in(dropped).text, "poison shield");
    assert_number(gmb_actor_get(world, ann, GMB_ACTOR_ID), 1);
    assert_number(health_of(world, ann), 90);
}

static void a_full_world_refuses_an_import_whole(void **state)
{
    gmb_world *world = *state;
    define_rules(world);
    const saved exported = wounded_marine_from(0);
    const uint64_t before = hash_of(world);
    gmb_actor ann;
    int refusals = 0;
    for (double room = 0;; room += 16, refusals++) {
        const double used = gmb_world_get(world, GMB_WORLD_MEMORY).number;
        OK(gmb_world_set(world, GMB_WORLD_MAX_MEMORY, gmb_number(used + room)));
        const gmb_status status = gmb_import(world, exported.bytes, exported.size, &ann, NULL);
        OK(gmb_world_set(world, GMB_WORLD_MAX_MEMORY, gmb_number(1e9)));
        if (status == GMB_OK) break;
        assert_int_equal(status, GMB_LIMIT);
        assert_int_equal(hash_of(world), before);
    }
    assert_true(refusals > 100);
    assert_goes_on_as_the_wounded_marine(world, ann);
}

static void bad_arguments_are_refused(void **state)
{
    gmb_world *world = *state;
    const gmb_actor ann = spawn(world, NULL, NULL);
    const void *bytes = NULL;
    size_t size = 0;
    FAILS(gmb_actor_export(world, ann, NULL, &size), GMB_INVALID, "NULL");
    FAILS(gmb_actor_export(world, ann, &bytes, NULL), GMB_INVALID, "NULL");
    assert_int_not_equal(gmb_actor_export(world, NOBODY, &bytes, &size), GMB_OK);
    FAILS(gmb_import(world, NULL, 5, NULL, NULL), GMB_BAD_SAVE, "truncated");
    assert_int_equal(gmb_actor_export(NULL, ann, &bytes, &size), GMB_INVALID);
    assert_int_equal(gmb_import(NULL, "", 0, NULL, NULL), GMB_INVALID);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(timers_go_on_where_they_were_whatever_the_clock_says),
        WORLD_TEST(a_save_holds_what_happened_before_the_world_began),
        WORLD_TEST(a_drain_still_kills_on_time),
        WORLD_TEST(the_copy_has_new_ids_and_nothing_fires),
        WORLD_TEST(references_to_itself_are_kept_and_others_read_as_nil),
        WORLD_TEST(a_teammates_poison_stays_harmless),
        WORLD_TEST(its_bytes_hold_no_time_and_no_id),
        WORLD_TEST(its_bytes_hold_no_time_that_the_rules_have_done_with),
        WORLD_TEST(a_merge_key_ignores_the_order_of_hits_and_where_they_landed),
        WORLD_TEST(a_try_can_export_and_undoes_an_import),
        WORLD_TEST(a_destroy_listener_can_export),
        WORLD_TEST(every_truncation_and_flipped_bit_is_refused),
        WORLD_TEST(a_well_sealed_export_that_ends_early_leaves_nothing_behind),
        WORLD_TEST(a_save_and_an_export_are_not_taken_for_each_other),
        WORLD_TEST(what_is_missing_is_refused_or_dropped),
        WORLD_TEST(a_full_world_refuses_an_import_whole),
        WORLD_TEST(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
