/* What bindings.h tells a language binding about the library. */
#include "support.h"

static gmb_field_type type_at(gmb_kind kind, const char *const *path)
{
    size_t depth = 0;
    while (path[depth])
        depth++;
    return gmb_definition_field_type(kind, path, depth);
}

#define assert_field_type(wanted, kind, ...)                                        \
    assert_int_equal(type_at(GMB_KIND_##kind, (const char *[]){__VA_ARGS__, NULL}), \
                     GMB_FIELD_##wanted)

static void a_path_of_keys_has_the_type_of_what_it_leads_to(void **state)
{
    (void)state;
    assert_field_type(NUMBER, ITEM, "charge");
    assert_field_type(NUMBER, EFFECT, "duration");
    assert_field_type(NUMBER, ITEM, "priority");
    assert_field_type(PERCENTAGE, ITEM, "absorption");
    assert_field_type(PERCENTAGE, ITEM, "absorption", "fire");
    assert_field_type(PERCENTAGE, TEMPLATE, "resist", "fire");
    assert_field_type(BOOLEAN, ITEM, "breakable");
    assert_field_type(TEXT, ITEM, "stacking");
    assert_field_type(TEXT, RULE, "description");
    assert_field_type(LIST, ITEM, "tags");
    assert_field_type(LIST, DAMAGE_TYPE, "bypass");
    assert_field_type(LIST, SKELETON, "regions", "legs");
    assert_field_type(TABLE, TEMPLATE, "vitals");
    assert_field_type(TABLE, TEMPLATE, "vitals", "health");
    assert_field_type(NUMBER, TEMPLATE, "vitals", "health", "max");
    assert_field_type(TABLE, DAMAGE_TYPE, "defense");
    assert_field_type(TEXT, DAMAGE_TYPE, "defense", "1", "stat");
    assert_field_type(UNKNOWN, DAMAGE_TYPE, "defense", "first");
    assert_field_type(NUMBER, ITEM, "stats", "armor");
    assert_field_type(TABLE, ITEM, "data");
    assert_field_type(DATUM, ITEM, "data", "icon");
    assert_field_type(HOOK, RULE, "on_hit");

    assert_field_type(UNKNOWN, VITAL, "charge");
    assert_field_type(UNKNOWN, ITEM, "charge", "more");
    assert_field_type(UNKNOWN, ITEM, "data", "icon", "size");
    assert_field_type(UNKNOWN, TEMPLATE, "vitals", "health", "extends");
    assert_int_equal(gmb_definition_field_type(GMB_KIND_ITEM, NULL, 1), GMB_FIELD_UNKNOWN);
    assert_int_equal(gmb_definition_field_type(GMB_KIND_ITEM, (const char *[]){NULL}, 1),
                     GMB_FIELD_UNKNOWN);
    assert_int_equal(type_at(99, (const char *[]){"charge", NULL}), GMB_FIELD_UNKNOWN);
}

static void every_listed_field_has_a_type(void **state)
{
    (void)state;
    const char *key = NULL;
    for (gmb_kind kind = 0; gmb_kind_name((int)kind); kind++)
        for (int i = 0; (key = gmb_definition_field_name(kind, i)); i++)
            assert_int_not_equal(gmb_definition_field_type(kind, &key, 1), GMB_FIELD_UNKNOWN);
}

static bool is_listed(const char *(*name_at)(int), const char *name)
{
    for (int i = 0; name_at(i); i++)
        if (strcmp(name_at(i), name) == 0) return true;
    return false;
}

static bool is_read_only(const gmb_world *world, gmb_status status)
{
    return status == GMB_INVALID && strstr(gmb_message(world), "is read only");
}

static void a_field_is_writable_if_it_can_be_set_and_is_then_an_option(void **state)
{
    gmb_world *world = *state;
    DEFINE_PLAIN(ITEM, "hat");
    const gmb_actor ann = spawn(world, NULL, NULL);
    const gmb_item hat = give(world, ann, "hat");
    const gmb_value wrong = gmb_failure("wrong");
    for (int i = 0; gmb_world_field_name(i); i++)
        assert_int_equal(gmb_world_field_writable(i),
                         !is_read_only(world, gmb_world_set(world, i, wrong)));
    for (int i = 0; gmb_vital_field_name(i); i++)
        assert_int_equal(gmb_vital_field_writable(i),
                         !is_read_only(world, gmb_vital_set(world, ann, "health", i, wrong)));
    for (int i = 0; gmb_actor_field_name(i); i++) {
        const bool writable = gmb_actor_field_writable(i);
        assert_int_equal(writable, !is_read_only(world, gmb_actor_set(world, ann, i, wrong)));
        assert_true(!writable || is_listed(gmb_spawn_option_name, gmb_actor_field_name(i)));
    }
    for (int i = 0; gmb_item_field_name(i); i++) {
        const bool writable = gmb_item_field_writable(i);
        assert_int_equal(writable, !is_read_only(world, gmb_item_set(world, hat, i, wrong)));
        assert_true(!writable || is_listed(gmb_give_option_name, gmb_item_field_name(i)));
    }
    for (int bad = -1; bad < 200; bad += 100) {
        assert_false(gmb_world_field_writable(bad) || gmb_actor_field_writable(bad) ||
                     gmb_vital_field_writable(bad) || gmb_item_field_writable(bad));
        assert_false(gmb_spawn_option_name(bad) || gmb_give_option_name(bad) ||
                     gmb_describe_event(bad) || gmb_bypass_name(bad));
    }
}

static bool some_kind_takes_a_hook_as(gmb_world *world, const char *key)
{
    for (gmb_kind kind = 0; gmb_kind_name((int)kind); kind++)
        if (gmb_redefine(world, kind, "hooked", MAP(HOOK(key, answer_with, NULL)), NULL) == GMB_OK)
            return true;
    return false;
}

static void an_events_names_are_those_that_define_and_listen_take(void **state)
{
    gmb_world *world = *state;
    const gmb_actor ann = spawn(world, NULL, NULL);
    const gmb_hook hook = gmb_callback(answer_with, NULL);
    const gmb_event_info *event = NULL;
    for (int kind = 0; (event = gmb_describe_event(kind)); kind++) {
        assert_true(event->hook || event->listener || kind == GMB_ON_EMIT ||
                    kind == GMB_QUEUED_CALL);
        if (event->hook) {
            assert_true(some_kind_takes_a_hook_as(world, event->hook));
            assert_int_equal(event->decides, strncmp(event->hook, "on_", 3) != 0);
            FAILS(gmb_listen(world, event->hook, hook, NULL), GMB_INVALID, event->hook);
        }
        if (!event->listener) continue;
        OK(gmb_listen(world, event->listener, hook, NULL));
        assert_int_equal(gmb_actor_listen(world, ann, event->listener, hook, NULL) == GMB_OK,
                         event->has_actor);
    }
}

static void ignore_problem(void *context, const gmb_problem *problem)
{
    (void)context;
    (void)problem;
}

enum { LIST_NAMES, CHECK_DEFINITIONS, MISSPELL, BLAST, CALLS };

static uint64_t work_of(int call, int size)
{
    gmb_world *world = open_world();
    for (int i = 0; i < size; i++) {
        char name[16];
        snprintf(name, sizeof name, "item%d", i);
        DEFINE_PLAIN(ITEM, name);
        spawn(world, NULL, NULL);
    }
    const uint64_t before = gmb_work(world);
    if (call == LIST_NAMES) assert_int_equal(gmb_names(world, GMB_KIND_ITEM).count, size);
    if (call == CHECK_DEFINITIONS) OK(gmb_check(world, ignore_problem, NULL));
    if (call == MISSPELL)
        FAILS(gmb_actor_give(world, gmb_first_actor(world), "typo", gmb_nil(), NULL), GMB_INVALID,
              "typo");
    if (call == BLAST) OK(gmb_blast(world, &(gmb_blast_options)GMB_BLAST_OPTIONS_INIT, NULL));
    const uint64_t work = gmb_work(world) - before;
    close_world(world);
    return work;
}

static void work_grows_with_what_a_call_goes_through(void **state)
{
    (void)state;
    for (int call = 0; call < CALLS; call++) {
        const uint64_t small = work_of(call, 100);
        assert_true(small >= 100);
        assert_in_range(work_of(call, 1000), 8 * small, 15 * small);
    }
}

static void only_max_memory_counts_as_a_refusal(void **state)
{
    gmb_world *world = *state;
    FAILS(gmb_spawn(world, "nobody", gmb_nil(), NULL), GMB_INVALID, "nobody");
    assert_int_equal(gmb_memory_refusals(world), 0);
    OK(gmb_world_set(world, GMB_WORLD_MAX_MEMORY, gmb_number(0)));
    FAILS(gmb_data_set(world, gmb_world_data(), "key", gmb_number(1)), GMB_LIMIT, "max_memory");
    assert_int_equal(gmb_memory_refusals(world), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_of_keys_has_the_type_of_what_it_leads_to),
        cmocka_unit_test(every_listed_field_has_a_type),
        WORLD_TEST(a_field_is_writable_if_it_can_be_set_and_is_then_an_option),
        WORLD_TEST(an_events_names_are_those_that_define_and_listen_take),
        cmocka_unit_test(work_grows_with_what_a_call_goes_through),
        WORLD_TEST(only_max_memory_counts_as_a_refusal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
