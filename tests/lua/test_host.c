/* gambeson_lua.h, as a C host uses it. */
#include "support.h"

#include <string.h>

/* Stock Lua finds these by name. */
int luaopen_gambeson_balance(lua_State *L);
int luaopen_gambeson_check(lua_State *L);
int luaopen_gambeson_repl(lua_State *L);

typedef struct host {
    test_heap heap;
    lua_State *L;
    gmb_world *world;
    gmb_actor actor;
} host;

static int set_up(void **state)
{
    static host game;
    game = (host){.world = gmb_world_create(NULL)};
    game.L = open_state(&game.heap);
    *state = &game;
    return gmb_spawn(game.world, NULL, gmb_nil(), &game.actor);
}

static int tear_down(void **state)
{
    host *game = *state;
    if (game->world) assert_int_equal(gmb_world_destroy(game->world), GMB_OK);
    if (game->L) close_state(game->L, &game->heap);
    return 0;
}

static double hit(const host *game, double amount)
{
    gmb_outcome outcome;
    assert_int_equal(gmb_actor_hit(game->world, game->actor, amount, NULL, NULL, NULL, &outcome),
                     GMB_OK);
    return outcome.dealt;
}

static gmb_lua_file file(const char *path, const char *text)
{
    return (gmb_lua_file){path, text, strlen(text)};
}

static gmb_lua_mod mod_of(const char *name, const gmb_lua_file *files, size_t count)
{
    gmb_lua_mod mod = GMB_LUA_MOD_INIT;
    mod.name = name;
    mod.files = files;
    mod.file_count = count;
    return mod;
}

static void assert_fails(const host *game, gmb_status status, gmb_status wanted, const char *reason)
{
    assert_int_equal(status, wanted);
    assert_contains(gmb_message(game->world), reason);
}

static void share(const host *game)
{
    gmb_lua_push_world(game->L, game->world);
    lua_setglobal(game->L, "world");
    gmb_lua_push_actor(game->L, game->world, game->actor);
    lua_setglobal(game->L, "actor");
}

static void mods_load_without_a_lua_state(void **state)
{
    host *game = *state;
    gmb_world *world = game->world;
    assert_int_equal(gmb_lua_use(world, "ut99"), GMB_OK);
    assert_int_equal(gmb_actor_give(world, game->actor, "body_armor", gmb_nil(), NULL), GMB_OK);
    assert_true(hit(game, 40) == 10);
    assert_fails(game, gmb_lua_unload(world, "ut99"), GMB_IN_USE, "body_armor");

    assert_int_equal(gmb_lua_load(world, GAMBESON_SOURCE_DIR "/scripts/mods/doom"), GMB_OK);
    assert_int_equal(gmb_lua_reload(world, "doom"), GMB_OK);
    assert_string_equal(gmb_mod_name(world, 1), "doom");
    assert_int_equal(gmb_lua_unload(world, "doom"), GMB_OK);
    assert_null(gmb_mod_name(world, 1));
    assert_fails(game, gmb_lua_load_all(world, GAMBESON_SOURCE_DIR "/absent\n"), GMB_INVALID,
                 "absent\\x0A");
}

static void mods_load_from_memory(void **state)
{
    host *game = *state;
    char late[] = "return 3";
    const gmb_lua_file rules[] = {
        file("init.lua",
             "world:rule('cap', { before_armor = function() return require('lib.late') end })"),
        file("lib\\late.lua", late), file("logo.png", "?")};
    const gmb_lua_file patch[] = {file("mod.conf", "name = patch\ndepends = rules"),
                                  file("init.lua", "world:patch('rule', 'cap', { order = 1 })")};
    const gmb_lua_mod mods[] = {mod_of("a", patch, 2), mod_of("rules", rules, 3)};
    for (int time = 0; time < 2; time++)
        assert_int_equal(gmb_lua_load_memory(game->world, mods, 2), GMB_OK);
    assert_string_equal(gmb_mod_name(game->world, 1), "patch");

    late[7] = '5';
    assert_true(hit(game, 40) == 3);
    assert_fails(game, gmb_lua_reload(game->world, "rules"), GMB_INVALID, "gmb_lua_reload_memory");
    assert_int_equal(gmb_lua_reload_memory(game->world, &mods[1]), GMB_OK);
    assert_true(hit(game, 40) == 5);
}

static void wrong_arguments_are_refused(void **state)
{
    host *game = *state;
    gmb_world *world = game->world;
    gmb_lua_file files[] = {file("main.lua", "")};
    gmb_lua_mod mod = mod_of("m", files, 1);
    assert_fails(game, gmb_lua_load_memory(world, &mod, 1), GMB_INVALID, "m: it has no init.lua");
    assert_fails(game, gmb_lua_reload_memory(world, &mod), GMB_INVALID, "no Lua mod named 'm'");
    files[0].path = NULL;
    assert_fails(game, gmb_lua_load_memory(world, &mod, 1), GMB_INVALID, "a path");
    mod.name = NULL;
    assert_fails(game, gmb_lua_load_memory(world, &mod, 1), GMB_INVALID, "a name");
    mod.size = 1;
    assert_fails(game, gmb_lua_load_memory(world, &mod, 1), GMB_INVALID, "GMB_LUA_MOD_INIT");
    assert_fails(game, gmb_lua_load_memory(world, NULL, 1), GMB_INVALID, "NULL");
    assert_fails(game, gmb_lua_load(world, NULL), GMB_INVALID, "NULL");
    assert_int_equal(gmb_lua_unload(world, NULL), GMB_INVALID);
    assert_int_equal(gmb_lua_use(NULL, "ut99"), GMB_INVALID);
    assert_int_equal(gmb_lua_unload(NULL, "ut99"), GMB_INVALID);
    assert_int_equal(gmb_lua_set_allocator(NULL, NULL, NULL), GMB_INVALID);
}

static void a_mod_written_in_c_is_left_alone(void **state)
{
    host *game = *state;
    assert_int_equal(gmb_mod_begin(game->world, "ut99", game, NULL), GMB_OK);
    assert_int_equal(gmb_load_commit(game->world), GMB_OK);
    assert_fails(game, gmb_lua_use(game->world, "ut99"), GMB_INVALID, "two mods");
    assert_fails(game, gmb_lua_reload(game->world, "ut99"), GMB_INVALID, "no Lua mod");
}

static void mods_use_the_hosts_allocator(void **state)
{
    host *game = *state;
    test_heap heap = {0};
    assert_int_equal(gmb_lua_set_allocator(game->world, heap_allocate, &heap), GMB_OK);
    assert_int_equal(gmb_lua_use(game->world, "ut99"), GMB_OK);
    assert_true(heap.live_bytes > 10000);
    assert_int_equal(gmb_lua_set_allocator(game->world, NULL, NULL), GMB_OK);
    assert_int_equal(gmb_lua_unload(game->world, "ut99"), GMB_OK);
    assert_int_equal(heap.live_bytes, 0);
}

static void values_go_to_lua_and_come_back(void **state)
{
    host *game = *state;
    lua_State *L = game->L;
    share(game);
    run_lua(
        L,
        "world:item('ring', {}) return world, actor, actor:give('ring'), gambeson.world():spawn()");
    assert_ptr_equal(gmb_lua_to_world(L, 1), game->world);
    assert_true(gmb_actor_equal(gmb_lua_to_actor(L, 2, game->world), game->actor));
    gmb_item ring = gmb_lua_to_item(L, 3, game->world);
    gmb_lua_push_item(L, game->world, ring);
    gmb_lua_push_world(L, game->world);
    assert_true(lua_rawequal(L, 3, 5) && lua_rawequal(L, 1, 6));

    assert_null(gmb_lua_to_world(L, 2));
    assert_int_equal(gmb_lua_to_actor(L, 4, game->world).serial, 0);
    assert_int_equal(gmb_lua_to_item(L, 2, game->world).serial, 0);
    assert_int_equal(gmb_actor_destroy(game->world, game->actor), GMB_OK);
    gmb_lua_push_actor(L, game->world, game->actor);
    gmb_lua_push_item(L, game->world, ring);
    assert_true(lua_isnil(L, -1) && lua_isnil(L, -2));
    run_lua(L, "require('expect').error(function() world:close() end, 'the host owns')");
}

static const char halve_and_keep[] =
    "world:rule('halve', { before_armor = function(_, hit) kept = hit return hit.amount / 2 end })"
    "world:on('hit', function() assert(select(2, coroutine.running())) end)";

static void hooks_outlive_the_scripts_references(void **state)
{
    host *game = *state;
    share(game);
    run_lua(game->L, halve_and_keep);
    run_lua(game->L,
            "coroutine.wrap(function() actor:heal(1) end)() world, actor = nil collectgarbage()");
    assert_true(hit(game, 10) == 5);
    assert_int_equal(lua_gettop(game->L), 0);
}

static void the_state_can_close_first(void **state)
{
    host *game = *state;
    share(game);
    run_lua(game->L, halve_and_keep);
    run_lua(game->L, "actor:hit(2, nil, { data = { a = 1 } }) actor:hit(2)");
    close_state(game->L, &game->heap);
    assert_true(hit(game, 10) == 10);

    game->L = open_state(&game->heap);
    share(game);
    run_lua(game->L, "assert(actor.health == 88)");
}

static int push_world_when_collected(lua_State *L)
{
    gmb_lua_push_world(L, lua_touserdata(L, lua_upvalueindex(1)));
    return 0;
}

static void a_closing_state_does_not_take_the_world_up_again(void **state)
{
    host *game = *state;
    run_lua(game->L,
            "return function(finalizer) last = setmetatable({}, { __gc = finalizer }) end");
    lua_pushlightuserdata(game->L, game->world);
    lua_pushcclosure(game->L, push_world_when_collected, 1);
    call_lua(game->L, 1, 0);
    share(game);
    close_state(game->L, &game->heap);
    game->L = NULL;
    assert_true(hit(game, 10) == 10);
}

static void the_world_can_end_first(void **state)
{
    host *game = *state;
    share(game);
    run_lua(game->L, halve_and_keep);
    hit(game, 2);
    assert_int_equal(gmb_world_destroy(game->world), GMB_OK);
    game->world = NULL;
    run_lua(game->L, "assert(not (world.valid or actor.valid or pcall(actor.hit, actor, 1)))"
                     "local alive = setmetatable({ world }, { __mode = 'v' })"
                     "world, actor, kept = nil collectgarbage() assert(not alive[1])");
}

static void a_scripts_world_can_be_lent_to_another_state(void **state)
{
    host *game = *state;
    test_heap heap = {0};
    lua_State *owner = open_state(&heap);
    run_lua(owner, "return gambeson.world()");
    gmb_lua_push_world(game->L, gmb_lua_to_world(owner, 1));
    lua_setglobal(game->L, "world");
    run_lua(game->L, halve_and_keep);
    run_lua(game->L, "assert(world:spawn():hit(8) == 4)");
    close_state(owner, &heap);
    run_lua(game->L, "assert(not world.valid)");
}

static void add_warning(void *context, const char *message, int is_continued)
{
    (void)is_continued;
    strncat(context, message, 200);
}

static void a_warning_that_nobody_hears_goes_to_lua(void **state)
{
    host *game = *state;
    char warnings[1000] = "";
    lua_setwarnf(game->L, add_warning, warnings);
    run_lua(game->L, "local world = gambeson.world() world:use('last_template')"
                     "world:spawn('npc'):hit(1, 'bullet', 'tail')"
                     "world:on('warning', type) world:spawn('npc'):hit(1, 'bullet', 'wing')");
    lua_setwarnf(game->L, NULL, NULL);
    assert_contains(warnings, "tail");
    assert_null(strstr(warnings, "wing"));
}

static void the_tools_open_by_name(void **state)
{
    const lua_CFunction openers[] = {luaopen_gambeson_balance, luaopen_gambeson_check,
                                     luaopen_gambeson_repl};
    lua_State *L = ((host *)*state)->L;
    for (size_t i = 0; i < sizeof openers / sizeof *openers; i++) {
        lua_pushcfunction(L, openers[i]);
        call_lua(L, 0, 1);
        assert_true(lua_istable(L, -1));
    }
}

#define HOST_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(mods_load_without_a_lua_state),
        HOST_TEST(mods_load_from_memory),
        HOST_TEST(wrong_arguments_are_refused),
        HOST_TEST(a_mod_written_in_c_is_left_alone),
        HOST_TEST(mods_use_the_hosts_allocator),
        HOST_TEST(values_go_to_lua_and_come_back),
        HOST_TEST(hooks_outlive_the_scripts_references),
        HOST_TEST(the_state_can_close_first),
        HOST_TEST(a_closing_state_does_not_take_the_world_up_again),
        HOST_TEST(the_world_can_end_first),
        HOST_TEST(a_scripts_world_can_be_lent_to_another_state),
        HOST_TEST(a_warning_that_nobody_hears_goes_to_lua),
        HOST_TEST(the_tools_open_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
