/* C that looks right must be right. */
#include "saves.h"

static gmb_actor spawn_at(gmb_world *world, double x)
{
    gmb_actor actor;
    OK(gmb_spawn(world, NULL, MAP(FIELD("position", gmb_xyz(x, 0, 0))), &actor));
    return actor;
}

static void zeroed_options_have_the_defaults(void **state)
{
    gmb_world *world = *state;
    const gmb_actor ann = spawn_at(world, 5);
    const gmb_actor bob = spawn(world, NULL, "bob");
    OK(gmb_blast(world, &(gmb_blast_options){.radius = 10, .amount = 50}, NULL));
    assert_number(health_of(world, ann), 75);
    OK(gmb_actor_hit(world, ann, 5, NULL, NULL, &(gmb_hit_options){.source = bob}, NULL));
    OK(gmb_actor_heal_with(world, ann, 50, &(gmb_heal_options){.cap = &(double){80}}, NULL));
    assert_number(health_of(world, ann), 80);
    gmb_world *other = gmb_world_create(&(gmb_world_options){.seed = 7});
    assert_non_null(other);
    OK(gmb_world_destroy(other));
}

static void after_the_init_macro_a_zero_is_a_zero(void **state)
{
    gmb_world *world = *state;
    const gmb_actor ann = spawn_at(world, 5);
    gmb_blast_options blast = GMB_BLAST_OPTIONS_INIT;
    blast.radius = 10;
    blast.amount = 50;
    blast.falloff = 0;
    OK(gmb_blast(world, &blast, NULL));
    blast.target_count = 0;
    OK(gmb_blast(world, &blast, NULL));
    assert_number(health_of(world, ann), 50);
}

typedef struct copies {
    gmb_hit by_value;
    const gmb_hit *whole;
    void *memory;
} copies;

static void copy_the_hit(gmb_world *world, const gmb_event *event, void *context)
{
    (void)world;
    copies *made = context;
    made->by_value = *event->hit;
    made->memory = malloc(gmb_hit_copy_size(event->hit));
    made->whole = gmb_hit_copy(event->hit, made->memory);
}

static void a_listener_can_copy_its_hit_which_is_not_the_last_preview(void **state)
{
    gmb_world *world = *state;
    DEFINE(ITEM, "vest", NUMBER("absorption", 25));
    const gmb_actor ann = spawn(world, NULL, "ann");
    const gmb_actor bob = spawn(world, NULL, "bob");
    give(world, bob, "vest");
    gmb_hit_release(world, preview(world, ann, 1, NULL));

    copies made;
    gmb_listener listener;
    OK(gmb_world_set(world, GMB_WORLD_TRACE, gmb_boolean(true)));
    OK(gmb_actor_on(world, bob, "hit", copy_the_hit, &made, &listener));
    gmb_outcome outcome;
    OK(gmb_actor_hit(world, bob, 200, NULL, NULL, NULL, &outcome));
    assert_exactly(outcome.absorbed, 50);
    assert_exactly(outcome.overkill, 50);
    assert_true(gmb_unlisten(world, listener));
    hurt(world, ann, 1, NULL);

    char text[256];
    gmb_hit_format(&made.by_value, text, sizeof text);
    assert_string_equal(text, "200 generic on bob: dealt 100 (50 overkill), killed");
    assert_string_equal(gmb_hit_step(made.whole, 0)->by, "vest");
    free(made.memory);
}

static void destroy_the_actor(gmb_world *world, const gmb_event *event, void *context)
{
    (void)context;
    OK(gmb_actor_destroy(world, event->actor));
}

static void a_list_of_actors_survives_their_destruction(void **state)
{
    gmb_world *world = *state;
    OK(gmb_on(world, "death", destroy_the_actor, NULL, NULL));
    gmb_actor actors[5];
    for (size_t i = 0; i < LENGTH(actors); i++)
        spawn(world, NULL, NULL);
    assert_int_equal(gmb_list_actors(world, actors, 2), LENGTH(actors));
    gmb_list_actors(world, actors, LENGTH(actors));
    for (size_t i = 0; i < LENGTH(actors); i++)
        hurt(world, actors[i], 100, NULL);
    assert_true(GMB_IS_NONE(gmb_first_actor(world)));
}

static void an_export_leaves_a_saves_bytes_alone(void **state)
{
    gmb_world *world = *state;
    const gmb_actor ann = spawn(world, NULL, "ann");
    const void *save = NULL;
    const void *other = NULL;
    size_t size = 0;
    size_t other_size = 0;
    OK(gmb_save(world, &save, &size));
    OK(gmb_actor_export(world, ann, &other, &other_size));
    OK(gmb_actor_merge_key(world, ann, &other, &other_size));
    assert_int_equal(strlen(other), other_size);
    OK(gmb_restore(world, save, size, NULL));
}

static void bytes_with_zeroes_are_a_value(void **state)
{
    gmb_world *world = *state;
    const char bytes[] = {'a', 0, 'b'};
    OK(gmb_data_set(world, gmb_world_data(), "blob", gmb_bytes(bytes, sizeof bytes)));
    const gmb_value stored = gmb_data_get(world, gmb_world_data(), "blob");
    assert_int_equal(stored.count, sizeof bytes);
    assert_memory_equal(gmb_to_string(stored, ""), "a\0b", sizeof bytes + 1);
    FAILS(gmb_spawn(world, NULL, MAP(FIELD("name", gmb_bytes(bytes, 1))), NULL), GMB_INVALID,
          "not bytes");
}

static gmb_value fail_on_purpose(gmb_world *world, const gmb_event *event, void *context)
{
    (void)world;
    (void)event;
    ++*(int *)context;
    return gmb_failure("oops");
}

static void a_call_whose_hook_failed_was_carried_out(void **state)
{
    gmb_world *world = *state;
    int calls = 0;
    const gmb_status status = gmb_queue(world, gmb_callback(fail_on_purpose, &calls));
    FAILS(status, GMB_HOOK_FAILED, "oops");
    assert_true(gmb_carried_out(status) && calls == 1);
    assert_false(gmb_carried_out(gmb_tick(world, -1)));
}

static void another_worlds_handle_is_called_one(void **state)
{
    gmb_world *world = *state;
    gmb_world *other = open_world();
    spawn(world, NULL, NULL);
    FAILS(gmb_actor_destroy(world, spawn(other, NULL, NULL)), GMB_STALE, "the world that made it");
    close_world(other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(zeroed_options_have_the_defaults),
        WORLD_TEST(after_the_init_macro_a_zero_is_a_zero),
        WORLD_TEST(a_listener_can_copy_its_hit_which_is_not_the_last_preview),
        WORLD_TEST(a_list_of_actors_survives_their_destruction),
        WORLD_TEST(an_export_leaves_a_saves_bytes_alone),
        WORLD_TEST(bytes_with_zeroes_are_a_value),
        WORLD_TEST(a_call_whose_hook_failed_was_carried_out),
        WORLD_TEST(another_worlds_handle_is_called_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
