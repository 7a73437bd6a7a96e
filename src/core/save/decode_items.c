#include "save/decode_items.h"

#include "base/random.h"
#include "state/bag.h"
#include "state/entities.h"
#include "state/items.h"
#include "state/refresh.h"

/* An item as it is read, before it has a place in the pools. */
typedef struct saved_item {
    item_state state;
    item_details details;
    bool needs_details;
} saved_item;

/* An id or an age. Both come from the world's one count of gives and equips. */
static uint64_t get_item_number(decoder *job)
{
    const uint64_t number = gmbi_get_count(&job->in, job->values->next_item - 1);
    if (gmbi_expect(&job->in, number > 0) && !job->listing)
        gmbi_append(job, &job->item_numbers, &number, sizeof number);
    return number;
}

void gmbi_check_item_numbers(decoder *job)
{
    const uint64_t *numbers = job->item_numbers.entries;
    if (job->item_numbers.count < 2 || !gmbi_is_decoding(job)) return;
    size_t size = 4;
    while (size < 2 * job->item_numbers.count)
        size *= 2;
    uint64_t *seen = gmbi_allocate(job->in.heap, size * sizeof *seen); /* open addressing */
    if (!seen) {
        gmbi_expect_success(&job->in, gmbi_last_failure(&job->world->errors));
        return;
    }
    for (size_t i = 0; i < job->item_numbers.count; i++) {
        size_t place = (size_t)gmbi_scramble(numbers[i]) & (size - 1);
        while (seen[place] && seen[place] != numbers[i])
            place = (place + 1) & (size - 1);
        gmbi_expect(&job->in, !seen[place]);
        seen[place] = numbers[i];
    }
    gmbi_free(job->in.heap, seen, size * sizeof *seen);
}

static flicks get_deadline(decoder *job, flicks now)
{
    const flicks count = (flicks)gmbi_get_count(&job->in, NEVER);
    if (!count) return NEVER;
    if (gmbi_later(now, count - 1) != NEVER) return now + (count - 1);
    /* In an export that is no damage: the clock of the world that it came from was further back. */
    return gmbi_expect(&job->in, gmbi_is_export(job)) ? NEVER - 1 : NEVER;
}

static void get_fields(decoder *job, saved_item *item)
{
    reader *in = &job->in;
    item_state *state = &item->state;
    const unsigned fields =
        gmbi_get_mask(in, job->version == 1 ? VERSION_1_ITEM_FIELDS : UINT8_MAX);
    state->own = (uint8_t)(fields & ~SAVED_CHARGE);
    state->charge = fields & SAVED_CHARGE ? gmbi_get_number(in, RANGE_AMOUNT) : HUGE_VAL;
    gmbi_get_overrides(job, &gmbi_item_fields, state->own, state, &item->details);
    if (state->own) {
        FOR_EACH_OVERRIDE (row, gmbi_item_fields)
            item->needs_details |= row->in_details && state->own & row->own_bit;
    }
    state->stacks = (uint32_t)gmbi_get_count(in, (uint64_t)MAX_STACKS);
    gmbi_expect(in, state->stacks > 0);
}

static void get_flagged_parts(decoder *job, saved_item *item)
{
    reader *in = &job->in;
    item_details *details = &item->details;
    const bool has_age = !gmbi_is_export(job) && item->state.presence != ITEM_STOWED;
    const unsigned flags =
        gmbi_get_mask(in, has_age ? ALL_ITEM_FLAGS : ALL_ITEM_FLAGS & ~SAVED_AGE);
    item->needs_details |= (flags & ~SAVED_AGE) != 0;
    if (flags & SAVED_AGE) item->state.age = get_item_number(job);
    if (flags & SAVED_SOURCE_GONE && gmbi_expect(in, !details->source.serial))
        details->source = GONE_ACTOR;
    if (flags & SAVED_SOURCE_TEAM) details->source_team = gmbi_get_name(in);
    if (flags & SAVED_CREDIT) details->credit = gmbi_get_reference(job);
    if (flags & SAVED_ITEM_STATS) details->own_stats = gmbi_get_stats(job);
}

static void get_item(decoder *job, saved_item *item)
{
    item_details *details = &item->details;
    item->state.definition = gmbi_get_definition(job, SPACE_ITEM, NULL);
    if (!gmbi_is_export(job)) item->state.id = item->state.age = get_item_number(job);
    get_fields(job, item);
    details->source = gmbi_get_reference(job);

    const flicks now = item->state.presence == ITEM_STOWED ? 0 : job->values->now;
    details->expires_at = get_deadline(job, now);
    details->next_period = get_deadline(job, now);
    details->data = gmbi_get_data(job);
    item->needs_details |= details->source.serial || details->data;
    if (job->version == 1) return;
    if (details->expires_at != NEVER)
        details->duration = (flicks)gmbi_get_count(&job->in, NEVER - 1);
    get_flagged_parts(job, item);
}

/* The item takes over the maps of the saved details. If that fails, they are released. */
static void move_details(decoder *job, item_state *item, const saved_item *saved)
{
    const bool has_timer = saved->details.expires_at != NEVER || item->definition->item.every;
    if (!has_timer && !saved->needs_details) return;
    if (!gmbi_expect_success(&job->in, gmbi_provide_details(job->world, item))) {
        gmbi_release_details(job->in.heap, &saved->details);
        return;
    }
    gmbi_copy_details(item->details, &saved->details);
    if (has_timer) gmbi_expect_success(&job->in, gmbi_provide_item_timer(job->world, item));
}

static void give_new_id(decoder *job, item_state *item)
{
    if (job->values->next_item < MOST_NUMBERS)
        item->id = item->age = job->values->next_item++;
    else if (gmbi_is_decoding(job))
        gmbi_expect_success(
            &job->in, FAIL(&job->world->errors, GMB_LIMIT, "the world has used up its 1e15 gives"));
}

/* Makes the saved item one of the owner's, or drops it. */
static void place_item(decoder *job, actor_state *owner, saved_item *saved)
{
    gmb_world *world = job->world;
    const size_t index = job->items_read++;
    if (job->listing) {
        const listed_item listed = {saved->state.id, saved->state.definition, index};
        gmbi_append(job, &job->listing->items, &listed, sizeof listed);
    }
    const bool is_kept = owner && saved->state.definition;
    if (is_kept && gmbi_is_export(job)) give_new_id(job, &saved->state);
    item_state *item =
        is_kept ? gmbi_entry_for(job, &world->state.items, &job->result->items, index) : NULL;
    if (!item) {
        gmbi_release_details(job->in.heap, &saved->details);
        return;
    }
    saved->state.handle = item->handle;
    *item = saved->state;
    item->saved_at_depth = world->try_depth;
    if (item->presence == ITEM_STOWED)
        gmbi_link_into_bag(owner, item);
    else
        gmbi_attach_item(owner, item);
    move_details(job, item, saved);
    if (gmbi_is_decoding(job)) gmbi_refresh_item(world, item);
}

void gmbi_get_held_items(decoder *job, actor_state *owner)
{
    uint64_t last_age = 0;
    for (uint64_t left = gmbi_get_count(&job->in, GMB_MAX_ITEMS); left > 0 && gmbi_is_decoding(job);
         left--) {
        saved_item item = {.state.presence = ITEM_HELD, .details = gmbi_no_details};
        get_item(job, &item);
        gmbi_expect(&job->in, gmbi_is_export(job) || item.state.age > last_age);
        last_age = item.state.age;
        place_item(job, owner, &item);
    }
}

void gmbi_get_stowed_items(decoder *job, actor_state *owner)
{
    for (uint64_t left = gmbi_get_count(&job->in, GMB_MAX_STOWED);
         left > 0 && gmbi_is_decoding(job); left--) {
        saved_item item = {.state.presence = ITEM_STOWED, .details = gmbi_no_details};
        get_item(job, &item);
        /* Only gear can be stowed, so gear that has since become an effect is missing. */
        if (item.state.definition && item.state.definition->kind == GMB_KIND_EFFECT) {
            gmbi_note_missing(job, item.state.definition->name);
            item.state.definition = NULL;
        }
        place_item(job, owner, &item);
    }
}

static void complete_version_1_item(const gmb_world *world, const item_state *item)
{
    item_details *details = item->details;
    const actor_state *source = gmbi_find_actor(world, details->source);
    details->source_team = source ? source->team : NULL;
    details->credit = details->source;
    if (details->expires_at == NEVER) return;
    const flicks remaining = details->expires_at - gmbi_now(world);
    const flicks defined = item->definition->item.duration;
    details->duration = remaining > defined ? remaining : defined;
}

void gmbi_complete_version_1_items(gmb_world *world)
{
    FOR_EACH_ACTOR (actor, world) {
        for (const item_state *item = actor->items; item; item = item->next)
            if (item->details) complete_version_1_item(world, item);
    }
}
