/* What a hit holds, how long it can be kept, and how it reads as text. */
#include "support.h"

typedef struct kept_hits {
    const gmb_hit *hits[16];
    size_t count;
} kept_hits;

static gmb_value keep(gmb_world *world, const gmb_event *event, void *context)
{
    kept_hits *kept = context;
    gmb_hit_keep(world, event->hit);
    kept->hits[kept->count++] = event->hit;
    return gmb_nil();
}

static diary text_of(const gmb_hit *hit)
{
    diary page;
    const size_t length = gmb_hit_format(hit, page.text, sizeof page.text);
    assert_int_equal(length, strlen(page.text));
    return page;
}

static void assert_previews_as(gmb_world *world, gmb_actor target, double amount, const char *text)
{
    const gmb_hit *hit = preview(world, target, amount, NULL);
    assert_string_equal(text_of(hit).text, text);
    gmb_hit_release(world, hit);
}

static gmb_actor spawn_knight(gmb_world *world)
{
    OK(gmb_mod_begin(world, "armory", NULL, NULL));
    DEFINE(ITEM, "belt", NUMBER("absorption", 100), NUMBER("charge", 20), NUMBER("priority", 9));
    DEFINE(ITEM, "mail", NUMBER("absorption", 25), NUMBER("charge", 500), NUMBER("cost", 2));
    DEFINE(DAMAGE_TYPE, "shot", NUMBER("impulse", 107));
    OK(gmb_load_commit(world));
    DEFINE(SKELETON, "body", TABLE("bones", NUMBER("Head", 2)),
           TABLE("regions", ONLY("skull", "head")));
    DEFINE(TEMPLATE, "knight", TEXT("skeleton", "body"),
           FIELD("items", LIST(gmb_string("mail"), gmb_string("belt"))));
    return spawn(world, "knight", "Zo\xC3\xAB");
}

static void a_kept_hit_has_every_field_and_outlives_its_actors(void **state)
{
    gmb_world *world = *state;
    const gmb_actor helper = spawn(world, NULL, NULL);
    const gmb_actor knight = spawn_knight(world);
    OK(gmb_actor_hit(world, knight, 10, name_of(world, "drowned"), NULL,
                     &(gmb_hit_options){sizeof(gmb_hit_options), .source = helper}, NULL));
    kept_hits kept = {.count = 0};
    listen_for(world, "death", keep, &kept);

    gmb_hit_options options = GMB_HIT_OPTIONS_INIT;
    options.source = spawn(world, NULL, NULL);
    options.item = give(world, options.source, "belt");
    options.direction = &(gmb_vector){0, 1, 0};
    options.location = &(gmb_vector){1, 2, 3};
    options.penetration = &(double){20};
    options.data = (gmb_value[]){MAP(FLAG("critical", true))};
    OK(gmb_actor_hit(world, knight, 110, name_of(world, "SHOT"), name_of(world, "HEAD"), &options,
                     NULL));
    OK(gmb_actor_destroy(world, knight));
    OK(gmb_actor_destroy(world, options.source));
    hurt(world, helper, 1, NULL);

    const gmb_hit *hit = kept.hits[0];
    assert_true(hit->finished && hit->killed && !hit->rescued && !hit->blocked && !hit->traced);
    assert_actor(hit->target, knight);
    assert_actor(hit->source, options.source);
    assert_actor(hit->killer, options.source);
    assert_true(hit->assist_count == 1 && gmb_actor_equal(hit->assists[0], helper));
    assert_true(gmb_item_equal(hit->item, options.item));
    assert_string_equal(hit->region, "skull");
    assert_int_equal(hit->target_id, 2);
    assert_true(hit->has_direction && hit->has_location && hit->has_data);
    assert_vector(hit->direction, 0, 1, 0);
    assert_vector(hit->location, 1, 2, 3);
    assert_flag(gmb_data_get(world, gmb_hit_data(hit), "critical"), true);
    assert_true(hit->impulse == 107 && hit->penetration == 20);
    assert_true(hit->amount == 160 && hit->absorbed == 60 && hit->left == 0);
    assert_string_equal(text_of(hit).text,
                        "110 shot on Zo\xC3\xAB (Head) from belt: dealt 90 (70 overkill), killed");
    gmb_hit_release(world, hit);
}

static void a_hit_lasts_until_it_is_released_as_often_as_kept(void **state)
{
    gmb_world *world = *state;
    const gmb_actor ann = spawn(world, NULL, NULL);
    kept_hits kept = {.count = 0};
    const gmb_listener keeper = listen_for(world, "hit", keep, &kept);
    for (int amount = 1; amount <= 10; amount++)
        hurt(world, ann, amount, NULL);
    gmb_unlisten(world, keeper);

    for (size_t i = 0; i < kept.count; i++) {
        gmb_hit_keep(world, kept.hits[i]);
        gmb_hit_release(world, kept.hits[i]);
        hurt(world, ann, 0.5, NULL);
        assert_exactly(kept.hits[i]->dealt, (double)i + 1);
    }

    /* The last two are left for the world to free. */
    const size_t held = ledger_of(world)->bytes;
    for (size_t i = 2; i < kept.count; i++)
        gmb_hit_release(world, kept.hits[i]);
    assert_true(ledger_of(world)->bytes < held);
}

static void a_plain_finished_hit_can_be_copied_by_value(void **state)
{
    gmb_world *world = *state;
    DEFINE(DAMAGE_TYPE, "crash", TEXT("extends", "fell"));
    kept_hits kept = {.count = 0};
    listen_for(world, "hit", keep, &kept);
    hurt(world, spawn(world, NULL, "ann"), 12.5, "crash");
    const gmb_hit copy = *kept.hits[0];
    gmb_hit_release(world, kept.hits[0]);

    hurt(world, spawn(world, NULL, "bob"), 1, NULL);
    assert_true(gmb_hit_is(world, &copy, "FELL") && !gmb_hit_is(world, &copy, "drowned"));
    assert_string_equal(text_of(&copy).text, "12.5 crash on ann: dealt 12.5, 87.5 health left");
}

static void steps_say_who_did_what_and_print_as_a_table(void **state)
{
    gmb_world *world = *state;
    const gmb_actor knight = spawn_knight(world);
    const gmb_hit *hit = NULL;
    OK(gmb_actor_preview(world, knight, 55, name_of(world, "shot"), name_of(world, "head"), NULL,
                         &hit));
    const gmb_step *belt = gmb_hit_step(hit, 1);
    assert_true(belt->before == 110 && belt->after == 90 && belt->spent == 20 && belt->broke);
    assert_null(gmb_hit_step(hit, 3));
    assert_string_equal(text_of(hit).text, "55 shot on Zo\xC3\xAB (Head)\n"
                                           "  step   by    mod     before  after  charge\n"
                                           "  bone   body  host        55    110\n"
                                           "  armor  belt  armory     110     90  -20, broke\n"
                                           "  armor  mail  armory      90   67.5  -45\n"
                                           "  dealt 67.5, 32.5 health left");
    gmb_hit_release(world, hit);
}

static void real_hits_have_steps_only_while_the_world_traces(void **state)
{
    gmb_world *world = *state;
    const gmb_actor knight = spawn_knight(world);
    kept_hits kept = {.count = 0};
    listen_for(world, "hit", keep, &kept);
    for (size_t traced = 0; traced <= 1; traced++) {
        OK(gmb_world_set(world, GMB_WORLD_TRACE, gmb_boolean(traced)));
        hurt(world, knight, 1, NULL);
        assert_int_equal(kept.hits[traced]->traced, traced);
        assert_int_equal(kept.hits[traced]->step_count, traced);
    }
}

static void formatting_cuts_as_snprintf_does(void **state)
{
    gmb_world *world = *state;
    const gmb_hit *hit = preview(world, spawn_knight(world), 30, NULL);
    const diary whole = text_of(hit);
    const size_t length = strlen(whole.text);
    assert_int_equal(gmb_hit_format(hit, NULL, 0), length);
    for (size_t size = 1; size <= length + 1; size++) {
        char *buffer = test_malloc(size);
        assert_int_equal(gmb_hit_format(hit, buffer, size), length);
        assert_int_equal(strlen(buffer), size - 1);
        assert_memory_equal(buffer, whole.text, size - 1);
        test_free(buffer);
    }
    gmb_hit_release(world, hit);
}

static void a_rescue_is_named_and_control_characters_are_escaped(void **state)
{
    gmb_world *world = *state;
    DEFINE(RULE, "mercy", ANSWER("rescue", gmb_number(1)));
    assert_previews_as(world, spawn(world, NULL, "a\x1B[2J"), 1234567,
                       "1234567 generic on a\\x1B[2J: dealt 100 (1234467 overkill), rescued by "
                       "mercy (host), 1 health left");
}

static void a_hit_that_takes_nothing_still_says_what_is_left(void **state)
{
    gmb_world *world = *state;
    const gmb_actor ann = spawn(world, NULL, "ann");
    assert_previews_as(world, ann, 0, "0 generic on ann: dealt 0, 100 health left");

    OK(gmb_actor_set(world, ann, GMB_ACTOR_IMMUNE, gmb_boolean(true)));
    const gmb_hit *hit = preview(world, ann, 10, NULL);
    assert_mentions(text_of(hit).text, "blocked: immune");
    assert_exactly(hit->left, 100);
    gmb_hit_release(world, hit);
}

static gmb_value note_text(gmb_world *world, const gmb_event *event, void *context)
{
    (void)world;
    note(context, text_of(event->hit).text);
    return gmb_nil();
}

static void a_hook_can_format_its_hit_without_keeping_it(void **state)
{
    gmb_world *world = *state;
    DEFINE_PLAIN(ITEM, "club");
    gmb_hit_options options = GMB_HIT_OPTIONS_INIT;
    const gmb_actor ann = spawn(world, NULL, "ann");
    options.item = give(world, ann, "club");
    const gmb_hit *earlier = NULL;
    OK(gmb_actor_preview(world, ann, 1, NULL, NULL, &options, &earlier));
    gmb_hit_release(world, earlier);

    diary log = {""};
    DEFINE(RULE, "log", HOOK("before_armor", note_text, &log), HOOK("on_hit", note_text, &log));
    hurt(world, spawn(world, NULL, "bob"), 10, NULL);
    assert_noted(&log, "10 generic on bob: 10 so far 10 generic on bob: dealt 10, 90 health left");
}

static gmb_value echo(gmb_world *world, const gmb_event *event, void *context)
{
    if (event->hit->depth < *(const uint32_t *)context) hurt(world, event->actor, 2, "fell");
    return gmb_nil();
}

static void a_preview_lists_its_follow_ups(void **state)
{
    gmb_world *world = *state;
    uint32_t echoes = 1;
    DEFINE(RULE, "echo", HOOK("on_hit", echo, &echoes));
    const gmb_actor ann = spawn(world, NULL, "ann");
    assert_previews_as(world, ann, 1,
                       "1 generic on ann: dealt 1, 99 health left\n"
                       "  then 2 fell on ann: dealt 2, 97 health left");

    echoes = 20;
    const gmb_hit *hit = preview(world, ann, 1, NULL);
    assert_int_equal(hit->followup_count, 20);
    assert_null(gmb_hit_followup(hit, 20));
    assert_mentions(text_of(hit).text, "75 health left\n  and 8 more");

    const gmb_hit *last = gmb_hit_followup(hit, 19);
    gmb_hit_keep(world, last);
    gmb_hit_release(world, hit);
    hurt(world, ann, 1, NULL);
    assert_true(last->depth == 20 && last->left == 59);
    gmb_hit_release(world, last);
}

static void a_copy_has_the_steps_data_and_follow_ups_and_needs_no_release(void **state)
{
    gmb_world *world = *state;
    uint32_t echoes = 2;
    DEFINE(RULE, "echo", HOOK("on_hit", echo, &echoes));
    const gmb_actor knight = spawn_knight(world);
    gmb_hit_options options = GMB_HIT_OPTIONS_INIT;
    options.data = (gmb_value[]){MAP(TEXT("weapon", "axe"), NUMBER("roll", 17))};
    const gmb_hit *hit = NULL;
    OK(gmb_actor_preview(world, knight, 30, name_of(world, "shot"), NULL, &options, &hit));
    const diary text = text_of(hit);

    /* A copy of a copy must not point into the first. */
    void *first = test_malloc(gmb_hit_copy_size(hit));
    const gmb_hit *copy = gmb_hit_copy(hit, first);
    gmb_hit_release(world, hit);
    void *second = test_malloc(gmb_hit_copy_size(copy));
    copy = gmb_hit_copy(copy, second);
    test_free(first);
    gmb_hit_keep(world, copy);
    gmb_hit_release(world, copy);
    gmb_hit_release(world, copy);
    gmb_hit_release(world, preview(world, knight, 5, NULL));

    assert_string_equal(text_of(copy).text, text.text);
    assert_string_equal(gmb_hit_step(copy, 1)->by, "mail");
    assert_string_equal(gmb_hit_step(gmb_hit_followup(copy, 1), 0)->by, "mail");
    assert_true(gmb_hit_is(world, gmb_hit_followup(copy, 0), "fell"));
    assert_text(gmb_data_get(world, gmb_hit_data(copy), "weapon"), "axe");
    assert_string_equal(gmb_data_next(world, gmb_hit_data(copy), NULL).key, "roll");
    FAILS(gmb_data_set(world, gmb_hit_data(copy), "roll", gmb_nil()), GMB_FORBIDDEN, "");
    assert_null(gmb_hit_copy(copy, NULL));
    assert_null(gmb_hit_copy(NULL, second));
    assert_int_equal(gmb_hit_copy_size(NULL), 0);
    test_free(second);
}

static gmb_value try_to_copy(gmb_world *world, const gmb_event *event, void *context)
{
    (void)world;
    void *memory = test_malloc(gmb_hit_copy_size(event->hit));
    note(context, gmb_hit_copy(event->hit, memory) ? "copied" : "refused");
    test_free(memory);
    return gmb_nil();
}

static void a_running_hit_cannot_be_copied(void **state)
{
    gmb_world *world = *state;
    diary log = {""};
    DEFINE(RULE, "copier", HOOK("before_armor", try_to_copy, &log));
    hurt(world, spawn(world, NULL, NULL), 1, NULL);
    assert_noted(&log, "refused");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_kept_hit_has_every_field_and_outlives_its_actors),
        WORLD_TEST(a_hit_lasts_until_it_is_released_as_often_as_kept),
        WORLD_TEST(a_plain_finished_hit_can_be_copied_by_value),
        WORLD_TEST(steps_say_who_did_what_and_print_as_a_table),
        WORLD_TEST(real_hits_have_steps_only_while_the_world_traces),
        WORLD_TEST(formatting_cuts_as_snprintf_does),
        WORLD_TEST(a_rescue_is_named_and_control_characters_are_escaped),
        WORLD_TEST(a_hit_that_takes_nothing_still_says_what_is_left),
        WORLD_TEST(a_hook_can_format_its_hit_without_keeping_it),
        WORLD_TEST(a_preview_lists_its_follow_ups),
        WORLD_TEST(a_copy_has_the_steps_data_and_follow_ups_and_needs_no_release),
        WORLD_TEST(a_running_hit_cannot_be_copied),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
