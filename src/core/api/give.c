/* Giving, equipping, stowing and moving. Start reading at `hand_over` for a give, and at `put_on`
 * for an equip: both ask who refuses, make way, and then attach the item. */
#include "api/give.h"

#include "api/items.h"
#include "state/actor.h"
#include "state/call.h"
#include "state/hooks.h"
#include "state/instance_fields.h"
#include "state/item.h"
#include "state/journal.h"
#include "state/lint.h"
#include "state/stats.h"
#include "state/timers.h"
#include "state/vital.h"

/* A give, with its options read and checked. */
typedef struct give_request {
    gmb_world *world;
    actor_state *actor;
    const definition *definition;
    field_value fields[MAX_INSTANCE_FIELDS];
    bool needs_details, stowed;
    gmb_value data, stats;
    actor_state *source;
    flicks remaining, duration; /* the first is NEVER if it does not expire */
} give_request;

/* An item that is about to be held, by a give or an equip. */
typedef struct arrival {
    gmb_give shown; /* what `before_give` hooks get; first, so that it leads to the rest */
    gmb_world *world;
    actor_state *actor; /* touched */
    const definition *definition;
    give_request *request; /* NULL in an equip, where gear that makes way is stowed */
    item_state *item;      /* NULL in a give */
    gmb_actor source;
} arrival;

/* ---- What makes way -------------------------------------------------------------------------- */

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

static bool is_ignored(const arrival *coming)
{
    return coming->definition->item.stacking == STACK_IGNORE && held_copy_of(coming);
}

/* `copy` is held_copy_of(coming). */
static bool is_displaced(const arrival *coming, const item_state *copy, const item_state *item)
{
    const item_form *arriving = &coming->definition->item;
    if (item == copy) return coming->item != NULL;
    const name *slot = item->definition->item.slot;
    return (slot && arriving->slot && slot->key == arriving->slot->key) ||
           gmbi_matches_any(item->definition, &arriving->blocks);
}

typedef struct displaced {
    item_state *oldest; /* NULL if nothing is in the way */
    const item_state *locked;
    size_t gear_count;
} displaced;

static displaced find_displaced(const arrival *coming)
{
    const item_form *arriving = &coming->definition->item;
    /* An actor can hold several copies from before a patch of `stacking`. The others stay. */
    const bool spares_copies = arriving->stacking != STACK_SEPARATE && !arriving->per_source;
    const item_state *copy = held_copy_of(coming);
    displaced found = {NULL, NULL, 0};
    for (item_state *item = coming->actor->items; item; item = item->next) {
        if (item != copy && item->definition == coming->definition && spares_copies) continue;
        if (!is_displaced(coming, copy, item)) continue;
        if (!found.oldest) found.oldest = item;
        if (!found.locked && gmbi_is_locked_on(item)) found.locked = item;
        found.gear_count += item->definition->kind != GMB_KIND_EFFECT;
    }
    return found;
}

/* ---- Who may hold what ----------------------------------------------------------------------- */

/* Tells the listeners, and returns true. */
static bool announce_refusal(gmb_world *world, const actor_state *actor, const definition *refused,
                             const char *why, const definition *by)
{
    const gmb_value arguments[] = {gmb_string(refused->name->text), gmb_string(why),
                                   gmb_string(by->name->text)};
    const gmb_event event = {.kind = GMB_ON_REFUSE,
                             .actor = gmbi_actor_handle(actor),
                             .arguments = arguments,
                             .argument_count = COUNT_OF(arguments)};
    gmbi_notify(world, actor, &event, NULL);
    return true;
}

static bool refuse_arrival(const arrival *coming, const char *why, const definition *by)
{
    return announce_refusal(coming->world, coming->actor, coming->definition, why, by);
}

/* Each refuse_ function returns whether it refused, and has then told the listeners. */

static bool refuse_if_blocked_or_locked(const arrival *coming)
{
    const actor_state *actor = coming->actor;
    if (gmbi_matches_any(coming->definition, &actor->definition->actor.blocks))
        return refuse_arrival(coming, "blocks", actor->definition);
    bool wears_locked = false;
    for (const item_state *item = actor->items; item; item = item->next) {
        if (gmbi_matches_any(coming->definition, &item->definition->item.blocks))
            return refuse_arrival(coming, "blocks", item->definition);
        wears_locked |= gmbi_is_locked_on(item);
    }
    const item_state *locked =
        wears_locked && !is_ignored(coming) ? find_displaced(coming).locked : NULL;
    return locked && refuse_arrival(coming, "locked", locked->definition);
}

/* The hook may change who blocks or locks what, so that is judged again. */
static bool refuse_unless_accepted(const arrival *coming)
{
    const bound_hook *accept = coming->definition->hooks[GMB_ACCEPT];
    if (!accept) return false;
    const gmb_event event = {.kind = GMB_ACCEPT, .actor = gmbi_actor_handle(coming->actor)};
    answer reply = gmbi_call_hook(coming->world, accept, &event);
    if (reply.type != GMB_NIL && reply.number == 0)
        return refuse_arrival(coming, "accept", coming->definition);
    return refuse_if_blocked_or_locked(coming);
}

static void show_duration_and_stacks(arrival *coming)
{
    const give_request *request = coming->request;
    const flicks lifetime = request ? request->remaining : gmbi_details(coming->item)->duration;
    const bool expires = (request ? lifetime : gmbi_details(coming->item)->expires_at) != NEVER;
    coming->shown.duration = expires ? gmbi_seconds(lifetime) : HUGE_VAL;
    const field_value *stacks = request ? &request->fields[GMB_ITEM_STACKS] : NULL;
    coming->shown.stacks = !stacks ? coming->item->stacks : stacks->given ? stacks->number : 1;
}

static bool refuse_if_holder_objects(arrival *coming)
{
    gmb_world *world = coming->world;
    if (!((world->hooks | coming->actor->cache.hooks) & EVENT_BIT(GMB_BEFORE_GIVE))) return false;
    coming->shown = (gmb_give){.target = gmbi_actor_handle(coming->actor),
                               .source = gmbi_actor_handle(gmbi_find_actor(world, coming->source)),
                               .item = gmbi_item_handle(coming->item),
                               .name = coming->definition->name->text,
                               .serial = ++world->call.give_count};
    show_duration_and_stacks(coming);
    hook_walk walk;
    gmbi_start_walk(&walk, world, GMB_BEFORE_GIVE, coming->actor, NULL);
    walk.event.give = &coming->shown;
    answer reply;
    for (const definition *by = gmbi_call_next(&walk, &reply); by;
         by = gmbi_call_next(&walk, &reply)) {
        show_duration_and_stacks(coming);
        if (reply.type != GMB_STRING) continue;
        char why[GMB_MAX_NAME + 1]; /* a hook's result lasts only until the next hook */
        memcpy(why, world->call.result.string, strlen(world->call.result.string) + 1);
        return refuse_arrival(coming, why, by);
    }
    return refuse_if_blocked_or_locked(coming);
}

static bool refuse_if_hooks_object(arrival *coming)
{
    return refuse_unless_accepted(coming) ||
           (!is_ignored(coming) && refuse_if_holder_objects(coming));
}

/* ---- Making way ------------------------------------------------------------------------------ */

/* An equip has room set aside for the gear that it displaces, less the place that its own item
 * frees, unless a hook has removed that item. */
static gmb_status check_bag_room(gmb_world *world, const actor_state *actor, size_t more)
{
    const arrival *equip = world->call.equipping;
    const size_t coming_off = equip && equip->actor == actor ? find_displaced(equip).gear_count : 0;
    const size_t freed = coming_off && equip->item->presence == ITEM_STOWED;
    if (actor->bag_count + more + coming_off - freed <= GMB_MAX_STOWED) return GMB_OK;
    return FAIL(&world->errors, GMB_LIMIT,
                "'%s' is limited to %d stowed items (65,535); remove some, or move them to another "
                "actor",
                actor->name->text, GMB_MAX_STOWED);
}

/* Displaces all that is in the way, and whatever their on_remove hooks put there. Each of those
 * counts against max_chain. Returns false if a hook has locked something in the way. For an equip,
 * the actor's bag must be open. */
static bool make_way(const arrival *coming)
{
    gmb_world *world = coming->world;
    const uint64_t first_newcomer = world->state.values.next_item;
    for (displaced next = find_displaced(coming); next.oldest; next = find_displaced(coming)) {
        /* The bag is over its limit once it has lent the place that the equip is about to free. */
        const bool has_room = coming->actor->bag_count <= GMB_MAX_STOWED;
        if (next.locked && has_room)
            return !refuse_arrival(coming, "locked", next.locked->definition);

        item_state *item = next.oldest;
        if (item->age >= first_newcomer &&
            !gmbi_extend_chain(world, item->definition->hooks[GMB_ON_REMOVE]))
            gmbi_detach_item(world, item);
        else if (coming->item && item->definition->kind != GMB_KIND_EFFECT && has_room)
            gmbi_stow_item(world, item);
        else
            gmbi_remove_item(world, item, "replaced");
    }
    return true;
}

static gmb_status check_age_limit(gmb_world *world)
{
    if (world->state.values.next_item < MOST_NUMBERS) return GMB_OK;
    return FAIL(&world->errors, GMB_LIMIT, "the world has used up its 1e15 gives");
}

static gmb_status check_room(const arrival *coming)
{
    CHECK(check_age_limit(coming->world));
    if (coming->actor->item_count < GMB_MAX_ITEMS || held_copy_of(coming) ||
        find_displaced(coming).oldest)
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

/* `duration` is NULL for the definition's. */
static gmb_status read_duration(give_request *request, const gmb_value *duration)
{
    const flicks defined = request->definition->item.duration;
    const gmb_value seconds = duration ? *duration : gmb_number(gmbi_seconds(defined));
    flicks deadline = 0;
    if (duration || defined)
        CHECK(gmbi_read_deadline(request->world, seconds, RANGE_PERIOD, "'duration'", &deadline));
    request->duration = duration ? gmbi_flicks(duration->number) : defined;
    request->remaining = request->duration ? request->duration : NEVER;
    return GMB_OK;
}

static gmb_status read_lifetime(give_request *request, const gmb_value *duration)
{
    CHECK(read_duration(request, duration));
    const field_value *remaining = &request->fields[GMB_ITEM_REMAINING];
    if (!remaining->given) return GMB_OK;
    request->remaining = remaining->time;
    if (remaining->time > request->duration) request->duration = remaining->time;
    return GMB_OK;
}

static gmb_status read_stowed(give_request *request, const gmb_value *stowed)
{
    if (!stowed) return GMB_OK;
    CHECK(gmbi_check_boolean(&request->world->errors, *stowed, "'stowed'"));
    request->stowed = stowed->boolean;
    return request->stowed ? gmbi_check_gear(request->world, request->definition, "stowed")
                           : GMB_OK;
}

/* Fills in a request that has its world, actor and definition. */
static gmb_status read_give_options(give_request *request, gmb_value options)
{
    gmb_world *world = request->world;
    if (options.type == GMB_NIL) return read_duration(request, NULL);
    given_options given;
    CHECK(gmbi_sort_options(world, &give_options, options, &given));
    for (size_t i = 0; i < gmbi_item_fields.count; i++) {
        if (!given.fields[i]) continue;
        CHECK(gmbi_read_item_field(world, request->definition, (gmb_item_field)i, *given.fields[i],
                                   &request->fields[i]));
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

/* The give that is still being decided, or NULL. `give` may be a copy. */
static arrival *find_arrival(const gmb_world *world, const gmb_give *give)
{
    for (const hook_frame *frame = world->call.frame; frame; frame = frame->outer)
        if (frame->event->give && frame->event->give->serial == give->serial)
            return (arrival *)frame->event->give;
    return NULL;
}

const gmb_give *gmb_give_current(const gmb_world *world, const gmb_give *give)
{
    arrival *coming = world && give ? find_arrival(world, give) : NULL;
    if (!coming) return NULL;
    show_duration_and_stacks(coming); /* in an equip, a hook may have written the item's */
    return &coming->shown;
}

bool gmb_give_is(gmb_world *world, const gmb_give *give, const char *label)
{
    if (!world || !give) return false;
    if (gmbi_lints(world)) gmbi_check_label(world, GMB_ITEMS_AND_EFFECTS, label);
    const definition *def =
        gmbi_defined(gmbi_find_key(&world->catalog.names, give->name), SPACE_ITEM);
    return def && gmbi_has_label(def, gmbi_find_key(&world->catalog.names, label));
}

gmb_status gmb_give_set(gmb_world *world, const gmb_give *give, gmb_give_field which,
                        gmb_value value)
{
    if (!world) return GMB_INVALID;
    arrival *coming = give ? find_arrival(world, give) : NULL;
    if (!coming)
        return FAIL(&world->errors, GMB_FORBIDDEN,
                    "this give has been decided; only a before_give hook can change it");
    give_request *request = coming->request;
    if (!request)
        return FAIL(
            &world->errors, GMB_FORBIDDEN,
            "in an equip, the duration and stacks are the item's; write give.item's fields");
    if (which == GMB_GIVE_DURATION) {
        CHECK(read_duration(request, value.type == GMB_NIL ? NULL : &value));
    } else if (which == GMB_GIVE_STACKS) {
        field_value stacks = {.given = false};
        if (value.type != GMB_NIL)
            CHECK(
                gmbi_read_item_field(world, request->definition, GMB_ITEM_STACKS, value, &stacks));
        request->fields[GMB_ITEM_STACKS] = stacks;
    } else {
        return FAIL(&world->errors, GMB_INVALID, "%d is no field that this version knows",
                    (int)which);
    }
    show_duration_and_stacks(coming);
    return GMB_OK;
}

/* ---- Giving ---------------------------------------------------------------------------------- */

static gmb_status provide_timer(const give_request *request, item_state *item)
{
    const bool is_timed = request->remaining != NEVER || request->definition->item.every;
    return is_timed ? gmbi_provide_item_timer(request->world, item) : GMB_OK;
}

/* All of a give that can run out of memory. It changes only the data and own stats, and only if it
 * succeeds. */
static gmb_status provide_for(const give_request *request, item_state *item)
{
    CHECK(provide_timer(request, item));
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

static flicks expiry_of(const give_request *request, const item_state *item)
{
    return gmbi_later(gmbi_item_clock(request->world, item), request->remaining);
}

static void start_countdown(const give_request *request, item_state *item)
{
    item->details->expires_at = expiry_of(request, item);
    item->details->duration = request->duration;
}

static void create_item(const give_request *request, item_state *item)
{
    item->definition = request->definition;
    item->saved_at_depth = request->world->try_depth;
    item->id = item->age = request->world->state.values.next_item++;
    item->stacks = stacks_given(request, 1);
    if (item->details) start_countdown(request, item);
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
    if (expiry_of(request, item) > gmbi_details(item)->expires_at) start_countdown(request, item);
    item->charge = gmbi_max(item->charge, store_overrides(request, item));
}

/* `spare` is a new item, provided for. It is left unattached unless it was needed. */
static gmb_status hand_over(give_request *request, item_state *spare, item_state **given)
{
    arrival coming = {.world = request->world,
                      .actor = request->actor,
                      .definition = request->definition,
                      .request = request,
                      .source = gmbi_actor_handle(request->source)};
    if (refuse_if_blocked_or_locked(&coming) || refuse_if_hooks_object(&coming)) return GMB_OK;
    item_state *copy = held_copy_of(&coming);
    if (is_ignored(&coming)) {
        *given = copy;
        return GMB_OK;
    }
    CHECK(check_room(&coming));
    CHECK(provide_timer(request, spare)); /* a hook may have written a duration */
    if (copy) CHECK(provide_for(request, copy));
    if (!make_way(&coming)) return GMB_OK;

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
    CHECK(check_bag_room(world, request->actor, 1));
    CHECK(gmbi_open_bag(world, request->actor));
    gmbi_add_to_bag(request->actor, spare);
    create_item(request, spare);
    *given = spare;
    return GMB_OK;
}

gmb_status gmbi_give(gmb_world *world, actor_state *actor, const definition *def, gmb_value options,
                     item_state **given)
{
    *given = NULL;
    give_request request = {.world = world, .actor = actor, .definition = def};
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
    return item && gmbi_check_gear(world, item->definition, action) == GMB_OK ? item : NULL;
}

static gmb_status stow(gmb_world *world, item_state *item)
{
    if (item->presence != ITEM_HELD) return GMB_OK;
    if (gmbi_is_locked_on(item)) {
        announce_refusal(world, item->owner, item->definition, "locked", item->definition);
        return GMB_OK;
    }
    CHECK(check_bag_room(world, item->owner, 1));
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
static gmb_status put_on(arrival *coming, bool *equipped)
{
    gmb_world *world = coming->world;
    item_state *item = coming->item;
    if (refuse_if_blocked_or_locked(coming)) return GMB_OK;
    if (!is_ignored(coming)) CHECK(check_bag_room(world, coming->actor, 0));
    if (refuse_if_hooks_object(coming) || item->presence != ITEM_STOWED) return GMB_OK;
    if (is_ignored(coming) && refuse_arrival(coming, "stacking", coming->definition)) return GMB_OK;
    CHECK(check_room(coming));
    CHECK(check_bag_room(world, coming->actor, 0));
    if (!make_way(coming) || item->presence != ITEM_STOWED) return GMB_OK;
    CHECK(check_room(coming));
    CHECK(gmbi_reach_into_bag(world, item));

    world->call.equipping = NULL;
    gmbi_take_from_bag(item);
    gmbi_attach_item(coming->actor, item);
    gmbi_shift_item_times(item, gmbi_item_clock(world, item));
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

    arrival coming = {.world = world,
                      .actor = actor,
                      .definition = item->definition,
                      .item = item,
                      .source = gmbi_details(item)->source};
    gmbi_begin_give(actor);
    world->call.equipping = &coming;
    gmb_status status = put_on(&coming, equipped);
    world->call.equipping = NULL;
    gmbi_end_give(world, actor);
    return status;
}

static gmb_status move(gmb_world *world, item_state *item, actor_state *owner)
{
    if (owner == item->owner || gmbi_is_locked_on(item)) return stow(world, item);
    CHECK(check_bag_room(world, owner, 1));
    CHECK(gmbi_open_bag(world, owner));
    CHECK(stow(world, item));
    if (item->presence != ITEM_STOWED) return GMB_OK; /* its on_remove hook removed it */
    CHECK(check_bag_room(world, owner, 1));
    CHECK(gmbi_reach_into_bag(world, item));
    gmbi_move_pins(world, item, owner);
    gmbi_take_from_bag(item);
    gmbi_add_to_bag(owner, item);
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
    actor_state *owner = gmbi_find_target(world, change.owner);
    bool equipped = false;
    if (item && owner) gmbi_succeeded(world, move(world, item, owner));
    if (item && !change.owner.serial && !item->owner->destroy_pending)
        gmbi_succeeded(world, equip(world, item, &equipped));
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
