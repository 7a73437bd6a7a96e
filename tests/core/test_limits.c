/* Each limit of the core, just under and just over, in a world whose memory is capped. */
#include "chaos_heap.h"

enum { MEMORY_CAP = 96 << 20, MAX_CHAIN = 100000, LONGEST_STRING = 64 * 1024 };

static chaos_heap heap;
static gmb_world *world;
static gmb_actor victim;

/* Hooks count their calls, and act until those reach what is wanted. */
static size_t calls, wanted_calls;

#define REFUSED(call, status, words)              \
    do {                                          \
        const uint64_t before = hash_of(world);   \
        FAILS(call, status, words);               \
        assert_int_equal(hash_of(world), before); \
    } while (0)

static gmb_actor spawn_at_origin(void)
{
    const gmb_field options[] = {{"health", gmb_number(1e9)}, {"position", gmb_xyz(0, 0, 0)}};
    gmb_actor actor = {0};
    OK(gmb_spawn(world, NULL, GMB_MAP_OF(options), &actor));
    return actor;
}

static int set_up(void **state)
{
    (void)state;
    heap = (chaos_heap){.cap = MEMORY_CAP};
    world = chaos_heap_world(&heap, 0);
    victim = spawn_at_origin();
    return 0;
}

static gmb_status hit(void)
{
    return gmb_actor_hit(world, victim, 1, NULL, NULL, NULL, NULL);
}

static gmb_status define(gmb_kind kind, const char *name, const char *key, gmb_value value)
{
    const gmb_field fields[] = {{key, value}};
    return gmb_define(world, kind, name, GMB_MAP_OF(fields), GMB_HERE);
}

typedef struct hook_action {
    gmb_status (*run)(void);
    bool all_at_once; /* otherwise once for each call of the hook */
} hook_action;

static gmb_value act(gmb_world *same, const gmb_event *event, void *context)
{
    (void)same;
    (void)event;
    const hook_action *what = context;
    while (calls < wanted_calls) {
        calls++;
        if (what->run() != GMB_OK) return gmb_failure("oops");
        if (!what->all_at_once) break;
    }
    return gmb_nil();
}

static void add_rule(const char *name, const char *hook, hook_action *what)
{
    OK(define(GMB_KIND_RULE, name, hook, gmb_function(act, what)));
}

static void want(size_t count)
{
    calls = 0;
    wanted_calls = count;
}

static double damage_so_far(gmb_actor actor)
{
    return 1e9 - gmb_actor_get(world, actor, GMB_ACTOR_HEALTH).number;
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
    return gmb_actor_heal(world, victim, 1, &no_cap, NULL);
}

static gmb_status blast(void)
{
    gmb_blast_options options = GMB_BLAST_OPTIONS_INIT;
    options.radius = options.amount = 1;
    return gmb_blast(world, &options, NULL);
}

static gmb_value inherit_twice(gmb_world *same, const gmb_event *event, void *context)
{
    (void)event;
    (void)context;
    gmb_inherited(same);
    return gmb_inherited(same);
}

static gmb_status nothing(void)
{
    return GMB_OK;
}

static gmb_status failure(void)
{
    return GMB_INVALID;
}

static gmb_status offer(const char *name)
{
    return gmb_actor_give(world, victim, name, gmb_nil(), NULL);
}

/* ---- Runaways -------------------------------------------------------------------------------- */

static void test_max_chain_counts_followups(void **state)
{
    (void)state;
    static hook_action hit_again = {hit, false};
    add_rule("thorns", "on_hit", &hit_again);
    want(MAX_CHAIN);
    OK(hit());
    assert_true(damage_so_far(victim) == MAX_CHAIN + 1);
    want(MAX_CHAIN + 1);
    FAILS(hit(), GMB_HOOK_FAILED,
          "hook 'on_hit' of rule 'thorns': one cause led to more than max_chain");
    assert_true(damage_so_far(victim) == 2 * (MAX_CHAIN + 1));
}

static void test_max_chain_counts_when_queueing_and_so_bounds_the_queue(void **state)
{
    (void)state;
    static hook_action hit_often = {hit, true};
    add_rule("hail", "on_hit", &hit_often);
    want(3 * MAX_CHAIN);
    FAILS(hit(), GMB_HOOK_FAILED, "max_chain (100000)");
    assert_true(damage_so_far(victim) == MAX_CHAIN + 1);
}

static void test_max_chain_counts_the_targets_of_queued_blasts(void **state)
{
    (void)state;
    static hook_action explode = {blast, false};
    add_rule("barrel", "on_hit", &explode);
    const gmb_actor last = spawn_at_origin();
    OK(gmb_world_set(world, GMB_WORLD_MAX_CHAIN, gmb_number(3)));
    want(1);
    OK(hit());
    assert_true(damage_so_far(last) == 1);
    OK(gmb_world_set(world, GMB_WORLD_MAX_CHAIN, gmb_number(2)));
    want(1);
    FAILS(hit(), GMB_HOOK_FAILED, "max_chain (2)");
    assert_true(damage_so_far(victim) == 4 && damage_so_far(last) == 1);

    OK(gmb_world_set(world, GMB_WORLD_MAX_CHAIN, gmb_number(0)));
    OK(blast());
    assert_true(damage_so_far(last) == 2);
}

static void test_max_chain_counts_nested_hooks(void **state)
{
    (void)state;
    static hook_action heal_often = {heal, true};
    static hook_action idle = {nothing, false};
    add_rule("doctor", "on_hit", &heal_often);
    OK(gmb_listen(world, "heal", gmb_callback(act, &idle), NULL));
    /* Each heal and each listener's call is counted in `calls`. */
    want(2 * MAX_CHAIN);
    OK(hit());
    want(2 * MAX_CHAIN + 1);
    FAILS(hit(), GMB_HOOK_FAILED, "max_chain");
}

static void test_max_chain_counts_a_second_call_of_inherited(void **state)
{
    (void)state;
    const gmb_field hook = {"on_hit", gmb_function(inherit_twice, NULL)};
    OK(gmb_world_set(world, GMB_WORLD_MAX_CHAIN, gmb_number(3)));
    for (int layers = 1; layers <= 4; layers++) {
        OK(hit());
        OK(gmb_patch(world, GMB_KIND_TEMPLATE, "default", gmb_map(&hook, 1), GMB_HERE));
    }
    FAILS(hit(), GMB_HOOK_FAILED, "max_chain");
    OK(gmb_world_set(world, GMB_WORLD_MAX_CHAIN, gmb_number(7)));
    OK(hit());
}

static void test_each_timer_is_a_cause_of_its_own(void **state)
{
    (void)state;
    static hook_action hit_once = {hit, false};
    DEFINE(EFFECT, "drip", NUMBER("every", 1), HOOK("on_tick", act, &hit_once));
    OK(gmb_world_set(world, GMB_WORLD_MAX_CHAIN, gmb_number(1)));
    give(world, victim, "drip");
    want(SIZE_MAX);
    OK(gmb_tick(world, 5));
    assert_true(damage_so_far(victim) == 5);
}

static void test_a_tick_gives_up_when_timer_after_timer_runs_away(void **state)
{
    (void)state;
    static hook_action hit_again = {hit, false};
    DEFINE(EFFECT, "drip", NUMBER("every", 1), NUMBER("tick_damage", 1));
    add_rule("thorns", "on_hit", &hit_again);
    give(world, victim, "drip");
    want(SIZE_MAX);
    FAILS(gmb_tick(world, 1e6), GMB_HOOK_FAILED, "time stopped at 10 s");
}

static void test_hooks_nest_32_deep(void **state)
{
    (void)state;
    static hook_action heal_again = {heal, false};
    add_rule("echo", "on_heal", &heal_again);
    want(31); /* and the 32nd does nothing */
    OK(heal());
    want(SIZE_MAX);
    FAILS(heal(), GMB_HOOK_FAILED, "rule 'echo': hooks nest deeper than the limit of 32");
    assert_int_equal(calls, 32);
}

static void test_a_tick_runs_ten_million_timers(void **state)
{
    (void)state;
    OK(define(GMB_KIND_EFFECT, "hum", "every", gmb_number(0.001)));
    give(world, victim, "hum");
    OK(gmb_tick(world, 10000));
    FAILS(gmb_tick(world, 10000.001), GMB_HOOK_FAILED, "10 million timers");
    assert_true(gmb_world_get(world, GMB_WORLD_TIME).number == 20000);
    OK(gmb_tick(world, 1));
}

static size_t lines_in_message(void)
{
    size_t lines = 1;
    for (const char *next = gmb_message(world); *next; next++)
        lines += *next == '\n';
    return lines;
}

static gmb_value count_and_fail(gmb_world *same, const gmb_event *event, void *count)
{
    (void)same;
    (void)event;
    ++*(size_t *)count;
    return gmb_failure(letters(LONGEST_STRING));
}

static void test_sixteen_errors_are_reported(void **state)
{
    (void)state;
    static hook_action go_wrong = {failure, false};
    for (size_t i = 0; i < 17; i++)
        add_rule(numbered(i), "on_hit", &go_wrong);
    for (size_t errors = 15; errors <= 17; errors++) {
        want(errors);
        FAILS(hit(), GMB_HOOK_FAILED, "oops");
        assert_int_equal(lines_in_message(), errors < 16 ? errors : 16);
    }

    static size_t heard;
    OK(gmb_listen(world, "error", gmb_callback(count_and_fail, &heard), NULL));
    want(17);
    FAILS(hit(), GMB_HOOK_FAILED, "listener for 'error'");
    assert_int_equal(heard, 16);
}

/* ---- Sizes ----------------------------------------------------------------------------------- */

static void test_max_memory(void **state)
{
    (void)state;
    const gmb_value usual = gmb_world_get(world, GMB_WORLD_MAX_MEMORY);
    const gmb_value big = gmb_string(letters(LONGEST_STRING));
    assert_true(usual.number == 4.0 * 1024 * 1024 * 1024);
    OK(gmb_data_set(world, gmb_world_data(), "key", gmb_boolean(true)));
    OK(gmb_data_set(world, gmb_world_data(), "key", big));
    const double needed = (double)heap.used;
    OK(gmb_data_set(world, gmb_world_data(), "key", gmb_boolean(true)));

    OK(gmb_world_set(world, GMB_WORLD_MAX_MEMORY, gmb_number(needed - 1)));
    REFUSED(gmb_data_set(world, gmb_world_data(), "key", big), GMB_LIMIT, "max_memory");
    OK(gmb_world_set(world, GMB_WORLD_MAX_MEMORY, gmb_number(needed)));
    OK(gmb_data_set(world, gmb_world_data(), "key", big));

    /* A world that is full can still fight, and make room. */
    OK(gmb_world_set(world, GMB_WORLD_MAX_MEMORY, gmb_number(0)));
    OK(hit());
    OK(gmb_tick(world, 1));
    OK(gmb_actor_destroy(world, victim));
    OK(gmb_world_set(world, GMB_WORLD_MAX_MEMORY, usual));
}

static void test_an_actor_holds_256_items(void **state)
{
    (void)state;
    OK(define(GMB_KIND_ITEM, "coin", "stacking", gmb_string("separate")));
    OK(define(GMB_KIND_ITEM, "sword", "slot", gmb_string("hand")));
    OK(define(GMB_KIND_ITEM, "axe", "slot", gmb_string("hand")));
    give(world, victim, "sword");
    for (int i = 1; i < 256; i++)
        give(world, victim, "coin");
    REFUSED(offer("coin"), GMB_LIMIT, "256 items");
    give(world, victim, "sword");
    give(world, victim, "axe");
    gmb_item_list held;
    OK(gmb_actor_items(world, victim, NULL, &held));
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
    REFUSED(gmb_spawn(world, NULL, gmb_map(&option, 1), &full), GMB_LIMIT, "1024 keys");
    REFUSED(define(GMB_KIND_ITEM, "book", "data", option.value), GMB_LIMIT, "1024 keys");
    option.value.count--;
    OK(gmb_spawn(world, NULL, gmb_map(&option, 1), &full));
    OK(define(GMB_KIND_ITEM, "book", "data", option.value));

    const gmb_data data = gmb_actor_data(full);
    REFUSED(gmb_data_set(world, data, "more", gmb_number(2)), GMB_LIMIT, "1024 keys");
    OK(gmb_data_set(world, data, "k0", gmb_number(2)));
    OK(gmb_data_set(world, data, "k1", gmb_nil()));
    OK(gmb_data_set(world, data, "more", gmb_number(2)));
}

static void test_data_strings_are_up_to_64_kib(void **state)
{
    (void)state;
    const gmb_data data = gmb_world_data();
    const char *text = letters(LONGEST_STRING + 1);
    REFUSED(gmb_data_set(world, data, "key", gmb_string(text)), GMB_LIMIT, "64 KiB");
    REFUSED(gmb_data_set(world, data, text, gmb_number(1)), GMB_LIMIT, "64 KiB");
    text++;
    OK(gmb_data_set(world, data, text, gmb_string(text)));
    assert_int_equal(gmb_data_get(world, data, text).count, LONGEST_STRING);
}

static gmb_status use_name(int use, const char *name)
{
    static hook_action idle = {nothing, false};
    const gmb_value text = gmb_string(name);
    const gmb_field option = {"name", text};
    char event[GMB_MAX_NAME + 2];
    snprintf(event, sizeof event, ":%.63s", name + 1);
    gmb_name interned = NULL;
    switch (use) {
    case 0: return gmb_intern(world, name, &interned);
    case 1: return define(GMB_KIND_ITEM, name, "charge", gmb_number(1));
    case 2: return define(GMB_KIND_ITEM, "tagged", "tags", gmb_list(&text, 1));
    case 3: return gmb_spawn(world, NULL, gmb_map(&option, 1), NULL);
    case 4: return gmb_actor_set(world, victim, GMB_ACTOR_TEAM, text);
    case 5: return gmb_listen(world, event, gmb_callback(act, &idle), NULL);
    default: {
        const gmb_status status = gmb_mod_begin(world, name, NULL, NULL);
        return status == GMB_OK ? gmb_load_commit(world) : status;
    }
    }
}

static void test_names_are_up_to_63_bytes(void **state)
{
    (void)state;
    for (int use = 0; use < 7; use++) {
        REFUSED(use_name(use, letters(64)), GMB_LIMIT, "63 bytes");
        OK(use_name(use, letters(63)));
    }
}

static void test_64_bones_are_warned_about(void **state)
{
    (void)state;
    static hook_action idle = {nothing, false};
    OK(define(GMB_KIND_SKELETON, "blob", "bones", gmb_map(NULL, 0)));
    OK(define(GMB_KIND_TEMPLATE, "slime", "skeleton", gmb_string("blob")));
    OK(gmb_listen(world, "warning", gmb_callback(act, &idle), NULL));
    gmb_actor slime = {0};
    OK(gmb_spawn(world, "slime", gmb_nil(), &slime));
    want(SIZE_MAX);
    for (size_t bones = 1; bones <= 65; bones++) {
        gmb_name bone = NULL;
        OK(gmb_intern(world, numbered(bones), &bone));
        OK(gmb_actor_hit(world, slime, 1, NULL, bone, NULL, NULL));
        assert_int_equal(calls, bones < 64 ? bones : 64);
    }
}

static void test_a_definition_has_up_to_1024_ancestors(void **state)
{
    (void)state;
    char parent[32] = "generic";
    for (size_t ancestors = 1; ancestors <= 1024; ancestors++) {
        OK(define(GMB_KIND_DAMAGE_TYPE, numbered(ancestors), "extends", gmb_string(parent)));
        snprintf(parent, sizeof parent, "%s", numbered(ancestors));
    }
    REFUSED(define(GMB_KIND_DAMAGE_TYPE, "last", "extends", gmb_string(parent)), GMB_LIMIT,
            "1024 ancestors");
}

static void test_an_item_stacks_a_million_high(void **state)
{
    (void)state;
    gmb_item coins = {0};
    OK(define(GMB_KIND_ITEM, "coin", "stacking", gmb_string("stack")));
    OK(gmb_actor_give(world, victim, "coin", gmb_nil(), &coins));
    REFUSED(gmb_item_set(world, coins, GMB_ITEM_STACKS, gmb_number(1e6 + 1)), GMB_INVALID,
            "1000000");
    OK(gmb_item_set(world, coins, GMB_ITEM_STACKS, gmb_number(1e6)));
    give(world, victim, "coin");
    assert_true(gmb_item_get(world, coins, GMB_ITEM_STACKS).number == 1e6);
}

static void test_a_world_remembers_the_handles_of_256_saves(void **state)
{
    (void)state;
    const gmb_actor destroyed = spawn_at_origin();
    const void *bytes = NULL;
    size_t size = 0;
    unsigned char first[1024];
    OK(gmb_save(world, &bytes, &size));
    assert_true(size <= sizeof first);
    memcpy(first, bytes, size);
    for (size_t later = 255; later <= 256; later++) {
        OK(gmb_actor_destroy(world, destroyed));
        for (size_t i = 0, later_size = 0; i < later; i++) {
            OK(gmb_tick(world, (double)later));
            OK(gmb_save(world, &bytes, &later_size));
        }
        OK(gmb_restore(world, first, size, NULL));
        assert_true(gmb_actor_valid(world, victim));
        assert_int_equal(gmb_actor_valid(world, destroyed), later < 256);
    }

    /* Ids stand in for what it has forgotten, but not for a stranger's. */
    const gmb_field name = {"name", gmb_string("stranger")};
    gmb_world *other = gmb_world_create(NULL);
    OK(gmb_spawn(other, NULL, gmb_map(&name, 1), NULL));
    OK(gmb_save(other, &bytes, &size));
    OK(gmb_restore(world, bytes, size, NULL));
    assert_false(gmb_actor_valid(world, victim));
    OK(gmb_world_destroy(other));
}

static void test_the_clock_runs_for_414_years(void **state)
{
    (void)state;
    const double year = 365.25 * 24 * 3600;
    OK(define(GMB_KIND_EFFECT, "curse", "duration", gmb_number(year)));
    OK(gmb_tick(world, 400 * year));
    OK(gmb_tick(world, 14 * year));
    REFUSED(gmb_tick(world, year), GMB_LIMIT, "414 years");
    REFUSED(offer("curse"), GMB_LIMIT, "414 years");
}

static gmb_value return_parts(gmb_world *same, const gmb_event *event, void *parts)
{
    (void)same;
    (void)event;
    return *(const gmb_value *)parts;
}

static void test_a_hit_has_up_to_16_parts(void **state)
{
    (void)state;
    static gmb_value result;
    static gmb_value entries[17];
    static const gmb_value one = {GMB_NUMBER, .number = 1};
    static const gmb_field another = {"fell", {GMB_NUMBER, .number = 1}};
    gmb_part parts[17];
    for (size_t i = 0; i < 17; i++) {
        parts[i] = (gmb_part){1, NULL};
        entries[i] = gmb_list(&one, 1);
    }
    REFUSED(gmb_actor_hit_parts(world, victim, parts, 17, NULL, NULL, NULL), GMB_LIMIT, "16 parts");
    REFUSED(gmb_read_parts(world, gmb_list(entries, 17), parts, &(size_t){0}), GMB_LIMIT,
            "16 parts");
    OK(gmb_actor_hit_parts(world, victim, parts, 16, NULL, NULL, NULL));
    assert_true(damage_so_far(victim) == 16);

    /* A hook that goes past the limit changes nothing. */
    DEFINE(RULE, "enchant", HOOK("before_armor", return_parts, &result));
    result = gmb_list(entries, 16);
    OK(hit());
    result = gmb_list(entries, 17);
    FAILS(hit(), GMB_HOOK_FAILED, "16 parts");
    assert_true(damage_so_far(victim) == 16 + 16 + 1);
    result = gmb_map(&another, 1);
    OK(gmb_actor_hit_parts(world, victim, parts, 15, NULL, NULL, NULL));
    FAILS(gmb_actor_hit_parts(world, victim, parts, 16, NULL, NULL, NULL), GMB_HOOK_FAILED,
          "16 parts");
    assert_true(damage_so_far(victim) == 33 + 16 + 16);
    result = gmb_nil();
}

static gmb_status stow_new(const char *name, gmb_item *item)
{
    return gmb_actor_give(world, victim, name, MAP(FLAG("stowed", true)), item);
}

static void test_a_bag_holds_65535_items(void **state)
{
    (void)state;
    DEFINE(ITEM, "sword", TEXT("slot", "hand"));
    DEFINE(ITEM, "greatsword", TEXT("slot", "hand"), ONLY("blocks", "shield"));
    DEFINE_PLAIN(ITEM, "shield");
    const gmb_item worn = give(world, victim, "sword");
    const gmb_item shield = give(world, victim, "shield");
    const gmb_item foreign = give(world, spawn_at_origin(), "sword");
    gmb_item greatsword;
    gmb_item spare;
    OK(stow_new("greatsword", &greatsword));
    for (int i = 1; i < 65535; i++)
        OK(stow_new("sword", &spare));
    REFUSED(stow_new("sword", NULL), GMB_LIMIT, "65,535");
    REFUSED(gmb_item_stow(world, worn), GMB_LIMIT, "65,535");
    REFUSED(gmb_item_move(world, foreign, victim), GMB_LIMIT, "65,535");
    REFUSED(gmb_item_equip(world, greatsword, NULL), GMB_LIMIT, "65,535");

    /* One for one fits. */
    bool equipped = false;
    OK(gmb_item_equip(world, spare, &equipped));
    assert_true(equipped && gmb_item_get(world, worn, GMB_ITEM_STOWED).boolean);
    OK(gmb_item_remove(world, worn));
    OK(gmb_item_equip(world, greatsword, &equipped));
    assert_true(equipped && gmb_item_get(world, shield, GMB_ITEM_STOWED).boolean);
}

static void test_an_equip_is_held_to_256_items(void **state)
{
    (void)state;
    OK(define(GMB_KIND_ITEM, "coin", "stacking", gmb_string("separate")));
    for (int i = 0; i < 256; i++)
        give(world, victim, "coin");
    gmb_item coin;
    OK(stow_new("coin", &coin));
    REFUSED(gmb_item_equip(world, coin, NULL), GMB_LIMIT, "256 items");
}

/* After every limit, the world still fits in a save, and still works. */
static int tear_down(void **state)
{
    (void)state;
    const void *save = NULL;
    size_t size = 0;
    const uint64_t saved = hash_of(world);
    OK(gmb_save(world, &save, &size));
    OK(gmb_restore(world, save, size, NULL));
    assert_int_equal(hash_of(world), saved);
    want(0);
    assert_exactly(hurt(world, spawn_at_origin(), 3, NULL), 3);
    assert_int_equal(heap.refusals, 0);
    chaos_heap_close(&heap, world);
    return 0;
}

#define LIMIT_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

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
        LIMIT_TEST(test_a_hit_has_up_to_16_parts),
        LIMIT_TEST(test_a_bag_holds_65535_items),
        LIMIT_TEST(test_an_equip_is_held_to_256_items),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
