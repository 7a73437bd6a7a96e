/* Each context that the world took is released exactly once, and no other ever is. */
#include "support.h"

static void destroying_releases_hooks_then_mods_then_attachments(void **state)
{
    (void)state;
    diary log = {""};
    gmb_world *world = open_world();
    OK(gmb_attach(world, &log, SPY(&log, "attachment"), release_spy));
    OK(gmb_mod_begin(world, "gear", SPY(&log, "mod"), release_spy));
    DEFINE(ITEM, "vest", SPY_ON("absorb", SPY(&log, "hook")));
    OK(gmb_listen(world, "hit", spy_hook(SPY(&log, "hook")), NULL));
    OK(gmb_load_commit(world));

    /* Neither inheriting a hook nor replacing it makes a second owner. */
    DEFINE(ITEM, "child", TEXT("extends", "vest"));
    PATCH(ITEM, "vest", SPY_ON("absorb", SPY(&log, "hook")));
    const gmb_actor ann = spawn(world, NULL, NULL);
    give(world, ann, "child");
    OK(gmb_actor_listen(world, ann, "death", spy_hook(SPY(&log, "hook")), NULL));
    assert_noted(&log, "");

    close_world(world);
    assert_noted(&log, "~hook ~hook ~hook ~hook ~mod ~attachment");
}

static void a_refused_call_leaves_the_context_with_the_caller(void **state)
{
    (void)state;
    diary log = {""};
    spy *mine = SPY(&log, "mine");
    gmb_world *world = open_world();
    DEFINE(TEMPLATE, "frail", TEXT("extends", "default"), TABLE("fall", NUMBER("lethal", 400)));
    const gmb_value refused[] = {
        MAP(SPY_ON("attack", mine), NUMBER("unknown", 1)),
        MAP(SPY_ON("attack", mine), TABLE("fall", NUMBER("safe", 1000))), /* wrong as a whole */
        MAP(SPY_ON("attack", mine), TABLE("fall", NUMBER("safe", 500))),  /* wrong for "frail" */
    };
    for (size_t i = 0; i < LENGTH(refused); i++)
        FAILS(gmb_patch(world, GMB_KIND_TEMPLATE, "default", refused[i], NULL), GMB_INVALID, "");
    FAILS(gmb_listen(world, "deth", spy_hook(mine), NULL), GMB_INVALID, "'death'");
    FAILS(gmb_actor_listen(world, NOBODY, "hit", spy_hook(mine), NULL), GMB_INVALID, "missing");
    FAILS(gmb_mod_begin(world, "", mine, release_spy), GMB_INVALID, "empty");
    OK(gmb_attach(world, &log, &log, NULL));
    FAILS(gmb_attach(world, &log, mine, release_spy), GMB_INVALID, "attached already");
    assert_ptr_equal(gmb_attached(world, &log), &log);
    assert_null(gmb_attached(world, mine));

    close_world(world);
    assert_noted(&log, "");
}

static void begin_mod(gmb_world *world, spy *mod, spy *hooks)
{
    OK(gmb_mod_begin(world, "gear", mod, release_spy));
    DEFINE(RULE, "watch", SPY_ON("on_spawn", hooks));
    OK(gmb_listen(world, "spawn", spy_hook(hooks), NULL));
}

static void a_cancelled_reload_releases_the_new_and_a_committed_one_the_old(void **state)
{
    gmb_world *world = *state;
    diary log = {""};
    begin_mod(world, SPY(&log, "mod1"), SPY(&log, "v1"));
    OK(gmb_load_commit(world));

    begin_mod(world, SPY(&log, "mod2"), SPY(&log, "v2"));
    gmb_load_cancel(world);
    spawn(world, NULL, NULL);
    assert_noted(&log, "~v2 ~v2 ~mod2 v1 v1");

    begin_mod(world, SPY(&log, "mod3"), SPY(&log, "v3"));
    OK(gmb_load_commit(world));
    spawn(world, NULL, NULL);
    assert_noted(&log, "~v1 ~v1 ~mod1 v3 v3");

    OK(gmb_mod_unload(world, "gear"));
    spawn(world, NULL, NULL);
    assert_noted(&log, "~v3 ~v3 ~mod3");
}

static void a_commit_that_fails_releases_what_the_load_took(void **state)
{
    gmb_world *world = *state;
    OK(gmb_mod_begin(world, "gear", NULL, NULL));
    DEFINE_PLAIN(TEMPLATE, "orc");
    OK(gmb_load_commit(world));
    spawn(world, "orc", NULL);

    diary log = {""};
    begin_mod(world, SPY(&log, "mod"), SPY(&log, "hook"));
    FAILS(gmb_load_commit(world), GMB_IN_USE, "'orc'");
    assert_noted(&log, "~hook ~hook ~mod");
}

static void redefining_releases_the_earlier_hooks(void **state)
{
    gmb_world *world = *state;
    diary log = {""};
    DEFINE(ITEM, "vest", SPY_ON("absorb", SPY(&log, "defined")));
    PATCH(ITEM, "vest", SPY_ON("absorb", SPY(&log, "patched")));
    OK(gmb_redefine(world, GMB_KIND_ITEM, "vest", gmb_nil(), NULL));
    assert_noted(&log, "~defined ~patched");
}

static gmb_value listen_to_the_newborn(gmb_world *world, const gmb_event *event, void *context)
{
    OK(gmb_actor_listen(world, event->actor, "hit", spy_hook(context), NULL));
    return gmb_nil();
}

static void a_listener_that_a_mods_hook_adds_goes_with_the_mod(void **state)
{
    gmb_world *world = *state;
    diary log = {""};
    OK(gmb_mod_begin(world, "gear", SPY(&log, "mod"), release_spy));
    DEFINE(RULE, "watch", HOOK("on_spawn", listen_to_the_newborn, SPY(&log, "late")));
    OK(gmb_load_commit(world));
    const gmb_actor ann = spawn(world, NULL, NULL);
    hurt(world, ann, 1, NULL);
    OK(gmb_mod_unload(world, "gear"));
    hurt(world, ann, 1, NULL);
    assert_noted(&log, "late ~late ~mod");
}

static void a_listener_goes_when_it_is_removed_or_its_actor_is(void **state)
{
    gmb_world *world = *state;
    diary log = {""};
    const gmb_actor ann = spawn(world, NULL, NULL);
    gmb_listener first;
    gmb_listener second;
    OK(gmb_actor_listen(world, ann, "hit", spy_hook(SPY(&log, "first")), &first));
    OK(gmb_actor_listen(world, ann, "hit", spy_hook(SPY(&log, "second")), &second));
    assert_true(gmb_unlisten(world, first));
    assert_noted(&log, "~first");
    OK(gmb_actor_destroy(world, ann));
    assert_false(gmb_unlisten(world, first));
    assert_false(gmb_unlisten(world, second));
    assert_noted(&log, "~second");
}

typedef struct quitter {
    spy self; /* first, so that it is also the context for release_spy */
    gmb_listener listener;
} quitter;

static gmb_value quit(gmb_world *world, const gmb_event *event, void *context)
{
    (void)event;
    quitter *leaving = context;
    assert_true(gmb_unlisten(world, leaving->listener));
    assert_false(gmb_unlisten(world, leaving->listener));
    note(leaving->self.log, "returning");
    return gmb_nil();
}

static void a_listener_that_removes_itself_is_released_after_it_returns(void **state)
{
    gmb_world *world = *state;
    diary log = {""};
    quitter once = {.self = {.log = &log, .word = "once"}};
    OK(gmb_listen(world, "spawn", (gmb_hook){quit, &once, release_spy, NULL}, &once.listener));
    spawn(world, NULL, NULL);
    assert_noted(&log, "returning ~once");
    spawn(world, NULL, NULL);
    assert_noted(&log, "");
}

static void a_try_undoes_both_listening_and_unlistening(void **state)
{
    gmb_world *world = *state;
    diary log = {""};
    const gmb_actor ann = spawn(world, NULL, NULL);
    gmb_listener old;
    gmb_listener outer;
    OK(gmb_actor_listen(world, ann, "hit", spy_hook(SPY(&log, "old")), &old));

    OK(gmb_try_begin(world));
    OK(gmb_listen(world, "hit", spy_hook(SPY(&log, "outer")), &outer));
    assert_true(gmb_unlisten(world, old));
    OK(gmb_try_begin(world));
    OK(gmb_listen(world, "hit", spy_hook(SPY(&log, "inner")), NULL));
    assert_true(gmb_unlisten(world, outer));
    OK(gmb_actor_destroy(world, ann));
    OK(gmb_try_end(world));
    assert_noted(&log, "~inner");
    assert_false(gmb_unlisten(world, old));
    OK(gmb_try_end(world));
    assert_noted(&log, "~outer");

    hurt(world, ann, 1, NULL);
    assert_true(gmb_unlisten(world, old));
    assert_noted(&log, "old ~old");
}

typedef struct keeper {
    gmb_world *world;
    const gmb_hit *hit;
    double time;
} keeper;

static void release_kept_hit(void *context)
{
    keeper *kept = context;
    kept->time = gmb_to_number(gmb_world_get(kept->world, GMB_WORLD_TIME), -1);
    gmb_hit_release(kept->world, kept->hit);
}

static void a_release_function_may_read_the_world_and_release_a_hit(void **state)
{
    (void)state;
    gmb_world *world = open_world();
    OK(gmb_tick(world, 3));
    keeper kept = {world, preview(world, spawn(world, NULL, NULL), 10, NULL), 0};
    OK(gmb_attach(world, &kept, &kept, release_kept_hit));
    close_world(world);
    assert_exactly(kept.time, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(destroying_releases_hooks_then_mods_then_attachments),
        cmocka_unit_test(a_refused_call_leaves_the_context_with_the_caller),
        WORLD_TEST(a_cancelled_reload_releases_the_new_and_a_committed_one_the_old),
        WORLD_TEST(a_commit_that_fails_releases_what_the_load_took),
        WORLD_TEST(redefining_releases_the_earlier_hooks),
        WORLD_TEST(a_listener_that_a_mods_hook_adds_goes_with_the_mod),
        WORLD_TEST(a_listener_goes_when_it_is_removed_or_its_actor_is),
        WORLD_TEST(a_listener_that_removes_itself_is_released_after_it_returns),
        WORLD_TEST(a_try_undoes_both_listening_and_unlistening),
        cmocka_unit_test(a_release_function_may_read_the_world_and_release_a_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
