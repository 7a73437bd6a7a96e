/* Peers with the same rules have the same rules hash, and peers with other rules another. */
#include "support.h"

typedef void rulebook(gmb_world *world, int variant);

static uint64_t rules_hash_of(gmb_world *world)
{
    uint64_t hash = 0;
    OK(gmb_rules_hash(world, &hash));
    return hash;
}

static uint64_t hash_of_variant(rulebook *define, int variant)
{
    gmb_world *world = open_world();
    define(world, variant);
    const uint64_t hash = rules_hash_of(world);
    close_world(world);
    return hash;
}

static void assert_all_differ(rulebook *define, int count)
{
    for (int first = 0; first < count; first++)
        for (int second = 0; second < first; second++)
            assert_int_not_equal(hash_of_variant(define, first), hash_of_variant(define, second));
}

static void assert_all_agree(rulebook *define, int count)
{
    for (int variant = 1; variant < count; variant++)
        assert_int_equal(hash_of_variant(define, variant), hash_of_variant(define, 0));
}

enum {
    NO_DEFINITION,
    AN_ITEM,
    ANOTHER_NAME,
    ANOTHER_KIND,
    A_NUMBER,
    A_NEAR_NUMBER,
    ANOTHER_FIELD,
    A_MAP,
    A_LIST,
    THE_LIST_CUT_ELSEWHERE,
    A_BOOLEAN,
    A_HOOK,
    ANOTHER_HOOK,
    A_PATCH,
    DEFINITION_VARIANTS
};

static void one_definition(gmb_world *world, int variant)
{
    switch (variant) {
    case NO_DEFINITION: break;
    case AN_ITEM: DEFINE_PLAIN(ITEM, "a"); break;
    case ANOTHER_NAME: DEFINE_PLAIN(ITEM, "b"); break;
    case ANOTHER_KIND: DEFINE_PLAIN(EFFECT, "a"); break;
    case A_NUMBER: DEFINE(ITEM, "a", NUMBER("charge", 1)); break;
    case A_NEAR_NUMBER: DEFINE(ITEM, "a", NUMBER("charge", 1.0000000001)); break;
    case ANOTHER_FIELD: DEFINE(ITEM, "a", NUMBER("absorption", 1)); break;
    case A_MAP: DEFINE(ITEM, "a", TABLE("absorption", NUMBER("fell", 1))); break;
    case A_LIST: DEFINE(ITEM, "a", FIELD("tags", LIST(gmb_string("ab"), gmb_string("c")))); break;
    case THE_LIST_CUT_ELSEWHERE:
        DEFINE(ITEM, "a", FIELD("tags", LIST(gmb_string("a"), gmb_string("bc"))));
        break;
    case A_BOOLEAN: DEFINE(ITEM, "a", FLAG("immune", true)); break;
    case A_HOOK: DEFINE(ITEM, "a", HOOK("on_hit", note_argument, NULL)); break;
    case ANOTHER_HOOK: DEFINE(ITEM, "a", HOOK("on_give", note_argument, NULL)); break;
    case A_PATCH: PATCH(VITAL, "health", NUMBER("max", 99));
    }
}

static void every_field_counts(void **state)
{
    (void)state;
    assert_all_differ(one_definition, DEFINITION_VARIANTS);
}

static void one_rulebook_in_several_ways(gmb_world *world, int variant)
{
    if (variant == 1) DEFINE(ITEM, "vest", NUMBER("charge", 5), NUMBER("absorption", 50));
    OK(gmb_define(world, GMB_KIND_EFFECT, "burn",
                  MAP(HOOK("on_hit", variant ? note_argument : answer_with, NULL)),
                  variant ? "/home/ann/rules.c:1" : "C:\\bob\\rules.c:9"));
    if (variant != 1) DEFINE(ITEM, "vest", NUMBER("absorption", 50), NUMBER("charge", 7));
    if (variant != 1) PATCH(ITEM, "vest", NUMBER("charge", 5));
    if (variant < 2) return;
    give(world, spawn(world, NULL, NULL), "vest");
    listen_for(world, "heal", note_argument, NULL);
    OK(gmb_mod_begin(world, "passing", NULL, NULL));
    DEFINE_PLAIN(RULE, "passing");
    OK(gmb_load_commit(world));
    OK(gmb_mod_unload(world, "passing"));
}

static void order_paths_code_and_state_do_not_count(void **state)
{
    (void)state;
    assert_all_agree(one_rulebook_in_several_ways, 3);
}

static void two_rules(gmb_world *world, int variant)
{
    DEFINE_PLAIN(RULE, variant ? "a" : "b");
    DEFINE_PLAIN(RULE, variant ? "b" : "a");
}

static void the_order_of_rules_counts(void **state)
{
    (void)state;
    assert_all_differ(two_rules, 2);
}

static void load_mod(gmb_world *world, const char *name, const char *text, const char *setting)
{
    OK(gmb_mod_begin(world, name, NULL, NULL));
    OK(gmb_mod_digest(world, text, strlen(text)));
    OK(gmb_mod_digest(world, setting, strlen(setting)));
    OK(gmb_load_commit(world));
}

static void one_mod(gmb_world *world, int variant)
{
    static const char *const mods[][3] = {
        {"a", "", ""}, {"b", "", ""}, {"a", "xy", ""}, {"a", "x", "y"}, {"a", "x", "z"}};
    if (variant > 0)
        load_mod(world, mods[variant - 1][0], mods[variant - 1][1], mods[variant - 1][2]);
}

static void a_mods_name_text_and_settings_count(void **state)
{
    (void)state;
    assert_all_differ(one_mod, 6);
}

static void a_reload_replaces_the_digest_unless_it_fails(void **state)
{
    gmb_world *world = *state;
    load_mod(world, "a", "xy", "");
    OK(gmb_mod_begin(world, "a", NULL, NULL));
    OK(gmb_mod_digest(world, "broken", 6));
    gmb_load_cancel(world);
    assert_int_equal(rules_hash_of(world), hash_of_variant(one_mod, 3));
    load_mod(world, "a", "x", "y");
    assert_int_equal(rules_hash_of(world), hash_of_variant(one_mod, 4));
}

static void load_two_mods(gmb_world *world, int variant, void (*body)(gmb_world *, const char *))
{
    for (int i = 0; i < 2; i++) {
        const char *name = i == variant ? "a" : "b";
        OK(gmb_mod_begin(world, name, NULL, NULL));
        body(world, name);
        OK(gmb_load_commit(world));
    }
}

static void define_item(gmb_world *world, const char *mod)
{
    DEFINE_PLAIN(ITEM, mod);
}

static void add_listener(gmb_world *world, const char *mod)
{
    (void)mod;
    listen_for(world, "hit", note_argument, NULL);
}

static void patch_hook(gmb_world *world, const char *mod)
{
    (void)mod;
    PATCH(TEMPLATE, "default", HOOK("on_hit", note_argument, NULL));
}

static void two_mods_that_define(gmb_world *world, int variant)
{
    load_two_mods(world, variant, define_item);
}

static void two_mods_that_listen(gmb_world *world, int variant)
{
    load_two_mods(world, variant, add_listener);
}

static void two_mods_that_patch_a_hook(gmb_world *world, int variant)
{
    load_two_mods(world, variant, patch_hook);
}

static void the_order_of_mods_counts_where_it_changes_the_game(void **state)
{
    (void)state;
    assert_all_agree(two_mods_that_define, 2);
    assert_all_differ(two_mods_that_listen, 2);
    assert_all_differ(two_mods_that_patch_a_hook, 2);
}

static void calls_out_of_place_are_refused(void **state)
{
    gmb_world *world = *state;
    uint64_t hash = 0;
    FAILS(gmb_mod_digest(world, "x", 1), GMB_INVALID, "no mod is loading");
    FAILS(gmb_rules_hash(world, NULL), GMB_INVALID, "NULL");
    OK(gmb_mod_begin(world, "a", NULL, NULL));
    FAILS(gmb_mod_digest(world, NULL, 1), GMB_INVALID, "NULL");
    assert_int_not_equal(gmb_rules_hash(world, &hash), GMB_OK);
    gmb_load_cancel(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_counts),
        cmocka_unit_test(order_paths_code_and_state_do_not_count),
        cmocka_unit_test(the_order_of_rules_counts),
        cmocka_unit_test(a_mods_name_text_and_settings_count),
        WORLD_TEST(a_reload_replaces_the_digest_unless_it_fails),
        cmocka_unit_test(the_order_of_mods_counts_where_it_changes_the_game),
        WORLD_TEST(calls_out_of_place_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
