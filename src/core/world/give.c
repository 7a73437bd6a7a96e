#include "world/give.h"

#include "combat/removal.h"
#include "state/access.h"
#include "state/call.h"
#include "state/entities.h"
#include "state/faults.h"
#include "state/hooks.h"
#include "state/items.h"
#include "state/refresh.h"
#include "state/stats.h"
#include "state/vitals.h"
#include "world/item_fields.h"
#include "world/options.h"

enum { OPTION_DURATION, OPTION_SOURCE, OPTION_DATA, OPTION_STATS };
static const char *const own_options[] = {[OPTION_DURATION] = "duration",
                                          [OPTION_SOURCE] = "source",
                                          [OPTION_DATA] = "data",
                                          [OPTION_STATS] = "stats"};
static const option_table give_options = {"give", "the options of give", own_options,
                                          COUNT_OF(own_options), &gmbi_item_fields};

const char *gmb_give_option_name(int index)
{
    return gmbi_option_name(&give_options, index);
}

typedef struct give_request {
    gmb_world *world;
    actor_state *actor;
    const definition *form;
    field_value fields[MAX_INSTANCE_FIELDS];
    bool needs_details;
    gmb_value data, stats;
    const actor_state *source;
    flicks expires_at, duration;
} give_request;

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

static gmb_status read_options(give_request *request, gmb_value options)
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
    CHECK(read_source(request, given.own[OPTION_SOURCE]));
    request->needs_details |= request->data.count || request->stats.count || request->source;
    return read_lifetime(request, given.own[OPTION_DURATION]);
}

static bool is_blocked(const give_request *request)
{
    if (gmbi_matches_any(request->form, &request->actor->definition->actor.blocks)) return true;
    for (const item_state *item = request->actor->items; item; item = item->next)
        if (gmbi_matches_any(request->form, &item->definition->item.blocks)) return true;
    return false;
}

static bool is_accepted(const give_request *request)
{
    if (is_blocked(request)) return false;
    const bound_hook *accept = request->form->hooks[GMB_ACCEPT];
    if (!accept) return true;
    const gmb_event event = {.kind = GMB_ACCEPT, .actor = gmbi_actor_handle(request->actor)};
    answer reply = gmbi_call_hook(request->world, accept, &event);
    return (reply.type == GMB_NIL || reply.number != 0) && !is_blocked(request);
}

/* The held item that a second give refills, or NULL. */
static item_state *twin_of(const give_request *request)
{
    if (request->form->item.stacking == STACK_SEPARATE) return NULL;
    return gmbi_held_item(request->actor, request->form);
}

static bool is_displaced(const give_request *request, const item_state *item)
{
    const item_form *arriving = &request->form->item;
    if (item->definition == request->form && arriving->stacking != STACK_SEPARATE) return false;
    const name *slot = item->definition->item.slot;
    return (slot && arriving->slot && slot->key == arriving->slot->key) ||
           gmbi_matches_any(item->definition, &arriving->blocks);
}

/* The oldest item that has to make way, or NULL. */
static item_state *next_displaced(const give_request *request)
{
    item_state *item = request->actor->items;
    while (item && !is_displaced(request, item))
        item = item->next;
    return item;
}

/* An on_remove hook may put something new in the way. That goes too, counted against max_chain, at
 * which such hooks stop running. */
static void make_way(const give_request *request)
{
    gmb_world *world = request->world;
    const uint64_t first_newcomer = world->state.values.next_item;
    for (item_state *item = next_displaced(request); item; item = next_displaced(request)) {
        if (item->age < first_newcomer ||
            gmbi_extend_chain(world, item->definition->hooks[GMB_ON_REMOVE]))
            gmbi_remove_item(world, item, "replaced");
        else
            gmbi_detach_item(world, item);
    }
}

static gmb_status check_room(const give_request *request)
{
    if (request->world->state.values.next_item == MOST_NUMBERS)
        return FAIL(&request->world->errors, GMB_LIMIT, "the world has used up its 1e15 gives");
    if (request->actor->item_count < GMB_MAX_ITEMS || twin_of(request) || next_displaced(request))
        return GMB_OK;
    return FAIL(
        &request->world->errors, GMB_LIMIT,
        "cannot give '%s' to '%s': an actor is limited to %d items; remove one, or let them "
        "stack",
        request->form->name->text, request->actor->name->text, GMB_MAX_ITEMS);
}

/* All of a give that can run out of memory. It changes only the data and own stats, and only if it
 * succeeds. */
static gmb_status provide_for(const give_request *request, item_state *item)
{
    if (request->expires_at != NEVER || request->form->item.every)
        CHECK(gmbi_provide_item_timer(request->world, item));
    if (!request->needs_details) return GMB_OK;
    CHECK(gmbi_provide_details(request->world, item));
    memory *heap = &request->world->heap;
    data_map *data = gmbi_data_share(item->details->data);
    gmb_status status = gmbi_data_merge(heap, &data, request->data);
    if (status == GMB_OK)
        status = gmbi_merge_stats(request->world, &item->details->own_stats, request->stats);
    request->actor->cache.stats_are_current = false;
    return gmbi_data_replace(heap, &item->details->data, data, status);
}

/* Stores the fields that override the definition, and returns the charge that the give brings. */
static double store_overrides(const give_request *request, item_state *item)
{
    for (size_t i = 0; i < gmbi_item_fields.count; i++)
        if (request->fields[i].given && gmbi_item_fields.rows[i].own_bit)
            gmbi_store_item_field(request->world, item, (gmb_item_field)i, &request->fields[i]);
    if (request->source) {
        item->details->source = gmbi_actor_handle(request->source);
        item->details->source_team = request->source->team;
    }
    gmbi_refresh_item(request->world, item);
    const field_value *charge = &request->fields[GMB_ITEM_CHARGE];
    return charge->given ? charge->number : gmbi_max_charge(item);
}

static double most_stacks(const give_request *request)
{
    return request->form->item.max_stacks == UNSET ? MAX_STACKS : request->form->item.max_stacks;
}

static uint32_t stacks_given(const give_request *request, uint32_t otherwise)
{
    const field_value *stacks = &request->fields[GMB_ITEM_STACKS];
    return stacks->given ? (uint32_t)gmbi_min(stacks->number, most_stacks(request)) : otherwise;
}

static void start_countdown(const give_request *request, item_details *details)
{
    details->expires_at = request->expires_at;
    details->duration = request->duration;
}

static void create(const give_request *request, item_state *item)
{
    item->definition = request->form;
    item->saved_at_depth = request->world->try_depth;
    item->id = item->age = request->world->state.values.next_item++;
    item->stacks = stacks_given(request, 1);
    if (item->details) start_countdown(request, item->details);
    gmbi_attach_item(request->actor, item);
    item->charge = store_overrides(request, item);
}

static void refill(const give_request *request, item_state *item)
{
    if (request->form->item.stacking == STACK_UP) {
        double stacks = gmbi_min(item->stacks + stacks_given(request, 1), most_stacks(request));
        item->stacks = (uint32_t)gmbi_max(stacks, item->stacks);
    } else {
        item->stacks = stacks_given(request, item->stacks);
    }
    if (request->expires_at > gmbi_details(item)->expires_at)
        start_countdown(request, item->details);
    item->charge = gmbi_max(item->charge, store_overrides(request, item));
}

/* `spare` is a new item, provided for. It is left unattached unless it was needed. */
static gmb_status hand_over(const give_request *request, item_state *spare, item_state **given)
{
    if (!is_accepted(request)) return GMB_OK;
    item_state *twin = twin_of(request);
    if (twin && request->form->item.stacking == STACK_IGNORE) {
        *given = twin;
        return GMB_OK;
    }
    CHECK(check_room(request));
    if (twin) CHECK(provide_for(request, twin));
    make_way(request);

    /* The hooks of what made way may have changed the answers above. */
    if (twin != twin_of(request)) {
        twin = twin_of(request);
        if (twin) CHECK(provide_for(request, twin));
    }
    CHECK(check_room(request));

    gmb_value previous = gmb_nil();
    if (twin) {
        previous = gmb_number(twin->charge <= GMB_MAX_AMOUNT ? twin->charge : 0);
        refill(request, twin);
    } else {
        create(request, spare);
    }
    *given = twin ? twin : spare;
    gmbi_item_changed(request->world, *given);
    gmbi_fire_on_item(request->world, GMB_ON_GIVE, *given, NULL, &previous);
    return GMB_OK;
}

gmb_status gmbi_give(gmb_world *world, actor_state *actor, const definition *form,
                     gmb_value options, item_state **given)
{
    *given = NULL;
    give_request request = {.world = world, .actor = actor, .form = form, .expires_at = NEVER};
    CHECK(read_options(&request, options));
    item_state *spare = gmbi_pool_take(&world->heap, &world->state.items);
    if (!spare) return gmbi_failed(world);
    gmb_status status = provide_for(&request, spare);
    gmbi_begin_give(actor);
    if (status == GMB_OK) status = hand_over(&request, spare, given);
    gmbi_end_give(world, actor);
    if (*given != spare) gmbi_free_item(world, spare);
    return status;
}

gmb_status gmb_actor_give(gmb_world *world, gmb_actor handle, const char *text, gmb_value options,
                          gmb_item *item)
{
    if (item) *item = (gmb_item){0};
    actor_state *actor = gmbi_edit_actor(world, handle);
    const definition *form = actor ? gmbi_read_givable(world, text) : NULL;
    if (!form) return gmbi_failed(world);
    item_state *given = NULL;
    gmb_status status = gmbi_give(world, actor, form, options, &given);
    if (item) *item = gmbi_item_handle(given);
    return gmbi_finish_with(world, status);
}
