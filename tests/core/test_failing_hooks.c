/* A hook that fails counts as nil. The call finishes, and then says so. */
#include "support.h"

#include <math.h>

/* Takes half of each hit, after a hook that returns `*answer`. */
static gmb_actor wear_a_faulty_ward(gmb_world *world, gmb_value *answer)
{
    const gmb_hook faulty = {answer_with, answer, NULL, "ward.c:12"};
    OK(gmb_mod_begin(world, "magic", NULL, NULL));
    DEFINE(ITEM, "ward", NUMBER("priority", 1), FIELD("absorb", gmb_hook_value(faulty)));
    OK(gmb_load_commit(world));
    DEFINE(ITEM, "vest", NUMBER("absorption", 50));
    const gmb_actor ann = spawn(world, NULL, NULL);
    give(world, ann, "vest");
    give(world, ann, "ward");
    return ann;
}

static void the_status_tells_of_it_and_the_result_holds(void **state)
{
    gmb_world *world = *state;
    gmb_value answer = gmb_failure("out of\nmana");
    const gmb_actor ann = wear_a_faulty_ward(world, &answer);
    gmb_outcome outcome;
    assert_int_equal(gmb_actor_hit(world, ann, 300, NULL, NULL, NULL, &outcome), GMB_HOOK_FAILED);
    assert_string_equal(gmb_message(world),
                        "ward.c:12: hook 'absorb' of item 'ward' in mod 'magic': out of\\x0Amana");
    assert_true(outcome.dealt == 100 && outcome.killed);
    OK(gmb_tick(world, 1));
}

static void a_result_that_is_no_amount_is_a_failure(void **state)
{
    gmb_world *world = *state;
    gmb_value answer;
    const gmb_actor ann = wear_a_faulty_ward(world, &answer);
    const struct {
        gmb_value answer;
        const char *words;
    } rubbish[] = {{gmb_number(NAN), "not NaN"},
                   {gmb_number(-INFINITY), "not -infinity"},
                   {gmb_boolean(true), "not true"},
                   {gmb_string("5"), "not the string '5'"},
                   {gmb_list(NULL, 0), "not an empty table"},
                   {gmb_failure(NULL), ": failed"},
                   {{.type = GMB_FAILURE}, ": failed"},
                   {{.type = 99}, "not an invalid value"}};
    for (size_t i = 0; i < LENGTH(rubbish); i++) {
        answer = rubbish[i].answer;
        gmb_outcome outcome;
        FAILS(gmb_actor_hit(world, ann, 10, NULL, NULL, NULL, &outcome), GMB_HOOK_FAILED,
              rubbish[i].words);
        assert_exactly(outcome.dealt, 5);
    }
}

static void an_error_listener_takes_it_except_inside_a_try(void **state)
{
    gmb_world *world = *state;
    gmb_value answer = gmb_failure("boom");
    const gmb_actor ann = wear_a_faulty_ward(world, &answer);
    diary log = {""};
    listen_for(world, "error", note_argument, &log);

    const gmb_hit *hit = NULL;
    FAILS(gmb_actor_preview(world, ann, 10, NULL, NULL, NULL, &hit), GMB_HOOK_FAILED, "boom");
    assert_exactly(hit->dealt, 5);
    gmb_hit_release(world, hit);
    assert_noted(&log, "");

    assert_exactly(hurt(world, ann, 10, NULL), 5);
    assert_noted(&log, "ward.c:12: hook 'absorb' of item 'ward' in mod 'magic': boom");
}

static void an_error_listeners_own_failure_is_not_lost(void **state)
{
    gmb_world *world = *state;
    gmb_value answer = gmb_failure("boom");
    const gmb_actor ann = wear_a_faulty_ward(world, &answer);
    listen_for(world, "error", answer_with, (gmb_value[]){gmb_failure("no log file")});
    FAILS(gmb_actor_hit(world, ann, 10, NULL, NULL, NULL, NULL), GMB_HOOK_FAILED,
          "boom\n[C]: listener for 'error': no log file");

    diary log = {""};
    listen_for(world, "error", note_argument, &log);
    hurt(world, ann, 10, NULL);
    assert_mentions(log.text, "boom");
    assert_noted(&ledger_of(world)->warnings, "[C]: listener for 'error': no log file");
}

static gmb_value pass_on_a_refusal(gmb_world *world, const gmb_event *event, void *context)
{
    (void)context;
    assert_int_equal(gmb_actor_heal(world, event->actor, -1, NULL, NULL), GMB_INVALID);
    return gmb_failure(gmb_message(world));
}

static void every_call_that_reaches_a_hook_reports_it_with_its_result(void **state)
{
    gmb_world *world = *state;
    static const char *const events[] = {"spawn", "give",   "tick",  "remove", "hit",
                                         "heal",  "revive", "death", "a:b"};
    for (size_t i = 0; i < LENGTH(events); i++)
        listen_for(world, events[i], pass_on_a_refusal, NULL);
    DEFINE(EFFECT, "itch", NUMBER("every", 1));
    const char *const words = "the amount must be a number from 0 to 1e15, not -1";

    gmb_actor ann;
    gmb_item itch;
    FAILS(gmb_spawn(world, NULL, MAP(NUMBER("health", 50)), &ann), GMB_HOOK_FAILED, words);
    FAILS(gmb_actor_give(world, ann, "itch", gmb_nil(), &itch), GMB_HOOK_FAILED, words);
    FAILS(gmb_tick(world, 2.5), GMB_HOOK_FAILED, "not -1\n[C]: listener for 'tick'");
    assert_number(gmb_world_get(world, GMB_WORLD_TIME), 2.5);
    FAILS(gmb_item_remove(world, itch), GMB_HOOK_FAILED, words);
    assert_false(gmb_item_valid(world, itch));

    double healed = 0;
    FAILS(gmb_actor_heal(world, ann, 80, NULL, &healed), GMB_HOOK_FAILED, words);
    assert_exactly(healed, 50);
    gmb_outcome outcome;
    FAILS(gmb_vital_remove(world, ann, "health", 8, &outcome), GMB_HOOK_FAILED, words);
    assert_exactly(outcome.dealt, 8);
    FAILS(gmb_actor_set(world, ann, GMB_ACTOR_HEALTH, gmb_number(0)), GMB_HOOK_FAILED, words);
    bool revived = false;
    FAILS(gmb_actor_revive(world, ann, NULL, &revived), GMB_HOOK_FAILED, words);
    assert_true(revived);
    FAILS(gmb_emit(world, "a:b", ann, gmb_nil()), GMB_HOOK_FAILED, words);
}

static void a_long_message_is_cut_between_characters(void **state)
{
    gmb_world *world = *state;
    char euros[3001] = "";
    for (size_t i = 0; i < 3000; i += 3)
        memcpy(euros + i, "\xE2\x82\xAC", 4);
    for (size_t shift = 0; shift < 3; shift++) {
        char message[3100];
        snprintf(message, sizeof message, "%.*s%s", (int)shift, "..", euros);
        gmb_fail(world, GMB_INVALID, message);
        assert_in_range(strlen(gmb_message(world)), 1000, 2999);
        assert_int_equal((strlen(gmb_message(world)) - shift) % 3, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(the_status_tells_of_it_and_the_result_holds),
        WORLD_TEST(a_result_that_is_no_amount_is_a_failure),
        WORLD_TEST(an_error_listener_takes_it_except_inside_a_try),
        WORLD_TEST(an_error_listeners_own_failure_is_not_lost),
        WORLD_TEST(every_call_that_reaches_a_hook_reports_it_with_its_result),
        WORLD_TEST(a_long_message_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
