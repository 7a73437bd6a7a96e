/* What a hook's calls do: some wait for the hit, some act at once, and some are refused. */
#include "support.h"

typedef struct fixture {
    gmb_actor ann, bob;
    diary log;
} fixture;

static gmb_value note_hit(gmb_world *world, const gmb_event *event, void *context)
{
    char words[128];
    snprintf(words, sizeof words, "%s:%s:%g@%u",
             gmb_actor_get(world, event->actor, GMB_ACTOR_NAME).string, event->hit->type,
             event->hit->dealt, event->hit->depth);
    note(context, words);
    return gmb_nil();
}

/* Hurts Ann, whose on_hit hook is `hook`. */
static fixture provoke(gmb_world *world, gmb_hook_function *hook)
{
    fixture scene = {.log = {""}};
    DEFINE(TEMPLATE, "touchy", HOOK("on_hit", hook, &scene));
    PATCH(TEMPLATE, "default", TABLE("fall", NUMBER("max", 3)));
    scene.ann = spawn(world, "touchy", "ann");
    OK(gmb_spawn(world, NULL, MAP(TEXT("name", "bob"), FIELD("position", gmb_xyz(0, 0, 0))),
                 &scene.bob));
    listen_for(world, "damage", note_hit, &scene.log);
    assert_exactly(hurt(world, scene.ann, 1, NULL), 1);
    return scene;
}

static gmb_value do_all_that_can_kill(gmb_world *world, const gmb_event *event, void *context)
{
    (void)event;
    const gmb_actor bob = ((fixture *)context)->bob;
    gmb_blast_options blast = GMB_BLAST_OPTIONS_INIT;
    blast.radius = 1;
    blast.amount = 5;
    size_t count = 9;
    gmb_outcome outcomes[5];

    OK(gmb_actor_hit(world, bob, 2, NULL, NULL, NULL, &outcomes[0]));
    OK(gmb_actor_fall(world, bob, 1e4, &outcomes[1]));
    OK(gmb_actor_land(world, bob, 1e4, &outcomes[2]));
    OK(gmb_vital_remove(world, bob, "health", 4, &outcomes[3]));
    OK(gmb_blast(world, &blast, &count));
    OK(gmb_actor_kill(world, bob, name_of(world, "drowned"), NOBODY, &outcomes[4]));
    for (size_t i = 0; i < LENGTH(outcomes); i++)
        assert_true(outcomes[i].queued && outcomes[i].dealt == 0 && !outcomes[i].killed);
    assert_int_equal(count, 0);
    assert_number(health_of(world, bob), 100);
    return gmb_nil();
}

static void whatever_can_kill_waits_and_runs_in_order(void **state)
{
    fixture scene = provoke(*state, do_all_that_can_kill);
    assert_noted(&scene.log, "ann:generic:1@0 bob:generic:2@1 bob:fell:3@1 bob:fell:3@1 "
                             "bob:generic:4@1 bob:generic:5@1 bob:drowned:83@1");
}

static gmb_value queue_and_destroy(gmb_world *world, const gmb_event *event, void *context)
{
    const gmb_actor bob = ((fixture *)context)->bob;
    do_all_that_can_kill(world, event, context);
    OK(gmb_actor_set(world, bob, GMB_ACTOR_HEALTH, gmb_number(0)));
    OK(gmb_actor_destroy(world, bob));
    OK(gmb_actor_destroy(world, bob));
    assert_number(health_of(world, bob), 100);
    return gmb_nil();
}

static void what_waits_for_a_destroyed_actor_is_dropped(void **state)
{
    fixture scene = provoke(*state, queue_and_destroy);
    assert_noted(&scene.log, "ann:generic:1@0");
    assert_false(gmb_actor_valid(*state, scene.bob));
}

static gmb_value blast_and_scribble(gmb_world *world, const gmb_event *event, void *context)
{
    (void)event;
    gmb_actor targets[] = {((fixture *)context)->bob};
    gmb_blast_options blast = GMB_BLAST_OPTIONS_INIT;
    blast.radius = 1;
    blast.amount = 5;
    blast.targets = targets;
    blast.target_count = LENGTH(targets);
    OK(gmb_blast(world, &blast, NULL));
    memset(targets, 0, sizeof targets);
    memset(&blast, 0, sizeof blast);
    return gmb_nil();
}

static void a_queued_call_has_copied_its_arguments(void **state)
{
    fixture scene = provoke(*state, blast_and_scribble);
    assert_noted(&scene.log, "ann:generic:1@0 bob:generic:5@1");
}

static gmb_value try_what_is_refused(gmb_world *world, const gmb_event *event, void *context)
{
    const gmb_status statuses[] = {
        gmb_tick(world, 1),
        gmb_try_begin(world),
        gmb_try_end(world),
        gmb_actor_preview(world, event->actor, 1, NULL, NULL, NULL, &(const gmb_hit *){NULL}),
        gmb_save(world, &(const void *){NULL}, &(size_t){0}),
        gmb_restore(world, "", 1, NULL),
        gmb_define(world, GMB_KIND_ITEM, "vest", gmb_nil(), NULL),
        gmb_redefine(world, GMB_KIND_ITEM, "vest", gmb_nil(), NULL),
        gmb_patch(world, GMB_KIND_VITAL, "health", gmb_nil(), NULL),
        gmb_load_begin(world),
        gmb_mod_begin(world, "gear", NULL, NULL),
        gmb_mod_unload(world, "gear"),
        gmb_world_destroy(world),
    };
    for (size_t i = 0; i < LENGTH(statuses); i++)
        FAILS(statuses[i], GMB_FORBIDDEN, "inside a hook");
    note(&((fixture *)context)->log, "tried");
    return gmb_nil();
}

static void what_could_interrupt_a_hit_is_refused(void **state)
{
    fixture scene = provoke(*state, try_what_is_refused);
    assert_noted(&scene.log, "tried ann:generic:1@0");
}

static gmb_value remove_and_look(gmb_world *world, const gmb_event *event, void *context)
{
    OK(gmb_item_remove(world, event->item));
    OK(gmb_item_remove(world, event->item));
    assert_false(gmb_item_valid(world, event->item));
    assert_number(charge_of(world, event->item), 30);
    double left = 0;
    OK(gmb_item_soak(world, event->item, 10, &(double){100}, &left));
    note(context, "looked");
    return gmb_number(left);
}

static void a_removed_item_reads_until_its_hit_ends_but_soaks_nothing(void **state)
{
    gmb_world *world = *state;
    diary log = {""};
    DEFINE(ITEM, "fuse", NUMBER("charge", 30), HOOK("absorb", remove_and_look, &log));
    listen_for(world, "remove", note_argument, &log);
    const gmb_actor ann = spawn(world, NULL, NULL);
    const gmb_item fuse = give(world, ann, "fuse");
    assert_exactly(hurt(world, ann, 20, NULL), 10);
    assert_noted(&log, "removed looked");
    assert_failure(charge_of(world, fuse), "was removed");
}

static gmb_value note_cause(gmb_world *world, const gmb_event *event, void *context)
{
    uint64_t **next = context;
    *(*next)++ = gmb_cause(world);
    if (event->kind == GMB_ON_TICK) hurt(world, event->actor, 1, NULL);
    return gmb_nil();
}

static void each_timer_and_outer_call_is_a_cause_that_its_follow_ups_share(void **state)
{
    gmb_world *world = *state;
    uint64_t causes[5];
    uint64_t *next = causes;
    DEFINE(EFFECT, "curse", NUMBER("every", 1), HOOK("on_tick", note_cause, &next),
           HOOK("on_hit", note_cause, &next));
    const gmb_actor ann = spawn(world, NULL, NULL);
    give(world, ann, "curse");
    OK(gmb_tick(world, 2));
    hurt(world, ann, 1, NULL);
    assert_ptr_equal(next, causes + LENGTH(causes));
    assert_true(causes[0] == causes[1] && causes[2] == causes[3]);
    assert_true(causes[1] != causes[2] && causes[3] != causes[4]);
}

static gmb_value give_a_vest(gmb_world *world, const gmb_event *event, void *context)
{
    OK(gmb_actor_give(world, event->actor, "vest", MAP(NUMBER("charge", 5)), context));
    return gmb_nil();
}

static void a_give_refills_the_twin_that_a_hook_gave_while_it_made_way(void **state)
{
    gmb_world *world = *state;
    gmb_item from_the_hook = NOTHING;
    DEFINE(ITEM, "coat", TEXT("slot", "chest"), HOOK("on_remove", give_a_vest, &from_the_hook));
    DEFINE(ITEM, "vest", TEXT("slot", "chest"), NUMBER("charge", 100));
    const gmb_actor ann = spawn(world, NULL, NULL);
    give(world, ann, "coat");
    const gmb_item vest = give(world, ann, "vest");
    assert_true(gmb_item_equal(vest, from_the_hook));
    assert_number(charge_of(world, vest), 100);
    assert_string_equal(inventory_of(world, ann).text, "vest");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(whatever_can_kill_waits_and_runs_in_order),
        WORLD_TEST(what_waits_for_a_destroyed_actor_is_dropped),
        WORLD_TEST(a_queued_call_has_copied_its_arguments),
        WORLD_TEST(what_could_interrupt_a_hit_is_refused),
        WORLD_TEST(a_removed_item_reads_until_its_hit_ends_but_soaks_nothing),
        WORLD_TEST(each_timer_and_outer_call_is_a_cause_that_its_follow_ups_share),
        WORLD_TEST(a_give_refills_the_twin_that_a_hook_gave_while_it_made_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
