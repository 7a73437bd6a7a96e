#include "odds/branch.h"

#include "state/actor.h"
#include "state/instance_fields.h"
#include "state/item.h"
#include "state/journal.h"
#include "state/timers.h"
#include "state/vital.h"

#include <stdlib.h>
#include <string.h>

/* ---- Taking one ------------------------------------------------------------------------------ */

static bool is_new(const gmb_world *world, const item_state *item)
{
    return item->id >= gmbi_current_try(world)->values.next_item;
}

/* With its held items, and the new ones in its bag. */
static gmb_status draft_actor(gmb_world *world, branch *draft, const actor_state *actor)
{
    CHECK(gmbi_append_actor(&world->heap, &draft->copies, actor));
    for (const item_state *item = actor->items; item; item = item->next)
        draft->new_items += is_new(world, item);
    for (const item_state *item = gmbi_earlier_touched_in_bag(world, actor, NULL); item;
         item = gmbi_earlier_touched_in_bag(world, actor, item)) {
        if (!is_new(world, item)) continue;
        CHECK(gmbi_append_item(&world->heap, &draft->copies, item));
        draft->new_items++;
    }
    return GMB_OK;
}

/* NULL if the try has spawned none that is still there. */
static actor_state *oldest_spawned(const gmb_world *world)
{
    const uint64_t first_id = gmbi_current_try(world)->values.next_id;
    list_link *first = world->state.by_age;
    actor_state *oldest = NULL;
    for (list_link *link = first ? first->previous : NULL;
         link && gmbi_id_of(gmbi_actor_at(link)) >= first_id;
         link = link == first ? NULL : link->previous)
        oldest = gmbi_actor_at(link);
    return oldest;
}

gmb_status gmbi_draft_branch(gmb_world *world, branch *draft)
{
    draft->has_begun = true;
    draft->values = world->state.values;
    draft->options = world->options;
    draft->copies.count = draft->spawned.count = draft->new_items = 0;
    for (const actor_state *actor = oldest_spawned(world); actor;
         actor = gmbi_actor_at(actor->in_world.next)) {
        spawned_actor spawned = {gmbi_id_of(actor), actor->pointer, ""};
        memcpy(spawned.name, actor->name->text, strlen(actor->name->text));
        CHECK(gmbi_array_push(&world->heap, &draft->spawned, &spawned, sizeof spawned));
        CHECK(draft_actor(world, draft, actor));
    }
    FOR_EACH_COPY (copy, &world->journal, gmbi_current_try(world)->journal_size) {
        if (!copy->is_item)
            CHECK(draft_actor(world, draft, gmbi_original_actor(world, copy)));
        else if (gmbi_original_item(world, copy)->presence != ITEM_HELD)
            CHECK(gmbi_append_item(&world->heap, &draft->copies, gmbi_original_item(world, copy)));
    }
    return GMB_OK;
}

void gmbi_free_draft(memory *heap, branch *draft)
{
    gmbi_array_free(heap, &draft->copies);
    gmbi_array_free(heap, &draft->spawned);
}

static gmb_status copy_array(memory *heap, const array *from, size_t entry_size, array *to)
{
    *to = (array){0};
    if (from->count == 0) return GMB_OK;
    CHECK(gmbi_array_grow(heap, to, from->count * entry_size));
    memcpy(to->entries, from->entries, from->count * entry_size);
    to->count = from->count;
    return GMB_OK;
}

gmb_status gmbi_keep_branch(memory *heap, const branch *draft, branch *kept)
{
    *kept = *draft;
    CHECK(copy_array(heap, &draft->copies, 1, &kept->copies));
    gmb_status status = copy_array(heap, &draft->spawned, sizeof(spawned_actor), &kept->spawned);
    if (status != GMB_OK) {
        gmbi_free_draft(heap, kept);
        return status;
    }
    gmbi_data_share(kept->values.data);
    FOR_EACH_COPY (copy, &kept->copies, 0)
        gmbi_share_maps(copy);
    return GMB_OK;
}

void gmbi_free_branch(memory *heap, branch *kept)
{
    gmbi_data_release(heap, kept->values.data);
    FOR_EACH_COPY (copy, &kept->copies, 0)
        gmbi_release_maps(heap, copy);
    gmbi_free_draft(heap, kept);
}

/* ---- Entering one ---------------------------------------------------------------------------- */

/* What the rounds made comes back in the same slot and with the same serial, so all pointers and
 * handles in the copies hold. The slot is free, as it was when they first took it. */
static gmb_status respawn(gmb_world *world, const copy_header *copy, const spawned_actor *spawned)
{
    const actor_state *saved = gmbi_copied_actor(copy);
    actor_state *actor =
        gmbi_pool_claim(&world->state.actors, saved->handle.slot, saved->handle.serial);
    CHECK(gmbi_register_actor(world, actor, spawned->id, spawned->name, saved->vital_count));
    actor->pointer = spawned->pointer;
    for (size_t i = 0; i < actor->vital_count; i++)
        if (gmbi_copied_vitals(copy)[i].timer)
            CHECK(gmbi_add_timer(world, &actor->vitals[i].timer));
    return GMB_OK;
}

/* All that can fail. What it leaves behind, undoing the try takes away. */
static gmb_status reserve_for_branch(gmb_world *world, const branch *kept)
{
    size_t actor_count = 0;
    FOR_EACH_COPY (copy, &kept->copies, 0) {
        if (copy->is_item) continue;
        if (actor_count < kept->spawned.count)
            CHECK(
                respawn(world, copy, (const spawned_actor *)kept->spawned.entries + actor_count++));
        else
            CHECK(gmbi_touch(world, gmbi_original_actor(world, copy)));
    }
    FOR_EACH_COPY (copy, &kept->copies, 0)
        if (copy->is_item && !is_new(world, gmbi_copied_item(copy)))
            CHECK(gmbi_touch_item(world, gmbi_original_item(world, copy)));
    CHECK(gmbi_pool_reserve(&world->heap, &world->state.details, kept->new_items));
    return gmbi_array_reserve(&world->heap, &world->state.timers, kept->new_items, sizeof(timer));
}

/* It cannot fail, since there is room. */
static void remake_item(gmb_world *world, const copy_header *copy)
{
    const item_state *saved = gmbi_copied_item(copy);
    item_state *item =
        gmbi_pool_claim(&world->state.items, saved->handle.slot, saved->handle.serial);
    if (gmbi_copied_details(copy)->expires_at != NEVER || saved->definition->item.every)
        gmbi_provide_item_timer(world, item);
    else if (saved->details)
        gmbi_provide_details(world, item);
}

gmb_status gmbi_enter_branch(gmb_world *world, const branch *kept)
{
    if (!kept->has_begun) return GMB_OK;
    gmbi_data_release(&world->heap, world->state.values.data);
    world->state.values = kept->values;
    world->options = kept->options;
    gmbi_data_share(kept->values.data);
    CHECK(reserve_for_branch(world, kept));

    FOR_EACH_COPY (copy, &kept->copies, 0) {
        if (copy->is_item && is_new(world, gmbi_copied_item(copy))) remake_item(world, copy);
        gmbi_share_maps(copy);
        gmbi_put_back(world, copy);
        if (!copy->is_item && !gmbi_copied_actor(copy)->present)
            gmbi_hide_actor(world, gmbi_original_actor(world, copy));
    }
    return GMB_OK;
}

/* ---- Its key --------------------------------------------------------------------------------- */

typedef struct key_maker {
    const gmb_world *world;
    uint64_t first_new_number;
    const array
        *new_numbers; /* the ids and ages from `first_new_number` on that are in use, sorted */
    fingerprint sum;
} key_maker;

static void add(key_maker *job, uint64_t word)
{
    gmbi_mix_word(&job->sum, word);
}

static void add_number(key_maker *job, double number)
{
    gmbi_mix_number(&job->sum, number);
}

/* For what lasts as long as the world, such as a definition or a name. */
static void add_address(key_maker *job, const void *address)
{
    add(job, (uintptr_t)address);
}

static void add_vector(key_maker *job, const gmb_vector *vector)
{
    add_number(job, vector->x);
    add_number(job, vector->y);
    add_number(job, vector->z);
}

/* One that is gone differs from none, since a `per_source` effect can tell. */
static void add_reference(key_maker *job, gmb_actor handle)
{
    const actor_state *actor = handle.serial ? gmbi_find_actor(job->world, handle) : NULL;
    add(job, actor ? gmbi_id_of(actor) + 1 : handle.serial != 0);
}

static int by_number(const void *left, const void *right)
{
    const uint64_t first = *(const uint64_t *)left;
    return (first > *(const uint64_t *)right) - (first < *(const uint64_t *)right);
}

/* An item's id or age as it would be if the rounds had skipped no number. 0 if none has it. */
static uint64_t renumber(const key_maker *job, uint64_t number)
{
    if (number < job->first_new_number) return number;
    const uint64_t *all = job->new_numbers->entries;
    const size_t count = job->new_numbers->count;
    const uint64_t *found = count ? bsearch(&number, all, count, sizeof number, by_number) : NULL;
    return found ? job->first_new_number + (uint64_t)(found - all) : 0;
}

static void add_data(key_maker *job, const data_map *data)
{
    add(job, gmbi_data_count(data));
    for (size_t i = 0; i < gmbi_data_count(data); i++) {
        const gmb_field entry = gmbi_data_at(data, i);
        gmbi_mix_text(&job->sum, entry.key, strlen(entry.key));
        gmbi_mix_value(&job->sum, entry.value);
        if (entry.value.type == GMB_ACTOR) add_reference(job, entry.value.actor);
        /* The number may be a new item's id, and then it matters which item that is. */
        if (entry.value.type == GMB_NUMBER && entry.value.number >= (double)job->first_new_number)
            add(job, renumber(job, (uint64_t)entry.value.number));
    }
}

static void add_overrides(key_maker *job, const field_table *table, unsigned own,
                          const void *instance, const item_details *details)
{
    add(job, own);
    if (!own) return;
    FOR_EACH_OVERRIDE (row, *table) {
        if (!(own & row->own_bit)) continue;
        const char *storage = row->in_details ? (const void *)details : instance;
        gmbi_mix_value(&job->sum, gmbi_load_field(row, storage + row->offset));
    }
}

static void add_vital(key_maker *job, const actor_state *actor, const vital_state *vital)
{
    add_overrides(job, &gmbi_vital_fields, vital->own, vital, NULL);
    add_number(job, gmbi_vital_value(job->world, actor, vital));
    add(job, (uint64_t)vital->empties_at);

    const flicks now = gmbi_actor_clock(job->world, actor);
    const flicks hurt_at = vital->flow.drain > 0 ? now : vital->hurt_at;
    const flicks rested =
        hurt_at == NEVER_HURT ? now : gmbi_later(hurt_at, vital->flow.regen_delay);
    add(job, (uint64_t)(rested > now ? rested - now : 0) << 1U | vital->has_floor);
}

static void mix_item(key_maker *job, const copy_header *copy)
{
    const item_state *item = gmbi_copied_item(copy);
    const item_details *details = gmbi_copied_details(copy);
    add_address(job, item->definition);
    add(job, renumber(job, item->id));
    add_number(job, item->charge);
    add_overrides(job, &gmbi_item_fields, item->own, item, details);

    /* An item's age orders its timers among those of other actors. */
    const bool has_timer = details->expires_at != NEVER || details->next_period != NEVER;
    const bool has_more = has_timer || details->source.serial || gmbi_data_count(details->data) ||
                          gmbi_data_count(details->own_stats);
    add(job, (uint64_t)item->stacks << 1U | has_more);
    if (!has_more) return;
    add(job, has_timer ? renumber(job, item->age) : 0);
    add(job, (uint64_t)details->expires_at);
    add(job, (uint64_t)details->next_period);
    add(job, (uint64_t)details->duration);
    add_reference(job, details->source);
    add_reference(job, details->credit);
    add_address(job, details->source_team);
    add_data(job, details->data);
    add_data(job, details->own_stats);
}

/* Only a kill reads them, and only within the assist window. */
static void add_credits(key_maker *job, const actor_state *actor)
{
    const flicks window = job->world->state.values.assist_window;
    for (size_t i = 0; !actor->dead && i < actor->credit_count; i++) {
        if (gmbi_later(actor->credits[i].at, window) < gmbi_now(job->world)) break;
        add_reference(job, actor->credits[i].attacker);
        add(job, (uint64_t)actor->credits[i].at);
    }
    add(job, 0);
}

static void add_body(key_maker *job, const actor_state *actor)
{
    const reaction_form *reaction = actor->definition->actor.reaction;
    const bool is_reacting =
        actor->reacting && reaction &&
        gmbi_later(actor->reaction_start, reaction->recover) > gmbi_actor_clock(job->world, actor);
    const bool flags[] = {actor->dead,          actor->has_position, actor->was_point_hit,
                          actor->has_direction, actor->has_location, is_reacting,
                          actor->paused};
    uint64_t bits = 0;
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        bits = bits << 1U | flags[i];
    add(job, bits);

    if (actor->has_position) add_vector(job, &actor->position);
    if (actor->was_point_hit) add_address(job, actor->last_bone);
    if (actor->was_point_hit) add_address(job, actor->last_region);
    if (actor->has_direction) add_vector(job, &actor->last_direction);
    if (actor->has_location) add_vector(job, &actor->last_location);
    if (is_reacting) add_number(job, actor->reaction_impulse);
    if (is_reacting) add(job, (uint64_t)actor->reaction_start);
}

/* With its held items, which follow it in `copies`. */
static fingerprint fingerprint_actor(key_maker *job, const array *copies, const copy_header *copy)
{
    const actor_state *actor = gmbi_copied_actor(copy);
    const actor_state *original = gmbi_original_actor(job->world, copy);
    job->sum = (fingerprint){gmbi_id_of(original), 0};
    add(job, actor->present ? (uint64_t)actor->bag_count << 16U | actor->item_count : UINT64_MAX);
    if (!actor->present) return job->sum;

    add_address(job, actor->definition);
    gmbi_mix_text(&job->sum, original->name->text, strlen(original->name->text));
    add_overrides(job, &gmbi_actor_fields, actor->own, actor, NULL);
    add_reference(job, actor->master);
    add_body(job, actor);
    add_credits(job, actor);
    add_data(job, actor->data);
    add_data(job, actor->own_stats);
    for (size_t i = 0; i < actor->vital_count; i++)
        add_vital(job, actor, &gmbi_copied_vitals(copy)[i]);
    for (size_t i = 0; i < actor->item_count; i++) {
        copy = gmbi_next_copy(copies, copy);
        mix_item(job, copy);
    }
    return job->sum;
}

/* Its owner and the next item say where it is, without a walk over the bag. */
static fingerprint fingerprint_stowed(key_maker *job, const copy_header *copy)
{
    const item_state *item = gmbi_copied_item(copy);
    const item_state *next = gmbi_stowed_at(item->in_bag.next);
    job->sum = (fingerprint){0, gmbi_id_of(item->owner)};
    add(job, next ? renumber(job, next->id) : 0);
    mix_item(job, copy);
    return job->sum;
}

/* Adds or takes away each actor and stowed item. As a sum, it ignores their order. */
static void total_up(key_maker *job, const array *copies, size_t offset, uint64_t sign,
                     fingerprint *total)
{
    FOR_EACH_COPY (copy, copies, offset) {
        if (copy->is_item && gmbi_copied_item(copy)->presence != ITEM_STOWED) continue;
        const fingerprint one =
            copy->is_item ? fingerprint_stowed(job, copy) : fingerprint_actor(job, copies, copy);
        total->first += sign * one.first;
        total->second += sign * one.second;
    }
}

static gmb_status list_new_numbers(gmb_world *world, const branch *draft, uint64_t first,
                                   array *list)
{
    list->count = 0;
    if (draft->values.next_item == first) return GMB_OK;
    FOR_EACH_COPY (copy, &draft->copies, 0) {
        const item_state *item = copy->is_item ? gmbi_copied_item(copy) : NULL;
        if (!item || item->presence == ITEM_ABSENT) continue;
        if (item->id >= first) CHECK(gmbi_array_push(&world->heap, list, &item->id, sizeof first));
        if (item->age >= first && item->age != item->id)
            CHECK(gmbi_array_push(&world->heap, list, &item->age, sizeof first));
    }
    if (list->count > 1) qsort(list->entries, list->count, sizeof first, by_number);
    return GMB_OK;
}

gmb_status gmbi_branch_key(gmb_world *world, const branch *draft, array *room, fingerprint *key)
{
    const try_mark *mark = gmbi_current_try(world);
    CHECK(list_new_numbers(world, draft, mark->values.next_item, room));
    key_maker job = {world, mark->values.next_item, room, {0, 0}};

    /* Taking away what the journal holds cancels out whatever was touched and is unchanged. */
    fingerprint changes = {0, 0};
    total_up(&job, &draft->copies, 0, 1, &changes);
    total_up(&job, &world->journal, mark->journal_size, UINT64_MAX, &changes);

    job.sum = changes;
    add(&job, (uint64_t)draft->values.now);
    add(&job, (uint64_t)draft->values.assist_window);
    add_number(&job, draft->values.friendly_fire);
    add_number(&job, draft->values.gravity);
    add_number(&job, draft->options.max_chain);
    add_data(&job, draft->values.data);
    *key = job.sum;
    return GMB_OK;
}
