/* Loads and mods from C: all or nothing, in layers. */
#include "support.h"

static diary mods_of(const gmb_world *world)
{
    diary names = {""};
    for (size_t i = 0; gmb_mod_name(world, i); i++)
        note(&names, gmb_mod_name(world, i));
    return names;
}

static void load_vest(gmb_world *world, double absorption)
{
    OK(gmb_mod_begin(world, "gear", NULL, NULL));
    DEFINE(ITEM, "vest", NUMBER("absorption", absorption), NUMBER("charge", 100));
    OK(gmb_load_commit(world));
}

static void load_patch(gmb_world *world, const char *name, double cost)
{
    OK(gmb_mod_begin(world, name, NULL, NULL));
    PATCH(ITEM, "vest", NUMBER("cost", cost));
    OK(gmb_load_commit(world));
}

static gmb_value vest_field(gmb_world *world, const char *key)
{
    return field_of(gmb_describe(world, GMB_KIND_ITEM, "vest"), key);
}

static void a_load_sees_its_own_changes_and_a_cancel_undoes_them(void **state)
{
    gmb_world *world = *state;
    load_vest(world, 50);
    DEFINE(ITEM, "child", TEXT("extends", "vest"));
    OK(gmb_load_begin(world));
    assert_true(gmb_in_load(world));
    DEFINE_PLAIN(ITEM, "cap");
    PATCH(ITEM, "vest", NUMBER("absorption", 10));
    assert_number(field_of(gmb_describe(world, GMB_KIND_ITEM, "child"), "absorption"), 10);

    assert_int_equal(gmb_fail(world, GMB_INVALID, "line 3 is wrong"), GMB_INVALID);
    gmb_load_cancel(world);
    assert_string_equal(gmb_message(world), "line 3 is wrong");
    assert_false(gmb_in_load(world));
    assert_number(field_of(gmb_describe(world, GMB_KIND_ITEM, "child"), "absorption"), 50);
    assert_string_equal(names_in(gmb_names(world, GMB_KIND_ITEM)).text, "child vest");
}

static void a_refused_statement_does_not_spoil_its_load(void **state)
{
    gmb_world *world = *state;
    OK(gmb_load_begin(world));
    FAILS(gmb_define(world, GMB_KIND_ITEM, "cap", MAP(TEXT("extends", "hat")), NULL), GMB_INVALID,
          "extends 'hat', which is not defined");
    DEFINE_PLAIN(ITEM, "hat");
    OK(gmb_load_commit(world));
    assert_string_equal(names_in(gmb_names(world, GMB_KIND_ITEM)).text, "hat");
}

static void a_cancelled_inner_load_fails_the_outer_one(void **state)
{
    gmb_world *world = *state;
    OK(gmb_load_begin(world));
    load_vest(world, 50);
    OK(gmb_mod_begin(world, "broken", NULL, NULL));
    gmb_load_cancel(world);
    assert_true(gmb_in_load(world));
    FAILS(gmb_load_commit(world), GMB_INVALID, "a load inside this one failed");
    assert_false(gmb_in_load(world));
    assert_string_equal(mods_of(world).text, "");
    load_vest(world, 50);
}

static void a_mod_begun_inside_another_comes_before_it(void **state)
{
    gmb_world *world = *state;
    int context = 0;
    OK(gmb_mod_begin(world, "Outer", &context, NULL));
    load_vest(world, 50);
    PATCH(ITEM, "vest", NUMBER("cost", 2));
    assert_string_equal(mods_of(world).text, "gear Outer");
    FAILS(gmb_mod_begin(world, "gear", NULL, NULL), GMB_INVALID, "already part of this load");
    OK(gmb_load_commit(world));

    assert_text(field_of(gmb_describe_layer(world, GMB_KIND_ITEM, "vest", 0), "origin"), "gear");
    assert_text(field_of(gmb_describe_layer(world, GMB_KIND_ITEM, "vest", 1), "origin"), "Outer");
    void *found = NULL;
    assert_true(gmb_mod_find(world, "OUTER", &found));
    assert_ptr_equal(found, &context);
    assert_false(gmb_mod_find(world, "host", &found));
    assert_null(found);
}

static void a_reload_keeps_its_place_the_instances_and_other_patches(void **state)
{
    gmb_world *world = *state;
    load_vest(world, 50);
    load_patch(world, "early", 4);
    load_patch(world, "late", 2);
    const gmb_actor ann = spawn(world, NULL, NULL);
    const gmb_item vest = give(world, ann, "vest");
    hurt(world, ann, 20, NULL);

    load_vest(world, 75);
    load_patch(world, "early", 3);
    assert_string_equal(mods_of(world).text, "gear early late");
    assert_exactly(hurt(world, ann, 20, NULL), 5);
    assert_number(charge_of(world, vest), 100 - 10 * 2 - 15 * 2);
    OK(gmb_mod_unload(world, "late"));
    assert_number(vest_field(world, "cost"), 3);
}

static void a_reloaded_rule_keeps_its_turn(void **state)
{
    gmb_world *world = *state;
    diary log = {""};
    spy spies[] = {{.log = &log, .word = "a"}, {.log = &log, .word = "b"}};
    for (size_t i = 0; i < 3; i++) {
        spy *called = &spies[i % 2];
        OK(gmb_mod_begin(world, called->word, NULL, NULL));
        DEFINE(RULE, called->word, HOOK("on_spawn", call_spy, called));
        OK(gmb_load_commit(world));
    }
    spawn(world, NULL, NULL);
    OK(gmb_mod_unload(world, "a"));
    spawn(world, NULL, NULL);
    assert_noted(&log, "a b b");
}

static void what_an_instance_uses_cannot_be_dropped(void **state)
{
    gmb_world *world = *state;
    load_vest(world, 50);
    const gmb_actor ann = spawn(world, NULL, "ann");
    const gmb_item vest = give(world, ann, "vest");
    FAILS(gmb_mod_unload(world, "gear"), GMB_IN_USE, "actor 'ann' (id 1) still uses it");
    OK(gmb_mod_begin(world, "gear", NULL, NULL));
    FAILS(gmb_load_commit(world), GMB_IN_USE, "item 'vest' of gear would be dropped");
    assert_exactly(hurt(world, ann, 20, NULL), 10);

    OK(gmb_item_remove(world, vest));
    OK(gmb_mod_unload(world, "gear"));
    FAILS(gmb_actor_give(world, ann, "vest", gmb_nil(), NULL), GMB_INVALID, "unknown item 'vest'");
}

static void what_another_layer_uses_goes_only_together_with_it(void **state)
{
    gmb_world *world = *state;
    load_vest(world, 50);
    load_patch(world, "nerf", 2);
    FAILS(gmb_mod_unload(world, "gear"), GMB_IN_USE, "nerf still uses it");
    assert_number(vest_field(world, "cost"), 2);

    OK(gmb_load_begin(world));
    OK(gmb_mod_unload(world, "gear"));
    OK(gmb_mod_unload(world, "nerf"));
    OK(gmb_load_commit(world));
    assert_nil(gmb_describe(world, GMB_KIND_ITEM, "vest"));
}

static void an_interned_type_follows_its_mod_out_and_back_in(void **state)
{
    gmb_world *world = *state;
    const gmb_name acid = name_of(world, "acid");
    const gmb_actor ann = spawn(world, NULL, NULL);
    for (int round = 0; round < 2; round++) {
        FAILS(gmb_actor_hit(world, ann, 1, acid, NULL, NULL, NULL), GMB_INVALID,
              "unknown damage type 'acid'");
        OK(gmb_mod_begin(world, "chemistry", NULL, NULL));
        DEFINE_PLAIN(DAMAGE_TYPE, "Acid");
        OK(gmb_load_commit(world));
        OK(gmb_actor_hit(world, ann, 1, acid, NULL, NULL, NULL));
        OK(gmb_mod_unload(world, "chemistry"));
    }
    assert_number(health_of(world, ann), 98);
}

static void a_mods_name_is_checked(void **state)
{
    gmb_world *world = *state;
    load_vest(world, 50);
    FAILS(gmb_mod_begin(world, "Host", NULL, NULL), GMB_INVALID, "reserved");
    FAILS(gmb_mod_unload(world, "builtin"), GMB_INVALID, "reserved");
    FAILS(gmb_mod_unload(world, "gaer"), GMB_INVALID, "(did you mean 'gear'?)");
    assert_false(gmb_in_load(world));
}

static void state_cannot_be_touched_during_a_load(void **state)
{
    gmb_world *world = *state;
    load_vest(world, 50);
    const gmb_actor ann = spawn(world, NULL, NULL);
    const gmb_item vest = give(world, ann, "vest");
    const uint64_t before = hash_of(world);
    const void *bytes = NULL;
    size_t size = 0;
    OK(gmb_save(world, &bytes, &size));

    OK(gmb_load_begin(world));
    const gmb_status statuses[] = {
        gmb_spawn(world, NULL, gmb_nil(), NULL),
        gmb_actor_hit(world, ann, 1, NULL, NULL, NULL, NULL),
        gmb_actor_destroy(world, ann),
        gmb_item_remove(world, vest),
        gmb_item_stow(world, vest),
        gmb_item_equip(world, vest, NULL),
        gmb_item_move(world, vest, ann),
        gmb_item_spend(world, vest, 1),
        gmb_actor_heal_with(world, ann, 1, NULL, NULL),
        gmb_actor_stat(world, ann, name_of(world, "might"), &(double){0}),
        gmb_chance(world, 50, &(bool){false}),
        gmb_blast(world, &(gmb_blast_options)GMB_BLAST_OPTIONS_INIT, NULL),
        gmb_data_set(world, gmb_world_data(), "key", gmb_number(1)),
        gmb_world_set(world, GMB_WORLD_GRAVITY, gmb_number(1)),
        gmb_emit(world, "a:b", NOBODY, gmb_nil()),
        gmb_tick(world, 1),
        gmb_seed(world, 1),
        gmb_random(world, &(double){0}),
        gmb_random_between(world, 1, 2, &(int64_t){0}),
        gmb_try_begin(world),
        gmb_actor_preview(world, ann, 1, NULL, NULL, NULL, &(const gmb_hit *){NULL}),
        gmb_hash(world, &(uint64_t){0}),
        gmb_save(world, &bytes, &size),
        gmb_restore(world, bytes, size, NULL),
        gmb_world_destroy(world),
    };
    for (size_t i = 0; i < LENGTH(statuses); i++)
        FAILS(statuses[i], GMB_FORBIDDEN, "while a mod loads");
    assert_failure(health_of(world, ann), "while a mod loads");
    OK(gmb_load_commit(world));
    assert_int_equal(hash_of(world), before);
}

static void warnings_wait_for_the_end_of_the_load(void **state)
{
    gmb_world *world = *state;
    diary log = {""};
    OK(gmb_load_begin(world));
    OK(gmb_warn(world, "first"));
    listen_for(world, "warning", note_argument, &log);
    OK(gmb_warn(world, "second"));
    assert_noted(&log, "");
    OK(gmb_load_commit(world));
    assert_noted(&log, "first second");

    OK(gmb_load_begin(world));
    OK(gmb_warn(world, "third"));
    gmb_load_cancel(world);
    assert_noted(&log, "third");
}

static void a_warning_listener_that_fails_does_not_fail_the_load(void **state)
{
    gmb_world *world = *state;
    listen_for(world, "warning", answer_with, (gmb_value[]){gmb_failure("deaf")});
    OK(gmb_load_begin(world));
    OK(gmb_warn(world, "careful"));
    OK(gmb_load_commit(world));
    assert_noted(&ledger_of(world)->warnings, "careful [C]: listener for 'warning': deaf");
}

static void a_dependency_is_declared_while_loading_and_must_be_there(void **state)
{
    gmb_world *world = *state;
    FAILS(gmb_mod_depend(world, "base"), GMB_INVALID, "no mod is loading");
    OK(gmb_mod_begin(world, "base", NULL, NULL));
    OK(gmb_load_commit(world));
    OK(gmb_mod_begin(world, "extra", NULL, NULL));
    FAILS(gmb_mod_depend(world, NULL), GMB_INVALID, "load it first");
    OK(gmb_mod_depend(world, "BASE"));
    OK(gmb_load_commit(world));
    FAILS(gmb_mod_unload(world, "base"), GMB_IN_USE, "unload 'extra' first");
    OK(gmb_mod_unload(world, "extra"));
    OK(gmb_mod_unload(world, "base"));
}

static void load_gear(gmb_world *world, gmb_kind kind, bool with_stat)
{
    OK(gmb_mod_begin(world, "gear", NULL, NULL));
    OK(gmb_define(world, kind, "ring", gmb_nil(), NULL));
    if (with_stat) DEFINE_PLAIN(STAT, "luck");
}

static void a_reload_cannot_take_away_what_a_stowed_item_needs(void **state)
{
    gmb_world *world = *state;
    load_gear(world, GMB_KIND_ITEM, true);
    OK(gmb_load_commit(world));
    gmb_item ring;
    OK(gmb_actor_give(world, spawn(world, NULL, NULL), "ring",
                      MAP(FLAG("stowed", true), TABLE("stats", NUMBER("luck", 7))), &ring));
    FAILS(gmb_mod_unload(world, "gear"), GMB_IN_USE, "ring");
    load_gear(world, GMB_KIND_ITEM, false);
    FAILS(gmb_load_commit(world), GMB_IN_USE, "luck");
    load_gear(world, GMB_KIND_EFFECT, true);
    FAILS(gmb_load_commit(world), GMB_IN_USE, "ring");
    OK(gmb_item_equip(world, ring, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_load_sees_its_own_changes_and_a_cancel_undoes_them),
        WORLD_TEST(a_refused_statement_does_not_spoil_its_load),
        WORLD_TEST(a_cancelled_inner_load_fails_the_outer_one),
        WORLD_TEST(a_mod_begun_inside_another_comes_before_it),
        WORLD_TEST(a_reload_keeps_its_place_the_instances_and_other_patches),
        WORLD_TEST(a_reloaded_rule_keeps_its_turn),
        WORLD_TEST(what_an_instance_uses_cannot_be_dropped),
        WORLD_TEST(what_another_layer_uses_goes_only_together_with_it),
        WORLD_TEST(an_interned_type_follows_its_mod_out_and_back_in),
        WORLD_TEST(a_mods_name_is_checked),
        WORLD_TEST(state_cannot_be_touched_during_a_load),
        WORLD_TEST(warnings_wait_for_the_end_of_the_load),
        WORLD_TEST(a_warning_listener_that_fails_does_not_fail_the_load),
        WORLD_TEST(a_dependency_is_declared_while_loading_and_must_be_there),
        WORLD_TEST(a_reload_cannot_take_away_what_a_stowed_item_needs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
