/* The world's own fields, and its generator. */
#include "base/random.h"
#include "state/access.h"

enum { WRITABLE_WORLD_FIELDS = GMB_WORLD_TIME };

const char *gmb_world_field_name(int which)
{
    static const char *const names[] = {
        "friendly_fire",    "gravity",    "assist_window", "trace",  "max_chain", "max_memory",
        "mod_instructions", "mod_memory", "time",          "memory", "next_id"};
    return (size_t)which < COUNT_OF(names) ? names[which] : NULL;
}

gmb_value gmb_world_get(gmb_world *world, gmb_world_field which)
{
    if (!world) return gmbi_failed_value(world);
    const world_values *values = &world->state.values;
    switch (which) {
    case GMB_WORLD_FRIENDLY_FIRE: return gmb_number(values->friendly_fire);
    case GMB_WORLD_GRAVITY: return gmb_number(values->gravity);
    case GMB_WORLD_ASSIST_WINDOW: return gmb_number(gmbi_seconds(values->assist_window));
    case GMB_WORLD_TRACE: return gmb_boolean(world->options.trace);
    case GMB_WORLD_MAX_CHAIN: return gmb_number(world->options.max_chain);
    case GMB_WORLD_MAX_MEMORY: return gmb_number(world->heap.limit);
    case GMB_WORLD_MOD_INSTRUCTIONS: return gmb_number(world->options.mod_instructions);
    case GMB_WORLD_MOD_MEMORY: return gmb_number(world->options.mod_memory);
    case GMB_WORLD_TIME: return gmb_number(gmbi_seconds(values->now));
    case GMB_WORLD_MEMORY: return gmb_number((double)world->heap.used);
    case GMB_WORLD_NEXT_ID: return gmb_number((double)values->next_id);
    }
    return gmbi_no_such_field(world, (int)which);
}

static gmb_status check_setting(report *errors, gmb_world_field which, gmb_value value)
{
    const char *what = gmb_world_field_name((int)which);
    switch (which) {
    case GMB_WORLD_FRIENDLY_FIRE: return gmbi_check_number(errors, value, RANGE_AMOUNT, what);
    case GMB_WORLD_GRAVITY: return gmbi_check_number(errors, value, RANGE_POSITIVE, what);
    case GMB_WORLD_ASSIST_WINDOW: return gmbi_check_number(errors, value, RANGE_SECONDS, what);
    case GMB_WORLD_TRACE: return gmbi_check_boolean(errors, value, what);
    default: return gmbi_check_number(errors, value, RANGE_COUNT, what);
    }
}

gmb_status gmb_world_set(gmb_world *world, gmb_world_field which, gmb_value value)
{
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "change the world's settings"));
    CHECK(gmbi_check_writable(world, (int)which, gmb_world_field_name, WRITABLE_WORLD_FIELDS));
    CHECK(check_setting(&world->errors, which, value));
    world_values *values = &world->state.values;
    switch (which) {
    case GMB_WORLD_FRIENDLY_FIRE: values->friendly_fire = gmbi_snap(value.number); break;
    case GMB_WORLD_GRAVITY: values->gravity = value.number; break;
    case GMB_WORLD_ASSIST_WINDOW: values->assist_window = gmbi_flicks(value.number); break;
    case GMB_WORLD_TRACE: world->options.trace = value.boolean || world->call.previewed; break;
    case GMB_WORLD_MAX_CHAIN: world->options.max_chain = value.number; break;
    case GMB_WORLD_MAX_MEMORY: world->heap.limit = value.number; break;
    case GMB_WORLD_MOD_INSTRUCTIONS: world->options.mod_instructions = value.number; break;
    default: world->options.mod_memory = value.number;
    }
    return GMB_OK;
}

gmb_status gmb_seed(gmb_world *world, uint64_t seed)
{
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "seed the generator"));
    world->state.values.random = seed;
    return GMB_OK;
}

gmb_status gmb_random(gmb_world *world, double *fraction)
{
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "draw a random number"));
    CHECK(gmbi_check_output(world, fraction));
    *fraction = gmbi_random_fraction(&world->state.values.random);
    return GMB_OK;
}

gmb_status gmb_random_between(gmb_world *world, int64_t low, int64_t high, int64_t *result)
{
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "draw a random number"));
    CHECK(gmbi_check_output(world, result));
    if (low > high)
        return FAIL(&world->errors, GMB_INVALID, "the interval is empty: %.0f is above %.0f",
                    (double)low, (double)high);
    uint64_t offset =
        gmbi_random_up_to(&world->state.values.random, (uint64_t)high - (uint64_t)low);
    *result = (int64_t)((uint64_t)low + offset);
    return GMB_OK;
}
