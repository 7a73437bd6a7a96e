/* A world that a script makes takes all its memory from the script's allocator: the core's, and
 * that of each mod's state. So one heap can count or fail every allocation. */
#include "support.h"

static void an_unhooked_hit_allocates_nothing(void **state)
{
    (void)state;
    test_heap heap = {0};
    lua_State *L = open_state(&heap);
    run_lua(
        L,
        "local world = gambeson.world() world:use('ut99') collectgarbage('stop')"
        "local actor, source = world:spawn('ut_player', { health = 1e9 }), world:spawn()"
        "actor:give('body_armor', { charge = 1e9 })"
        "return function()"
        "  for i = 1, 1000 do actor:hit(i, 'shot', 'head') actor:hit(i, 'fell', nil, source) end "
        "end");
    lua_pushvalue(L, 1);
    call_lua(L, 0, 0);
    size_t before = heap.requests;
    call_lua(L, 0, 0);
    assert_int_equal(heap.requests, before);
    close_state(L, &heap);
}

/* Plays scene.lua with a failure at its nth allocation. False if it makes fewer. */
static bool play_with_failure(const char *folder, size_t nth, size_t failures_in_row)
{
    test_heap heap = {.failures_in_row = failures_in_row};
    lua_State *L = open_state(&heap);
    run_lua(L, "return require('scene').prepare");
    lua_pushstring(L, folder);
    call_lua(L, 1, 2);

    heap.first_failure = heap.requests + nth;
    int status = lua_pcall(L, 0, 1, 0);
    bool has_failed = heap.requests >= heap.first_failure;
    heap.first_failure = 0;
    if (!has_failed && status != LUA_OK) fail_msg("%s", lua_tostring(L, -1));
    call_lua(L, 1, 0);
    close_state(L, &heap);
    return has_failed;
}

static void fail_each_allocation(size_t failures_in_row)
{
    test_heap heap = {0};
    lua_State *L = open_state(&heap);
    run_lua(L, "return require('scene').write_mods()");
    size_t nth = 1;
    while (play_with_failure(lua_tostring(L, 1), nth, failures_in_row))
        nth++;
    assert_true(nth > 1000);
    run_lua(L, "require('expect').remove_files()");
    close_state(L, &heap);
}

/* Lua collects and tries once more, so it takes two failures to make an error. */
static void each_allocation_can_fail_for_a_moment(void **state)
{
    (void)state;
    fail_each_allocation(2);
}

static void memory_can_run_out_at_each_allocation(void **state)
{
    (void)state;
    fail_each_allocation(SIZE_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unhooked_hit_allocates_nothing),
        cmocka_unit_test(each_allocation_can_fail_for_a_moment),
        cmocka_unit_test(memory_can_run_out_at_each_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
