#include "world/give.h"

#include "state/access.h"
#include "state/bag.h"
#include "state/call.h"
#include "state/entities.h"
#include "state/hooks.h"
#include "state/items.h"
#include "state/refresh.h"
#include "state/stats.h"
#include "state/vitals.h"
#include "world/admission.h"
#include "world/give_request.h"
#include "world/item_fields.h"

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
    if (request->source && item->details) {
        item->details->source = gmbi_actor_handle(request->source);
        item->details->source_team = request->source->team;
        item->details->credit = gmbi_actor_handle(gmbi_credit_of(request->world, request->source));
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
    item->owner = request->actor;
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
    const arrival coming = {request->world, request->actor, request->form,
                            gmbi_actor_handle(request->source), false};
    if (!gmbi_is_accepted(&coming)) return GMB_OK;
    item_state *twin = gmbi_twin_of(&coming);
    if (twin && request->form->item.stacking == STACK_IGNORE) {
        *given = twin;
        return GMB_OK;
    }
    CHECK(gmbi_check_room(&coming));
    if (twin) CHECK(provide_for(request, twin));
    gmbi_make_way(&coming);

    /* The hooks of what made way may have changed the answers above. */
    if (twin != gmbi_twin_of(&coming)) {
        twin = gmbi_twin_of(&coming);
        if (twin) CHECK(provide_for(request, twin));
    }
    CHECK(gmbi_check_room(&coming));

    gmb_value previous = gmb_nil();
    if (twin) {
        previous = gmb_number(twin->charge <= GMB_MAX_AMOUNT ? twin->charge : 0);
        refill(request, twin);
    } else {
        gmbi_attach_item(request->actor, spare);
        create(request, spare);
    }
    *given = twin ? twin : spare;
    gmbi_item_changed(request->world, *given);
    gmbi_fire_on_item(request->world, GMB_ON_GIVE, *given, NULL, &previous);
    return GMB_OK;
}

static gmb_status put_in_bag(const give_request *request, item_state *spare, item_state **given)
{
    gmb_world *world = request->world;
    CHECK(gmbi_check_age_limit(world));
    CHECK(gmbi_check_bag_room(world, request->actor, 1));
    CHECK(gmbi_open_bag(world, request->actor));
    create(request, spare);
    gmbi_add_to_bag(world, request->actor, spare);
    *given = spare;
    return GMB_OK;
}

gmb_status gmbi_give(gmb_world *world, actor_state *actor, const definition *form,
                     gmb_value options, item_state **given)
{
    *given = NULL;
    give_request request = {.world = world, .actor = actor, .form = form, .expires_at = NEVER};
    CHECK(gmbi_read_give_options(&request, options));
    item_state *spare = gmbi_pool_take(&world->heap, &world->state.items);
    if (!spare) return gmbi_failed(world);
    gmb_status status = provide_for(&request, spare);
    gmbi_begin_give(actor);
    if (status == GMB_OK)
        status =
            request.stowed ? put_in_bag(&request, spare, given) : hand_over(&request, spare, given);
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
