/* A C game reads and writes every field that a script can, and has every verb. */
#include "support.h"

#include <float.h>

static void fields_have_the_names_that_scripts_use(void **state)
{
    (void)state;
    const struct {
        const char *(*name_at)(int);
        int last;
        const char *names;
    } enums[] = {
        {gmb_kind_name, GMB_KIND_STAT, "vital damage_type skeleton item effect template rule stat"},
        {gmb_world_field_name, GMB_WORLD_LINT,
         "friendly_fire gravity assist_window trace max_chain max_memory mod_instructions "
         "mod_memory time memory next_id mod_seconds lint"},
        {gmb_actor_field_name, GMB_ACTOR_PAUSED,
         "health team position invulnerable immune uses_armor damage_taken damage_dealt healing id "
         "name template dead master paused"},
        {gmb_vital_field_name, GMB_VITAL_FATAL, "value max drain regen drain_paused name fatal"},
        {gmb_item_field_name, GMB_ITEM_LOCKED,
         "charge max_charge absorption priority stacks remaining name owner source is_effect id "
         "duration stowed tick_damage tick_heal every locked"},
    };
    for (size_t i = 0; i < LENGTH(enums); i++) {
        diary names = {""};
        for (int field = 0; field <= enums[i].last; field++)
            note(&names, enums[i].name_at(field));
        assert_noted(&names, enums[i].names);
        assert_null(enums[i].name_at(enums[i].last + 1));
        assert_null(enums[i].name_at(-1));
    }
    assert_string_equal(gmb_version(), GMB_VERSION);
    char joined[32];
    snprintf(joined, sizeof joined, "%d.%d.%d", GMB_VERSION_MAJOR, GMB_VERSION_MINOR,
             GMB_VERSION_PATCH);
    assert_string_equal(joined, GMB_VERSION);
}

static void the_worlds_fields_have_defaults_and_read_back(void **state)
{
    gmb_world *world = *state;
    const gmb_value defaults[] = {gmb_number(0),      gmb_number(980),   gmb_number(10),
                                  gmb_boolean(false), gmb_number(1e5),   gmb_number(0x1p32),
                                  gmb_number(1e8),    gmb_number(0x1p26)};
    for (size_t field = 0; field < LENGTH(defaults); field++) {
        assert_value(gmb_world_get(world, field), defaults[field]);
        const gmb_value value = field == GMB_WORLD_TRACE || field == GMB_WORLD_LINT
                                    ? gmb_boolean(true)
                                    : gmb_number(1e6 + (double)field);
        OK(gmb_world_set(world, field, value));
        assert_value(gmb_world_get(world, field), value);
    }
}

static void an_actors_fields_can_be_written_or_given_at_spawn(void **state)
{
    gmb_world *world = *state;
    const gmb_value values[] = {gmb_number(150),   gmb_string("red"), gmb_xyz(1, -2, 3),
                                gmb_boolean(true), gmb_boolean(true), gmb_boolean(false),
                                gmb_number(0.5),   gmb_number(2),     gmb_number(3)};
    const gmb_actor written = spawn(world, NULL, NULL);
    for (size_t field = 0; field < LENGTH(values); field++) {
        OK(gmb_actor_set(world, written, field, values[field]));
        assert_value(gmb_actor_get(world, written, field), values[field]);
        gmb_actor born;
        OK(gmb_spawn(world, NULL, MAP(FIELD(gmb_actor_field_name(field), values[field])), &born));
        assert_value(gmb_actor_get(world, born, field), values[field]);
    }
    OK(gmb_actor_set(world, written, GMB_ACTOR_POSITION, gmb_nil()));
    assert_nil(gmb_actor_get(world, written, GMB_ACTOR_POSITION));
}

static void an_items_fields_can_be_written_or_given_and_nil_resets_them(void **state)
{
    gmb_world *world = *state;
    DEFINE(EFFECT, "ward", NUMBER("charge", 50), TABLE("absorption", NUMBER("fell", 30)),
           ANSWER("priority", gmb_number(4)), TEXT("stacking", "separate"));
    const gmb_actor ann = spawn(world, NULL, NULL);
    const gmb_item written = give(world, ann, "ward");
    for (int field = 0; field < GMB_ITEM_NAME; field++) {
        const gmb_value value = gmb_number(field + 10);
        OK(gmb_item_set(world, written, field, value));
        assert_value(gmb_item_get(world, written, field), value);
        gmb_item given;
        OK(gmb_actor_give(world, ann, "ward", MAP(FIELD(gmb_item_field_name(field), value)),
                          &given));
        assert_value(gmb_item_get(world, given, field), value);
        if (field != GMB_ITEM_STACKS) OK(gmb_item_set(world, written, field, gmb_nil()));
    }
    assert_nil(charge_of(world, written));
    assert_number(gmb_item_get(world, written, GMB_ITEM_MAX_CHARGE), 50);
    assert_number(field_of(gmb_item_get(world, written, GMB_ITEM_ABSORPTION), "fell"), 30);
    assert_nil(gmb_item_get(world, written, GMB_ITEM_PRIORITY));
    assert_nil(gmb_item_get(world, written, GMB_ITEM_REMAINING));
    assert_flag(gmb_item_get(world, written, GMB_ITEM_IS_EFFECT), true);
}

static void vitals_are_listed_written_added_to_and_removed_from(void **state)
{
    gmb_world *world = *state;
    DEFINE_PLAIN(VITAL, "Mana");
    DEFINE_PLAIN(VITAL, "air");
    DEFINE(TEMPLATE, "mage", TABLE("vitals", EMPTY("mana"), EMPTY("air")));
    const gmb_actor mage = spawn(world, "mage", NULL);
    diary names = {""};
    for (size_t i = 0; gmb_actor_vital_name(world, mage, i); i++)
        note(&names, gmb_actor_vital_name(world, mage, i));
    assert_noted(&names, "health air Mana");
    assert_text(gmb_vital_get(world, mage, "MANA", GMB_VITAL_NAME), "Mana");
    assert_flag(gmb_vital_get(world, mage, "health", GMB_VITAL_FATAL), true);

    const gmb_value values[] = {gmb_number(30), gmb_number(40), gmb_number(5), gmb_number(2),
                                gmb_boolean(true)};
    for (size_t field = 0; field < LENGTH(values); field++) {
        OK(gmb_vital_set(world, mage, "mana", field, values[field]));
        assert_value(gmb_vital_get(world, mage, "mana", field), values[field]);
    }
    double added = 0;
    OK(gmb_vital_add(world, mage, "mana", 25, &added));
    assert_exactly(added, 10);
    gmb_outcome outcome;
    OK(gmb_vital_remove(world, mage, "mana", 99, &outcome));
    assert_true(outcome.dealt == 40 && !outcome.killed && !outcome.queued);
}

static void items_are_listed_by_label_and_armor_by_type_and_bone(void **state)
{
    gmb_world *world = *state;
    DEFINE(SKELETON, "body", TABLE("regions", ONLY("skull", "head")));
    PATCH(TEMPLATE, "default", TEXT("skeleton", "body"));
    DEFINE(ITEM, "helmet", NUMBER("absorption", 50), ONLY("covers", "skull"), ONLY("tags", "iron"));
    DEFINE(ITEM, "gills", ONLY("protects", "drowned"));
    const gmb_actor ann = spawn(world, NULL, NULL);
    give(world, ann, "helmet");
    give(world, ann, "gills");

    gmb_item_list list;
    OK(gmb_actor_items(world, ann, "IRON", &list));
    assert_string_equal(items_in(world, &list).text, "helmet");
    OK(gmb_actor_items(world, ann, "never heard of", &list));
    assert_int_equal(list.count, 0);
    OK(gmb_actor_armor(world, ann, NULL, name_of(world, "head"), &list));
    assert_string_equal(items_in(world, &list).text, "helmet gills");
    OK(gmb_actor_armor(world, ann, name_of(world, "drowned"), name_of(world, "head"), &list));
    assert_string_equal(items_in(world, &list).text, "gills");
}

static void a_blast_hits_each_of_its_targets_once(void **state)
{
    gmb_world *world = *state;
    gmb_actor line[3];
    for (size_t i = 0; i < LENGTH(line); i++)
        OK(gmb_spawn(world, NULL, MAP(FIELD("position", gmb_xyz(100.0 * (double)i, 0, 0))),
                     &line[i]));
    gmb_blast_options blast = GMB_BLAST_OPTIONS_INIT;
    blast.radius = 400;
    blast.amount = 40;
    size_t count = 0;
    OK(gmb_blast(world, &blast, &count));
    assert_int_equal(count, 3);

    /* As from an empty std::vector. */
    blast.target_count = 0;
    OK(gmb_blast(world, &blast, &count));
    assert_int_equal(count, 0);
    blast.target_count = 3;
    FAILS(gmb_blast(world, &blast, &count), GMB_INVALID, "together");
    blast.targets = (gmb_actor[]){line[2], line[1], line[2]};
    blast.target_count = GMB_EVERY_ACTOR;
    FAILS(gmb_blast(world, &blast, &count), GMB_INVALID, "together");
    blast.target_count = 3;
    OK(gmb_blast(world, &blast, &count));
    assert_int_equal(count, 2);
    assert_number(health_of(world, line[0]), 60);
    assert_number(health_of(world, line[2]), 60);
}

static void values_convert_only_from_their_own_type(void **state)
{
    gmb_world *world = *state;
    assert_exactly(gmb_to_number(gmb_number(2), 7), 2);
    assert_exactly(gmb_to_number(gmb_string("2"), 7), 7);
    assert_false(gmb_to_boolean(gmb_boolean(false), true));
    assert_true(gmb_to_boolean(gmb_nil(), true));
    assert_string_equal(gmb_to_string(gmb_failure("lost"), "otherwise"), "otherwise");
    assert_nil(gmb_string(NULL));
    assert_nil(gmb_actor_value(NOBODY));

    const gmb_value forms[] = {gmb_xyz(1, 2, 3), LIST(gmb_number(1), gmb_number(2), gmb_number(3)),
                               MAP(NUMBER("z", 3), NUMBER("x", 1), NUMBER("y", 2))};
    gmb_vector vector;
    for (size_t i = 0; i < LENGTH(forms); i++) {
        vector = (gmb_vector){0, 0, 0};
        OK(gmb_read_vector(world, forms[i], "'at'", &vector));
        assert_vector(vector, 1, 2, 3);
    }
    FAILS(gmb_read_vector(world, LIST(gmb_number(1)), "'at'", &vector), GMB_INVALID,
          "'at' must be");
    FAILS(gmb_read_vector(world, gmb_list(NULL, 3), NULL, &vector), GMB_INVALID,
          "the value must be");
}

static void the_nearest_name_is_offered_only_if_it_is_near(void **state)
{
    (void)state;
    const char *const known[] = {"shield_belt", NULL, "body_armor", "thigh_pads"};
    assert_string_equal(gmb_nearest("Body_Armour", known, LENGTH(known)), "body_armor");
    assert_string_equal(gmb_nearest("belt", known, LENGTH(known)), "shield_belt");
    assert_null(gmb_nearest("rocket", known, LENGTH(known)));
    assert_null(gmb_nearest(NULL, known, LENGTH(known)));
    assert_null(gmb_nearest("belt", NULL, 4));
}

static void an_actor_spawned_without_health_is_born_and_then_dies(void **state)
{
    gmb_world *world = *state;
    diary log = {""};
    listen_for(world, "spawn", call_spy, SPY(&log, "born"));
    listen_for(world, "death", call_spy, SPY(&log, "died"));
    OK(gmb_spawn(world, NULL, MAP(NUMBER("health", 0)), NULL));
    assert_noted(&log, "born died");
}

static void typed_accessors_read_what_the_fields_hold(void **state)
{
    gmb_world *world = *state;
    DEFINE(VITAL, "mana", NUMBER("max", 40), NUMBER("drain", 2));
    DEFINE(TEMPLATE, "mage", TABLE("vitals", EMPTY("mana")));
    DEFINE(ITEM, "staff", NUMBER("charge", 7), TABLE("max_bonus", NUMBER("mana", 5)));
    DEFINE_PLAIN(ITEM, "hat");
    const gmb_actor mage = spawn(world, "mage", NULL);
    const gmb_item staff = give(world, mage, "staff");
    const gmb_name mana = name_of(world, "MANA");
    hurt(world, mage, 30, NULL);
    OK(gmb_tick(world, 3));
    assert_exactly(gmb_actor_health(world, mage), 70);
    assert_exactly(gmb_vital_value(world, mage, mana), 34);
    assert_exactly(gmb_vital_max(world, mage, mana), 45);
    assert_exactly(gmb_vital_value(world, mage, name_of(world, "rage")), 0);
    assert_exactly(gmb_vital_max(world, mage, NULL), 0);
    assert_exactly(gmb_vital_max(world, spawn(world, NULL, NULL), mana), 0);
    assert_exactly(gmb_item_charge(world, staff), 7);
    assert_true(gmb_item_charge(world, give(world, mage, "hat")) > DBL_MAX);
    assert_false(gmb_actor_dead(world, mage));
    hurt(world, mage, 70, NULL);
    assert_true(gmb_actor_dead(world, mage));
}

static void nil_makes_a_written_field_follow_its_definition_again(void **state)
{
    gmb_world *world = *state;
    const gmb_actor written = spawn(world, NULL, NULL);
    const gmb_actor untouched = spawn(world, NULL, NULL);
    for (int field = GMB_ACTOR_INVULNERABLE; field <= GMB_ACTOR_HEALING; field++) {
        const bool is_flag = field <= GMB_ACTOR_USES_ARMOR;
        const gmb_value other =
            is_flag ? gmb_boolean(field != GMB_ACTOR_USES_ARMOR) : gmb_number(3);
        const gmb_value usual = gmb_actor_get(world, untouched, field);
        OK(gmb_actor_set(world, written, field, usual));
        OK(gmb_actor_set(world, written, field, gmb_nil()));
        PATCH(TEMPLATE, "default", FIELD(gmb_actor_field_name(field), other));
        assert_value(gmb_actor_get(world, written, field), other);
    }
    for (int field = GMB_VITAL_MAX; field <= GMB_VITAL_DRAIN_PAUSED; field++) {
        const gmb_value other = field == GMB_VITAL_DRAIN_PAUSED ? gmb_boolean(true) : gmb_number(3);
        const gmb_value usual = gmb_vital_get(world, untouched, "health", field);
        OK(gmb_vital_set(world, written, "health", field, usual));
        PATCH(VITAL, "health", FIELD(gmb_vital_field_name(field), other));
        assert_value(gmb_vital_get(world, written, "health", field), usual);
        OK(gmb_vital_set(world, written, "health", field, gmb_nil()));
        assert_value(gmb_vital_get(world, written, "health", field), other);
    }
}

static void a_drain_that_follows_its_definition_again_still_empties_the_vital(void **state)
{
    gmb_world *world = *state;
    const gmb_actor ann = spawn(world, NULL, NULL);
    OK(gmb_vital_set(world, ann, "health", GMB_VITAL_DRAIN, gmb_number(0)));
    PATCH(VITAL, "health", NUMBER("drain", 50));
    assert_exactly(gmb_next_timer(world), -1);
    OK(gmb_vital_set(world, ann, "health", GMB_VITAL_DRAIN, gmb_nil()));
    assert_exactly(gmb_next_timer(world), 2);
    OK(gmb_tick(world, 2));
    assert_true(gmb_actor_dead(world, ann));
}

static void the_next_timer_is_the_nearest_period_or_expiry(void **state)
{
    gmb_world *world = *state;
    DEFINE(EFFECT, "burn", NUMBER("every", 2), NUMBER("duration", 3));
    const gmb_item burn = give(world, spawn(world, NULL, NULL), "burn");
    const double waits[] = {2, 1, -1};
    for (size_t i = 0; i < LENGTH(waits); i++) {
        assert_exactly(gmb_next_timer(world), waits[i]);
        if (waits[i] < 0) break;
        assert_number(gmb_item_get(world, burn, GMB_ITEM_DURATION), 3);
        OK(gmb_tick(world, waits[i]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_have_the_names_that_scripts_use),
        WORLD_TEST(the_worlds_fields_have_defaults_and_read_back),
        WORLD_TEST(an_actors_fields_can_be_written_or_given_at_spawn),
        WORLD_TEST(an_items_fields_can_be_written_or_given_and_nil_resets_them),
        WORLD_TEST(vitals_are_listed_written_added_to_and_removed_from),
        WORLD_TEST(items_are_listed_by_label_and_armor_by_type_and_bone),
        WORLD_TEST(a_blast_hits_each_of_its_targets_once),
        WORLD_TEST(values_convert_only_from_their_own_type),
        cmocka_unit_test(the_nearest_name_is_offered_only_if_it_is_near),
        WORLD_TEST(an_actor_spawned_without_health_is_born_and_then_dies),
        WORLD_TEST(typed_accessors_read_what_the_fields_hold),
        WORLD_TEST(nil_makes_a_written_field_follow_its_definition_again),
        WORLD_TEST(a_drain_that_follows_its_definition_again_still_empties_the_vital),
        WORLD_TEST(the_next_timer_is_the_nearest_period_or_expiry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
