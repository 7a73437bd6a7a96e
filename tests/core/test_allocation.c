/* Fails each allocation of a scene in turn, and compares every step with a run in which none fails.
 */
#include "chaos_scene.h"
#include "digest.h"

enum { MOST_STEPS = 128 };

typedef struct fingerprint {
    uint64_t state;
    uint64_t actors; /* the actors that hooks leave alone */
    uint64_t definitions;
    size_t unreleased;
} fingerprint;

/* Before each step of the run with enough memory, and after the last. */
static fingerprint expected[MOST_STEPS + 1];

static void mix_definitions(uint64_t *digest, gmb_world *world)
{
    for (gmb_kind kind = GMB_KIND_VITAL; gmb_kind_name((int)kind); kind++) {
        for (size_t i = 0; i < gmb_names(world, kind).count; i++) {
            const char *name = gmb_defined_name(world, kind, gmb_names(world, kind).list[i].string);
            mix_value(digest, gmb_string(name));
            mix_value(digest, gmb_describe(world, kind, name));
            for (size_t layer = 0; gmb_describe_layer(world, kind, name, layer).count; layer++)
                mix_value(digest, gmb_describe_layer(world, kind, name, layer));
        }
    }
    for (size_t i = 0; gmb_mod_name(world, i); i++)
        mix_value(digest, gmb_string(gmb_mod_name(world, i)));
}

typedef struct run {
    chaos_heap heap;
    chaos_scene scene;
    size_t step;
    bool hooks_failed; /* so the bystander is no longer as in the run with enough memory */
} run;

/* Looking allocates too, which must neither fail nor count. */
static fingerprint take_fingerprint(run *trial)
{
    gmb_world *world = trial->scene.world;
    const chaos_heap heap = trial->heap;
    trial->heap.last_refused = 0;
    fingerprint print = {.state = hash_of(world), .unreleased = trial->scene.unreleased};
    mix_definitions(&print.definitions, world);
    /* A hook that fails to give the bystander something shifts the later ids of items. */
    for (gmb_actor actor = gmb_first_actor(world); actor.serial;
         actor = gmb_next_actor(world, actor))
        if (!gmb_actor_equal(actor, gmb_find_by_name(world, "bystander")))
            print.actors = print.actors * 31 + digest_of_actor(world, actor, WITHOUT_IDS);
    trial->heap.last_refused = heap.last_refused;
    trial->heap.requests = heap.requests;
    return print;
}

static void require(const run *trial, bool condition, const char *complaint)
{
    if (!condition)
        fail_msg("allocation %zu, step %zu (%s): %s (last message: %s)", trial->heap.first_refused,
                 trial->step, chaos_steps[trial->step].name, complaint,
                 gmb_message(trial->scene.world));
}

static void require_like(run *trial, fingerprint wanted, const char *complaint)
{
    const fingerprint found = take_fingerprint(trial);
    require(trial,
            found.actors == wanted.actors && found.definitions == wanted.definitions &&
                found.unreleased == wanted.unreleased &&
                (trial->hooks_failed || found.state == wanted.state),
            complaint);
}

static gmb_status take_step(run *trial)
{
    trial->scene.resume = NULL;
    return chaos_steps[trial->step].run(&trial->scene);
}

static int play_with_memory(void **state)
{
    (void)state;
    run trial = {.step = 0};
    trial.scene.world = chaos_heap_world(&trial.heap, 1);
    assert_true(chaos_step_count <= MOST_STEPS);
    for (; trial.step < chaos_step_count; trial.step++) {
        expected[trial.step] = take_fingerprint(&trial);
        require(&trial, take_step(&trial) == GMB_OK, "it fails with memory to spare");
    }
    expected[trial.step] = take_fingerprint(&trial);
    chaos_heap_close(&trial.heap, trial.scene.world);
    return 0;
}

/* The step has met a refusal. With memory back, the scene must get to where it should be. */
static void recover(run *trial, gmb_status status)
{
    trial->heap.last_refused = 0;
    if (status != GMB_OK)
        require(trial, strstr(gmb_message(trial->scene.world), "memory"), "the cause is not named");
    if (status == GMB_HOOK_FAILED) {
        trial->hooks_failed = true;
        if (trial->scene.resume)
            require(trial, trial->scene.resume(&trial->scene) == GMB_OK, "it cannot go on");
    } else if (status != GMB_OK) {
        require(trial, status == GMB_NO_MEMORY, "the status is wrong");
        require_like(trial, expected[trial->step], "the refused call changed something");
        require(trial, take_step(trial) == GMB_OK, "it fails again");
    }
    require_like(trial, expected[trial->step + 1], "the call was not carried out in full");
}

static void play_and_recover(run *trial)
{
    for (; trial->step < chaos_step_count; trial->step++) {
        const size_t refusals = trial->heap.refusals;
        const gmb_status status = take_step(trial);
        if (trial->heap.refusals > refusals)
            recover(trial, status);
        else
            require(trial, status == GMB_OK, "a later step fails");
    }
    trial->step--;
    require_like(trial, expected[chaos_step_count], "the scene ends differently");
}

/* Later steps may fail for want of what earlier ones would have made. */
static void play_without_memory(run *trial)
{
    for (; trial->step < chaos_step_count; trial->step++) {
        const bool is_refusing = trial->heap.requests >= trial->heap.first_refused;
        const fingerprint before = is_refusing ? take_fingerprint(trial) : expected[trial->step];
        const gmb_status status = take_step(trial);
        if (status != GMB_OK && status != GMB_HOOK_FAILED)
            require_like(trial, before, "the refused call changed something");
    }
}

/* `span` is how many requests in a row are refused. */
static void fail_each_allocation(size_t span, void (*play)(run *))
{
    for (size_t first = 1;; first++) {
        run trial = {.heap = {.first_refused = first, .last_refused = first + span - 1}};
        trial.scene.world = chaos_heap_world(&trial.heap, 1);
        if (trial.scene.world) {
            play(&trial);
            chaos_heap_close(&trial.heap, trial.scene.world);
        }
        assert_int_equal(trial.heap.used, 0);
        assert_int_equal(trial.scene.unreleased, 0);
        if (trial.heap.refusals > 0) continue;
        print_message("each of %zu allocations failed in turn\n", first - 1);
        assert_true(first > 300);
        return;
    }
}

static void test_one_allocation_fails(void **state)
{
    (void)state;
    fail_each_allocation(1, play_and_recover);
}

static void test_allocations_fail_until_the_call_returns(void **state)
{
    (void)state;
    fail_each_allocation(SIZE_MAX / 2, play_and_recover);
}

static void test_allocations_fail_for_good(void **state)
{
    (void)state;
    fail_each_allocation(SIZE_MAX / 2, play_without_memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_one_allocation_fails),
        cmocka_unit_test(test_allocations_fail_until_the_call_returns),
        cmocka_unit_test(test_allocations_fail_for_good),
    };
    return cmocka_run_group_tests(tests, play_with_memory, NULL);
}
