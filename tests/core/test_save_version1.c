/* fixtures/version1.gmb uses every part of version 1 of the save format. It is never written
 * again: every later release must open it, and find in it what these tests find. */
#include "saves.h"

enum { ANN = 1, BOB = 3, CORPSE = 4, POST = 300 };

static const char bytes_with_a_zero[] = "a\0b\xFF";

static void define_rules(gmb_world *world)
{
    DEFINE(VITAL, "stamina", NUMBER("max", 200), NUMBER("drain", 20), FLAG("drain_paused", true));
    DEFINE(VITAL, "shield", NUMBER("max", 50), NUMBER("regen", 4), NUMBER("regen_delay", 3));
    DEFINE(DAMAGE_TYPE, "bullet", NUMBER("impulse", 107));
    DEFINE(SKELETON, "body", TABLE("bones", NUMBER("Head", 2)),
           TABLE("regions", ONLY("skull", "Head")));
    DEFINE(TEMPLATE, "soldier", TEXT("skeleton", "body"), TEXT("team", "blue"),
           TABLE("vitals", EMPTY("stamina"), EMPTY("shield")),
           TABLE("reaction", NUMBER("recover", 4)), TABLE("data", NUMBER("rank", 1)));
    DEFINE(TEMPLATE, "post", TABLE("vitals", FLAG("health", false)));
    DEFINE(ITEM, "vest", NUMBER("absorption", 50), NUMBER("charge", 100));
    DEFINE(ITEM, "ring", TABLE("max_bonus", NUMBER("stamina", 250)));
    DEFINE(EFFECT, "poison", NUMBER("duration", 10), NUMBER("every", 2), NUMBER("tick_damage", 1.5),
           TEXT("stacking", "stack"));
}

/* ---- Calls that make its state --------------------------------------------------------------- */

static gmb_value zero_string(void)
{
    return (gmb_value){GMB_STRING, sizeof bytes_with_a_zero - 1, .string = bytes_with_a_zero};
}

static void equip_ann(gmb_world *world, gmb_actor ann, gmb_actor bob, gmb_actor ghost)
{
    OK(gmb_actor_give(world, ann, "vest",
                      MAP(NUMBER("charge", 80.5), NUMBER("max_charge", 120),
                          NUMBER("absorption", 25), NUMBER("priority", -2), ACTOR("source", ghost),
                          TABLE("data", TEXT("maker", "Zo\xC3\xAB"))),
                      NULL));
    give(world, ann, "ring");
    OK(gmb_actor_give(world, ann, "poison", MAP(ACTOR("source", bob), NUMBER("stacks", 2)), NULL));
    OK(gmb_vital_set(world, ann, "stamina", GMB_VITAL_MAX, gmb_number(240)));
    OK(gmb_vital_set(world, ann, "stamina", GMB_VITAL_DRAIN, gmb_number(10)));
    OK(gmb_vital_set(world, ann, "stamina", GMB_VITAL_REGEN, gmb_number(2)));
    OK(gmb_vital_set(world, ann, "stamina", GMB_VITAL_DRAIN_PAUSED, gmb_boolean(false)));
}

static void write_fields(gmb_world *world, gmb_actor bob, gmb_actor ghost)
{
    OK(gmb_world_set(world, GMB_WORLD_FRIENDLY_FIRE, gmb_number(0.25)));
    OK(gmb_world_set(world, GMB_WORLD_GRAVITY, gmb_number(162)));
    OK(gmb_world_set(world, GMB_WORLD_ASSIST_WINDOW, gmb_number(7.5)));
    const gmb_field data[] = {FLAG("no", false),     FLAG("yes", true),
                              NUMBER("round", 1e15), NUMBER("debt", -0.125),
                              ACTOR("leader", bob),  ACTOR("gone", ghost),
                              TEXT("", ""),          FIELD("bytes", zero_string())};
    for (size_t i = 0; i < LENGTH(data); i++)
        OK(gmb_data_set(world, gmb_world_data(), data[i].key, data[i].value));
    OK(gmb_actor_set(world, bob, GMB_ACTOR_TEAM, gmb_nil()));
}

static void fight(gmb_world *world, gmb_actor ann, gmb_actor bob, gmb_actor ghost, gmb_actor corpse)
{
    attack(world, ghost, ann, 4);
    attack(world, corpse, ann, 4);
    OK(gmb_actor_kill(world, corpse, NULL, bob, NULL));
    OK(gmb_tick(world, 1.5));

    gmb_hit_options options = GMB_HIT_OPTIONS_INIT;
    options.source = bob;
    options.direction = &(gmb_vector){0, -1, 0};
    options.location = &(gmb_vector){1.5, 2, 170};
    OK(gmb_actor_hit(world, ann, 8, name_of(world, "bullet"), name_of(world, "head"), &options,
                     NULL));
    OK(gmb_vital_remove(world, ann, "shield", 30, NULL));
    OK(gmb_actor_destroy(world, ghost));
    OK(gmb_tick(world, 1));
}

static void play_to_the_fixture(gmb_world *world)
{
    OK(gmb_seed(world, 0x0123456789ABCDEFU));
    OK(gmb_tick(world, 100));
    const gmb_actor ann = spawn(world, "soldier", "ann");
    const gmb_actor ghost = spawn(world, NULL, "ghost");
    const gmb_actor bob = spawn(world, "soldier", "bob");
    const gmb_actor corpse = spawn(world, NULL, NULL);
    for (int id = CORPSE + 1; id < POST; id++)
        OK(gmb_actor_destroy(world, spawn(world, NULL, NULL)));

    gmb_actor post;
    OK(gmb_spawn(world, "post",
                 MAP(TEXT("team", "red"), FIELD("position", gmb_xyz(-3, 0.5, 200)),
                     FLAG("invulnerable", true), FLAG("uses_armor", false),
                     NUMBER("damage_taken", 0.5), NUMBER("damage_dealt", 3), NUMBER("healing", 0),
                     TABLE("data", ACTOR("owner", ann))),
                 &post));
    gmb_hit_options options = GMB_HIT_OPTIONS_INIT;
    options.location = &(gmb_vector){7, 8, 9};
    OK(gmb_actor_hit(world, post, 1, NULL, NULL, &options, NULL));
    OK(gmb_actor_set(world, post, GMB_ACTOR_IMMUNE, gmb_boolean(true)));

    write_fields(world, bob, ghost);
    equip_ann(world, ann, bob, ghost);
    fight(world, ann, bob, ghost, corpse);
}

/* ---- What it holds --------------------------------------------------------------------------- */

static gmb_world *restored(void **state)
{
    gmb_world *world = *state;
    define_rules(world);
    const saved save = fixture("version1.gmb");
    restore(world, &save);
    return world;
}

static void it_holds_the_time_the_settings_and_the_generator(void **state)
{
    gmb_world *world = restored(state);
    assert_number(gmb_world_get(world, GMB_WORLD_TIME), 102.5);
    assert_number(gmb_world_get(world, GMB_WORLD_NEXT_ID), POST + 1);
    assert_number(gmb_world_get(world, GMB_WORLD_FRIENDLY_FIRE), 0.25);
    assert_number(gmb_world_get(world, GMB_WORLD_GRAVITY), 162);
    assert_number(gmb_world_get(world, GMB_WORLD_ASSIST_WINDOW), 7.5);

    const uint64_t before = hash_of(world);
    OK(gmb_seed(world, 0x0123456789ABCDEFU));
    assert_int_equal(hash_of(world), before);
}

static void it_holds_data_of_every_type(void **state)
{
    gmb_world *world = restored(state);
    const gmb_data data = gmb_world_data();
    assert_flag(gmb_data_get(world, data, "no"), false);
    assert_flag(gmb_data_get(world, data, "yes"), true);
    assert_number(gmb_data_get(world, data, "round"), 1e15);
    assert_number(gmb_data_get(world, data, "debt"), -0.125);
    assert_text(gmb_data_get(world, data, ""), "");
    assert_value(gmb_data_get(world, data, "bytes"), zero_string());
    assert_actor(gmb_data_get(world, data, "leader").actor, gmb_find_by_id(world, BOB));
    assert_nil(gmb_data_get(world, data, "gone"));
    assert_value(gmb_data_get(world, gmb_actor_data(gmb_find_by_id(world, POST)), "owner"),
                 gmb_actor_value(gmb_find_by_id(world, ANN)));
}

static void it_holds_actors_with_their_ids_names_and_templates(void **state)
{
    gmb_world *world = restored(state);
    const struct {
        int id;
        const char *name, *template_name;
    } listed[] = {{ANN, "ann", "soldier"},
                  {BOB, "bob", "soldier"},
                  {CORPSE, "default", "default"},
                  {POST, "post", "post"}};
    gmb_actor actor = gmb_first_actor(world);
    for (size_t i = 0; i < LENGTH(listed); i++, actor = gmb_next_actor(world, actor)) {
        assert_number(gmb_actor_get(world, actor, GMB_ACTOR_ID), listed[i].id);
        assert_text(gmb_actor_get(world, actor, GMB_ACTOR_NAME), listed[i].name);
        assert_text(gmb_actor_get(world, actor, GMB_ACTOR_TEMPLATE), listed[i].template_name);
        assert_flag(gmb_actor_get(world, actor, GMB_ACTOR_DEAD), listed[i].id == CORPSE);
    }
    assert_actor(actor, NOBODY);
}

static void it_holds_the_fields_that_were_written_on_actors(void **state)
{
    gmb_world *world = restored(state);
    const gmb_actor post = gmb_find_by_id(world, POST);
    assert_text(gmb_actor_get(world, post, GMB_ACTOR_TEAM), "red");
    assert_value(gmb_actor_get(world, post, GMB_ACTOR_POSITION), gmb_xyz(-3, 0.5, 200));
    assert_flag(gmb_actor_get(world, post, GMB_ACTOR_INVULNERABLE), true);
    assert_flag(gmb_actor_get(world, post, GMB_ACTOR_IMMUNE), true);
    assert_flag(gmb_actor_get(world, post, GMB_ACTOR_USES_ARMOR), false);
    assert_number(gmb_actor_get(world, post, GMB_ACTOR_DAMAGE_TAKEN), 0.5);
    assert_number(gmb_actor_get(world, post, GMB_ACTOR_DAMAGE_DEALT), 3);
    assert_number(gmb_actor_get(world, post, GMB_ACTOR_HEALING), 0);
    assert_nil(health_of(world, post));

    PATCH(TEMPLATE, "soldier", TEXT("team", "green"));
    assert_text(gmb_actor_get(world, gmb_find_by_id(world, ANN), GMB_ACTOR_TEAM), "green");
    assert_nil(gmb_actor_get(world, gmb_find_by_id(world, BOB), GMB_ACTOR_TEAM));
}

static void it_holds_vitals_that_go_on_flowing(void **state)
{
    gmb_world *world = restored(state);
    const gmb_actor ann = gmb_find_by_id(world, ANN);
    assert_number(health_of(world, ann), 100 - (4 + 4 + 16 + 3) * 0.75);
    assert_number(gmb_vital_get(world, ann, "stamina", GMB_VITAL_MAX), 240);
    assert_number(gmb_vital_get(world, ann, "stamina", GMB_VITAL_DRAIN), 10);
    assert_number(gmb_vital_get(world, ann, "stamina", GMB_VITAL_REGEN), 2);
    assert_flag(gmb_vital_get(world, ann, "stamina", GMB_VITAL_DRAIN_PAUSED), false);
    assert_number(gmb_vital_get(world, ann, "stamina", GMB_VITAL_VALUE), 180);

    /* The shield was hurt a second before the save, and rests for three. */
    OK(gmb_tick(world, 2));
    assert_number(gmb_vital_get(world, ann, "shield", GMB_VITAL_VALUE), 20);
    OK(gmb_tick(world, 1));
    assert_number(gmb_vital_get(world, ann, "shield", GMB_VITAL_VALUE), 24);
    assert_number(gmb_vital_get(world, ann, "stamina", GMB_VITAL_VALUE), 156);
}

static void it_holds_items_with_their_fields_and_timers(void **state)
{
    gmb_world *world = restored(state);
    const gmb_actor ann = gmb_find_by_id(world, ANN);
    gmb_item_list list;
    OK(gmb_actor_items(world, ann, NULL, &list));
    assert_string_equal(items_in(world, &list).text, "vest ring poison");

    const gmb_item vest = list.items[0];
    assert_number(charge_of(world, vest), 80.5 - (4 + 4 + 16 + 3) * 0.25);
    assert_number(gmb_item_get(world, vest, GMB_ITEM_MAX_CHARGE), 120);
    assert_number(gmb_item_get(world, vest, GMB_ITEM_ABSORPTION), 25);
    assert_number(gmb_item_get(world, vest, GMB_ITEM_PRIORITY), -2);
    assert_nil(gmb_item_get(world, vest, GMB_ITEM_SOURCE));
    assert_nil(gmb_item_get(world, vest, GMB_ITEM_REMAINING));
    assert_text(gmb_data_get(world, gmb_item_data(vest), "maker"), "Zo\xC3\xAB");
    assert_nil(charge_of(world, list.items[1]));

    const gmb_item poison = list.items[2];
    assert_number(gmb_item_get(world, poison, GMB_ITEM_STACKS), 2);
    assert_number(gmb_item_get(world, poison, GMB_ITEM_REMAINING), 7.5);
    assert_actor(gmb_item_get(world, poison, GMB_ITEM_SOURCE).actor, gmb_find_by_id(world, BOB));
    OK(gmb_tick(world, 1.25));
    assert_number(health_of(world, ann), 79.75);
    OK(gmb_tick(world, 0.25));
    assert_number(health_of(world, ann), 77.5);
}

static void it_holds_point_hits_and_reactions(void **state)
{
    gmb_world *world = restored(state);
    const gmb_point_hit *impact = gmb_actor_reaction(world, gmb_find_by_id(world, ANN));
    assert_non_null(impact);
    assert_string_equal(impact->bone, "Head");
    assert_string_equal(impact->region, "skull");
    assert_vector(impact->direction, 0, -1, 0);
    assert_vector(impact->location, 1.5, 2, 170);
    assert_exactly(impact->impulse, 107);
    assert_exactly(impact->weight, 0.75);

    impact = gmb_actor_last_hit(world, gmb_find_by_id(world, POST));
    assert_non_null(impact);
    assert_true(!impact->bone && !impact->region && !impact->has_direction);
    assert_vector(impact->location, 7, 8, 9);
    assert_null(gmb_actor_last_hit(world, gmb_find_by_id(world, BOB)));
}

static void it_holds_credit_for_a_kill(void **state)
{
    gmb_world *world = restored(state);
    const gmb_actor ann = gmb_find_by_id(world, ANN);
    OK(gmb_tick(world, 5));
    const gmb_hit *hit = preview(world, ann, 1000, NULL);
    assert_actor(hit->killer, gmb_find_by_id(world, BOB));
    assert_int_equal(hit->assist_count, 1);
    assert_actor(hit->assists[0], gmb_find_by_id(world, CORPSE));
    gmb_hit_release(world, hit);

    OK(gmb_tick(world, 0.001));
    hit = preview(world, ann, 1000, NULL);
    assert_int_equal(hit->assist_count, 0);
    gmb_hit_release(world, hit);
}

/* ---- What version 1 lacks -------------------------------------------------------------------- */

static gmb_item poison_of_ann(gmb_world *world)
{
    gmb_item_list list;
    OK(gmb_actor_items(world, gmb_find_by_id(world, ANN), "poison", &list));
    return list.items[0];
}

/* Version 1 does not say that the vest's source is gone, as opposed to none. */
static saved save_without_vest(gmb_world *world)
{
    gmb_item_list list;
    OK(gmb_actor_items(world, gmb_find_by_id(world, ANN), "vest", &list));
    OK(gmb_item_remove(world, list.items[0]));
    return save_of(world);
}

static void it_opens_as_the_state_that_the_same_calls_make_today(void **state)
{
    gmb_world *world = open_world();
    define_rules(world);
    play_to_the_fixture(world);
    const saved played = save_without_vest(world);
    close_world(world);
    assert_same_bytes(save_without_vest(restored(state)), played);
}

static void a_duration_is_the_definitions_or_else_what_remains(void **state)
{
    gmb_world *world = restored(state);
    assert_number(gmb_item_get(world, poison_of_ann(world), GMB_ITEM_DURATION), 10);
    PATCH(EFFECT, "poison", NUMBER("duration", 5));
    const saved save = fixture("version1.gmb");
    restore(world, &save);
    assert_number(gmb_item_get(world, poison_of_ann(world), GMB_ITEM_DURATION), 7.5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(it_holds_the_time_the_settings_and_the_generator),
        WORLD_TEST(it_holds_data_of_every_type),
        WORLD_TEST(it_holds_actors_with_their_ids_names_and_templates),
        WORLD_TEST(it_holds_the_fields_that_were_written_on_actors),
        WORLD_TEST(it_holds_vitals_that_go_on_flowing),
        WORLD_TEST(it_holds_items_with_their_fields_and_timers),
        WORLD_TEST(it_holds_point_hits_and_reactions),
        WORLD_TEST(it_holds_credit_for_a_kill),
        WORLD_TEST(it_opens_as_the_state_that_the_same_calls_make_today),
        WORLD_TEST(a_duration_is_the_definitions_or_else_what_remains),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
