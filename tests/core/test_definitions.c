/* Defining, patching, describing and checking from C. */
#include "support.h"

#define REFUSES(kind, words, ...) \
    FAILS(gmb_define(world, GMB_KIND_##kind, "x", MAP(__VA_ARGS__), NULL), GMB_INVALID, words)

static void every_kind_is_defined_from_plain_arrays(void **state)
{
    gmb_world *world = *state;
    const gmb_field vest[] = {{"absorption", gmb_number(50)}, {"charge", gmb_number(100)}};
    OK(gmb_define(world, GMB_KIND_ITEM, "vest", GMB_MAP_OF(vest), GMB_HERE));
    DEFINE(VITAL, "shield", NUMBER("max", 500));
    DEFINE(DAMAGE_TYPE, "pulse", TEXT("vital", "shield"), NUMBER("penetration", 50));
    DEFINE(SKELETON, "body", TABLE("bones", NUMBER("head", 3)));
    DEFINE(EFFECT, "wet", TABLE("resist", NUMBER("pulse", -100)));
    DEFINE(RULE, "bonus", ANSWER("after_armor", gmb_nil()));
    DEFINE(TEMPLATE, "robot", TEXT("skeleton", "body"), TABLE("vitals", EMPTY("shield")),
           FIELD("items", LIST(gmb_string("vest"), gmb_string("wet"))));

    const gmb_actor robot = spawn(world, "robot", NULL);
    OK(gmb_actor_hit(world, robot, 10, name_of(world, "PULSE"), name_of(world, "Head"), NULL,
                     NULL));
    assert_number(gmb_vital_get(world, robot, "shield", GMB_VITAL_VALUE), 500 - 10 * 3 * 2 * 0.75);
}

static void the_callers_memory_is_free_once_the_call_returns(void **state)
{
    gmb_world *world = *state;
    struct {
        char name[8], key[8], text[8], tag[8], where[8];
    } words = {"vest", "maker", "Smith", "heavy", "a.c:1"};
    gmb_value tags[] = {gmb_string(words.tag)};
    gmb_field data[] = {{words.key, gmb_string(words.text)}};
    gmb_field fields[] = {{"tags", GMB_LIST_OF(tags)}, {"data", GMB_MAP_OF(data)}};
    OK(gmb_define(world, GMB_KIND_ITEM, words.name, GMB_MAP_OF(fields), words.where));
    memset(&words, 0, sizeof words);
    memset(tags, 0, sizeof tags);
    memset(data, 0, sizeof data);
    memset(fields, 0, sizeof fields);

    PATCH(ITEM, "vest", NUMBER("absorption", 10));
    const gmb_item vest = give(world, spawn(world, NULL, NULL), "vest");
    assert_flag(gmb_item_is(world, vest, "heavy"), true);
    assert_text(gmb_data_get(world, gmb_item_data(vest), "maker"), "Smith");
    assert_text(field_of(gmb_describe_layer(world, GMB_KIND_ITEM, "vest", 0), "where"), "a.c:1");
}

static void describe_gives_the_merged_fields_and_each_layer(void **state)
{
    gmb_world *world = *state;
    DEFINE(ITEM, "Base", NUMBER("absorption", 75), NUMBER("charge", 10), ONLY("tags", "old"));
    const gmb_field child[] = {TEXT("extends", "base"), TABLE("absorption", NUMBER("fell", 90))};
    OK(gmb_define(world, GMB_KIND_ITEM, "child", GMB_MAP_OF(child), NULL));
    PATCH(ITEM, "child", FLAG("charge", false), ONLY("tags", "new"), ANSWER("absorb", gmb_nil()));

    const gmb_value fields = gmb_describe(world, GMB_KIND_ITEM, "CHILD");
    assert_number(field_of(field_of(fields, "absorption"), "default"), 75);
    assert_number(field_of(field_of(fields, "absorption"), "fell"), 90);
    assert_nil(field_of(fields, "charge"));
    assert_number(field_of(fields, "cost"), 1);
    assert_string_equal(names_in(field_of(fields, "tags")).text, "new");
    assert_ptr_equal(field_of(fields, "absorb").hook.function, answer_with);

    assert_text(field_of(gmb_describe_layer(world, GMB_KIND_ITEM, "child", 0), "where"), "[C]");
    const gmb_value patch = gmb_describe_layer(world, GMB_KIND_ITEM, "child", 1);
    assert_text(field_of(patch, "origin"), "host");
    assert_mentions(field_of(patch, "where").string, "test_definitions.c:");
    assert_int_equal(field_of(patch, "fields").count, 3);
    assert_nil(gmb_describe_layer(world, GMB_KIND_ITEM, "child", 2));
    assert_string_equal(gmb_defined_name(world, GMB_KIND_ITEM, "BASE"), "Base");
}

static void names_are_sorted_and_of_one_kind(void **state)
{
    gmb_world *world = *state;
    DEFINE_PLAIN(ITEM, "Boots");
    DEFINE_PLAIN(EFFECT, "ague");
    DEFINE_PLAIN(ITEM, "amulet");
    assert_string_equal(names_in(gmb_names(world, GMB_KIND_ITEM)).text, "amulet Boots");
    assert_string_equal(names_in(gmb_names(world, GMB_KIND_EFFECT)).text, "ague");
    assert_string_equal(names_in(gmb_names(world, GMB_KIND_RULE)).text, "");
    FAILS(gmb_define(world, GMB_KIND_ITEM, "AGUE", gmb_nil(), NULL), GMB_INVALID,
          "effect 'ague' is already defined by host at ");
}

static void a_patch_reaches_live_items_and_descendants(void **state)
{
    gmb_world *world = *state;
    DEFINE(ITEM, "base", NUMBER("absorption", 50), NUMBER("charge", 100));
    DEFINE(ITEM, "child", TEXT("extends", "base"));
    const gmb_actor ann = spawn(world, NULL, NULL);
    const gmb_item item = give(world, ann, "child");
    assert_exactly(hurt(world, ann, 20, NULL), 10);
    PATCH(ITEM, "base", NUMBER("absorption", 75), NUMBER("every", 1), NUMBER("tick_heal", 2));
    assert_exactly(hurt(world, ann, 20, NULL), 5);
    assert_number(charge_of(world, item), 75);
    OK(gmb_tick(world, 3));
    assert_number(health_of(world, ann), 91);
}

static void a_patch_that_breaks_a_descendant_changes_nothing(void **state)
{
    gmb_world *world = *state;
    DEFINE(TEMPLATE, "base", TABLE("fall", NUMBER("safe", 100)));
    DEFINE(TEMPLATE, "frail", TEXT("extends", "base"), TABLE("fall", NUMBER("lethal", 200)));
    FAILS(
        gmb_patch(world, GMB_KIND_TEMPLATE, "base", MAP(TABLE("fall", NUMBER("safe", 250))), NULL),
        GMB_INVALID, "'fall.lethal' (200) in template 'frail'");
    const gmb_value fall = field_of(gmb_describe(world, GMB_KIND_TEMPLATE, "base"), "fall");
    assert_number(field_of(fall, "safe"), 100);
    assert_nil(gmb_describe_layer(world, GMB_KIND_TEMPLATE, "base", 1));
}

static void redefining_replaces_the_hosts_definition_and_patches(void **state)
{
    gmb_world *world = *state;
    OK(gmb_redefine(world, GMB_KIND_ITEM, "vest", MAP(NUMBER("absorption", 50)), NULL));
    PATCH(ITEM, "vest", NUMBER("damage_taken", 3));
    const gmb_actor ann = spawn(world, NULL, NULL);
    give(world, ann, "vest");
    OK(gmb_redefine(world, GMB_KIND_ITEM, "vest", MAP(NUMBER("absorption", 75)), NULL));
    assert_exactly(hurt(world, ann, 20, NULL), 5);

    DEFINE(ITEM, "child", TEXT("extends", "vest"));
    FAILS(gmb_redefine(world, GMB_KIND_ITEM, "vest", MAP(TEXT("extends", "child")), NULL),
          GMB_INVALID, "would extend itself");
    FAILS(gmb_redefine(world, GMB_KIND_VITAL, "health", gmb_nil(), NULL), GMB_INVALID, "builtin");
    assert_exactly(hurt(world, ann, 20, NULL), 5);
}

static void a_wrong_field_is_refused_with_its_path_and_what_it_was(void **state)
{
    gmb_world *world = *state;
    const gmb_actor ann = spawn(world, NULL, NULL);
    REFUSES(ITEM, "(did you mean 'absorption'?)", NUMBER("absorbtion", 5));
    REFUSES(TEMPLATE, "'vitals.health.max' in template 'x' must be a number from 0 to 1e15, not -1",
            TABLE("vitals", TABLE("health", NUMBER("max", -1))));
    REFUSES(ITEM, "not a vector", FIELD("charge", gmb_xyz(1, 2, 3)));
    REFUSES(ITEM, "not an actor", ACTOR("charge", ann));
    REFUSES(ITEM, "not a function", ANSWER("charge", gmb_nil()));
    REFUSES(ITEM, "not a table with keys", TABLE("tags", NUMBER("a", 1)));
    REFUSES(ITEM, "not a list", ONLY("data", "a"));
    REFUSES(ITEM, "must be a string, not 3", NUMBER("description", 3));
    REFUSES(ITEM, "must be a function, not true", FLAG("absorb", true));
    REFUSES(ITEM, "one of \"none\", \"down\", \"up\", \"nearest\", not 1", NUMBER("rounding", 1));
    REFUSES(ITEM, "cannot be an actor", TABLE("data", ACTOR("owner", ann)));
    REFUSES(ITEM, "in item 'x', data 'at' must be", TABLE("data", FIELD("at", gmb_xyz(1, 2, 3))));
    assert_nil(gmb_describe(world, GMB_KIND_ITEM, "x"));
    assert_null(gmb_defined_name(world, GMB_KIND_ITEM, "x"));
}

static void values_that_no_script_could_make_are_refused(void **state)
{
    gmb_world *world = *state;
    REFUSES(ITEM, "the same key", NUMBER("charge", 1), NUMBER("charge", 2));
    REFUSES(ITEM, "an entry without a key", NUMBER(NULL, 1));
    REFUSES(ITEM, "an entry without a key", FIELD("data", gmb_map(NULL, 2)));
    REFUSES(ITEM, "a list of names", FIELD("tags", gmb_list(NULL, 2)));
    REFUSES(ITEM, "must be a function", HOOK("absorb", NULL, NULL));
    REFUSES(ITEM, "an invalid value", FIELD("charge", gmb_failure("lost")));
    REFUSES(ITEM, "an invalid value", FIELD("charge", (gmb_value){.type = 99}));
    REFUSES(ITEM, "an invalid value", FIELD("slot", (gmb_value){.type = GMB_STRING}));
    REFUSES(ITEM, "a zero byte", FIELD("slot", ((gmb_value){GMB_STRING, 3, .string = "a\0b"})));
    REFUSES(ITEM, "not an iterator",
            FIELD("charge", ((gmb_value){GMB_FOREIGN, .string = "iterator"})));
}

static void an_empty_list_and_an_empty_map_stand_for_each_other(void **state)
{
    gmb_world *world = *state;
    DEFINE(ITEM, "bare", EMPTY("tags"), FIELD("data", gmb_list(NULL, 0)), FIELD("slot", gmb_nil()));
    const gmb_value fields = gmb_describe(world, GMB_KIND_ITEM, "bare");
    assert_int_equal(field_of(fields, "tags").type, GMB_LIST);
    assert_int_equal(field_of(fields, "data").type, GMB_MAP);
    assert_nil(field_of(fields, "slot"));
}

static void note_problem(void *context, const gmb_problem *problem)
{
    note(context, problem->is_error ? "error" : "slip");
    note(context, problem->origin);
    note(context, problem->where);
    note(context, problem->message);
}

static void check_reports_unknown_names_and_slips_in_order(void **state)
{
    gmb_world *world = *state;
    OK(gmb_define(world, GMB_KIND_ITEM, "vest", MAP(NUMBER("absorption", 0.75)), "a.c:1"));
    OK(gmb_define(world, GMB_KIND_ITEM, "suit", MAP(ONLY("protects", "drownd")), "a.c:2"));
    diary log = {""};
    OK(gmb_check(world, note_problem, &log));
    assert_noted(&log, "slip host a.c:1 item 'vest': absorption = 0.75 is a percentage, so less "
                       "than 1% (did you mean 75?) error host a.c:2 item 'suit': unknown damage "
                       "type 'drownd' in 'protects' (did you mean 'drowned'?)");
}

static void every_field_that_a_kind_lists_can_be_cleared(void **state)
{
    gmb_world *world = *state;
    int fields = 0;
    for (int kind = 0; gmb_kind_name(kind); kind++) {
        for (int i = 0; gmb_definition_field_name(kind, i); i++, fields++) {
            char name[GMB_MAX_NAME];
            snprintf(name, sizeof name, "%s %d", gmb_kind_name(kind), i);
            const gmb_field cleared = FLAG(gmb_definition_field_name(kind, i), false);
            OK(gmb_define(world, kind, name, gmb_map(&cleared, 1), NULL));
        }
    }
    assert_true(fields > 150);
}

static void check_reports_two_mods_that_patch_the_same_key(void **state)
{
    gmb_world *world = *state;
    const gmb_value patches[] = {
        MAP(TABLE("resist", NUMBER("fell", 10), NUMBER("drowned", 10))),
        MAP(TABLE("resist", NUMBER("FELL", 20)), NUMBER("healing", 2)),
    };
    for (size_t i = 0; i < LENGTH(patches); i++) {
        OK(gmb_mod_begin(world, i ? "late" : "early", NULL, NULL));
        OK(gmb_patch(world, GMB_KIND_TEMPLATE, "default", patches[i], "a.c:1"));
        OK(gmb_load_commit(world));
    }
    diary log = {""};
    OK(gmb_check(world, note_problem, &log));
    assert_noted(&log,
                 "slip late a.c:1 template 'default': mods 'early' (at a.c:1) and 'late' both "
                 "patch 'resist.FELL'; 'late' loads later and wins");
}

static void a_base_may_leave_it_to_its_descendants_to_complete_it(void **state)
{
    gmb_world *world = *state;
    DEFINE(EFFECT, "stacking", NUMBER("max_stacks", 3));
    diary log = {""};
    OK(gmb_check(world, note_problem, &log));
    assert_mentions(log.text, "'max_stacks' does nothing without stacking");

    DEFINE(EFFECT, "poison", TEXT("extends", "stacking"), TEXT("stacking", "stack"));
    log = (diary){""};
    OK(gmb_check(world, note_problem, &log));
    assert_noted(&log, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(every_kind_is_defined_from_plain_arrays),
        WORLD_TEST(the_callers_memory_is_free_once_the_call_returns),
        WORLD_TEST(describe_gives_the_merged_fields_and_each_layer),
        WORLD_TEST(names_are_sorted_and_of_one_kind),
        WORLD_TEST(a_patch_reaches_live_items_and_descendants),
        WORLD_TEST(a_patch_that_breaks_a_descendant_changes_nothing),
        WORLD_TEST(redefining_replaces_the_hosts_definition_and_patches),
        WORLD_TEST(a_wrong_field_is_refused_with_its_path_and_what_it_was),
        WORLD_TEST(values_that_no_script_could_make_are_refused),
        WORLD_TEST(an_empty_list_and_an_empty_map_stand_for_each_other),
        WORLD_TEST(check_reports_unknown_names_and_slips_in_order),
        WORLD_TEST(every_field_that_a_kind_lists_can_be_cleared),
        WORLD_TEST(check_reports_two_mods_that_patch_the_same_key),
        WORLD_TEST(a_base_may_leave_it_to_its_descendants_to_complete_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
