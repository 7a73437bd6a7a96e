/* Every kind of hook and listener once: whom it is about, and what it is handed. */
#include "support.h"

static const char *name_of_event(gmb_event_kind kind)
{
    const gmb_event_info *event = gmb_describe_event((int)kind);
    if (event->listener) return event->listener;
    return event->hook ? event->hook : "emit";
}

static void add_part(diary *call, gmb_value part)
{
    char number[32];
    snprintf(number, sizeof number, "%g", gmb_to_number(part, 0));
    if (part.type == GMB_BOOLEAN) part = gmb_string(part.boolean ? "true" : "false");
    note(call, part.type == GMB_NUMBER ? number : gmb_to_string(part, part.type ? "map" : "nil"));
}

/* Notes the event as "kind(actor item hit arguments heal)", less the parts that it lacks. */
static gmb_value record(gmb_world *world, const gmb_event *event, void *context)
{
    assert_true(gmb_in_hook(world));
    diary parts = {""};
    if (event->actor.serial) add_part(&parts, gmb_actor_get(world, event->actor, GMB_ACTOR_NAME));
    if (event->item.serial) add_part(&parts, gmb_item_get(world, event->item, GMB_ITEM_NAME));
    if (event->hit) note(&parts, "hit");
    for (size_t i = 0; i < event->argument_count; i++)
        add_part(&parts, event->arguments[i]);
    if (event->heal) note(&parts, "heal");

    char call[256];
    snprintf(call, sizeof call, "%s(%.200s)", name_of_event(event->kind), parts.text);
    note(context, call);
    return event->kind == GMB_PRIORITY ? gmb_number(1) : gmb_nil();
}

static void record_every_hook(gmb_world *world, gmb_kind kind, const char *name, diary *log)
{
    const gmb_event_info *event = NULL;
    for (int which = 0; (event = gmb_describe_event(which)); which++)
        if (event->hook && gmb_definition_field_type(kind, &event->hook, 1) != GMB_FIELD_UNKNOWN)
            OK(gmb_patch(world, kind, name, MAP(HOOK(event->hook, record, log)), NULL));
}

static void a_templates_hooks_hear_of_a_whole_life(void **state)
{
    gmb_world *world = *state;
    diary log = {""};
    record_every_hook(world, GMB_KIND_TEMPLATE, "default", &log);
    const gmb_actor ann = spawn(world, NULL, "ann");
    const gmb_actor bob = spawn(world, NULL, "bob");
    assert_noted(&log, "spawn(ann) spawn(bob)");

    attack(world, bob, ann, 100);
    assert_noted(
        &log,
        "avoid(ann hit) attack(bob hit) before_armor(ann hit) after_armor(ann hit) rescue(ann hit) "
        "hit(ann hit) damage(ann hit) deal(bob hit) empty(ann health) "
        "death(ann hit) kill(bob hit)");
    OK(gmb_actor_revive(world, ann, &(double){50}, NULL));
    OK(gmb_actor_heal(world, ann, 7, NULL, NULL));
    OK(gmb_actor_fall(world, ann, 490, NULL));
    assert_noted(&log, "revive(ann) before_heal(ann heal) heal(ann 7 heal) fall(ann 490 980)");
    OK(gmb_actor_heal(world, ann, 50, NULL, NULL));
    assert_noted(&log, "before_heal(ann heal) heal(ann 43 heal) overheal(ann 7 heal)");
    assert_false(gmb_in_hook(world));
}

static void an_items_hooks_hear_of_a_whole_life(void **state)
{
    gmb_world *world = *state;
    diary log = {""};
    DEFINE(ITEM, "vest", NUMBER("charge", 10), NUMBER("absorption", 100), NUMBER("every", 1));
    record_every_hook(world, GMB_KIND_ITEM, "vest", &log);
    const gmb_actor ann = spawn(world, NULL, "ann");
    give(world, ann, "vest");
    const gmb_item vest = give(world, ann, "vest");
    OK(gmb_tick(world, 1));
    assert_noted(&log, "accept(ann) give(ann vest nil) accept(ann) before_give(ann vest) give(ann "
                       "vest 10) tick(ann vest)");

    hurt(world, ann, 5, NULL);
    assert_noted(&log, "avoid(ann vest hit) before_armor(ann vest hit) priority(ann vest hit) "
                       "absorb(ann vest hit) "
                       "after_armor(ann vest hit) impact(ann vest hit) hit(ann vest hit) "
                       "damage(ann vest hit)");
    OK(gmb_item_stow(world, vest));
    OK(gmb_item_equip(world, vest, NULL));
    assert_noted(&log, "remove(ann vest stowed) accept(ann) give(ann vest nil true)");

    double left = 0;
    OK(gmb_item_soak(world, vest, 25, NULL, &left));
    assert_exactly(left, 15);
    assert_noted(&log, "break(ann vest) remove(ann vest broken)");
}

static void play_a_life(gmb_world *world, gmb_actor ann, gmb_actor bob)
{
    DEFINE(EFFECT, "ward", NUMBER("charge", 1), NUMBER("absorption", 100), NUMBER("every", 1));
    give(world, ann, "ward");
    OK(gmb_tick(world, 1));
    attack(world, bob, ann, 200);
    OK(gmb_actor_revive(world, ann, &(double){50}, NULL));
    OK(gmb_actor_heal(world, ann, 7, NULL, NULL));
}

static void the_worlds_listeners_hear_every_event(void **state)
{
    gmb_world *world = *state;
    diary log = {""};
    for (int kind = GMB_ON_HIT; kind <= GMB_ON_ERROR; kind++)
        listen_for(world, name_of_event(kind), record, &log);
    const gmb_actor ann = spawn(world, NULL, "ann");
    play_a_life(world, ann, spawn(world, NULL, "bob"));
    assert_noted(&log, "spawn(ann) spawn(bob) give(ann ward nil) tick(ann ward) "
                       "impact(ann ward hit) break(ann ward hit) remove(ann ward broken) "
                       "hit(ann hit) damage(ann hit) deal(bob hit) empty(ann health) "
                       "death(ann hit) kill(bob hit) revive(ann) heal(ann 7 heal)");

    listen_for(world, "game:horn", record, &log);
    listen_for(world, "game:horn", answer_with, (gmb_value[]){gmb_failure("mute")});
    OK(gmb_warn(world, "careful"));
    OK(gmb_emit(world, "game:horn", ann, MAP(NUMBER("pitch", 440))));
    assert_noted(&log, "warning(careful) emit(ann map) error([C]: listener for 'game:horn': mute)");
}

static void an_actors_listeners_hear_only_of_that_actor(void **state)
{
    gmb_world *world = *state;
    diary log = {""};
    const gmb_actor ann = spawn(world, NULL, "ann");
    const gmb_actor bob = spawn(world, NULL, "bob");
    for (int kind = GMB_ON_HIT; kind <= GMB_ON_REMOVE; kind++)
        OK(gmb_actor_listen(world, bob, name_of_event(kind), gmb_callback(record, &log), NULL));
    OK(gmb_actor_listen(world, bob, "game:horn", gmb_callback(record, &log), NULL));
    play_a_life(world, ann, bob);
    OK(gmb_emit(world, "game:horn", ann, gmb_nil()));
    OK(gmb_emit(world, "game:horn", NOBODY, gmb_nil()));
    OK(gmb_emit(world, "game:bell", bob, gmb_nil()));
    OK(gmb_emit(world, "GAME:Horn", bob, gmb_nil()));
    assert_noted(&log, "deal(bob hit) kill(bob hit) emit(bob nil)");
    FAILS(gmb_actor_listen(world, bob, "error", gmb_callback(record, &log), NULL), GMB_INVALID,
          "the world's event");
}

static void c_hooks_decide_every_step(void **state)
{
    gmb_world *world = *state;
    gmb_value answers[] = {gmb_number(90), gmb_number(80), gmb_number(70), gmb_number(600)};
    DEFINE(TEMPLATE, "knight", HOOK("attack", answer_with, &answers[0]),
           HOOK("before_armor", answer_with, &answers[1]),
           HOOK("after_armor", answer_with, &answers[3]), ANSWER("rescue", gmb_number(12)),
           ANSWER("fall", gmb_number(5)));
    DEFINE(ITEM, "ward", HOOK("absorb", answer_with, &answers[2]));
    DEFINE(ITEM, "idle", ANSWER("priority", gmb_nil()), NUMBER("absorption", 100));
    DEFINE(ITEM, "picky", ANSWER("accept", gmb_boolean(false)));
    const gmb_actor ann = spawn(world, "knight", NULL);
    give(world, ann, "idle");
    give(world, ann, "ward");
    assert_true(gmb_item_equal(give(world, ann, "picky"), NOTHING));

    gmb_hit_options options = GMB_HIT_OPTIONS_INIT;
    options.source = ann;
    const gmb_hit *hit = NULL;
    OK(gmb_actor_preview(world, ann, 1, NULL, NULL, &options, &hit));
    assert_int_equal(hit->step_count, LENGTH(answers));
    for (size_t i = 0; i < LENGTH(answers); i++)
        assert_exactly(gmb_hit_step(hit, i)->after, answers[i].number);
    assert_true(hit->rescued && hit->left == 12);
    gmb_hit_release(world, hit);

    answers[1] = answers[2] = answers[3] = gmb_boolean(false);
    gmb_outcome outcome;
    OK(gmb_actor_land(world, ann, 1, &outcome));
    assert_exactly(outcome.dealt, 5);
}

static gmb_value halve_the_inherited(gmb_world *world, const gmb_event *event, void *context)
{
    (void)context;
    return gmb_number(gmb_to_number(gmb_inherited(world), event->hit->amount) / 2);
}

static void a_hook_can_call_the_one_that_it_replaced(void **state)
{
    gmb_world *world = *state;
    DEFINE(ITEM, "ward", HOOK("absorb", halve_the_inherited, NULL));
    DEFINE(ITEM, "great_ward", TEXT("extends", "ward"), HOOK("absorb", halve_the_inherited, NULL));
    PATCH(ITEM, "ward", HOOK("absorb", halve_the_inherited, NULL));
    const gmb_actor ann = spawn(world, NULL, NULL);
    give(world, ann, "great_ward");
    assert_exactly(hurt(world, ann, 80, NULL), 10);
    assert_failure(gmb_inherited(world), "only inside a hook");
}

static gmb_value write_the_hit(gmb_world *world, const gmb_event *event, void *context)
{
    (void)context;
    const gmb_hit *hit = event->hit;
    if (event->kind == GMB_AFTER_ARMOR) {
        FAILS(gmb_hit_set(world, hit, GMB_HIT_PENETRATION, gmb_number(1)), GMB_FORBIDDEN,
              "only in");
        return gmb_nil();
    }
    FAILS(gmb_hit_set(world, hit, GMB_HIT_TYPE, gmb_string("fier")), GMB_INVALID, "'fire'");
    FAILS(gmb_hit_set(world, hit, GMB_HIT_VITAL, gmb_number(1)), GMB_INVALID, "a name");
    FAILS(gmb_hit_set(world, hit, GMB_HIT_PENETRATION, gmb_number(101)), GMB_INVALID, "0 to 100");
    FAILS(gmb_hit_set(world, hit, 9, gmb_nil()), GMB_INVALID, "9 is no field");

    OK(gmb_hit_set(world, hit, GMB_HIT_TYPE, gmb_string("NAPALM")));
    assert_true(gmb_hit_is(world, hit, "fire") && !gmb_hit_is(world, hit, "generic"));
    assert_exactly(hit->penetration, 10);
    OK(gmb_hit_set(world, hit, GMB_HIT_PENETRATION, gmb_number(75)));
    OK(gmb_hit_set(world, hit, GMB_HIT_VITAL, gmb_string("mana")));
    return gmb_nil();
}

static void a_hook_changes_its_hit_only_before_armor(void **state)
{
    gmb_world *world = *state;
    DEFINE_PLAIN(VITAL, "mana");
    DEFINE_PLAIN(DAMAGE_TYPE, "fire");
    DEFINE(DAMAGE_TYPE, "napalm", TEXT("extends", "fire"), NUMBER("penetration", 10));
    DEFINE(ITEM, "robe", TABLE("absorption", NUMBER("fire", 100)),
           HOOK("before_armor", write_the_hit, NULL), HOOK("after_armor", write_the_hit, NULL));
    DEFINE(TEMPLATE, "mage", TABLE("vitals", EMPTY("mana")), ONLY("items", "robe"));
    const gmb_actor mage = spawn(world, "mage", NULL);
    hurt(world, mage, 40, NULL);
    assert_number(gmb_vital_get(world, mage, "mana", GMB_VITAL_VALUE), 70);
    assert_number(health_of(world, mage), 100);
}

static void a_warning_that_nobody_hears_goes_to_the_host_escaped(void **state)
{
    gmb_world *world = *state;
    OK(gmb_warn(world, "caf\xC3\xA9\x1B[2J\xC2\x9B"));
    assert_noted(&ledger_of(world)->warnings, "caf\xC3\xA9\\x1B[2J\\x9B");
    OK(gmb_try_begin(world));
    OK(gmb_warn(world, "imagined"));
    OK(gmb_try_end(world));
    assert_noted(&ledger_of(world)->warnings, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_templates_hooks_hear_of_a_whole_life),
        WORLD_TEST(an_items_hooks_hear_of_a_whole_life),
        WORLD_TEST(the_worlds_listeners_hear_every_event),
        WORLD_TEST(an_actors_listeners_hear_only_of_that_actor),
        WORLD_TEST(c_hooks_decide_every_step),
        WORLD_TEST(a_hook_can_call_the_one_that_it_replaced),
        WORLD_TEST(a_hook_changes_its_hit_only_before_armor),
        WORLD_TEST(a_warning_that_nobody_hears_goes_to_the_host_escaped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
