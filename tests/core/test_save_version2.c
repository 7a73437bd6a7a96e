/* fixtures/version2.gmb uses every part of version 2 of the save format, and fixtures/export2.gmb
 * every part of an export. They are never written again: every later release must open them, and
 * find in them what these tests find. */
#include "saves.h"

enum { ANN = 1, BOB = 2, WOLF = 3, CORPSE = 5, POST = 6, VISITOR = 7 };

static void define_rules(gmb_world *world)
{
    DEFINE(STAT, "Might", NUMBER("base", 10));
    DEFINE_PLAIN(STAT, "luck");
    DEFINE(VITAL, "stamina", NUMBER("max", 200), NUMBER("drain", 20), FLAG("drain_paused", true));
    DEFINE(VITAL, "shield", NUMBER("max", 50), NUMBER("regen", 4), NUMBER("regen_delay", 8));
    DEFINE(DAMAGE_TYPE, "bullet", NUMBER("impulse", 107));
    DEFINE(SKELETON, "body", TABLE("bones", NUMBER("Head", 2)),
           TABLE("regions", ONLY("skull", "Head")));
    DEFINE(TEMPLATE, "soldier", TEXT("skeleton", "body"),
           TABLE("vitals", EMPTY("stamina"), EMPTY("shield")),
           TABLE("reaction", NUMBER("recover", 8)));
    DEFINE(ITEM, "vest", NUMBER("absorption", 50), NUMBER("charge", 100));
    DEFINE(ITEM, "ring", TABLE("max_bonus", NUMBER("health", 250)));
    DEFINE(ITEM, "torch", NUMBER("duration", 20), NUMBER("every", 3), NUMBER("tick_heal", 1));
    DEFINE(EFFECT, "poison", NUMBER("duration", 10), NUMBER("every", 2), NUMBER("tick_damage", 1),
           FLAG("per_source", true));
}

static gmb_item give_with(gmb_world *world, gmb_actor actor, const char *name, gmb_value options)
{
    gmb_item item = NOTHING;
    OK(gmb_actor_give(world, actor, name, options, &item));
    return item;
}

static gmb_actor spawn_with(gmb_world *world, const char *template_name, gmb_value options)
{
    gmb_actor actor = NOBODY;
    OK(gmb_spawn(world, template_name, options, &actor));
    return actor;
}

/* ---- How they were made ---------------------------------------------------------------------- */

/* Her items' ids are 1 to 7, in the order of these gives. */
static void equip_ann(gmb_world *world, gmb_actor ann, gmb_actor wolf, gmb_actor ghost)
{
    const gmb_item vest = give_with(
        world, ann, "vest",
        MAP(FLAG("stowed", true), NUMBER("charge", 80.5), NUMBER("max_charge", 120),
            NUMBER("absorption", 25), NUMBER("priority", -2), TABLE("stats", NUMBER("might", 2.5)),
            TABLE("data", TEXT("maker", "Zo\xC3\xAB"))));
    give(world, ann, "ring");
    give_with(world, ann, "poison", MAP(ACTOR("source", wolf), NUMBER("tick_damage", 4)));
    give_with(world, ann, "poison", MAP(ACTOR("source", ghost), NUMBER("duration", 30)));
    give_with(world, ann, "poison", MAP(ACTOR("source", ann), NUMBER("stacks", 2)));
    const gmb_item torch = give_with(world, ann, "torch", MAP(NUMBER("tick_heal", 5)));
    give_with(world, ann, "ring", MAP(FLAG("stowed", true)));
    OK(gmb_tick(world, 0.5));
    OK(gmb_item_stow(world, torch));
    OK(gmb_item_equip(world, vest, NULL));

    OK(gmb_vital_set(world, ann, "health", GMB_VITAL_MAX, gmb_number(120)));
    OK(gmb_vital_set(world, ann, "stamina", GMB_VITAL_DRAIN, gmb_number(10)));
    OK(gmb_vital_set(world, ann, "stamina", GMB_VITAL_REGEN, gmb_number(2)));
    OK(gmb_vital_set(world, ann, "stamina", GMB_VITAL_DRAIN_PAUSED, gmb_boolean(false)));
}

static void shoot(gmb_world *world, gmb_actor target, gmb_actor source)
{
    gmb_hit_options options = GMB_HIT_OPTIONS_INIT;
    options.source = source;
    options.direction = &(gmb_vector){0, -1, 0};
    options.location = &(gmb_vector){1.5, 2, 170};
    OK(gmb_actor_hit(world, target, 8, name_of(world, "bullet"), name_of(world, "head"), &options,
                     NULL));
    OK(gmb_vital_remove(world, target, "shield", 30, NULL));
}

/* He was shot five seconds before he left his world, which is before this one began. */
static saved export_of_a_visitor(void)
{
    gmb_world *world = open_world();
    define_rules(world);
    const gmb_actor visitor = spawn(world, "soldier", "visitor");
    shoot(world, visitor, NOBODY);
    OK(gmb_tick(world, 5));
    const saved exported = export_of(world, visitor);
    close_world(world);
    return exported;
}

static void play_to_the_fixture(gmb_world *world)
{
    OK(gmb_seed(world, 0x0123456789ABCDEFU));
    OK(gmb_world_set(world, GMB_WORLD_FRIENDLY_FIRE, gmb_number(0.25)));
    const gmb_actor ann = spawn_with(world, "soldier",
                                     MAP(TEXT("name", "ann"), TEXT("team", "blue"),
                                         FIELD("position", gmb_xyz(1, -2, 0.5)),
                                         TABLE("stats", NUMBER("might", 5), NUMBER("luck", -1))));
    const gmb_actor bob = spawn(world, NULL, "bob");
    const gmb_actor wolf = spawn_with(world, NULL, MAP(ACTOR("master", bob), TEXT("team", "blue")));
    const gmb_actor ghost = spawn(world, NULL, "ghost");
    OK(gmb_actor_kill(world, spawn(world, NULL, "corpse"), NULL, NOBODY, NULL));
    spawn_with(world, NULL,
               MAP(FLAG("invulnerable", true), FLAG("immune", true), FLAG("uses_armor", false),
                   NUMBER("damage_taken", 0.5), NUMBER("damage_dealt", 3), NUMBER("healing", 0)));
    equip_ann(world, ann, wolf, ghost);

    const gmb_field data[] = {FLAG("no", false), FLAG("yes", true), NUMBER("debt", -0.125),
                              TEXT("motto", ""), ACTOR("me", ann),  ACTOR("friend", bob)};
    for (size_t i = 0; i < LENGTH(data); i++)
        OK(gmb_data_set(world, gmb_actor_data(ann), data[i].key, data[i].value));
    OK(gmb_data_set(world, gmb_world_data(), "leader", gmb_actor_value(ann)));
    OK(gmb_actor_set(world, wolf, GMB_ACTOR_TEAM, gmb_string("red")));
    shoot(world, ann, ghost);
    OK(gmb_actor_destroy(world, ghost));
    OK(gmb_tick(world, 1));
    const saved visitor = export_of_a_visitor();
    import(world, &visitor);
}

/* ---- What they hold -------------------------------------------------------------------------- */

/* Ann is in both fixtures. Each of these tests runs on the save and on the export. */
static int restore_the_save(void **state)
{
    set_up_world(state);
    define_rules(*state);
    const saved save = fixture("version2.gmb");
    restore(*state, &save);
    return 0;
}

static int import_the_export(void **state)
{
    set_up_world(state);
    define_rules(*state);
    gmb_world *world = *state;
    OK(gmb_world_set(world, GMB_WORLD_FRIENDLY_FIRE, gmb_number(0.25)));
    const saved exported = fixture("export2.gmb");
    import(world, &exported);
    return 0;
}

enum { RING, WOLFS_POISON, GHOSTS_POISON, OWN_POISON, VEST };

static gmb_item held_by_ann(gmb_world *world, size_t index)
{
    gmb_item_list list;
    OK(gmb_actor_items(world, gmb_find_by_id(world, ANN), NULL, &list));
    assert_string_equal(items_in(world, &list).text, "ring poison poison poison vest");
    return list.items[index];
}

static void ann_has_her_fields_data_and_stats(void **state)
{
    gmb_world *world = *state;
    const gmb_actor ann = gmb_find_by_id(world, ANN);
    assert_text(gmb_actor_get(world, ann, GMB_ACTOR_NAME), "ann");
    assert_text(gmb_actor_get(world, ann, GMB_ACTOR_TEAM), "blue");
    assert_value(gmb_actor_get(world, ann, GMB_ACTOR_POSITION), gmb_xyz(1, -2, 0.5));
    assert_flag(gmb_data_get(world, gmb_actor_data(ann), "no"), false);
    assert_flag(gmb_data_get(world, gmb_actor_data(ann), "yes"), true);
    assert_number(gmb_data_get(world, gmb_actor_data(ann), "debt"), -0.125);
    assert_text(gmb_data_get(world, gmb_actor_data(ann), "motto"), "");
    assert_actor(gmb_data_get(world, gmb_actor_data(ann), "me").actor, ann);

    double value = 0;
    OK(gmb_actor_stat(world, ann, name_of(world, "might"), &value));
    assert_exactly(value, 10 + 5 + 2.5);
    OK(gmb_actor_stat(world, ann, name_of(world, "luck"), &value));
    assert_exactly(value, -1);

    const gmb_point_hit *impact = gmb_actor_reaction(world, ann);
    assert_string_equal(impact->bone, "Head");
    assert_string_equal(impact->region, "skull");
    assert_vector(impact->direction, 0, -1, 0);
    assert_vector(impact->location, 1.5, 2, 170);
    assert_exactly(impact->impulse, 107);
    assert_exactly(impact->weight, 0.875);
}

static void anns_vitals_go_on(void **state)
{
    gmb_world *world = *state;
    const gmb_actor ann = gmb_find_by_id(world, ANN);
    assert_number(health_of(world, ann), 88);
    assert_number(gmb_vital_get(world, ann, "health", GMB_VITAL_MAX), 120);
    OK(gmb_tick(world, 8));
    assert_number(gmb_vital_get(world, ann, "stamina", GMB_VITAL_VALUE), 200 - 9 * 8);
    assert_number(gmb_vital_get(world, ann, "shield", GMB_VITAL_VALUE), 24);

    /* Her own max is -130, and only the floor keeps her alive without the ring. */
    OK(gmb_item_remove(world, held_by_ann(world, RING)));
    assert_number(gmb_vital_get(world, ann, "health", GMB_VITAL_MAX), 1);
}

static void anns_vest_has_its_fields(void **state)
{
    gmb_world *world = *state;
    const gmb_item vest = held_by_ann(world, VEST);
    assert_number(charge_of(world, vest), 76.5);
    assert_number(gmb_item_get(world, vest, GMB_ITEM_MAX_CHARGE), 120);
    assert_number(gmb_item_get(world, vest, GMB_ITEM_ABSORPTION), 25);
    assert_number(gmb_item_get(world, vest, GMB_ITEM_PRIORITY), -2);
    assert_text(gmb_data_get(world, gmb_item_data(vest), "maker"), "Zo\xC3\xAB");
}

static void anns_poisons_remember_their_sources(void **state)
{
    gmb_world *world = *state;
    const gmb_actor ann = gmb_find_by_id(world, ANN);
    const gmb_item ghosts = held_by_ann(world, GHOSTS_POISON);
    assert_number(gmb_item_get(world, ghosts, GMB_ITEM_DURATION), 30);
    assert_number(gmb_item_get(world, ghosts, GMB_ITEM_REMAINING), 28.5);
    assert_nil(gmb_item_get(world, ghosts, GMB_ITEM_SOURCE));
    assert_actor(gmb_item_get(world, held_by_ann(world, OWN_POISON), GMB_ITEM_SOURCE).actor, ann);

    /* The wolf was her teammate when it bit, so a quarter of its 4 counts. */
    OK(gmb_tick(world, 0.5));
    assert_number(health_of(world, ann), 88 - (1 + 1 + 2) * 0.75);

    /* A give without a source does not take the ghost's copy for its own. */
    assert_false(gmb_item_equal(give(world, ann, "poison"), ghosts));
}

static void anns_stowed_torch_waits(void **state)
{
    gmb_world *world = *state;
    const gmb_actor ann = gmb_find_by_id(world, ANN);
    for (size_t i = WOLFS_POISON; i <= OWN_POISON; i++)
        OK(gmb_item_set(world, held_by_ann(world, i), GMB_ITEM_TICK_DAMAGE, gmb_number(0)));
    const gmb_item spare_ring = gmb_first_stowed(world, ann);
    const gmb_item torch = gmb_next_stowed(world, spare_ring);
    assert_text(gmb_item_get(world, spare_ring, GMB_ITEM_NAME), "ring");
    assert_int_equal(gmb_next_stowed(world, torch).serial, 0);

    OK(gmb_tick(world, 100));
    assert_number(gmb_item_get(world, torch, GMB_ITEM_REMAINING), 19.5);
    OK(gmb_item_equip(world, torch, NULL));
    OK(gmb_tick(world, 2.25));
    assert_number(health_of(world, ann), 88);
    OK(gmb_tick(world, 0.25));
    assert_number(health_of(world, ann), 93);
}

static void the_save_holds_ids_masters_and_credit(void **state)
{
    gmb_world *world = *state;
    const gmb_actor ann = gmb_find_by_id(world, ANN);
    const gmb_actor bob = gmb_find_by_id(world, BOB);
    const gmb_actor wolf = gmb_find_by_id(world, WOLF);
    assert_number(gmb_world_get(world, GMB_WORLD_TIME), 1.5);
    assert_actor(gmb_data_get(world, gmb_world_data(), "leader").actor, ann);
    assert_actor(gmb_data_get(world, gmb_actor_data(ann), "friend").actor, bob);
    assert_number(gmb_item_get(world, held_by_ann(world, VEST), GMB_ITEM_ID), 1);
    assert_number(gmb_item_get(world, gmb_first_stowed(world, ann), GMB_ITEM_ID), 7);
    assert_actor(gmb_actor_get(world, wolf, GMB_ACTOR_MASTER).actor, bob);
    assert_true(gmb_actor_dead(world, gmb_find_by_id(world, CORPSE)));
    assert_number(gmb_actor_get(world, gmb_find_by_id(world, POST), GMB_ACTOR_DAMAGE_DEALT), 3);

    OK(gmb_actor_destroy(world, wolf));
    OK(gmb_tick(world, 0.5));
    const gmb_hit *fatal = preview(world, ann, 1000, NULL);
    assert_actor(fatal->killer, bob);
    gmb_hit_release(world, fatal);
}

static void the_save_holds_times_before_0(void **state)
{
    gmb_world *world = *state;
    const gmb_actor visitor = gmb_find_by_id(world, VISITOR);
    assert_exactly(gmb_actor_reaction(world, visitor)->weight, 0.375);
    OK(gmb_tick(world, 4));
    assert_number(gmb_vital_get(world, visitor, "shield", GMB_VITAL_VALUE), 24);
}

/* ---- Version 3 writes the same body for them ------------------------------------------------- */

static void the_same_calls_write_the_same_bytes(void **state)
{
    gmb_world *world = *state;
    define_rules(world);
    play_to_the_fixture(world);
    assert_same_bytes(save_of(world), as_latest_version(fixture("version2.gmb")));
    assert_same_bytes(export_of(world, gmb_find_by_id(world, ANN)),
                      as_latest_version(fixture("export2.gmb")));
}

static void ann_exports_as_the_same_bytes_again(void **state)
{
    assert_same_bytes(export_of(*state, gmb_find_by_id(*state, ANN)),
                      as_latest_version(fixture("export2.gmb")));
}

static void saved_again_it_is_the_same_bytes_and_its_checksum_is_the_hash(void **state)
{
    const saved save = as_latest_version(fixture("version2.gmb"));
    assert_same_bytes(save_of(*state), save);
    uint64_t checksum = 0;
    for (size_t i = 1; i <= sizeof checksum; i++)
        checksum = checksum << 8U | save.bytes[save.size - i];
    assert_int_equal(hash_of(*state), checksum);
}

#define ON_THE_SAVE(test) cmocka_unit_test_setup_teardown(test, restore_the_save, tear_down_world)
#define ON_BOTH(test) \
    ON_THE_SAVE(test), cmocka_unit_test_setup_teardown(test, import_the_export, tear_down_world)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_BOTH(ann_has_her_fields_data_and_stats),
        ON_BOTH(anns_vitals_go_on),
        ON_BOTH(anns_vest_has_its_fields),
        ON_BOTH(anns_poisons_remember_their_sources),
        ON_BOTH(anns_stowed_torch_waits),
        ON_THE_SAVE(the_save_holds_ids_masters_and_credit),
        ON_THE_SAVE(the_save_holds_times_before_0),
        WORLD_TEST(the_same_calls_write_the_same_bytes),
        ON_BOTH(ann_exports_as_the_same_bytes_again),
        ON_THE_SAVE(saved_again_it_is_the_same_bytes_and_its_checksum_is_the_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
