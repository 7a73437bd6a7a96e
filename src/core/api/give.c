#include "api/give.h"

#include "api/items.h"
#include "state/actor.h"
#include "state/call.h"
#include "state/hooks.h"
#include "state/instance_fields.h"
#include "state/item.h"
#include "state/journal.h"
#include "state/stats.h"
#include "state/vital.h"

/* An item that is about to be held, by a give or an equip. */
typedef struct arrival {
    gmb_world *world;
    actor_state *actor; /* touched */
    const definition *definition;
    gmb_actor source;
    bool is_equip; /* gear that makes way is stowed, and so is a held copy */
} arrival;

/* A give, with its options read and checked. */
typedef struct give_request {
    gmb_world *world;
    actor_state *actor;
    const definition *definition;
    field_value fields[MAX_INSTANCE_FIELDS];
    bool needs_details, stowed;
    gmb_value data, stats;
    actor_state *source;
    flicks expires_at, duration;
} give_request;

/* ---- Who may hold what ----------------------------------------------------------------------- */

static bool is_blocked(const arrival *coming)
{
    if (gmbi_matches_any(coming->definition, &coming->actor->definition->actor.blocks)) return true;
    for (const item_state *item = coming->actor->items; item; item = item->next)
        if (gmbi_matches_any(coming->definition, &item->definition->item.blocks)) return true;
    return false;
}

/* Asks the `blocks` of the actor and its items, and the `accept` hook. */
static bool is_accepted(const arrival *coming)
{
    if (is_blocked(coming)) return false;
    const bound_hook *accept = coming->definition->hooks[GMB_ACCEPT];
    if (!accept) return true;
    const gmb_event event = {.kind = GMB_ACCEPT, .actor = gmbi_actor_handle(coming->actor)};
    answer reply = gmbi_call_hook(coming->world, accept, &event);
    return (reply.type == GMB_NIL || reply.number != 0) && !is_blocked(coming);
}

/* The held item that a second give refills, or NULL. */
static item_state *held_copy_of(const arrival *coming)
{
    const item_form *form = &coming->definition->item;
    if (form->stacking == STACK_SEPARATE) return NULL;
    if (form->per_source && coming->source.serial &&
        !gmbi_find_actor(coming->world, coming->source))
        return NULL;
    for (item_state *item = coming->actor->items; item; item = item->next)
        if (item->definition == coming->definition &&
            (!form->per_source || gmbi_same_actor(gmbi_details(item)->source, coming->source)))
            return item;
    return NULL;
}

static bool is_displaced(const arrival *coming, const item_state *item)
{
    const item_form *arriving = &coming->definition->item;
    if (item->definition == coming->definition && arriving->stacking != STACK_SEPARATE) {
        if (item == held_copy_of(coming)) return coming->is_equip;
        if (!arriving->per_source) return false;
    }
    const name *slot = item->definition->item.slot;
    return (slot && arriving->slot && slot->key == arriving->slot->key) ||
           gmbi_matches_any(item->definition, &arriving->blocks);
}

/* The oldest item that has to make way, or NULL. */
static item_state *next_displaced(const arrival *coming)
{
    item_state *item = coming->actor->items;
    while (item && !is_displaced(coming, item))
        item = item->next;
    return item;
}

/* How many pieces of gear have to make way. */
static size_t count_displaced_gear(const arrival *coming)
{
    size_t count = 0;
    for (const item_state *item = coming->actor->items; item; item = item->next)
        count += item->definition->kind != GMB_KIND_EFFECT && is_displaced(coming, item);
    return count;
}

static void displace(const arrival *coming, item_state *item)
{
    /* The item that is being equipped is still in the bag, and is about to free a place. */
    if (coming->is_equip && item->definition->kind != GMB_KIND_EFFECT &&
        coming->actor->bag_count <= GMB_MAX_STOWED)
        gmbi_stow_item(coming->world, item);
    else
        gmbi_remove_item(coming->world, item, "replaced");
}

/* Displaces all that is in the way, and whatever their on_remove hooks put there. Each of those
 * counts against max_chain. For an equip, the actor's bag must be open. */
static void make_way(const arrival *coming)
{
    gmb_world *world = coming->world;
    const uint64_t first_newcomer = world->state.values.next_item;
    for (item_state *item = next_displaced(coming); item; item = next_displaced(coming)) {
        if (item->age < first_newcomer ||
            gmbi_extend_chain(world, item->definition->hooks[GMB_ON_REMOVE]))
            displace(coming, item);
        else
            gmbi_detach_item(world, item);
    }
}

static gmb_status check_age_limit(gmb_world *world)
{
    if (world->state.values.next_item < MOST_NUMBERS) return GMB_OK;
    return FAIL(&world->errors, GMB_LIMIT, "the world has used up its 1e15 gives");
}

static gmb_status check_room(const arrival *coming)
{
    CHECK(check_age_limit(coming->world));
    if (coming->actor->item_count < GMB_MAX_ITEMS || held_copy_of(coming) || next_displaced(coming))
        return GMB_OK;
    return FAIL(
        &coming->world->errors, GMB_LIMIT,
        "cannot give '%s' to '%s': an actor is limited to %d items; remove one, or let them "
        "stack",
        coming->definition->name->text, coming->actor->name->text, GMB_MAX_ITEMS);
}

/* ---- The options of a give ------------------------------------------------------------------- */

enum { GIVE_DURATION, GIVE_SOURCE, GIVE_DATA, GIVE_STATS, GIVE_STOWED };
static const char *const give_option_names[] = {[GIVE_DURATION] = "duration",
                                                [GIVE_SOURCE] = "source",
                                                [GIVE_DATA] = "data",
                                                [GIVE_STATS] = "stats",
                                                [GIVE_STOWED] = "stowed"};
static const option_table give_options = {"give", "the options of give", give_option_names,
                                          COUNT_OF(give_option_names), &gmbi_item_fields};

const char *gmb_give_option_name(int index)
{
    return gmbi_option_name(&give_options, index);
}

const definition *gmbi_read_givable(gmb_world *world, const char *text)
{
    const definition *def = gmbi_require(&world->catalog, SPACE_ITEM, text);
    if (!def) return NULL;
    const char *key = NULL;
    if (def->item.tick_type && !gmbi_read_type(world, def->item.tick_type))
        key = "tick_type";
    else if (gmbi_require_stats(world, &def->item.stats) != GMB_OK)
        key = "stats";
    else if (gmbi_require_stats(world, &def->item.stat_scale) != GMB_OK)
        key = "stat_scale";
    if (!key) return def;
    gmbi_report(&world->errors, GMB_INVALID, "in '%s' of '%s': %s", key, def->name->text,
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
    if (!duration && request->definition->item.duration)
        duration = gmbi_map_find(request->definition->fields, "duration");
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

/* Refuses an effect. `action` is "stowed" or the like. */
static gmb_status check_gear(gmb_world *world, const definition *def, const char *action)
{
    if (def->kind != GMB_KIND_EFFECT) return GMB_OK;
    return FAIL(
        &world->errors, GMB_INVALID,
        "'%s' is an effect, and only gear can be %s; define it with world:item, or remove it "
        "and give another",
        def->name->text, action);
}

static gmb_status read_stowed(give_request *request, const gmb_value *stowed)
{
    if (!stowed) return GMB_OK;
    CHECK(gmbi_check_boolean(&request->world->errors, *stowed, "'stowed'"));
    request->stowed = stowed->boolean;
    return request->stowed ? check_gear(request->world, request->definition, "stowed") : GMB_OK;
}

/* Fills in a request that has its world, actor and form. */
static gmb_status read_give_options(give_request *request, gmb_value options)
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
    if (given.own[GIVE_DATA]) request->data = *given.own[GIVE_DATA];
    CHECK(gmbi_read_data(world, &request->data));
    if (given.own[GIVE_STATS]) request->stats = *given.own[GIVE_STATS];
    CHECK(gmbi_check_stats(world, &request->stats));
    CHECK(read_stowed(request, given.own[GIVE_STOWED]));
    CHECK(read_source(request, given.own[GIVE_SOURCE]));
    request->needs_details |= request->data.count || request->stats.count || request->source;
    return read_lifetime(request, given.own[GIVE_DURATION]);
}

/* ---- Giving ---------------------------------------------------------------------------------- */

/* All of a give that can run out of memory. It changes only the data and own stats, and only if it
 * succeeds. */
static gmb_status provide_for(const give_request *request, item_state *item)
{
    if (request->expires_at != NEVER || request->definition->item.every)
        CHECK(gmbi_provide_item_timer(request->world, item));
    if (!request->needs_details) return GMB_OK;
    CHECK(gmbi_provide_details(request->world, item));
    memory *heap = &request->world->heap;
    data_map *data = gmbi_data_share(item->details->data);
    gmb_status status = gmbi_data_merge(heap, &data, request->data);
    if (status == GMB_OK)
        status = gmbi_merge_stats(request->world, &item->details->own_stats, request->stats);
    gmbi_forget_stats(request->actor);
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
    return request->definition->item.max_stacks == UNSET ? MAX_STACKS
                                                         : request->definition->item.max_stacks;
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

static void create_item(const give_request *request, item_state *item)
{
    item->definition = request->definition;
    item->saved_at_depth = request->world->try_depth;
    item->id = item->age = request->world->state.values.next_item++;
    item->stacks = stacks_given(request, 1);
    if (item->details) start_countdown(request, item->details);
    item->owner = request->actor;
    item->charge = store_overrides(request, item);
}

static void refill(const give_request *request, item_state *item)
{
    if (request->definition->item.stacking == STACK_UP) {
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
    const arrival coming = {request->world, request->actor, request->definition,
                            gmbi_actor_handle(request->source), false};
    if (!is_accepted(&coming)) return GMB_OK;
    item_state *copy = held_copy_of(&coming);
    if (copy && request->definition->item.stacking == STACK_IGNORE) {
        *given = copy;
        return GMB_OK;
    }
    CHECK(check_room(&coming));
    if (copy) CHECK(provide_for(request, copy));
    make_way(&coming);

    /* The hooks of what made way may have changed the answers above. */
    if (copy != held_copy_of(&coming)) {
        copy = held_copy_of(&coming);
        if (copy) CHECK(provide_for(request, copy));
    }
    CHECK(check_room(&coming));

    gmb_value previous = gmb_nil();
    if (copy) {
        previous = gmb_number(copy->charge <= GMB_MAX_AMOUNT ? copy->charge : 0);
        refill(request, copy);
    } else {
        gmbi_attach_item(request->actor, spare);
        create_item(request, spare);
    }
    *given = copy ? copy : spare;
    gmbi_item_changed(request->world, *given);
    gmbi_fire_on_item(request->world, GMB_ON_GIVE, *given, NULL, &previous);
    return GMB_OK;
}

static gmb_status put_in_bag(const give_request *request, item_state *spare, item_state **given)
{
    gmb_world *world = request->world;
    CHECK(check_age_limit(world));
    CHECK(gmbi_check_bag_room(world, request->actor, 1));
    CHECK(gmbi_open_bag(world, request->actor));
    create_item(request, spare);
    gmbi_add_to_bag(world, request->actor, spare);
    *given = spare;
    return GMB_OK;
}

gmb_status gmbi_give(gmb_world *world, actor_state *actor, const definition *def, gmb_value options,
                     item_state **given)
{
    *given = NULL;
    give_request request = {.world = world, .actor = actor, .definition = def, .expires_at = NEVER};
    CHECK(read_give_options(&request, options));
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
    const definition *def = actor ? gmbi_read_givable(world, text) : NULL;
    if (!def) return gmbi_failed(world);
    item_state *given = NULL;
    gmb_status status = gmbi_give(world, actor, def, options, &given);
    if (item) *item = gmbi_item_handle(given);
    return gmbi_finish_with(world, status);
}

/* ---- The bag --------------------------------------------------------------------------------- */

/* NULL if the item is gone or is an effect, after saying so. */
static item_state *read_gear(gmb_world *world, gmb_item handle, const char *action)
{
    item_state *item = gmbi_read_item(world, handle);
    return item && check_gear(world, item->definition, action) == GMB_OK ? item : NULL;
}

static gmb_status stow(gmb_world *world, item_state *item)
{
    if (item->presence != ITEM_HELD) return GMB_OK;
    CHECK(gmbi_check_bag_room(world, item->owner, 1));
    CHECK(gmbi_open_bag(world, item->owner));
    gmbi_stow_item(world, item);
    return GMB_OK;
}

gmb_status gmb_item_stow(gmb_world *world, gmb_item handle)
{
    item_state *item = read_gear(world, handle, "stowed");
    return item ? gmbi_finish_with(world, stow(world, item)) : gmbi_failed(world);
}

/* Any hook in here may remove the item. */
static gmb_status put_on(const arrival *coming, item_state *item, bool *equipped)
{
    gmb_world *world = coming->world;
    if (!is_accepted(coming) || item->presence != ITEM_STOWED) return GMB_OK;
    if (coming->definition->item.stacking == STACK_IGNORE && held_copy_of(coming)) return GMB_OK;
    CHECK(check_room(coming));
    const size_t displaced = count_displaced_gear(coming);
    CHECK(gmbi_check_bag_room(world, coming->actor, displaced ? displaced - 1 : 0));
    make_way(coming);
    if (item->presence != ITEM_STOWED) return GMB_OK;
    CHECK(check_room(coming));
    CHECK(gmbi_reach_into_bag(world, item));

    gmbi_take_from_bag(world, item);
    gmbi_attach_item(coming->actor, item);
    item->age = world->state.values.next_item++;
    gmbi_refresh_item(world, item);
    gmbi_item_changed(world, item);
    *equipped = true;
    gmbi_fire_equip(world, item);
    return GMB_OK;
}

static gmb_status equip(gmb_world *world, item_state *item, bool *equipped)
{
    *equipped = item->presence == ITEM_HELD;
    if (item->presence != ITEM_STOWED) return GMB_OK;
    actor_state *actor = item->owner;
    CHECK(gmbi_open_bag(world, actor));
    CHECK(gmbi_reach_into_bag(world, item));

    const arrival coming = {world, actor, item->definition, gmbi_details(item)->source, true};
    gmbi_begin_give(actor);
    gmb_status status = put_on(&coming, item, equipped);
    gmbi_end_give(world, actor);
    return status;
}

static gmb_status move(gmb_world *world, item_state *item, actor_state *owner)
{
    if (owner == item->owner) return stow(world, item);
    CHECK(gmbi_check_bag_room(world, owner, 1));
    CHECK(gmbi_open_bag(world, owner));
    CHECK(stow(world, item));
    if (item->presence != ITEM_STOWED) return GMB_OK; /* its on_remove hook removed it */
    CHECK(gmbi_check_bag_room(world, owner, 1));
    CHECK(gmbi_reach_into_bag(world, item));
    gmbi_take_from_bag(world, item);
    gmbi_add_to_bag(world, owner, item);
    return GMB_OK;
}

/* An equip, or with an owner a move. Both relink items, which no walk over hooks could survive. */
typedef struct queued_change {
    deferred job;
    gmb_item item;
    gmb_actor owner;
} queued_change;

static void run_queued_bag_work(gmb_world *world, deferred *job)
{
    const queued_change change = *CONTAINER_OF(job, queued_change, job);
    gmbi_free(&world->heap, job, sizeof change);
    item_state *item = gmbi_find_item(world, change.item);
    actor_state *owner = gmbi_find_actor(world, change.owner);
    bool equipped = false;
    if (item && owner) gmbi_succeeded(world, move(world, item, owner));
    if (item && !change.owner.serial) gmbi_succeeded(world, equip(world, item, &equipped));
}

static gmb_status queue_bag_work(gmb_world *world, gmb_item item, gmb_actor owner)
{
    if (!gmbi_may_defer(world)) return GMB_OK;
    queued_change *change = gmbi_allocate(&world->heap, sizeof *change);
    if (!change) return gmbi_failed(world);
    *change = (queued_change){.job.run = run_queued_bag_work, .item = item, .owner = owner};
    if (owner.serial) change->job.moved_item = item;
    gmbi_defer(world, &change->job);
    return GMB_OK;
}

gmb_status gmb_item_equip(gmb_world *world, gmb_item handle, bool *equipped)
{
    bool ignored = false;
    if (!equipped) equipped = &ignored;
    *equipped = false;
    item_state *item = read_gear(world, handle, "equipped");
    if (!item) return gmbi_failed(world);
    if (world->call.frame) return queue_bag_work(world, handle, (gmb_actor){0});
    return gmbi_finish_with(world, equip(world, item, equipped));
}

gmb_status gmb_item_move(gmb_world *world, gmb_item handle, gmb_actor owner_handle)
{
    item_state *item = read_gear(world, handle, "moved");
    actor_state *owner = item ? gmbi_read_actor(world, owner_handle, "new owner") : NULL;
    if (!owner) return gmbi_failed(world);
    if (world->call.frame) return queue_bag_work(world, handle, owner_handle);
    return gmbi_finish_with(world, move(world, item, owner));
}
