/* The world's own fields, and its generator. */
#include "base/random.h"
#include "state/access.h"
#include "state/instance_fields.h"

gmb_value gmb_world_get(gmb_world *world, gmb_world_field which)
{
    const instance_field *row =
        world ? gmbi_field_row(world, &gmbi_world_fields, (int)which) : NULL;
    if (!row) return gmbi_failed_value(world);
    switch (which) {
    case GMB_WORLD_MEMORY: return gmb_number((double)world->heap.used);
    case GMB_WORLD_NEXT_ID: return gmb_number((double)world->state.values.next_id);
    default: return gmbi_load_field(row, (const char *)world + row->offset);
    }
}

gmb_status gmb_world_set(gmb_world *world, gmb_world_field which, gmb_value value)
{
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "change the world's settings"));
    const instance_field *row = gmbi_writable_row(world, &gmbi_world_fields, (int)which);
    if (!row) return gmbi_failed(world);
    field_value setting;
    CHECK(gmbi_read_field(world, row, value, &setting));
    gmbi_store_field(row, world, 0, &setting);
    if (world->call.previewed) world->options.trace = true;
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
