#include "combat/hit_arguments.h"

static gmb_status read_vector(report *errors, const gmb_vector *given, const char *what,
                              gmb_vector *vector, bool *has_vector)
{
    if (!given) return GMB_OK;
    *vector = *given;
    *has_vector = true;
    return gmbi_check_vector(errors, *given, what);
}

static gmb_status read_number(report *errors, const double *given, range allowed, const char *what,
                              double *number)
{
    if (!given) return GMB_OK;
    CHECK(gmbi_check_range(errors, *given, allowed, what));
    *number = gmbi_snap(*given);
    return GMB_OK;
}

gmb_status gmbi_read_hit_options(gmb_world *world, hit_state *hit, const gmb_hit_options *options)
{
    report *errors = &world->errors;
    gmb_hit *shown = &hit->shown;
    if (options->size != sizeof *options)
        return FAIL(errors, GMB_INVALID, "start gmb_hit_options from GMB_HIT_OPTIONS_INIT");

    CHECK(gmbi_read_source(world, options->source, &hit->source));
    shown->source = gmbi_actor_handle(hit->source);
    if (options->item.serial) {
        const item_state *item = gmbi_read_item(world, options->item);
        if (!item) return gmbi_failed(world);
        gmbi_set_hit_item(hit, item);
    }
    CHECK(read_vector(errors, options->direction, "'direction'", &shown->direction,
                      &shown->has_direction));
    CHECK(read_vector(errors, options->location, "'location'", &shown->location,
                      &shown->has_location));
    CHECK(read_number(errors, options->impulse, RANGE_AMOUNT, "'impulse'", &shown->impulse));
    CHECK(read_number(errors, options->penetration, RANGE_PERCENT, "'penetration'",
                      &shown->penetration));
    if (!options->data) return GMB_OK;

    gmb_value data = *options->data;
    CHECK(gmbi_read_data(world, &data));
    CHECK(gmbi_data_merge(&world->heap, &hit->data, data));
    shown->has_data = hit->data != NULL;
    return GMB_OK;
}
