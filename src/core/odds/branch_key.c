#include "odds/branch_key.h"

#include "state/instance_fields.h"
#include "state/vitals.h"

#include <stdlib.h>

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

static void add_vital(key_maker *job, const vital_state *vital)
{
    add_overrides(job, &gmbi_vital_fields, vital->own, vital, NULL);
    add_number(job, gmbi_vital_value(job->world, vital));
    add(job, (uint64_t)vital->empties_at);

    const flicks now = gmbi_now(job->world);
    const flicks hurt_at = vital->flow.drain > 0 ? now : vital->hurt_at;
    const flicks rested =
        hurt_at == NEVER_HURT ? now : gmbi_later(hurt_at, vital->flow.regen_delay);
    add(job, (uint64_t)(rested > now ? rested - now : 0) << 1U | vital->has_floor);
}

static void add_item(key_maker *job, const copy_header *copy)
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
        gmbi_later(actor->reaction_start, reaction->recover) > gmbi_now(job->world);
    const bool flags[] = {actor->dead,          actor->has_position, actor->was_point_hit,
                          actor->has_direction, actor->has_location, is_reacting};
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
        add_vital(job, &gmbi_copied_vitals(copy)[i]);
    for (size_t i = 0; i < actor->item_count; i++) {
        copy = gmbi_next_copy(copies, copy);
        add_item(job, copy);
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
    add_item(job, copy);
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
