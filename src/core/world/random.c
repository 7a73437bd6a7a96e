/* The world's random numbers. */
#include "base/random.h"
#include "odds/path.h"
#include "state/access.h"

gmb_status gmb_seed(gmb_world *world, uint64_t seed)
{
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "seed the generator"));
    gmbi_abandon_exactness(world);
    world->state.values.random = seed;
    return GMB_OK;
}

gmb_status gmb_random(gmb_world *world, double *fraction)
{
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "draw a random number"));
    CHECK(gmbi_check_output(world, fraction));
    gmbi_abandon_exactness(world);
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
    const uint64_t most = (uint64_t)high - (uint64_t)low;
    uint64_t offset = 0;
    if (most == 0 || !gmbi_choose_up_to(world, most, &offset))
        offset = gmbi_random_up_to(&world->state.values.random, most);
    *result = (int64_t)((uint64_t)low + offset);
    return GMB_OK;
}

gmb_status gmb_chance(gmb_world *world, double percent, bool *happens)
{
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "draw a random number"));
    CHECK(gmbi_check_output(world, happens));
    if (isnan(percent))
        return MISMATCH(&world->errors, gmb_number(percent), "the chance", "a percentage");
    *happens = percent >= 100;
    if (percent > 0 && percent < 100 && !gmbi_choose_whether(world, percent / 100, happens))
        *happens = gmbi_random_fraction(&world->state.values.random) < percent / 100;
    return GMB_OK;
}
