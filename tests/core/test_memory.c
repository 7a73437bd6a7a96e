/* What must not allocate, and how much an actor may cost. */
#include "support.h"

#define assert_no_allocation(statement)                               \
    do {                                                              \
        const size_t allocations = ledger_of(world)->allocations;     \
        statement;                                                    \
        assert_int_equal(ledger_of(world)->allocations, allocations); \
    } while (0)

static void define_soldier(gmb_world *world)
{
    DEFINE(ITEM, "belt", NUMBER("absorption", 100), NUMBER("charge", 150), NUMBER("priority", 10));
    DEFINE(ITEM, "vest", NUMBER("absorption", 75), NUMBER("charge", 100), NUMBER("priority", 7));
    DEFINE(ITEM, "pads", NUMBER("absorption", 50), NUMBER("charge", 50), NUMBER("priority", 7));
    DEFINE(SKELETON, "body", TABLE("bones", NUMBER("head", 2)));
    DEFINE(TEMPLATE, "soldier", TEXT("skeleton", "body"), EMPTY("reaction"),
           FIELD("items", LIST(gmb_string("belt"), gmb_string("vest"), gmb_string("pads"))));
}

/* Returns how many hits it took. */
static int shoot_dead(gmb_world *world, gmb_actor target, gmb_name bone,
                      const gmb_hit_options *options)
{
    int hits = 0;
    for (gmb_outcome outcome = {.killed = false}; !outcome.killed; hits++) {
        assert_true(hits < 100);
        OK(gmb_actor_hit(world, target, 40, NULL, bone, options, &outcome));
    }
    return hits;
}

static void a_worlds_first_hits_allocate_nothing_up_to_breaks_and_death(void **state)
{
    gmb_world *world = *state;
    define_soldier(world);
    const gmb_actor ann = spawn(world, "soldier", NULL);
    assert_no_allocation(assert_int_equal(shoot_dead(world, ann, NULL, NULL), 10));
    assert_string_equal(inventory_of(world, ann).text, "");
}

static void a_source_a_bone_and_options_allocate_nothing(void **state)
{
    gmb_world *world = *state;
    define_soldier(world);
    const gmb_actor ann = spawn(world, "soldier", NULL);
    const gmb_name head = name_of(world, "head");
    gmb_hit_options options = GMB_HIT_OPTIONS_INIT;
    options.source = spawn(world, NULL, NULL);
    options.item = give(world, options.source, "pads");
    options.direction = options.location = &(gmb_vector){1, 0, 0};
    options.impulse = &(double){5};
    options.penetration = &(double){0};
    assert_no_allocation(assert_int_equal(shoot_dead(world, ann, head, &options), 5));
}

static void timers_that_a_hit_moves_or_ends_allocate_nothing(void **state)
{
    gmb_world *world = *state;
    DEFINE(EFFECT, "ward", NUMBER("absorption", 50), NUMBER("charge", 10), NUMBER("duration", 9),
           TABLE("max_bonus", NUMBER("health", 20)));
    DEFINE(EFFECT, "poison", NUMBER("every", 1), NUMBER("tick_damage", 5), NUMBER("resist", 10));
    PATCH(VITAL, "health", NUMBER("drain", 1));
    const gmb_actor ann = spawn(world, NULL, NULL);
    give(world, ann, "ward");
    give(world, ann, "poison");
    assert_no_allocation(OK(gmb_tick(world, 2)));
    assert_no_allocation(shoot_dead(world, ann, NULL, NULL));
    assert_string_equal(inventory_of(world, ann).text, "");
}

static void a_hit_allocates_nothing_while_a_preview_is_held(void **state)
{
    gmb_world *world = *state;
    const gmb_actor ann = spawn(world, NULL, NULL);
    const gmb_hit *held = preview(world, ann, 10, NULL);
    assert_no_allocation(hurt(world, ann, 10, NULL));
    gmb_hit_release(world, held);
}

static void change_everything(gmb_world *world, gmb_actor victim, gmb_actor bystander)
{
    const gmb_actor newcomer = spawn(world, "soldier", "newcomer");
    for (int i = 0; i < 40; i++)
        give(world, i % 2 ? newcomer : bystander, "poison");
    OK(gmb_data_set(world, gmb_world_data(), "who", gmb_actor_value(newcomer)));
    OK(gmb_data_set(world, gmb_actor_data(bystander), "mood", gmb_string("sour")));
    OK(gmb_vital_set(world, bystander, "health", GMB_VITAL_DRAIN, gmb_number(1)));
    listen_for(world, "remove", note_argument, NULL);
    OK(gmb_tick(world, 1.5));
    shoot_dead(world, victim, NULL, NULL);
    OK(gmb_actor_destroy(world, victim));
}

static void ending_a_try_allocates_nothing(void **state)
{
    gmb_world *world = *state;
    define_soldier(world);
    DEFINE(EFFECT, "poison", NUMBER("every", 1), NUMBER("duration", 2), NUMBER("tick_damage", 1),
           TEXT("stacking", "separate"));
    const gmb_actor ann = spawn(world, "soldier", "ann");
    const gmb_actor bob = spawn(world, "soldier", "bob");
    const gmb_actor cid = spawn(world, "soldier", "cid");
    give(world, ann, "poison");
    OK(gmb_data_set(world, gmb_actor_data(cid), "mood", gmb_string("fine")));
    const uint64_t outside = hash_of(world);

    OK(gmb_try_begin(world));
    change_everything(world, ann, cid);
    const uint64_t between = hash_of(world);
    OK(gmb_try_begin(world));
    change_everything(world, bob, cid);

    assert_no_allocation(OK(gmb_try_end(world)));
    assert_int_equal(hash_of(world), between);
    assert_no_allocation(OK(gmb_try_end(world)));
    assert_int_equal(hash_of(world), outside);
}

static void an_actor_wearing_three_armors_takes_at_most_a_kibibyte(void **state)
{
    gmb_world *world = *state;
    define_soldier(world);
    const size_t empty = ledger_of(world)->bytes;
    const gmb_actor attacker = spawn(world, NULL, NULL);

    /* At every size, so also just after a table has grown. */
    for (size_t count = 1; count <= 20000; count++) {
        char name[32];
        snprintf(name, sizeof name, "soldier %zu", count);
        attack(world, attacker, spawn(world, "soldier", name), 10);
        if (count >= 1000) assert_in_range(ledger_of(world)->bytes - empty, 1, count * 1024);
    }
}

static void parts_stats_and_flat_armor_allocate_nothing(void **state)
{
    gmb_world *world = *state;
    const gmb_actor older = spawn(world, NULL, NULL); /* than the stats */
    DEFINE_PLAIN(STAT, "power");
    DEFINE_PLAIN(STAT, "armor");
    DEFINE(DAMAGE_TYPE, "slash", FIELD("offense", LIST(MAP(TEXT("stat", "power")))),
           FIELD("defense", LIST(MAP(TEXT("stat", "armor"), NUMBER("half", 100)))));
    DEFINE(ITEM, "mail", NUMBER("reduction", 4), NUMBER("charge", 10),
           TABLE("stats", NUMBER("armor", 100)));
    OK(gmb_data_set(world, gmb_actor_own_stats(older), "power", gmb_number(100)));
    const gmb_actor ann = spawn(world, NULL, NULL);
    give(world, ann, "mail");
    const gmb_part parts[] = {{20, name_of(world, "slash")}, {10, NULL}};
    const gmb_hit_options options = {sizeof options, .source = older,
                                     .flat_penetration = &(double){0},
                                     .team = name_of(world, "red"), .bypass = GMB_BYPASS_AVOID};
    const double dealt[] = {22, 28, 50};
    for (size_t i = 0; i < LENGTH(dealt); i++) {
        gmb_outcome outcome;
        assert_no_allocation(
            OK(gmb_actor_hit_parts(world, ann, parts, 2, NULL, &options, &outcome)));
        assert_exactly(outcome.dealt, dealt[i]);
    }
    assert_true(gmb_actor_dead(world, ann));
}

static void heals_and_changes_of_gear_allocate_nothing(void **state)
{
    gmb_world *world = *state;
    DEFINE(ITEM, "torch", NUMBER("duration", 9), TEXT("slot", "hand"));
    const gmb_actor ann = spawn(world, NULL, NULL);
    const gmb_actor bob = spawn(world, NULL, NULL);
    const gmb_item torch = give(world, ann, "torch");
    give(world, bob, "torch");
    const gmb_heal_options options = {sizeof options, .source = bob, .item = torch};
    assert_no_allocation(OK(gmb_actor_heal_with(world, ann, 5, &options, NULL)));
    assert_no_allocation(OK(gmb_item_move(world, torch, bob)));
    assert_no_allocation(OK(gmb_item_equip(world, torch, NULL)));
}

/* A world's first try allocates its journal, so this is what the try has to copy. */
static size_t bytes_for_a_try(size_t bag_size)
{
    gmb_world *world = open_world();
    define_soldier(world);
    const gmb_actor ann = spawn(world, "soldier", NULL);
    const gmb_actor bob = spawn(world, "soldier", NULL);
    gmb_item middle = NOTHING;
    for (size_t i = 0; i < bag_size; i++) {
        const gmb_value options = MAP(FLAG("stowed", true));
        OK(gmb_actor_give(world, ann, "vest", options, i == bag_size / 2 ? &middle : NULL));
        OK(gmb_actor_give(world, bob, "vest", options, NULL));
    }
    assert_no_allocation(attack(world, bob, ann, 10));

    const size_t before = ledger_of(world)->bytes_asked_for;
    OK(gmb_try_begin(world));
    attack(world, bob, ann, 10);
    OK(gmb_item_move(world, middle, bob));
    OK(gmb_item_equip(world, middle, NULL));
    OK(gmb_actor_destroy(world, ann));
    OK(gmb_try_end(world));
    const size_t bytes = ledger_of(world)->bytes_asked_for - before;
    close_world(world);
    return bytes;
}

static void a_full_bag_makes_no_hit_or_try_dearer(void **state)
{
    (void)state;
    assert_true(bytes_for_a_try(10) > 0);
    assert_int_equal(bytes_for_a_try(GMB_MAX_STOWED - 1), bytes_for_a_try(10));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_worlds_first_hits_allocate_nothing_up_to_breaks_and_death),
        WORLD_TEST(a_source_a_bone_and_options_allocate_nothing),
        WORLD_TEST(timers_that_a_hit_moves_or_ends_allocate_nothing),
        WORLD_TEST(a_hit_allocates_nothing_while_a_preview_is_held),
        WORLD_TEST(ending_a_try_allocates_nothing),
        WORLD_TEST(an_actor_wearing_three_armors_takes_at_most_a_kibibyte),
        WORLD_TEST(parts_stats_and_flat_armor_allocate_nothing),
        WORLD_TEST(heals_and_changes_of_gear_allocate_nothing),
        cmocka_unit_test(a_full_bag_makes_no_hit_or_try_dearer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
