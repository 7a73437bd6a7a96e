/* The warnings of check about rounding, stacks, stats and former names. */
#include "support.h"

static void note_problem(void *log, const gmb_problem *problem)
{
    note(log, problem->message);
}

/* `words` is what one of the problems says, or NULL if there must be none. */
static void assert_check_says(gmb_world *world, const char *words)
{
    diary log = {""};
    OK(gmb_check(world, note_problem, &log));
    if (words)
        assert_mentions(log.text, words);
    else
        assert_noted(&log, "");
}

static void a_tick_that_rounding_erases(void **state)
{
    gmb_world *world = *state;
    DEFINE(EFFECT, "burn", NUMBER("every", 0.1), NUMBER("tick_damage", 0.6));
    DEFINE(TEMPLATE, "ceiling", TEXT("rounding", "up"));
    DEFINE(TEMPLATE, "fair", TEXT("rounding", "nearest"));
    assert_check_says(world, NULL);
    DEFINE(TEMPLATE, "player", TEXT("rounding", "down"));
    assert_check_says(world,
                      "'tick_damage' = 0.6 becomes 0 by the 'rounding' of template 'player'");
    PATCH(EFFECT, "burn", NUMBER("tick_damage", 1));
    assert_check_says(world, NULL);
}

static void stacks_of_a_resistance(void **state)
{
    gmb_world *world = *state;
    DEFINE(EFFECT, "sunder", NUMBER("resist", -10));
    assert_check_says(world, NULL);
    PATCH(EFFECT, "sunder", TEXT("stacking", "stack"));
    assert_check_says(world, "effect 'sunder': 'resist' counts once however many stacks");
    PATCH(EFFECT, "sunder", NUMBER("every", 1), NUMBER("tick_damage", 2));
    assert_check_says(world, NULL);
}

static void stacks_of_a_charge(void **state)
{
    gmb_world *world = *state;
    DEFINE(ITEM, "ward", NUMBER("charge", 10), NUMBER("absorption", 100),
           TEXT("stacking", "stack"));
    assert_check_says(world, "item 'ward': 'charge' does not grow with the stacks");
    PATCH(ITEM, "ward", HOOK("on_give", note_argument, NULL));
    assert_check_says(world, NULL);
}

static void a_reduction_spends_charge(void **state)
{
    gmb_world *world = *state;
    DEFINE(ITEM, "buckler", NUMBER("charge", 40));
    assert_check_says(world, "'charge' is never spent");
    PATCH(ITEM, "buckler", NUMBER("reduction", 4));
    assert_check_says(world, NULL);
}

static void copies_by_source_that_are_separate_anyway(void **state)
{
    gmb_world *world = *state;
    DEFINE(EFFECT, "curse", FLAG("per_source", true));
    DEFINE(EFFECT, "bleed", TEXT("stacking", "separate"));
    assert_check_says(world, NULL);
    PATCH(EFFECT, "curse", TEXT("stacking", "separate"));
    assert_check_says(world, "effect 'curse': 'per_source' does nothing");
}

static void unknown_stats(void **state)
{
    gmb_world *world = *state;
    DEFINE_PLAIN(STAT, "armor");
    DEFINE(ITEM, "mail", TABLE("stats", NUMBER("armour", 5)));
    DEFINE(EFFECT, "rust", TABLE("stat_scale", NUMBER("steel", 0.5)));
    DEFINE(DAMAGE_TYPE, "slash", FIELD("defense", LIST(MAP(TEXT("stat", "parry")))));
    assert_check_says(world, "unknown stat 'armour' in 'stats' (did you mean 'armor'?)");
    assert_check_says(world, "unknown stat 'steel' in 'stat_scale'");
    assert_check_says(world, "unknown stat 'parry' in 'defense'");
}

static void numbers_in_the_wrong_unit(void **state)
{
    gmb_world *world = *state;
    DEFINE_PLAIN(STAT, "armor");
    DEFINE(EFFECT, "giant", TABLE("max_scale", NUMBER("health", 10)));
    assert_check_says(world, NULL);
    DEFINE(EFFECT, "stoneskin", TABLE("stat_scale", NUMBER("armor", 20)),
           TABLE("max_scale", NUMBER("health", 50)));
    DEFINE(DAMAGE_TYPE, "slash",
           FIELD("defense", LIST(MAP(TEXT("stat", "armor"), NUMBER("cap", 0.75)))));
    assert_check_says(world, "stat_scale.armor = 20 is a multiplier");
    assert_check_says(world, "(for 50% more, write 1.5)");
    assert_check_says(world, "cap = 0.75 is a percentage");
}

static void former_names_that_cannot_take_effect(void **state)
{
    gmb_world *world = *state;
    DEFINE(ITEM, "mail", ONLY("formerly", "vest"));
    DEFINE_PLAIN(TEMPLATE, "vest");
    assert_check_says(world, NULL);
    DEFINE(ITEM, "plate", ONLY("formerly", "vest"));
    assert_check_says(world, "item 'plate': formerly 'vest', which 'mail' lists too");
    DEFINE_PLAIN(ITEM, "vest");
    assert_check_says(world, "item 'mail': formerly 'vest', which is still defined");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_tick_that_rounding_erases),
        WORLD_TEST(stacks_of_a_resistance),
        WORLD_TEST(stacks_of_a_charge),
        WORLD_TEST(a_reduction_spends_charge),
        WORLD_TEST(copies_by_source_that_are_separate_anyway),
        WORLD_TEST(unknown_stats),
        WORLD_TEST(numbers_in_the_wrong_unit),
        WORLD_TEST(former_names_that_cannot_take_effect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
