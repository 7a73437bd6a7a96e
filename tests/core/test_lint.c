/* Lint for a game in C. tests/scenarios/lint_spec.lua has each slip. */
#include "support.h"

static diary *start_linting(gmb_world *world)
{
    OK(gmb_world_set(world, GMB_WORLD_LINT, gmb_boolean(true)));
    return &ledger_of(world)->warnings;
}

static gmb_value soak_and_forget(gmb_world *world, const gmb_event *event, void *context)
{
    (void)context;
    OK(gmb_item_soak(world, event->item, event->hit->amount, NULL, NULL));
    return gmb_nil();
}

static void hooks_without_a_line_are_told_apart_by_their_definitions(void **state)
{
    gmb_world *world = *state;
    diary *warnings = start_linting(world);
    const gmb_value absorb = gmb_hook_value((gmb_hook){soak_and_forget, NULL, NULL, NULL});
    DEFINE(ITEM, "vest", FIELD("absorb", absorb));
    DEFINE(ITEM, "cap", FIELD("absorb", absorb));
    const gmb_actor actor = spawn(world, NULL, NULL);
    give(world, actor, "vest");
    give(world, actor, "cap");
    gmb_hit_release(world, preview(world, actor, 10, NULL));
    assert_mentions(warnings->text, "hook 'absorb' of item 'vest': it soaks");
    assert_mentions(warnings->text, "hook 'absorb' of item 'cap': it soaks");
    *warnings = (diary){""};
    hurt(world, actor, 10, NULL);
    assert_noted(warnings, "");
}

static void the_games_own_calls_are_linted_at_once(void **state)
{
    gmb_world *world = *state;
    const gmb_actor actor = spawn(world, NULL, "ann");
    assert_flag(gmb_actor_is(world, actor, "defualt"), false);
    assert_noted(&ledger_of(world)->warnings, "");

    const diary *warnings = start_linting(world);
    assert_flag(gmb_actor_is(world, actor, "defualt"), false);
    assert_mentions(warnings->text, "(did you mean 'default'?)");
    gmb_item_list list;
    OK(gmb_actor_items(world, actor, "vest", &list));
    assert_mentions(warnings->text, "no item or effect has the name or tag 'vest'");
    bool happens;
    OK(gmb_chance(world, 0.5, &happens));
    assert_mentions(warnings->text, "percentage");

    gmb_blast_options blast = GMB_BLAST_OPTIONS_INIT;
    blast.radius = blast.amount = 1;
    blast.targets = &actor;
    blast.target_count = 1;
    OK(gmb_blast(world, &blast, NULL));
    assert_mentions(warnings->text, "misses 'ann'");
}

static void a_full_world_is_still_linted(void **state)
{
    gmb_world *world = *state;
    const diary *warnings = start_linting(world);
    const gmb_value memory = gmb_world_get(world, GMB_WORLD_MEMORY);
    OK(gmb_world_set(world, GMB_WORLD_MAX_MEMORY, memory));
    bool happens;
    OK(gmb_chance(world, 0.5, &happens));
    assert_mentions(warnings->text, "percentage");
    assert_value(gmb_world_get(world, GMB_WORLD_MEMORY), memory);
}

/* The world's memory leaves lint's out, which close_world would not allow. */
static int tear_down_linted(void **state)
{
    ledger *account = ledger_of(*state);
    assert_int_equal(gmb_world_destroy(*state), GMB_OK);
    assert_int_equal(account->bytes, 0);
    free(account);
    return 0;
}

#define LINT_TEST(test) cmocka_unit_test_setup_teardown(test, set_up_world, tear_down_linted)

int main(void)
{
    const struct CMUnitTest tests[] = {
        LINT_TEST(hooks_without_a_line_are_told_apart_by_their_definitions),
        LINT_TEST(the_games_own_calls_are_linted_at_once),
        LINT_TEST(a_full_world_is_still_linted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
