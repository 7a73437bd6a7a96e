#include "world/give_request.h"

#include "state/access.h"
#include "state/stats.h"
#include "world/item_fields.h"
#include "world/options.h"

enum { OPTION_DURATION, OPTION_SOURCE, OPTION_DATA, OPTION_STATS, OPTION_STOWED };
static const char *const own_options[] = {[OPTION_DURATION] = "duration",
                                          [OPTION_SOURCE] = "source",
                                          [OPTION_DATA] = "data",
                                          [OPTION_STATS] = "stats",
                                          [OPTION_STOWED] = "stowed"};
static const option_table give_options = {"give", "the options of give", own_options,
                                          COUNT_OF(own_options), &gmbi_item_fields};

const char *gmb_give_option_name(int index)
{
    return gmbi_option_name(&give_options, index);
}

const definition *gmbi_read_givable(gmb_world *world, const char *text)
{
    const definition *form = gmbi_require(&world->catalog, SPACE_ITEM, text);
    if (!form) return NULL;
    const char *key = NULL;
    if (form->item.tick_type && !gmbi_read_type(world, form->item.tick_type))
        key = "tick_type";
    else if (gmbi_require_stats(world, &form->item.stats) != GMB_OK)
        key = "stats";
    else if (gmbi_require_stats(world, &form->item.stat_scale) != GMB_OK)
        key = "stat_scale";
    if (!key) return form;
    gmbi_report(&world->errors, GMB_INVALID, "in '%s' of '%s': %s", key, form->name->text,
                world->errors.message);
    return NULL;
}

static gmb_status read_source(give_request *request, const gmb_value *source)
{
    gmb_world *world = request->world;
    if (!source) return GMB_OK;
    if (source->type != GMB_ACTOR) return MISMATCH(&world->errors, *source, "'source'", "an actor");
    request->source = gmbi_read_actor(world, source->actor, "source");
    return request->source ? GMB_OK : gmbi_failed(world);
}

static gmb_status read_lifetime(give_request *request, const gmb_value *duration)
{
    gmb_world *world = request->world;
    if (!duration && request->form->item.duration)
        duration = gmbi_map_find(request->form->fields, "duration");
    const field_value *remaining = &request->fields[GMB_ITEM_REMAINING];
    if (duration)
        CHECK(
            gmbi_read_deadline(world, *duration, RANGE_PERIOD, "'duration'", &request->expires_at));
    if (duration) request->duration = gmbi_flicks(duration->number);
    if (!remaining->given) return GMB_OK;
    request->expires_at = gmbi_later(gmbi_now(world), remaining->time);
    if (remaining->time > request->duration) request->duration = remaining->time;
    return GMB_OK;
}

gmb_status gmbi_check_gear(gmb_world *world, const definition *form, const char *action)
{
    if (form->kind != GMB_KIND_EFFECT) return GMB_OK;
    return FAIL(
        &world->errors, GMB_INVALID,
        "'%s' is an effect, and only gear can be %s; define it with world:item, or remove it "
        "and give another",
        form->name->text, action);
}

static gmb_status read_stowed(give_request *request, const gmb_value *stowed)
{
    if (!stowed) return GMB_OK;
    CHECK(gmbi_check_boolean(&request->world->errors, *stowed, "'stowed'"));
    request->stowed = stowed->boolean;
    return request->stowed ? gmbi_check_gear(request->world, request->form, "stowed") : GMB_OK;
}

gmb_status gmbi_read_give_options(give_request *request, gmb_value options)
{
    gmb_world *world = request->world;
    given_options given;
    CHECK(gmbi_sort_options(world, &give_options, options, &given));
    for (size_t i = 0; i < gmbi_item_fields.count; i++) {
        if (!given.fields[i]) continue;
        CHECK(
            gmbi_read_item_field(world, (gmb_item_field)i, *given.fields[i], &request->fields[i]));
        request->needs_details |= gmbi_item_fields.rows[i].in_details;
    }
    if (given.own[OPTION_DATA]) request->data = *given.own[OPTION_DATA];
    CHECK(gmbi_read_data(world, &request->data));
    if (given.own[OPTION_STATS]) request->stats = *given.own[OPTION_STATS];
    CHECK(gmbi_check_stats(world, &request->stats));
    CHECK(read_stowed(request, given.own[OPTION_STOWED]));
    CHECK(read_source(request, given.own[OPTION_SOURCE]));
    request->needs_details |= request->data.count || request->stats.count || request->source;
    return read_lifetime(request, given.own[OPTION_DURATION]);
}
