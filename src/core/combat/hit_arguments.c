#include "combat/hit_arguments.h"

static inline gmb_status read_vector(report *errors, const gmb_vector *given, const char *what,
                                     gmb_vector *vector, bool *has_vector)
{
    if (!given) return GMB_OK;
    *vector = *given;
    *has_vector = true;
    return gmbi_check_vector(errors, given, what);
}

static inline gmb_status read_number(report *errors, const double *given, range allowed,
                                     const char *what, double *number)
{
    if (!given) return GMB_OK;
    CHECK(gmbi_check_range(errors, *given, allowed, what));
    *number = gmbi_snap(*given);
    return GMB_OK;
}

gmb_status gmbi_set_hit_data(gmb_world *world, hit_state *hit, gmb_value data)
{
    if (data.count == 0) return GMB_OK;
    CHECK(gmbi_provide_record(world, hit));
    gmb_status status = gmbi_data_merge(&world->heap, &hit->record->data, data);
    hit->record->shown.has_data = hit->record->data != NULL;
    if (status != GMB_OK) gmbi_close_hit(world, hit);
    return status;
}

gmb_status gmbi_read_hit_options(gmb_world *world, hit_state *hit, const gmb_hit_options *options)
{
    report *errors = &world->errors;
    if (options->size != sizeof *options)
        return FAIL(errors, GMB_INVALID, "start gmb_hit_options from GMB_HIT_OPTIONS_INIT");

    CHECK(gmbi_read_source(world, options->source, &hit->source));
    if (options->item.serial) {
        const item_state *item = gmbi_read_item(world, options->item);
        if (!item) return gmbi_failed(world);
        gmbi_set_hit_item(hit, item);
    }
    CHECK(read_vector(errors, options->direction, "'direction'", &hit->direction,
                      &hit->has_direction));
    CHECK(read_vector(errors, options->location, "'location'", &hit->location, &hit->has_location));
    CHECK(read_number(errors, options->impulse, RANGE_AMOUNT, "'impulse'", &hit->impulse));
    CHECK(read_number(errors, options->penetration, RANGE_PERCENT, "'penetration'",
                      &hit->parts->penetration));
    if (!options->data) return GMB_OK;

    gmb_value data = *options->data;
    CHECK(gmbi_read_data(world, &data));
    return gmbi_set_hit_data(world, hit, data);
}
