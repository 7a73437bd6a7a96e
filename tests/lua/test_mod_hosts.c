/* What a C host does with mods: settings, sheets and interrupts, and on POSIX its locale and stack.
 */
#ifndef _WIN32
#define _XOPEN_SOURCE 700
#endif

#include "support.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int open_world(void **state)
{
    *state = gmb_world_create(NULL);
    return *state == NULL;
}

static int close_world(void **state)
{
    return gmb_world_destroy(*state) != GMB_OK;
}

static gmb_status load(gmb_world *world, const char *name, const char *code)
{
    const gmb_lua_file file = {"init.lua", code, strlen(code)};
    return gmb_lua_load_memory(world, &(gmb_lua_mod){sizeof(gmb_lua_mod), name, &file, 1}, 1);
}

static gmb_value entry_of(gmb_value map, const char *key)
{
    assert_int_equal(map.type, GMB_MAP);
    for (size_t i = 0; i < map.count; i++)
        if (strcmp(map.map[i].key, key) == 0) return map.map[i].value;
    return gmb_nil();
}

static gmb_status emit(gmb_world *world, const char *event)
{
    return gmb_emit(world, event, (gmb_actor){0, 0}, gmb_nil());
}

static void settings_are_copied_and_listed(void **state)
{
    gmb_world *world = *state;
    char motto[] = "onward";
    const gmb_field chosen[] = {{"share", gmb_number(70)}, {"motto", gmb_string(motto)}};
    assert_int_equal(gmb_lua_configure(world, "m", GMB_MAP_OF(chosen)), GMB_OK);
    motto[0] = 'X';
    assert_int_equal(gmb_lua_configure(world, "m", gmb_lua_configuration(world, "m")), GMB_OK);
    assert_string_equal(gmb_lua_configuration(world, "M").map[0].value.string, "onward");

    const gmb_field twice[] = {{"share", gmb_number(1)}, {"share", gmb_number(2)}};
    assert_int_equal(gmb_lua_configure(world, "m", GMB_MAP_OF(twice)), GMB_INVALID);
    assert_int_equal(gmb_lua_configure(world, NULL, gmb_nil()), GMB_INVALID);
    assert_int_equal(gmb_lua_configure(NULL, "m", gmb_nil()), GMB_INVALID);

    assert_int_equal(load(world, "m", "world:setting('share', 50)"), GMB_OK);
    gmb_value settings = entry_of(gmb_lua_describe_mod(world, "m"), "settings");
    assert_int_equal(settings.count, 1);
    assert_true(entry_of(settings, "share").number == 70);
    assert_int_equal(gmb_lua_describe_mod(world, "absent").type, GMB_NIL);
    assert_int_equal(gmb_lua_describe_mod(NULL, "m").type, GMB_NIL);
}

static void a_mod_written_in_c_is_described_by_its_name(void **state)
{
    gmb_world *world = *state;
    assert_int_equal(gmb_mod_begin(world, "Native", NULL, NULL), GMB_OK);
    assert_int_equal(gmb_load_commit(world), GMB_OK);
    assert_string_equal(entry_of(gmb_lua_describe_mod(world, "native"), "name").string, "Native");
}

/* Each run fails one more allocation of the reader's, until none is left to fail. */
static void a_sheet_is_defined_whole_or_not_at_all(void **state)
{
    gmb_world *world = *state;
    static const char text[] = "name,tags,absorption.fire\nvest,a|b,90\ncap,,10\n";
    const gmb_lua_file sheet = {"gear.csv", text, sizeof text - 1};
    static test_heap heap = {.failures_in_row = 1}; /* It must outlive the world. */
    assert_int_equal(gmb_lua_set_allocator(world, heap_allocate, &heap), GMB_OK);
    gmb_value names;
    size_t nth = 1;
    for (;; nth++) {
        heap.first_failure = heap.requests + nth;
        gmb_status status = gmb_lua_define_from_memory(world, GMB_KIND_ITEM, &sheet, &names);
        if (status == GMB_OK) break;
        assert_int_equal(status, GMB_NO_MEMORY);
        assert_null(gmb_defined_name(world, GMB_KIND_ITEM, "vest"));
    }
    heap.first_failure = 0;
    assert_true(nth > 4);
    assert_int_equal(names.count, 2);
    assert_string_equal(names.list[1].string, "cap");

    assert_int_equal(gmb_lua_define_from_memory(world, (gmb_kind)99, &sheet, NULL), GMB_INVALID);
    assert_int_equal(gmb_lua_define_from_memory(world, GMB_KIND_ITEM, NULL, NULL), GMB_INVALID);
    assert_int_equal(gmb_lua_define_from(world, GMB_KIND_ITEM, NULL, NULL), GMB_INVALID);
    assert_int_equal(gmb_lua_define_from(NULL, GMB_KIND_ITEM, "gear.csv", NULL), GMB_INVALID);
}

static void a_sheet_patches_by_its_own_headings_whole_or_not_at_all(void **state)
{
    gmb_world *world = *state;
    static const char text[] = "ID\tHP\tprice\nvest\t70\t9\ncap\t20\t3\n";
    const gmb_lua_file sheet = {"gear.tsv", text, sizeof text - 1};
    gmb_field columns[] = {{"id", gmb_string("name")}, {"hp", gmb_string("charge")}};
    const gmb_field options[] = {{"columns", GMB_MAP_OF(columns)}};
    assert_int_equal(gmb_lua_define_sheet(world, GMB_KIND_ITEM, &sheet, GMB_MAP_OF(options), NULL),
                     GMB_OK);

    static test_heap heap = {.failures_in_row = 1}; /* It must outlive the world. */
    assert_int_equal(gmb_lua_set_allocator(world, heap_allocate, &heap), GMB_OK);
    columns[1].key = "price";
    gmb_status status = GMB_NO_MEMORY;
    for (size_t nth = 1; status == GMB_NO_MEMORY; nth++) {
        assert_true(entry_of(gmb_describe(world, GMB_KIND_ITEM, "vest"), "charge").number == 70);
        heap.first_failure = heap.requests + nth;
        status = gmb_lua_patch_sheet(world, GMB_KIND_ITEM, &sheet, GMB_MAP_OF(options), NULL);
    }
    heap.first_failure = 0;
    assert_int_equal(status, GMB_OK);
    assert_true(entry_of(gmb_describe(world, GMB_KIND_ITEM, "vest"), "charge").number == 9);

    columns[1].key = NULL;
    assert_int_equal(gmb_lua_patch_sheet(world, GMB_KIND_ITEM, &sheet, GMB_MAP_OF(options), NULL),
                     GMB_INVALID);
    assert_int_equal(gmb_lua_patch_sheet(world, GMB_KIND_ITEM, NULL, gmb_nil(), NULL), GMB_INVALID);
    assert_int_equal(gmb_lua_patch_sheet(NULL, GMB_KIND_ITEM, &sheet, gmb_nil(), NULL),
                     GMB_INVALID);
}

/* Configures, loads, describes and reloads two mods. Returns the first status that is not GMB_OK.
 */
static gmb_status play_with_mods(gmb_world *world)
{
    static const char conf[] = "depends = lib\ntitle = Gear";
    static const char code[] = "world:define_from('item', 'gear.csv') world:patch('item', 'vest', "
                               "{ charge = require('lib:init') * world:setting('scale', 1) })";
    const gmb_lua_file lib[] = {{"init.lua", "return 7", 8}};
    const gmb_lua_file gear[] = {{"mod.conf", conf, sizeof conf - 1},
                                 {"init.lua", code, sizeof code - 1},
                                 {"gear.csv", "name\nvest", 9}};
    const gmb_lua_mod mods[] = {{sizeof *mods, "lib", lib, 1}, {sizeof *mods, "gear", gear, 3}};
    const gmb_field chosen[] = {{"scale", gmb_number(2)}};

    gmb_status status = gmb_lua_configure(world, "gear", GMB_MAP_OF(chosen));
    if (status == GMB_OK) status = gmb_lua_load_memory(world, mods, 2);
    if (status == GMB_OK) status = gmb_lua_reload_memory(world, &mods[0]);
    if (status != GMB_OK) return status;
    gmb_value gear_mod = gmb_lua_describe_mod(world, "gear");
    return gear_mod.type == GMB_MAP ? GMB_OK : gmb_fail(world, GMB_NO_MEMORY, gear_mod.string);
}

static void shared_code_and_settings_survive_any_lack_of_memory(void **state)
{
    (void)state;
    gmb_status status = GMB_NO_MEMORY;
    for (size_t nth = 1; status != GMB_OK; nth++) {
        test_heap heap = {.first_failure = nth, .failures_in_row = SIZE_MAX};
        gmb_world *world = gmb_world_create(NULL);
        assert_int_equal(gmb_lua_set_allocator(world, heap_allocate, &heap), GMB_OK);
        status = play_with_mods(world);
        if (status != GMB_OK) assert_contains(gmb_message(world), "memory");
        gmb_value vest = gmb_describe(world, GMB_KIND_ITEM, "vest");
        assert_int_equal(vest.type == GMB_MAP, gmb_mod_name(world, 0) != NULL);
        if (vest.type == GMB_MAP) assert_true(entry_of(vest, "charge").number == 14);
        assert_int_equal(gmb_world_destroy(world), GMB_OK);
        assert_int_equal(heap.live_bytes, 0);
    }
}

static bool count_down(void *context)
{
    int *polls_left = context;
    return --*polls_left <= 0;
}

static void a_host_can_interrupt_a_mod(void **state)
{
    gmb_world *world = *state;
    assert_int_equal(gmb_world_set(world, GMB_WORLD_MOD_INSTRUCTIONS, gmb_number(1e9)), GMB_OK);
    assert_int_equal(load(world, "m",
                          "local function spin() while true do end end "
                          "world:on('test:spin', function() while true do pcall(spin) end end) "
                          "world:on('test:count', function() for _ = 1, 1e4 do end end)"),
                     GMB_OK);
    int polls_left = 50;
    assert_int_equal(gmb_lua_set_interrupt(world, count_down, &polls_left), GMB_OK);
    assert_int_equal(emit(world, "test:spin"), GMB_HOOK_FAILED);
    assert_contains(gmb_message(world), "in mod 'm': the mod was interrupted");
    assert_int_equal(polls_left, 0);
    assert_int_equal(load(world, "other", "while true do end"), GMB_LIMIT);

    assert_int_equal(gmb_lua_set_interrupt(world, NULL, NULL), GMB_OK);
    assert_int_equal(emit(world, "test:count"), GMB_OK);
}

#ifndef _WIN32

#include <pthread.h>

/* Few machines have the locale installed, so it is compiled for the occasion if need be. */
static void use_german_locale(void)
{
    if (setlocale(LC_ALL, "de_DE.UTF-8")) return;
    test_heap heap = {0};
    lua_State *L = open_state(&heap);
    run_lua(L, "local expect = require('expect') local root = expect.files({}) "
               "expect.shell(\"localedef -i de_DE -f ISO-8859-1 '%s/de_DE'\", root) return root");
    assert_int_equal(setenv("LOCPATH", lua_tostring(L, -1), 1), 0);
    assert_non_null(setlocale(LC_ALL, "de_DE"));
    run_lua(L, "require('expect').remove_files()");
    close_state(L, &heap);
}

static gmb_value note_decimal_mark(gmb_world *world, const gmb_event *event, void *mark)
{
    (void)world;
    (void)event;
    *(char *)mark = localeconv()->decimal_point[0];
    return gmb_nil();
}

static void a_mod_ignores_the_hosts_locale_and_the_host_keeps_it(void **state)
{
    gmb_world *world = *state;
    char mark = 0;
    use_german_locale();
    assert_int_equal(gmb_listen(world, "test:host", gmb_callback(note_decimal_mark, &mark), NULL),
                     GMB_OK);
    gmb_status status =
        load(world, "m",
             "local function check() "
             "  assert('Zed' < 'ann' and 1.5 .. '' == '1.5' and ('%.1f'):format(1.5) == '1.5') "
             "  assert(not tonumber('1,5') and ('\\xE4'):upper() == '\\xE4' and "
             "         not ('\\xE4'):find('%a')) "
             "end check() "
             "world:on('test:mod', function() check() world:emit('test:host') check() end)");
    if (status == GMB_OK) status = emit(world, "test:mod");
    char mark_afterwards = localeconv()->decimal_point[0];
    setlocale(LC_ALL, "C");
    if (status != GMB_OK) fail_msg("%s", gmb_message(world));
    assert_int_equal(mark, ',');
    assert_int_equal(mark_afterwards, ',');
}

/* What docs/limits.md tells a host to leave for a mod. */
enum { STATED_STACK = 640 * 1024, TEST_STACK = 8 * 1024 * 1024, PAINT = 0xA5 };

typedef struct dive {
    gmb_world *world;
    const char *code;
} dive;

/* Returns NULL unless the load fails. */
static void *load_diver(void *context)
{
    const dive *diver = context;
    return load(diver->world, "diver", diver->code) == GMB_INVALID ? context : NULL;
}

/* The most bytes that loading the mod has on the stack until it overflows. */
static size_t measure_stack(gmb_world *world, const char *code)
{
    void *stack = NULL;
    assert_int_equal(posix_memalign(&stack, 64 * 1024, TEST_STACK), 0);
    memset(stack, PAINT, TEST_STACK);
    pthread_attr_t attributes;
    pthread_t thread;
    void *result = NULL;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstack(&attributes, stack, TEST_STACK), 0);
    dive diver = {world, code};
    assert_int_equal(pthread_create(&thread, &attributes, load_diver, &diver), 0);
    assert_int_equal(pthread_join(thread, &result), 0);
    pthread_attr_destroy(&attributes);
    assert_non_null(result);
    assert_contains(gmb_message(world), "stack overflow");

    size_t untouched = 0;
    while (((const unsigned char *)stack)[untouched] == PAINT)
        untouched++;
    free(stack);
    return TEST_STACK - untouched;
}

static bool is_sanitized(void)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    return true;
#elif defined(__has_feature)
    return __has_feature(address_sanitizer) || __has_feature(thread_sanitizer);
#else
    return false;
#endif
}

static void the_deepest_recursion_fits_the_stated_stack(void **state)
{
    static const char *const steps[] = {
        "('x'):gsub('.', dive)",
        "('a'):rep(199):find(('a?'):rep(199)) ;('x'):gsub('.', dive)",
        "pcall(world.item, world, 'x', { data = { {} } }) ;('x'):gsub('.', dive)",
        "pcall(world.define_from, world, 'item', 'init.lua') ;('x'):gsub('.', dive)",
        "n = (n or 0) + 1 if n == 190 then world:use('ut99') end ('x'):gsub('.', dive)",
        "('%s'):format(setmetatable({}, { __tostring = dive }))",
        "table.concat(setmetatable({}, { __index = dive }), '', 1, 1)",
        "table.sort({ 1, 2 }, dive)",
        "pcall(dive)",
    };
    if (is_sanitized()) skip(); /* A sanitizer's frames are larger, and it owns the stack. */
    gmb_world *world = *state;
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        char code[300];
        snprintf(code, sizeof code, "function dive() %s end dive()", steps[i]);
        size_t used = measure_stack(world, code);
        print_message("%4zu KiB: %s\n", used / 1024, steps[i]);
        assert_in_range(used, 1, STATED_STACK);
    }
}

#endif

#define WORLD_TEST(test) cmocka_unit_test_setup_teardown(test, open_world, close_world)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(settings_are_copied_and_listed),
        WORLD_TEST(a_mod_written_in_c_is_described_by_its_name),
        WORLD_TEST(a_sheet_is_defined_whole_or_not_at_all),
        WORLD_TEST(a_sheet_patches_by_its_own_headings_whole_or_not_at_all),
        cmocka_unit_test(shared_code_and_settings_survive_any_lack_of_memory),
        WORLD_TEST(a_host_can_interrupt_a_mod),
#ifndef _WIN32
        WORLD_TEST(a_mod_ignores_the_hosts_locale_and_the_host_keeps_it),
        WORLD_TEST(the_deepest_recursion_fits_the_stated_stack),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
