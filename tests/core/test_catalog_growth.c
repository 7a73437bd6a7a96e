/* Defining, patching and checking take shortcuts, so that they cost what they change. The costs are
 * in the world's count of work, and the results must be those of the long way. */
#include "support.h"

typedef struct numbered {
    char text[32];
} numbered;

static numbered numbered_name(const char *stem, int number)
{
    numbered name;
    snprintf(name.text, sizeof name.text, "%s%d", stem, number);
    return name;
}

#define NAME(stem, number) (numbered_name(stem, number).text)

/* ---- Costs ----------------------------------------------------------------------------------- */

typedef void workload(gmb_world *world, int size);

static uint64_t work_of(workload *run, int size)
{
    gmb_world *world = open_world();
    const uint64_t before = gmb_work(world);
    run(world, size);
    const uint64_t work = gmb_work(world) - before;
    close_world(world);
    return work;
}

static void assert_linear(workload *run)
{
    assert_in_range(work_of(run, 2000), work_of(run, 200) * 8, work_of(run, 200) * 12);
}

static void count_problem(void *count, const gmb_problem *problem)
{
    (void)problem;
    ++*(int *)count;
}

static void assert_problems(gmb_world *world, int wanted)
{
    int count = 0;
    OK(gmb_check(world, count_problem, &count));
    assert_int_equal(count, wanted);
}

static void patch_one_item_often(gmb_world *world, int size)
{
    DEFINE_PLAIN(ITEM, "vest");
    for (int i = 0; i < size; i++)
        PATCH(ITEM, "vest", NUMBER("charge", i), HOOK("on_hit", note_argument, NULL));
    assert_problems(world, 0);
}

static void patch_one_item_often_in_a_reloaded_mod(gmb_world *world, int size)
{
    for (int load = 0; load < 2; load++) {
        OK(gmb_mod_begin(world, "mod", NULL, NULL));
        patch_one_item_often(world, size);
        OK(gmb_load_commit(world));
    }
}

static void patch_one_item_often_below_a_later_patch(gmb_world *world, int size)
{
    DEFINE_PLAIN(ITEM, "vest");
    for (int load = 0; load < 2; load++) {
        OK(gmb_mod_begin(world, "mod", NULL, NULL));
        for (int i = 0; i < size; i++)
            PATCH(ITEM, "vest", NUMBER("charge", i), NUMBER("priority", load));
        OK(gmb_load_commit(world));
        if (load == 0) PATCH(ITEM, "vest", NUMBER("charge", 0.5));
    }
    const gmb_item vest = give(world, spawn(world, NULL, NULL), "vest");
    assert_number(charge_of(world, vest), 0.5);
    assert_number(gmb_item_get(world, vest, GMB_ITEM_PRIORITY), 1);
}

static void patch_each_family(gmb_world *world, int size)
{
    for (int i = 0; i < size; i++) {
        DEFINE(ITEM, NAME("base", i), NUMBER("charge", 1), ONLY("blocks", NAME("tag", i)));
        DEFINE(ITEM, NAME("child", i), TEXT("extends", NAME("base", i)), NUMBER("absorption", 50),
               ONLY("tags", NAME("tag", i)));
    }
    for (int i = 0; i < size; i++)
        PATCH(ITEM, NAME("base", i), NUMBER("charge", 2));
    assert_problems(world, 0);
}

static void check_many_unknown_names(gmb_world *world, int size)
{
    for (int i = 0; i < size; i++)
        DEFINE(ITEM, NAME("item", i), ONLY("blocks", NAME("typo", i)),
               TABLE("stats", NUMBER(NAME("stat", i), 1)));
    assert_problems(world, 2 * size);
}

static void reload_each_of_many_mods(gmb_world *world, int size)
{
    for (int load = 0; load < 2 * size; load++) {
        OK(gmb_mod_begin(world, NAME("mod", load % size), NULL, NULL));
        DEFINE_PLAIN(ITEM, NAME("item", load % size));
        OK(gmb_load_commit(world));
    }
}

static void ten_times_the_size_is_ten_times_the_work(void **state)
{
    (void)state;
    assert_linear(patch_one_item_often);
    assert_linear(patch_one_item_often_in_a_reloaded_mod);
    assert_linear(patch_one_item_often_below_a_later_patch);
    assert_linear(patch_each_family);
    assert_linear(reload_each_of_many_mods);
    assert_linear(check_many_unknown_names);
}

/* ---- Results --------------------------------------------------------------------------------- */

static gmb_value described(gmb_world *world, const char *item, const char *key)
{
    return field_of(gmb_describe(world, GMB_KIND_ITEM, item), key);
}

static void a_patch_reaches_every_generation_and_keeps_merged_maps(void **state)
{
    gmb_world *world = *state;
    DEFINE(ITEM, "item0", TABLE("resist", NUMBER("fell", 10)), NUMBER("charge", 1));
    for (int i = 1; i < 5; i++)
        DEFINE(ITEM, NAME("item", i), TEXT("extends", NAME("item", i - 1)));
    const gmb_item held = give(world, spawn(world, NULL, NULL), "item4");
    PATCH(ITEM, "item2", TABLE("resist", NUMBER("drowned", 20)));
    PATCH(ITEM, "item0", TABLE("resist", NUMBER("generic", 30)));
    PATCH(ITEM, "item0", NUMBER("charge", 7));

    assert_number(gmb_item_get(world, held, GMB_ITEM_MAX_CHARGE), 7);
    const gmb_value resist = described(world, "item4", "resist");
    assert_number(field_of(resist, "fell"), 10);
    assert_number(field_of(resist, "drowned"), 20);
    assert_number(field_of(resist, "generic"), 30);
}

static void a_reloaded_patch_may_rely_on_a_later_one(void **state)
{
    gmb_world *world = *state;
    DEFINE(TEMPLATE, "orc", TABLE("fall", NUMBER("safe", 1), NUMBER("lethal", 2)));
    OK(gmb_mod_begin(world, "mod", NULL, NULL));
    OK(gmb_load_commit(world));
    PATCH(TEMPLATE, "orc", TABLE("fall", NUMBER("lethal", 9)));

    OK(gmb_mod_begin(world, "mod", NULL, NULL));
    PATCH(TEMPLATE, "orc", NUMBER("healing", 2));
    PATCH(TEMPLATE, "orc", TABLE("fall", NUMBER("safe", 5)));
    FAILS(gmb_patch(world, GMB_KIND_TEMPLATE, "orc", MAP(TABLE("fall", NUMBER("safe", 10))),
                    GMB_HERE),
          GMB_INVALID, "'fall.lethal' (9)");
    PATCH(TEMPLATE, "orc", NUMBER("healing", 3));
    const gmb_value fall = field_of(gmb_describe(world, GMB_KIND_TEMPLATE, "orc"), "fall");
    assert_number(field_of(fall, "safe"), 5);
    assert_number(field_of(fall, "lethal"), 9);
    OK(gmb_load_commit(world));
}

/* Notes its word, and then calls the hook that it replaced. */
static gmb_value note_and_inherit(gmb_world *world, const gmb_event *event, void *context)
{
    call_spy(world, event, context);
    return gmb_inherited(world);
}

static void a_cancelled_load_leaves_the_chain_of_hooks_as_it_was(void **state)
{
    gmb_world *world = *state;
    diary log = {""};
    OK(gmb_mod_begin(world, "mod", NULL, NULL));
    PATCH(TEMPLATE, "default", HOOK("on_hit", note_and_inherit, SPY(&log, "mod")));
    OK(gmb_load_commit(world));
    PATCH(TEMPLATE, "default", HOOK("on_hit", note_and_inherit, SPY(&log, "host")));
    DEFINE(TEMPLATE, "orc", TEXT("extends", "default"),
           HOOK("on_hit", note_and_inherit, SPY(&log, "orc")));

    OK(gmb_mod_begin(world, "mod", NULL, NULL));
    PATCH(TEMPLATE, "default", HOOK("on_hit", note_and_inherit, SPY(&log, "reloaded")));
    PATCH(TEMPLATE, "orc", NUMBER("healing", 2));
    gmb_load_cancel(world);
    hurt(world, spawn(world, "orc", NULL), 1, NULL);
    assert_noted(&log, "orc host mod");
}

enum { RULE_COUNT = 100 };

typedef struct rule_record {
    int order, index;
    const struct rule_record **last_run;
    int *runs;
} rule_record;

static gmb_value count_if_in_order(gmb_world *world, const gmb_event *event, void *context)
{
    (void)world;
    (void)event;
    const rule_record *rule = context;
    const rule_record *last = *rule->last_run;
    *rule->runs += !last || last->order < rule->order ||
                   (last->order == rule->order && last->index < rule->index);
    *rule->last_run = rule;
    return gmb_nil();
}

static void rules_run_in_order_however_they_came_to_it(void **state)
{
    gmb_world *world = *state;
    const gmb_actor ann = spawn(world, NULL, NULL);
    const rule_record *last_run = NULL;
    int runs = 0;
    rule_record rules[RULE_COUNT];
    for (int i = 0; i < RULE_COUNT; i++) {
        rules[i] = (rule_record){i * 37 % 11, i, &last_run, &runs};
        DEFINE(RULE, NAME("rule", i), NUMBER("order", rules[i].order),
               HOOK("on_hit", count_if_in_order, &rules[i]));
    }

    /* Each load moves more of them than the one before. */
    for (int moved = 0; moved < 12; moved++) {
        OK(gmb_load_begin(world));
        for (int i = 0; i < moved; i++) {
            rule_record *rule = &rules[(moved * 13 + i * 7) % RULE_COUNT];
            rule->order = (moved + i * 5) % 13 - 1;
            PATCH(RULE, NAME("rule", rule->index), NUMBER("order", rule->order));
        }
        OK(gmb_load_commit(world));
        last_run = NULL;
        runs = 0;
        hurt(world, ann, 1, NULL);
        assert_int_equal(runs, RULE_COUNT);
    }
}

static void layers_are_described_in_any_order_and_after_a_change(void **state)
{
    gmb_world *world = *state;
    DEFINE(ITEM, "vest", NUMBER("charge", 0));
    for (int i = 1; i < 4; i++) {
        assert_nil(gmb_describe_layer(world, GMB_KIND_ITEM, "vest", (size_t)i));
        PATCH(ITEM, "vest", NUMBER("charge", i));
    }
    const size_t indices[] = {3, 1, 2, 2, 0};
    for (size_t i = 0; i < LENGTH(indices); i++) {
        const gmb_value layer = gmb_describe_layer(world, GMB_KIND_ITEM, "vest", indices[i]);
        assert_number(field_of(field_of(layer, "fields"), "charge"), (double)indices[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_times_the_size_is_ten_times_the_work),
        WORLD_TEST(a_patch_reaches_every_generation_and_keeps_merged_maps),
        WORLD_TEST(a_reloaded_patch_may_rely_on_a_later_one),
        WORLD_TEST(a_cancelled_load_leaves_the_chain_of_hooks_as_it_was),
        WORLD_TEST(rules_run_in_order_however_they_came_to_it),
        WORLD_TEST(layers_are_described_in_any_order_and_after_a_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
