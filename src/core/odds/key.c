#include "odds/key.h"

#include "odds/settling.h"
#include "state/instance_fields.h"
#include "state/reads.h"
#include "state/vital.h"

#include <stdlib.h>
#include <string.h>

typedef struct key_maker {
    const gmb_world *world;
    const branch *draft;
    const key_rules *rules;
    const world_values *start;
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

static void add_amount(key_maker *job, double amount)
{
    add_number(job, job->rules->merges_nearly_equal ? gmbi_without_last_bits(amount) : amount);
}

static void add_deadline(key_maker *job, flicks deadline, flicks clock)
{
    add(job, (uint64_t)(deadline == NEVER ? NEVER : deadline - clock));
}

/* For entries that start with a uint64_t. */
static int by_number(const void *left, const void *right)
{
    const uint64_t first = *(const uint64_t *)left;
    return (first > *(const uint64_t *)right) - (first < *(const uint64_t *)right);
}

/* A number from `first_new` on as it would be if the rounds had skipped none: by its place in the
 * sorted list of those in use. 0 if it is not there. */
static uint64_t renumber(uint64_t number, uint64_t first_new, const array *in_use, size_t size)
{
    if (number < first_new) return number;
    const char *found =
        in_use->count ? bsearch(&number, in_use->entries, in_use->count, size, by_number) : NULL;
    return found ? first_new + (size_t)(found - (const char *)in_use->entries) / size : 0;
}

/* Until something reads a new id, only the order of the ids counts. */
static uint64_t actor_number(const key_maker *job, const actor_state *actor)
{
    const uint64_t id = gmbi_id_of(actor);
    if (job->rules->reads & READ_ACTOR_IDS) return id;
    return renumber(id, job->start->next_id, &job->draft->spawned, sizeof(spawned_actor));
}

static uint64_t item_number(const key_maker *job, uint64_t id_or_age)
{
    if (job->rules->reads & READ_ITEM_IDS) return id_or_age;
    return renumber(id_or_age, job->start->next_item, &job->rules->new_numbers, sizeof id_or_age);
}

/* One that is gone differs from none, since a `per_source` effect can tell. */
static void add_reference(key_maker *job, gmb_actor handle)
{
    const actor_state *actor = handle.serial ? gmbi_find_actor(job->world, handle) : NULL;
    add(job, actor ? actor_number(job, actor) + 1 : handle.serial != 0);
}

static void add_data(key_maker *job, const data_map *data)
{
    add(job, gmbi_data_count(data));
    for (size_t i = 0; i < gmbi_data_count(data); i++) {
        const gmb_field entry = gmbi_data_at(data, i);
        gmbi_mix_text(&job->sum, entry.key, strlen(entry.key));
        gmbi_mix_value(&job->sum, entry.value);
        if (entry.value.type == GMB_ACTOR) add_reference(job, entry.value.actor);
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
    const flicks clock = gmbi_actor_clock(job->world, actor);
    add_overrides(job, &gmbi_vital_fields, vital->own, vital, NULL);
    add_amount(job, gmbi_vital_value(job->world, actor, vital));
    add(job, (uint64_t)gmbi_regen_delay_left(vital, clock) << 1U | vital->has_floor);
    add_deadline(job, vital->empties_at, clock);
    /* One that drains out now announces that, and one that was empty already does not. */
    if (vital->empties_at != NEVER) add(job, vital->value == 0);
}

/* The copy's owner may have been paused since, so the caller knows the item's clock. */
static void mix_item(key_maker *job, const copy_header *copy, flicks clock)
{
    const item_state *item = gmbi_copied_item(copy);
    const item_details *details = gmbi_copied_details(copy);
    add_address(job, item->definition);
    add(job, item_number(job, item->id));
    /* Its age orders any timer that it has, or is given, among those of other actors. */
    if (item->presence == ITEM_HELD) add(job, item_number(job, item->age));
    add_amount(job, item->charge);
    add_overrides(job, &gmbi_item_fields, item->own, item, details);

    const bool has_more = gmbi_has_timer(details) || details->source.serial ||
                          details->credit.serial || details->source_team ||
                          gmbi_data_count(details->data) || gmbi_data_count(details->own_stats);
    add(job, (uint64_t)item->stacks << 1U | has_more);
    if (!has_more) return;
    add_deadline(job, details->expires_at, clock);
    add_deadline(job, details->next_period, clock);
    add(job, (uint64_t)details->duration);
    add_reference(job, details->source);
    add_reference(job, details->credit);
    add_address(job, details->source_team);
    add_data(job, details->data);
    add_data(job, details->own_stats);
}

static void add_credits(key_maker *job, const actor_state *actor)
{
    const flicks now = gmbi_now(job->world);
    const size_t count =
        gmbi_count_credits(actor, job->rules->reads, job->draft->values.assist_window, now);
    add(job, count);
    for (size_t i = 0; i < count; i++) {
        add_reference(job, actor->credits[i].attacker);
        add_deadline(job, actor->credits[i].at, now);
    }
}

static void add_point_hit(key_maker *job, const actor_state *actor)
{
    add(job, (unsigned)actor->has_direction << 1U | actor->has_location);
    add_address(job, actor->last_bone);
    add_address(job, actor->last_region);
    if (actor->has_direction) add_vector(job, &actor->last_direction);
    if (actor->has_location) add_vector(job, &actor->last_location);
}

static void add_body(key_maker *job, const actor_state *actor)
{
    const flicks clock = gmbi_actor_clock(job->world, actor);
    const bool reacts = gmbi_is_seen_reacting(actor, job->rules->reads, clock);
    const bool has_point_hit =
        actor->was_point_hit && (reacts || job->rules->reads & READ_LAST_HIT);
    const bool flags[] = {actor->dead, actor->paused, actor->has_position, has_point_hit, reacts};
    uint64_t bits = 0;
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        bits = bits << 1U | flags[i];
    add(job, bits);

    if (actor->has_position) add_vector(job, &actor->position);
    if (has_point_hit) add_point_hit(job, actor);
    if (!reacts) return;
    add_number(job, actor->reaction_impulse);
    add_deadline(job, actor->reaction_start, clock);
}

/* With its held items, which follow it in `copies`. */
static fingerprint fingerprint_actor(key_maker *job, const array *copies, const copy_header *copy)
{
    const actor_state *actor = gmbi_copied_actor(copy);
    const actor_state *original = gmbi_original_actor(job->world, copy);
    job->sum = (fingerprint){actor_number(job, original), 0};
    add(job, actor->present ? (uint64_t)actor->bag_count << 16U | actor->item_count : UINT64_MAX);
    if (!actor->present) return job->sum;

    add_address(job, actor->definition);
    if (gmbi_id_of(original) >= job->start->next_id) { /* no round changes these of the others */
        gmbi_mix_text(&job->sum, original->name->text, strlen(original->name->text));
        add_address(job, original->pointer);
    }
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
        mix_item(job, copy, gmbi_actor_clock(job->world, actor));
    }
    return job->sum;
}

/* Its owner and the next item say where it is, without a walk over the bag. */
static fingerprint fingerprint_stowed(key_maker *job, const copy_header *copy)
{
    const item_state *item = gmbi_copied_item(copy);
    const item_state *next = gmbi_stowed_at(item->in_bag.next);
    job->sum = (fingerprint){0, actor_number(job, item->owner)};
    add(job, next ? item_number(job, next->id) : 0);
    mix_item(job, copy, 0);
    return job->sum;
}

/* Of each actor and stowed item. As a sum, it ignores their order. */
static fingerprint total_up(key_maker *job, const array *copies, size_t offset, bool only_settled)
{
    fingerprint total = {0, 0};
    FOR_EACH_COPY (copy, copies, offset) {
        if (copy->is_item && gmbi_copied_item(copy)->presence != ITEM_STOWED) continue;
        if (!copy->is_item && only_settled &&
            !gmbi_is_copy_settled(job->world, copies, copy, job->rules->reads))
            continue;
        const fingerprint one =
            copy->is_item ? fingerprint_stowed(job, copy) : fingerprint_actor(job, copies, copy);
        total.first += one.first;
        total.second += one.second;
    }
    return total;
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
        if (item->presence == ITEM_HELD && item->age >= first && item->age != item->id)
            CHECK(gmbi_array_push(&world->heap, list, &item->age, sizeof first));
    }
    if (list->count > 1) qsort(list->entries, list->count, sizeof first, by_number);
    return GMB_OK;
}

static void add_world(key_maker *job)
{
    const world_values *values = &job->draft->values;
    const world_options *options = &job->draft->options;
    if (job->rules->reads & READ_ACTOR_IDS) add(job, values->next_id);
    if (job->rules->reads & READ_ITEM_IDS) add(job, values->next_item);
    add(job, (uint64_t)values->assist_window << 1U | options->trace);
    const double settings[] = {values->friendly_fire,     values->gravity,     options->max_chain,
                               options->mod_instructions, options->mod_memory, options->mod_seconds,
                               job->draft->max_memory};
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        add_number(job, settings[i]);
    add_data(job, values->data);
}

gmb_status gmbi_branch_key(gmb_world *world, const branch *draft, key_rules *rules,
                           fingerprint *key)
{
    const try_mark *mark = gmbi_current_try(world);
    CHECK(list_new_numbers(world, draft, mark->values.next_item, &rules->new_numbers));
    const flicks elapsed = gmbi_now(world) - mark->values.now;
    bool has_time = elapsed == 0 || rules->reads & READ_TIME;
    if (!has_time && !rules->has_listed_restless) {
        CHECK(gmbi_list_restless(world, rules->reads, &rules->restless));
        rules->has_listed_restless = true;
    }
    has_time = has_time || !gmbi_are_untouched_settled(world, &rules->restless);
    /* Where no actor was restless, a key with no time may equal one from the very start. */
    const bool is_timeless = !has_time && rules->restless.count > 0;

    /* Taking away what the journal holds cancels out whatever was touched and is unchanged. An
     * actor that has yet to settle would bring the time back in, so without that it is left. */
    key_maker job = {world, draft, rules, &mark->values, {0, 0}};
    const fingerprint present = total_up(&job, &draft->copies, 0, false);
    const fingerprint past = total_up(&job, &world->journal, mark->journal_size, is_timeless);
    job.sum = (fingerprint){present.first - past.first, present.second - past.second};
    add(&job, has_time ? (uint64_t)elapsed : is_timeless ? UINT64_MAX : 0);
    add_world(&job);

    uint64_t hash = 0;
    if (rules->reads & READ_SAVE) CHECK(gmb_hash(world, &hash));
    add(&job, hash);
    *key = job.sum;
    return GMB_OK;
}

void gmbi_free_key_rules(memory *heap, key_rules *rules)
{
    gmbi_array_free(heap, &rules->restless);
    gmbi_array_free(heap, &rules->new_numbers);
}
