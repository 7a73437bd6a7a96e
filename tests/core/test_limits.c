/* Each limit of the core, just under and just over, in a world whose memory is capped. */
#include "chaos_heap.h"

#include <stdio.h>
#include <string.h>

enum { MEMORY_CAP = 96 << 20, MAX_CHAIN = 100000, LONGEST_STRING = 64 * 1024 };

/* Hooks count their `calls`, and act until those reach `wanted`. */
static struct {
    chaos_heap heap;
    gmb_world *world;
    gmb_actor actor;
    size_t calls, wanted;
} stage;

#define DO(call) assert_int_equal((call), GMB_OK)

/* The call ends with that status, and its message has those words. */
#define ENDS(call, status, words)                                                                 \
    do {                                                                                          \
        assert_int_equal((call), (status));                                                       \
        if (!strstr(gmb_message(stage.world), (words))) fail_msg("%s", gmb_message(stage.world)); \
    } while (0)

#define REFUSED(call, status, words)                       \
    do {                                                   \
        const uint64_t before = chaos_hash(stage.world);   \
        ENDS(call, status, words);                         \
        assert_int_equal(chaos_hash(stage.world), before); \
    } while (0)

static gmb_actor spawn_at_origin(void)
{
    const gmb_field options[] = {{"health", gmb_number(1e9)}, {"position", gmb_xyz(0, 0, 0)}};
    gmb_actor actor = {0};
    DO(gmb_spawn(stage.world, NULL, GMB_MAP_OF(options), &actor));
    return actor;
}

static int set_the_stage(void **state)
{
    (void)state;
    memset(&stage, 0, sizeof stage);
    stage.heap.cap = MEMORY_CAP;
    stage.world = chaos_heap_world(&stage.heap, 0);
    stage.actor = spawn_at_origin();
    return 0;
}

static gmb_status hit(void)
{
    return gmb_actor_hit(stage.world, stage.actor, 1, NULL, NULL, NULL, NULL);
}

/* After every limit, the world still works. */
static int strike_the_stage(void **state)
{
    (void)state;
    stage.wanted = 0;
    gmb_outcome outcome = {0};
    DO(gmb_actor_hit(stage.world, spawn_at_origin(), 3, NULL, NULL, NULL, &outcome));
    assert_true(outcome.dealt == 3 && stage.heap.refusals == 0);
    chaos_heap_close(&stage.heap, stage.world);
    return 0;
}

static gmb_status define(gmb_kind kind, const char *name, const char *key, gmb_value value)
{
    const gmb_field fields[] = {{key, value}};
    return gmb_define(stage.world, kind, name, GMB_MAP_OF(fields), GMB_HERE);
}

typedef struct deed {
    gmb_status (*run)(void);
    bool all_at_once; /* otherwise once for each call of the hook */
} deed;

static gmb_value act(gmb_world *world, const gmb_event *event, void *context)
{
    (void)world;
    (void)event;
    const deed *what = context;
    while (stage.calls < stage.wanted) {
        stage.calls++;
        if (what->run() != GMB_OK) return gmb_failure("oops");
        if (!what->all_at_once) break;
    }
    return gmb_nil();
}

static void add_rule(const char *name, const char *hook, deed *what)
{
    DO(define(GMB_KIND_RULE, name, hook, gmb_function(act, what)));
}

static void want(size_t calls)
{
    stage.calls = 0;
    stage.wanted = calls;
}

static double damage_so_far(gmb_actor actor)
{
    return 1e9 - gmb_actor_get(stage.world, actor, GMB_ACTOR_HEALTH).number;
}

/* Good until the next. */
static const char *numbered(size_t number)
{
    static char name[32];
    snprintf(name, sizeof name, "n%zu", number);
    return name;
}

/* Good until the next. */
static const char *letters(size_t length)
{
    static char text[LONGEST_STRING + 2];
    memset(text, 'x', length);
    text[length] = '\0';
    return text;
}

static gmb_status heal(void)
{
    const double no_cap = GMB_MAX_AMOUNT;
    return gmb_actor_heal(stage.world, stage.actor, 1, &no_cap, NULL);
}

static gmb_status blast(void)
{
    gmb_blast_options options = GMB_BLAST_OPTIONS_INIT;
    options.radius = options.amount = 1;
    return gmb_blast(stage.world, &options, NULL);
}

static gmb_value inherit_twice(gmb_world *world, const gmb_event *event, void *context)
{
    (void)event;
    (void)context;
    gmb_inherited(world);
    return gmb_inherited(world);
}

static gmb_status nothing(void)
{
    return GMB_OK;
}

static gmb_status failure(void)
{
    return GMB_INVALID;
}

static gmb_status give(const char *name)
{
    return gmb_actor_give(stage.world, stage.actor, name, gmb_nil(), NULL);
}

/* ---- Runaways -------------------------------------------------------------------------------- */

static void test_max_chain_counts_followups(void **state)
{
    (void)state;
    static deed hit_again = {hit, false};
    add_rule("thorns", "on_hit", &hit_again);
    want(MAX_CHAIN);
    DO(hit());
    assert_true(damage_so_far(stage.actor) == MAX_CHAIN + 1);
    want(MAX_CHAIN + 1);
    ENDS(hit(), GMB_HOOK_FAILED,
         "hook 'on_hit' of rule 'thorns': one cause led to more than max_chain");
    assert_true(damage_so_far(stage.actor) == 2 * (MAX_CHAIN + 1));
}

static void test_max_chain_counts_when_queueing_and_so_bounds_the_queue(void **state)
{
    (void)state;
    static deed hit_often = {hit, true};
    add_rule("hail", "on_hit", &hit_often);
    want(3 * MAX_CHAIN);
    ENDS(hit(), GMB_HOOK_FAILED, "max_chain (100000)");
    assert_true(damage_so_far(stage.actor) == MAX_CHAIN + 1);
}

static void test_max_chain_counts_the_targets_of_queued_blasts(void **state)
{
    (void)state;
    static deed explode = {blast, false};
    add_rule("barrel", "on_hit", &explode);
    const gmb_actor last = spawn_at_origin();
    DO(gmb_world_set(stage.world, GMB_WORLD_MAX_CHAIN, gmb_number(3)));
    want(1);
    DO(hit());
    assert_true(damage_so_far(last) == 1);
    DO(gmb_world_set(stage.world, GMB_WORLD_MAX_CHAIN, gmb_number(2)));
    want(1);
    ENDS(hit(), GMB_HOOK_FAILED, "max_chain (2)");
    assert_true(damage_so_far(stage.actor) == 4 && damage_so_far(last) == 1);

    DO(gmb_world_set(stage.world, GMB_WORLD_MAX_CHAIN, gmb_number(0)));
    DO(blast());
    assert_true(damage_so_far(last) == 2);
}

static void test_max_chain_counts_nested_hooks(void **state)
{
    (void)state;
    static deed heal_often = {heal, true};
    static deed idle = {nothing, false};
    add_rule("doctor", "on_hit", &heal_often);
    DO(gmb_listen(stage.world, "heal", gmb_callback(act, &idle), NULL));
    /* Each heal and each listener's call is counted in `calls`. */
    want(2 * MAX_CHAIN);
    DO(hit());
    want(2 * MAX_CHAIN + 1);
    ENDS(hit(), GMB_HOOK_FAILED, "max_chain");
}

static void test_max_chain_counts_a_second_call_of_inherited(void **state)
{
    (void)state;
    const gmb_field hook = {"on_hit", gmb_function(inherit_twice, NULL)};
    DO(gmb_world_set(stage.world, GMB_WORLD_MAX_CHAIN, gmb_number(3)));
    for (int layers = 1; layers <= 4; layers++) {
        DO(hit());
        DO(gmb_patch(stage.world, GMB_KIND_TEMPLATE, "default", gmb_map(&hook, 1), GMB_HERE));
    }
    ENDS(hit(), GMB_HOOK_FAILED, "max_chain");
    DO(gmb_world_set(stage.world, GMB_WORLD_MAX_CHAIN, gmb_number(7)));
    DO(hit());
}

static void test_each_timer_is_a_cause_of_its_own(void **state)
{
    (void)state;
    static deed hit_once = {hit, false};
    const gmb_field drip[] = {{"every", gmb_number(1)}, {"on_tick", gmb_function(act, &hit_once)}};
    DO(gmb_define(stage.world, GMB_KIND_EFFECT, "drip", GMB_MAP_OF(drip), GMB_HERE));
    DO(gmb_world_set(stage.world, GMB_WORLD_MAX_CHAIN, gmb_number(1)));
    DO(give("drip"));
    want(SIZE_MAX);
    DO(gmb_tick(stage.world, 5));
    assert_true(damage_so_far(stage.actor) == 5);
}

static void test_a_tick_gives_up_when_timer_after_timer_runs_away(void **state)
{
    (void)state;
    static deed hit_again = {hit, false};
    const gmb_field drip[] = {{"every", gmb_number(1)}, {"tick_damage", gmb_number(1)}};
    DO(gmb_define(stage.world, GMB_KIND_EFFECT, "drip", GMB_MAP_OF(drip), GMB_HERE));
    add_rule("thorns", "on_hit", &hit_again);
    DO(give("drip"));
    want(SIZE_MAX);
    ENDS(gmb_tick(stage.world, 1e6), GMB_HOOK_FAILED, "time stopped at 10 s");
}

static void test_hooks_nest_32_deep(void **state)
{
    (void)state;
    static deed heal_again = {heal, false};
    add_rule("echo", "on_heal", &heal_again);
    want(31); /* and the 32nd does nothing */
    DO(heal());
    want(SIZE_MAX);
    ENDS(heal(), GMB_HOOK_FAILED, "rule 'echo': hooks nest deeper than the limit of 32");
    assert_int_equal(stage.calls, 32);
}

static void test_a_tick_runs_ten_million_timers(void **state)
{
    (void)state;
    DO(define(GMB_KIND_EFFECT, "hum", "every", gmb_number(0.001)));
    DO(give("hum"));
    DO(gmb_tick(stage.world, 10000));
    ENDS(gmb_tick(stage.world, 10000.001), GMB_HOOK_FAILED, "10 million timers");
    assert_true(gmb_world_get(stage.world, GMB_WORLD_TIME).number == 20000);
    DO(gmb_tick(stage.world, 1));
}

static size_t lines_in_message(void)
{
    size_t lines = 1;
    for (const char *next = gmb_message(stage.world); *next; next++)
        lines += *next == '\n';
    return lines;
}

static gmb_value count_and_fail(gmb_world *world, const gmb_event *event, void *count)
{
    (void)world;
    (void)event;
    ++*(size_t *)count;
    return gmb_failure(letters(LONGEST_STRING));
}

static void test_sixteen_errors_are_reported(void **state)
{
    (void)state;
    static deed go_wrong = {failure, false};
    for (size_t i = 0; i < 17; i++)
        add_rule(numbered(i), "on_hit", &go_wrong);
    for (size_t errors = 15; errors <= 17; errors++) {
        want(errors);
        ENDS(hit(), GMB_HOOK_FAILED, "oops");
        assert_int_equal(lines_in_message(), errors < 16 ? errors : 16);
    }

    static size_t heard;
    DO(gmb_listen(stage.world, "error", gmb_callback(count_and_fail, &heard), NULL));
    want(17);
    ENDS(hit(), GMB_HOOK_FAILED, "listener for 'error'");
    assert_int_equal(heard, 16);
}

/* ---- Sizes ----------------------------------------------------------------------------------- */

static void test_max_memory(void **state)
{
    (void)state;
    gmb_world *world = stage.world;
    const gmb_value usual = gmb_world_get(world, GMB_WORLD_MAX_MEMORY);
    const gmb_value big = gmb_string(letters(LONGEST_STRING));
    assert_true(usual.number == 4.0 * 1024 * 1024 * 1024);
    DO(gmb_data_set(world, gmb_world_data(), "key", gmb_boolean(true)));
    DO(gmb_data_set(world, gmb_world_data(), "key", big));
    const double needed = (double)stage.heap.used;
    DO(gmb_data_set(world, gmb_world_data(), "key", gmb_boolean(true)));

    DO(gmb_world_set(world, GMB_WORLD_MAX_MEMORY, gmb_number(needed - 1)));
    REFUSED(gmb_data_set(world, gmb_world_data(), "key", big), GMB_LIMIT, "max_memory");
    DO(gmb_world_set(world, GMB_WORLD_MAX_MEMORY, gmb_number(needed)));
    DO(gmb_data_set(world, gmb_world_data(), "key", big));

    /* A world that is full can still fight, and make room. */
    DO(gmb_world_set(world, GMB_WORLD_MAX_MEMORY, gmb_number(0)));
    DO(hit());
    DO(gmb_tick(world, 1));
    DO(gmb_actor_destroy(world, stage.actor));
    DO(gmb_world_set(world, GMB_WORLD_MAX_MEMORY, usual));
}

static void test_an_actor_holds_256_items(void **state)
{
    (void)state;
    DO(define(GMB_KIND_ITEM, "coin", "stacking", gmb_string("separate")));
    DO(define(GMB_KIND_ITEM, "sword", "slot", gmb_string("hand")));
    DO(define(GMB_KIND_ITEM, "axe", "slot", gmb_string("hand")));
    DO(give("sword"));
    for (int i = 1; i < 256; i++)
        DO(give("coin"));
    REFUSED(give("coin"), GMB_LIMIT, "256 items");
    DO(give("sword"));
    DO(give("axe"));
    gmb_item_list held;
    DO(gmb_actor_items(stage.world, stage.actor, NULL, &held));
    assert_int_equal(held.count, 256);
}

static void test_a_data_map_holds_1024_keys(void **state)
{
    (void)state;
    static char keys[1025][8];
    static gmb_field fields[1025];
    for (size_t i = 0; i < 1025; i++) {
        snprintf(keys[i], sizeof keys[i], "k%zu", i);
        fields[i] = (gmb_field){keys[i], gmb_number(1)};
    }
    gmb_actor full = {0};
    gmb_field option = {"data", gmb_map(fields, 1025)};
    REFUSED(gmb_spawn(stage.world, NULL, gmb_map(&option, 1), &full), GMB_LIMIT, "1024 keys");
    REFUSED(define(GMB_KIND_ITEM, "book", "data", option.value), GMB_LIMIT, "1024 keys");
    option.value.count--;
    DO(gmb_spawn(stage.world, NULL, gmb_map(&option, 1), &full));
    DO(define(GMB_KIND_ITEM, "book", "data", option.value));

    const gmb_data data = gmb_actor_data(full);
    REFUSED(gmb_data_set(stage.world, data, "more", gmb_number(2)), GMB_LIMIT, "1024 keys");
    DO(gmb_data_set(stage.world, data, "k0", gmb_number(2)));
    DO(gmb_data_set(stage.world, data, "k1", gmb_nil()));
    DO(gmb_data_set(stage.world, data, "more", gmb_number(2)));
}

static void test_data_strings_are_up_to_64_kib(void **state)
{
    (void)state;
    const gmb_data data = gmb_world_data();
    const char *text = letters(LONGEST_STRING + 1);
    REFUSED(gmb_data_set(stage.world, data, "key", gmb_string(text)), GMB_LIMIT, "64 KiB");
    REFUSED(gmb_data_set(stage.world, data, text, gmb_number(1)), GMB_LIMIT, "64 KiB");
    text++;
    DO(gmb_data_set(stage.world, data, text, gmb_string(text)));
    assert_int_equal(gmb_data_get(stage.world, data, text).count, LONGEST_STRING);
}

static gmb_status use_name(int use, const char *name)
{
    static deed idle = {nothing, false};
    const gmb_value text = gmb_string(name);
    const gmb_field option = {"name", text};
    char event[GMB_MAX_NAME + 2];
    snprintf(event, sizeof event, ":%.63s", name + 1);
    gmb_name interned = NULL;
    switch (use) {
    case 0: return gmb_intern(stage.world, name, &interned);
    case 1: return define(GMB_KIND_ITEM, name, "charge", gmb_number(1));
    case 2: return define(GMB_KIND_ITEM, "tagged", "tags", gmb_list(&text, 1));
    case 3: return gmb_spawn(stage.world, NULL, gmb_map(&option, 1), NULL);
    case 4: return gmb_actor_set(stage.world, stage.actor, GMB_ACTOR_TEAM, text);
    case 5: return gmb_listen(stage.world, event, gmb_callback(act, &idle), NULL);
    default: {
        const gmb_status status = gmb_mod_begin(stage.world, name, NULL, NULL);
        return status == GMB_OK ? gmb_load_commit(stage.world) : status;
    }
    }
}

static void test_names_are_up_to_63_bytes(void **state)
{
    (void)state;
    for (int use = 0; use < 7; use++) {
        REFUSED(use_name(use, letters(64)), GMB_LIMIT, "63 bytes");
        DO(use_name(use, letters(63)));
    }
}

static void test_64_bones_are_warned_about(void **state)
{
    (void)state;
    static deed idle = {nothing, false};
    DO(define(GMB_KIND_SKELETON, "blob", "bones", gmb_map(NULL, 0)));
    DO(define(GMB_KIND_TEMPLATE, "slime", "skeleton", gmb_string("blob")));
    DO(gmb_listen(stage.world, "warning", gmb_callback(act, &idle), NULL));
    gmb_actor slime = {0};
    DO(gmb_spawn(stage.world, "slime", gmb_nil(), &slime));
    want(SIZE_MAX);
    for (size_t bones = 1; bones <= 65; bones++) {
        gmb_name bone = NULL;
        DO(gmb_intern(stage.world, numbered(bones), &bone));
        DO(gmb_actor_hit(stage.world, slime, 1, NULL, bone, NULL, NULL));
        assert_int_equal(stage.calls, bones < 64 ? bones : 64);
    }
}

static void test_a_definition_has_up_to_1024_ancestors(void **state)
{
    (void)state;
    char parent[32] = "generic";
    for (size_t ancestors = 1; ancestors <= 1024; ancestors++) {
        DO(define(GMB_KIND_DAMAGE_TYPE, numbered(ancestors), "extends", gmb_string(parent)));
        snprintf(parent, sizeof parent, "%s", numbered(ancestors));
    }
    REFUSED(define(GMB_KIND_DAMAGE_TYPE, "last", "extends", gmb_string(parent)), GMB_LIMIT,
            "1024 ancestors");
}

static void test_an_item_stacks_a_million_high(void **state)
{
    (void)state;
    gmb_item coins = {0};
    DO(define(GMB_KIND_ITEM, "coin", "stacking", gmb_string("stack")));
    DO(gmb_actor_give(stage.world, stage.actor, "coin", gmb_nil(), &coins));
    REFUSED(gmb_item_set(stage.world, coins, GMB_ITEM_STACKS, gmb_number(1e6 + 1)), GMB_INVALID,
            "1000000");
    DO(gmb_item_set(stage.world, coins, GMB_ITEM_STACKS, gmb_number(1e6)));
    DO(give("coin"));
    assert_true(gmb_item_get(stage.world, coins, GMB_ITEM_STACKS).number == 1e6);
}

static void test_a_world_remembers_the_handles_of_256_saves(void **state)
{
    (void)state;
    gmb_world *world = stage.world;
    const gmb_actor doomed = spawn_at_origin();
    const void *bytes = NULL;
    size_t size = 0;
    unsigned char first[1024];
    DO(gmb_save(world, &bytes, &size));
    assert_true(size <= sizeof first);
    memcpy(first, bytes, size);
    for (size_t later = 255; later <= 256; later++) {
        DO(gmb_actor_destroy(world, doomed));
        for (size_t i = 0, later_size = 0; i < later; i++) {
            DO(gmb_tick(world, (double)later));
            DO(gmb_save(world, &bytes, &later_size));
        }
        DO(gmb_restore(world, first, size, NULL));
        assert_true(gmb_actor_valid(world, stage.actor));
        assert_int_equal(gmb_actor_valid(world, doomed), later < 256);
    }

    /* Ids stand in for what it has forgotten, but not for a stranger's. */
    const gmb_field name = {"name", gmb_string("stranger")};
    gmb_world *other = gmb_world_create(NULL);
    DO(gmb_spawn(other, NULL, gmb_map(&name, 1), NULL));
    DO(gmb_save(other, &bytes, &size));
    DO(gmb_restore(world, bytes, size, NULL));
    assert_false(gmb_actor_valid(world, stage.actor));
    DO(gmb_world_destroy(other));
}

static void test_the_clock_runs_for_414_years(void **state)
{
    (void)state;
    const double year = 365.25 * 24 * 3600;
    DO(define(GMB_KIND_EFFECT, "curse", "duration", gmb_number(year)));
    DO(gmb_tick(stage.world, 400 * year));
    DO(gmb_tick(stage.world, 14 * year));
    REFUSED(gmb_tick(stage.world, year), GMB_LIMIT, "414 years");
    REFUSED(give("curse"), GMB_LIMIT, "414 years");
}

/* Whatever a test has built, at a limit or past it, must also fit in a save. */
static int save_and_strike(void **state)
{
    const void *save = NULL;
    size_t size = 0;
    const uint64_t saved = chaos_hash(stage.world);
    DO(gmb_save(stage.world, &save, &size));
    DO(gmb_restore(stage.world, save, size, NULL));
    assert_int_equal(chaos_hash(stage.world), saved);
    return strike_the_stage(state);
}

#define LIMIT_TEST(test) cmocka_unit_test_setup_teardown(test, set_the_stage, save_and_strike)

int main(void)
{
    const struct CMUnitTest tests[] = {
        LIMIT_TEST(test_max_chain_counts_followups),
        LIMIT_TEST(test_max_chain_counts_when_queueing_and_so_bounds_the_queue),
        LIMIT_TEST(test_max_chain_counts_the_targets_of_queued_blasts),
        LIMIT_TEST(test_max_chain_counts_nested_hooks),
        LIMIT_TEST(test_max_chain_counts_a_second_call_of_inherited),
        LIMIT_TEST(test_each_timer_is_a_cause_of_its_own),
        LIMIT_TEST(test_a_tick_gives_up_when_timer_after_timer_runs_away),
        LIMIT_TEST(test_hooks_nest_32_deep),
        LIMIT_TEST(test_a_tick_runs_ten_million_timers),
        LIMIT_TEST(test_sixteen_errors_are_reported),
        LIMIT_TEST(test_max_memory),
        LIMIT_TEST(test_an_actor_holds_256_items),
        LIMIT_TEST(test_a_data_map_holds_1024_keys),
        LIMIT_TEST(test_data_strings_are_up_to_64_kib),
        LIMIT_TEST(test_names_are_up_to_63_bytes),
        LIMIT_TEST(test_64_bones_are_warned_about),
        LIMIT_TEST(test_a_definition_has_up_to_1024_ancestors),
        LIMIT_TEST(test_an_item_stacks_a_million_high),
        LIMIT_TEST(test_a_world_remembers_the_handles_of_256_saves),
        LIMIT_TEST(test_the_clock_runs_for_414_years),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
