#include "save/decode.h"

#include "base/digest.h"
#include "base/random.h"
#include "catalog/catalog.h"
#include "state/actor.h"
#include "state/item.h"
#include "state/vital.h"

#include <stdlib.h>
#include <string.h>

/* ---- Reading --------------------------------------------------------------------------------- */

/* Reads the counts, numbers, strings and names that a save's body is made of, trusting none of
 * them. The reader keeps its first failure, and every later read gives a harmless 0, "" or NULL. */

typedef struct reader {
    memory *heap;
    name_table *names;
    save_kind kind;
    const unsigned char *next, *end;
    gmb_status status;
    array seen_names; /* name *; the caller frees it */
} reader;

/* Fails the reader because the save holds something impossible. */
static void reject(reader *in);

static inline bool expect(reader *in, bool condition)
{
    if (!condition) reject(in);
    return condition && in->status == GMB_OK;
}

static uint64_t get_long_count(reader *in, uint64_t most);

static inline uint64_t get_count(reader *in, uint64_t most)
{
    if (in->next < in->end && *in->next < 0x80 && *in->next <= most) return *in->next++;
    return get_long_count(in, most);
}

/* Both return false if the reader has failed, now or earlier. */
static bool expect_success(reader *in, gmb_status status)
{
    if (status != GMB_OK && in->status == GMB_OK) {
        in->status = status;
        in->next = in->end;
    }
    return in->status == GMB_OK;
}

static void reject(reader *in)
{
    if (in->status != GMB_OK) return;
    expect_success(in, FAIL(in->heap->errors, GMB_BAD_SAVE,
                            "the %s has been altered or damaged: it holds a state "
                            "that no world can have; use another copy",
                            gmbi_save_noun(in->kind)));
}

static uint64_t get_long_count(reader *in, uint64_t most)
{
    const unsigned char *next = in->next;
    uint64_t count = 0;
    for (unsigned shift = 0; shift < 64 && next < in->end; shift += 7) {
        count |= (uint64_t)(*next & 0x7FU) << shift;
        if (*next++ >= 0x80) continue;
        if (count > most) break;
        in->next = next;
        return count;
    }
    reject(in);
    return 0;
}

static bool get_boolean(reader *in)
{
    return get_count(in, 1) == 1;
}

/* A count in which only the `allowed` bits may be set. */
static unsigned get_mask(reader *in, unsigned allowed)
{
    unsigned mask = (unsigned)get_count(in, allowed);
    return expect(in, !(mask & ~allowed)) ? mask : 0;
}

static uint64_t get_word(reader *in)
{
    if (!expect(in, in->end - in->next >= 8)) return 0;
    in->next += 8;
    return gmbi_load_word(in->next - 8);
}

static double get_number(reader *in, range allowed)
{
    uint64_t whole = get_count(in, INT64_MAX);
    double number = (double)((int64_t)whole - 1);
    if (!whole) {
        uint64_t bits = get_word(in);
        memcpy(&number, &bits, sizeof number);
    }
    return expect(in, gmbi_in_range(number, allowed)) ? number + 0.0 : 0;
}

static flicks get_time_span(reader *in, range allowed)
{
    const flicks span = (flicks)get_count(in, NEVER - 1);
    return expect(in, gmbi_in_range(gmbi_seconds(span), allowed)) ? span : 0;
}

static gmb_vector get_vector(reader *in)
{
    gmb_vector vector;
    vector.x = get_number(in, RANGE_SIGNED);
    vector.y = get_number(in, RANGE_SIGNED);
    vector.z = get_number(in, RANGE_SIGNED);
    return vector;
}

/* The bytes lie in the save, and are not terminated. */
static const char *get_string(reader *in, size_t longest, size_t *length)
{
    *length = (size_t)get_count(in, longest);
    if (!expect(in, *length <= (size_t)(in->end - in->next))) *length = 0;
    in->next += *length;
    return (const char *)in->next - *length;
}

static void get_name_text(reader *in, char text[GMB_MAX_NAME + 1])
{
    size_t length = 0;
    const char *bytes = get_string(in, GMB_MAX_NAME, &length);
    memcpy(text, bytes, length);
    text[length] = '\0';
    expect(in, length > 0 && strlen(text) == length);
}

/* may be NULL */
static name *get_name(reader *in)
{
    array *seen = &in->seen_names;
    size_t index = (size_t)get_count(in, seen->count + 1);
    if (index == 0) return NULL;
    if (index <= seen->count) return ((name **)seen->entries)[index - 1];

    char text[GMB_MAX_NAME + 1];
    get_name_text(in, text);
    if (in->status != GMB_OK) return NULL;
    name *spelling = gmbi_intern(in->heap, in->names, text);
    gmb_status status = spelling ? gmbi_array_push(in->heap, seen, &spelling, sizeof(name *))
                                 : gmbi_last_failure(in->heap->errors);
    return expect_success(in, status) ? spelling : NULL;
}

/* ---- Names and references -------------------------------------------------------------------- */

/* One read of a save's body, and the parts that actors, vitals and items share. As with the reader,
 * the first failure is kept, and every later read gives a harmless result. */

/* What a reference can name. */
typedef struct saved_actor {
    uint64_t id; /* in the save */
    gmb_actor handle;
    const struct saved_actor *reached_from; /* in the search for a circle of masters */
} saved_actor;

typedef struct decoder {
    reader in;
    gmb_world *world;
    uint32_t version;
    world_values *values;  /* the world's, except while listing */
    save_listing *listing; /* if it is not NULL, nothing is built */
    decoded *result;
    size_t items_read;
    flicks clock;       /* of the actor that is being read */
    array actors;       /* saved_actor, in order of id */
    array item_numbers; /* uint64_t: the ids and ages so far */
    array vitals;       /* those of the actor that is being read */
    array key;          /* of the data entry that is being read */
} decoder;

/* Stands for an actor that is gone. Unlike "none", it says that there once was one. */
#define GONE_ACTOR ((gmb_actor){NO_SLOT, 1})

static inline bool is_decoding(const decoder *job)
{
    return job->in.status == GMB_OK;
}

static inline bool is_export(const decoder *job)
{
    return job->in.kind == ACTOR_EXPORT;
}

static decoder open_decoder(gmb_world *world, const save_body *body, decoded *result)
{
    gmbi_forget_name_numbers(&world->scratch.name_numbers);
    return (decoder){.in = {.heap = &world->heap,
                            .names = &world->catalog.names,
                            .kind = body->kind,
                            .next = body->bytes,
                            .end = body->bytes + body->size},
                     .world = world,
                     .version = body->version,
                     .values = &world->state.values,
                     .result = result};
}

/* Checks that the whole body was read, frees the decoder and returns its status. */
static gmb_status close_decoder(decoder *job)
{
    expect(&job->in, job->in.next == job->in.end);
    array *const arrays[] = {&job->in.seen_names, &job->actors, &job->item_numbers, &job->vitals,
                             &job->key};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        gmbi_array_free(job->in.heap, arrays[i]);
    return job->in.status;
}

static void fail_for_lack_of_memory(decoder *job)
{
    expect_success(&job->in, gmbi_last_failure(&job->world->errors));
}

/* Adds to one of the read's arrays. Returns false if the read has failed, now or earlier. */
static bool append_entry(decoder *job, array *list, const void *entry, size_t entry_size)
{
    return is_decoding(job) &&
           expect_success(&job->in, gmbi_array_push(job->in.heap, list, entry, entry_size));
}

/* The pool entry for the actor or item at `index` in the save, or NULL after a failure. `entries`
 * is one of the arrays of `job->result`. */
static void *entry_for(decoder *job, pool *slots, array *entries, size_t index)
{
    const void *none = NULL;
    while (entries->count <= index)
        if (!append_entry(job, entries, &none, sizeof none)) break;
    if (!is_decoding(job)) return NULL;
    void **entry = (void **)entries->entries + index;
    if (!*entry) *entry = gmbi_pool_take(job->in.heap, slots);
    if (!*entry) fail_for_lack_of_memory(job);
    return *entry;
}

/* Adds the name to those that the world lacks. */
static void note_missing(decoder *job, const name *spelling)
{
    if (job->listing) return;
    /* A name's number shows that it has been noted already. */
    size_t *number = gmbi_name_number(job->in.heap, &job->world->scratch.name_numbers, spelling);
    if (!number)
        fail_for_lack_of_memory(job);
    else if (!*number && append_entry(job, &job->result->missing, &spelling, sizeof(name *)))
        *number = job->result->missing.count;
}

/* The definition with the name that is read, or else the one that formerly had it. NULL if it is
 * missing. `was_renamed` may be NULL. */
static const definition *get_definition(decoder *job, name_space space, bool *was_renamed)
{
    const name *spelling = get_name(&job->in);
    if (!expect(&job->in, spelling != NULL) || !spelling) return NULL;
    const definition *def = gmbi_defined(spelling, space);
    if (was_renamed) *was_renamed = !def;
    definition_catalog *catalog = &job->world->catalog;
    if (!def && expect_success(&job->in, gmbi_index_renames(catalog)))
        def = gmbi_find_renamed(catalog, spelling, space);
    if (!def) note_missing(job, spelling);
    return def;
}

static int by_decoded_id(const void *id, const void *actor)
{
    const uint64_t wanted = *(const uint64_t *)id;
    const uint64_t found = ((const saved_actor *)actor)->id;
    return (wanted > found) - (wanted < found);
}

/* NULL if the save has none with that id. */
static saved_actor *find_saved_actor(const decoder *job, uint64_t id)
{
    return bsearch(&id, job->actors.entries, job->actors.count, sizeof(saved_actor), by_decoded_id);
}

static gmb_actor get_reference(decoder *job)
{
    const uint64_t id = get_count(&job->in, job->actors.count ? MOST_NUMBERS : 0);
    if (!id) return (gmb_actor){0};
    const saved_actor *found = find_saved_actor(job, id);
    expect(&job->in, found != NULL);
    return found ? found->handle : (gmb_actor){0};
}

/* A time from 0 to the world's. */
static flicks get_past(decoder *job)
{
    const flicks now = job->values->now;
    return now - (flicks)get_count(&job->in, (uint64_t)now);
}

/* The time that lies `ago` flicks before the actor's. It can lie before 0. */
static flicks time_before_now(decoder *job, uint64_t ago)
{
    const uint64_t now = (uint64_t)job->clock;
    if (ago <= now) return (flicks)(now - ago);
    return expect(&job->in, ago - now < NEVER) ? -(flicks)(ago - now) : 0;
}

static gmb_value get_datum(decoder *job)
{
    const uint64_t tag = get_count(&job->in, SAVED_ACTOR);
    if (tag == SAVED_NUMBER) return gmb_number(get_number(&job->in, RANGE_SIGNED));
    if (tag == SAVED_ACTOR) return (gmb_value){.type = GMB_ACTOR, .actor = get_reference(job)};
    if (tag != SAVED_STRING) return gmb_boolean(tag == SAVED_TRUE);
    gmb_value string = {.type = GMB_STRING};
    string.string = get_string(&job->in, MAX_DATA_STRING, &string.count);
    return string;
}

static data_map *get_data(decoder *job)
{
    reader *in = &job->in;
    data_map *data = NULL;
    for (uint64_t left = get_count(in, MAX_DATA_KEYS); left > 0; left--) {
        size_t length = 0;
        const char *bytes = get_string(in, MAX_DATA_STRING, &length);
        const gmb_value value = get_datum(job);
        if (job->listing) continue;
        if (!expect(in, !memchr(bytes, 0, length)) ||
            !expect_success(in, gmbi_array_reserve(in->heap, &job->key, length + 1, 1)))
            break;
        char *key = memcpy(job->key.entries, bytes, length);
        key[length] = '\0';
        expect_success(in, gmbi_data_put(in->heap, &data, key, value));
    }
    return data;
}

static data_map *get_stats(decoder *job)
{
    reader *in = &job->in;
    data_map *stats = NULL;
    for (uint64_t left = get_count(in, MAX_DATA_KEYS); left > 0; left--) {
        bool was_renamed = false;
        const definition *stat = get_definition(job, SPACE_STAT, &was_renamed);
        const gmb_value value = gmb_number(get_number(in, RANGE_SIGNED));
        if (!stat || job->listing || !is_decoding(job)) continue;

        /* If a rename has merged two stats, the one that kept its name keeps its number. */
        bool is_known = false;
        gmbi_data_search(stats, stat->name->key->text, &is_known);
        if (!is_known || !was_renamed)
            expect_success(in, gmbi_data_put(in->heap, &stats, stat->name->key->text, value));
    }
    return stats;
}

static unsigned override_bits(const field_table *table)
{
    unsigned all = 0;
    FOR_EACH_OVERRIDE (row, *table)
        all |= row->own_bit;
    return all;
}

/* Reads the fields whose bits are in `own`, and refuses any other bit. `details` is NULL but for an
 * item. */
static void get_overrides(decoder *job, const field_table *table, unsigned own, void *instance,
                          item_details *details)
{
    if (!own) return;
    expect(&job->in, !(own & ~override_bits(table)));
    FOR_EACH_OVERRIDE (row, *table) {
        if (!(own & row->own_bit)) continue;
        field_value value = {.given = true};
        if (row->kind == HOLDS_BOOLEAN)
            value.boolean = get_boolean(&job->in);
        else if (row->kind == HOLDS_NAME)
            value.name = get_name(&job->in);
        else if (row->kind == HOLDS_TIME)
            value.time = get_time_span(&job->in, row->stored_range);
        else
            value.number = get_number(&job->in, row->stored_range);
        gmbi_store_field(row, row->in_details ? details : instance, own, &value);
    }
}

/* ---- Vitals ---------------------------------------------------------------------------------- */

typedef struct saved_vital {
    vital_state state; /* at its last change */
    double value_now;
    /* Its times wait for the actor's flags, which say what clock they go by. */
    uint64_t changed_ago, hurt_ago; /* the second is 0 for never, and otherwise 1 more */
    bool was_renamed;
} saved_vital;

static uint64_t get_hurt_ago(decoder *job)
{
    if (job->version > 1) return get_count(&job->in, UINT64_MAX);
    const uint64_t now = (uint64_t)job->values->now;
    const uint64_t count = get_count(&job->in, now + 1);
    return count ? now - (count - 1) + 1 : 0;
}

static saved_vital get_vital(decoder *job)
{
    reader *in = &job->in;
    bool was_renamed = false;
    vital_state vital = {.definition = get_definition(job, SPACE_VITAL, &was_renamed)};
    const unsigned fields = (unsigned)get_count(in, UINT8_MAX);
    vital.own = (uint16_t)(fields & ~SAVED_FLOOR);
    vital.has_floor = fields & SAVED_FLOOR;
    expect(in, !vital.has_floor || job->version > 1);
    get_overrides(job, &gmbi_vital_fields, vital.own, &vital, NULL);
    const double value_now = vital.value = gmbi_snap(get_number(in, RANGE_AMOUNT));
    const uint64_t hurt_ago = get_hurt_ago(job);
    uint64_t changed_ago = 0;
    if (!is_export(job) && get_boolean(in)) {
        vital.value = get_number(in, RANGE_AMOUNT);
        changed_ago = get_count(in, job->version < 3 ? (uint64_t)job->values->now : UINT64_MAX);
    }
    return (saved_vital){vital, value_now, changed_ago, hurt_ago, was_renamed};
}

/* An actor's health comes first, and its other vitals are in order of name. */
static int compare_vitals(const decoder *job, const saved_vital *left, const saved_vital *right)
{
    const name *first = left->state.definition->name->key;
    const name *second = right->state.definition->name->key;
    if (first == second) return 0;
    if (first == job->world->health) return -1;
    return second == job->world->health ? 1 : gmbi_compare_names(first->text, second->text);
}

/* The save has them in order, but a rename can change that, or make two vitals one. Then the one
 * that kept its name stays. */
static void insert_vital(decoder *job, const saved_vital *vital)
{
    saved_vital *all = job->vitals.entries;
    size_t index = job->vitals.count;
    while (index > 0 && compare_vitals(job, &all[index - 1], vital) > 0)
        index--;
    if (index > 0 && compare_vitals(job, &all[index - 1], vital) == 0) {
        expect(&job->in, vital->was_renamed || all[index - 1].was_renamed);
        if (!vital->was_renamed) all[index - 1] = *vital;
    } else if (append_entry(job, &job->vitals, vital, sizeof *vital)) {
        all = job->vitals.entries;
        memmove(all + index + 1, all + index, (job->vitals.count - 1 - index) * sizeof *all);
        all[index] = *vital;
    }
}

/* Leaves those that are defined in `job->vitals`. */
static void get_vitals(decoder *job)
{
    job->vitals.count = 0;
    for (uint64_t left = get_count(&job->in, UINT16_MAX); left > 0 && is_decoding(job); left--) {
        const saved_vital vital = get_vital(job);
        if (vital.state.definition) insert_vital(job, &vital);
    }
}

/* Moves them into the actor, which has room for them and holds all its items. */
static void resume_saved_vitals(decoder *job, actor_state *actor)
{
    gmb_world *world = job->world;
    const saved_vital *saved = job->vitals.entries;
    for (size_t i = 0; i < actor->vital_count && is_decoding(job); i++) {
        vital_state *vital = &actor->vitals[i];
        *vital = saved[i].state;
        vital->since = time_before_now(job, saved[i].changed_ago);
        vital->hurt_at =
            saved[i].hurt_ago ? time_before_now(job, saved[i].hurt_ago - 1) : NEVER_HURT;
        if (!expect_success(&job->in, gmbi_prepare_vital(world, actor, vital))) return;
        gmbi_resume_vital(world, actor, vital);
        /* Version 1 lacks the floor. A max that was written and is at least 1 today had one. */
        if (job->version == 1) vital->has_floor = vital->own & OWN_MAX && vital->flow.max >= 1;

        /* Rates that were rebalanced since the save apply from now on, not backwards. */
        if (gmbi_vital_value(world, actor, vital) != saved[i].value_now ||
            vital->empties_at < job->clock) {
            vital->value = saved[i].value_now;
            vital->since = job->clock;
            gmbi_resume_vital(world, actor, vital);
        }
    }
}

/* ---- Items ----------------------------------------------------------------------------------- */

/* An item as it is read, before it has a place in the pools. */
typedef struct saved_item {
    item_state state;
    item_details details;
    bool needs_details;
} saved_item;

/* An id or an age. Both come from the world's one count of gives and equips. */
static uint64_t get_item_number(decoder *job)
{
    const uint64_t number = get_count(&job->in, job->values->next_item - 1);
    if (expect(&job->in, number > 0) && !job->listing)
        append_entry(job, &job->item_numbers, &number, sizeof number);
    return number;
}

/* Refuses a save in which two items share an id or an age. Call it after the last item. */
static void check_item_numbers(decoder *job)
{
    const uint64_t *numbers = job->item_numbers.entries;
    if (job->item_numbers.count < 2 || !is_decoding(job)) return;
    size_t size = 4;
    while (size < 2 * job->item_numbers.count)
        size *= 2;
    uint64_t *seen = gmbi_allocate(job->in.heap, size * sizeof *seen); /* open addressing */
    if (!seen) {
        expect_success(&job->in, gmbi_last_failure(&job->world->errors));
        return;
    }
    for (size_t i = 0; i < job->item_numbers.count; i++) {
        size_t index = (size_t)gmbi_scramble(numbers[i]) & (size - 1);
        while (seen[index] && seen[index] != numbers[i])
            index = (index + 1) & (size - 1);
        expect(&job->in, !seen[index]);
        seen[index] = numbers[i];
    }
    gmbi_free(job->in.heap, seen, size * sizeof *seen);
}

static flicks get_deadline(decoder *job, flicks now)
{
    const flicks count = (flicks)get_count(&job->in, NEVER);
    if (!count) return NEVER;
    if (gmbi_later(now, count - 1) != NEVER) return now + (count - 1);
    /* In an export that is no damage: the clock of the world that it came from was further back. */
    return expect(&job->in, is_export(job)) ? NEVER - 1 : NEVER;
}

static void get_fields(decoder *job, saved_item *item)
{
    reader *in = &job->in;
    item_state *state = &item->state;
    static const unsigned by_version[SAVE_VERSION] = {VERSION_1_ITEM_FIELDS, VERSION_2_ITEM_FIELDS,
                                                      ALL_ITEM_FIELDS};
    const unsigned fields = get_mask(in, by_version[job->version - 1]);
    state->own = (uint16_t)(fields & ~SAVED_CHARGE);
    state->charge = fields & SAVED_CHARGE ? get_number(in, RANGE_AMOUNT) : HUGE_VAL;
    get_overrides(job, &gmbi_item_fields, state->own, state, &item->details);
    if (state->own) {
        FOR_EACH_OVERRIDE (row, gmbi_item_fields)
            item->needs_details |= row->in_details && state->own & row->own_bit;
    }
    state->stacks = (uint32_t)get_count(in, (uint64_t)MAX_STACKS);
    expect(in, state->stacks > 0);
}

static void get_optional_item_members(decoder *job, saved_item *item)
{
    reader *in = &job->in;
    item_details *details = &item->details;
    const bool has_age = !is_export(job) && item->state.presence != ITEM_STOWED;
    const unsigned flags = get_mask(in, has_age ? ALL_ITEM_FLAGS : ALL_ITEM_FLAGS & ~SAVED_AGE);
    item->needs_details |= (flags & ~SAVED_AGE) != 0;
    if (flags & SAVED_AGE) item->state.age = get_item_number(job);
    if (flags & SAVED_SOURCE_GONE && expect(in, !details->source.serial))
        details->source = GONE_ACTOR;
    if (flags & SAVED_SOURCE_TEAM) details->source_team = get_name(in);
    if (flags & SAVED_CREDIT) details->credit = get_reference(job);
    if (flags & SAVED_ITEM_STATS) details->own_stats = get_stats(job);
}

static void get_item(decoder *job, saved_item *item)
{
    item_details *details = &item->details;
    item->state.definition = get_definition(job, SPACE_ITEM, NULL);
    if (!is_export(job)) item->state.id = item->state.age = get_item_number(job);
    get_fields(job, item);
    details->source = get_reference(job);

    const flicks now = item->state.presence == ITEM_STOWED ? 0 : job->clock;
    details->expires_at = get_deadline(job, now);
    details->next_period = get_deadline(job, now);
    details->data = get_data(job);
    item->needs_details |= details->source.serial || details->data;
    if (job->version == 1) return;
    if (details->expires_at != NEVER) details->duration = (flicks)get_count(&job->in, NEVER - 1);
    get_optional_item_members(job, item);
}

/* The item takes over the maps of the saved details. If that fails, they are released. */
static void move_details(decoder *job, item_state *item, const saved_item *saved)
{
    const bool has_timer = saved->details.expires_at != NEVER || item->definition->item.every;
    if (!has_timer && !saved->needs_details) return;
    if (!expect_success(&job->in, gmbi_provide_details(job->world, item))) {
        gmbi_release_details(job->in.heap, &saved->details);
        return;
    }
    gmbi_copy_details(item->details, &saved->details);
    if (has_timer) expect_success(&job->in, gmbi_provide_item_timer(job->world, item));
}

static void give_new_id(decoder *job, item_state *item)
{
    if (job->values->next_item < MOST_NUMBERS)
        item->id = item->age = job->values->next_item++;
    else if (is_decoding(job))
        expect_success(
            &job->in, FAIL(&job->world->errors, GMB_LIMIT, "the world has used up its 1e15 gives"));
}

/* Makes the saved item one of the owner's, or drops it. */
static void adopt_item(decoder *job, actor_state *owner, saved_item *saved)
{
    gmb_world *world = job->world;
    const size_t index = job->items_read++;
    if (job->listing) {
        const listed_item listed = {saved->state.id, saved->state.definition, index};
        append_entry(job, &job->listing->items, &listed, sizeof listed);
    }
    const bool is_kept = owner && saved->state.definition;
    if (is_kept && is_export(job)) give_new_id(job, &saved->state);
    item_state *item =
        is_kept ? entry_for(job, &world->state.items, &job->result->items, index) : NULL;
    if (!item) {
        gmbi_release_details(job->in.heap, &saved->details);
        return;
    }
    saved->state.handle = item->handle;
    *item = saved->state;
    item->saved_at_depth = world->try_depth;
    if (item->presence == ITEM_STOWED)
        gmbi_add_to_bag(owner, item);
    else
        gmbi_attach_item(owner, item);
    move_details(job, item, saved);
    if (is_decoding(job)) gmbi_refresh_item(world, item);
}

static void get_held_items(decoder *job, actor_state *owner)
{
    uint64_t last_age = 0;
    for (uint64_t left = get_count(&job->in, GMB_MAX_ITEMS); left > 0 && is_decoding(job); left--) {
        saved_item item = {.state.presence = ITEM_HELD, .details = gmbi_no_details};
        get_item(job, &item);
        expect(&job->in, is_export(job) || item.state.age > last_age);
        last_age = item.state.age;
        adopt_item(job, owner, &item);
    }
}

static void get_stowed_items(decoder *job, actor_state *owner)
{
    for (uint64_t left = get_count(&job->in, GMB_MAX_STOWED); left > 0 && is_decoding(job);
         left--) {
        saved_item item = {.state.presence = ITEM_STOWED, .details = gmbi_no_details};
        get_item(job, &item);
        /* Only gear can be stowed, so gear that has since become an effect is missing. */
        if (item.state.definition && item.state.definition->kind == GMB_KIND_EFFECT) {
            note_missing(job, item.state.definition->name);
            item.state.definition = NULL;
        }
        adopt_item(job, owner, &item);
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

/* Gives the items of a version 1 save what that version lacks. All its actors must be built. */
static void complete_version_1_items(gmb_world *world)
{
    FOR_EACH_ACTOR (actor, world) {
        for (const item_state *item = actor->items; item; item = item->next)
            if (item->details) complete_version_1_item(world, item);
    }
}

/* ---- Actors ---------------------------------------------------------------------------------- */

/* Gives the next actor of the save its handle, before anything can refer to it. */
static void add_actor(decoder *job, uint64_t id)
{
    saved_actor added = {.id = id};
    if (!job->listing)
        added.handle = gmbi_actor_handle(
            entry_for(job, &job->world->state.actors, &job->result->actors, job->actors.count));
    append_entry(job, &job->actors, &added, sizeof added);
}

static void get_optional_actor_members(decoder *job, actor_state *actor, unsigned flags)
{
    reader *in = &job->in;
    actor->paused = flags & SAVED_PAUSED;
    job->clock = actor->paused ? 0 : job->values->now;
    actor->dead = flags & SAVED_DEAD;
    actor->has_position = flags & SAVED_POSITION;
    actor->was_point_hit = flags & SAVED_POINT_HIT;
    actor->has_direction = flags & SAVED_DIRECTION;
    actor->has_location = flags & SAVED_LOCATION;
    actor->reacting = flags & SAVED_REACTION;
    if (actor->has_position) actor->position = get_vector(in);
    if (actor->was_point_hit) {
        actor->last_bone = get_name(in);
        actor->last_region = get_name(in);
    }
    if (actor->has_direction) actor->last_direction = get_vector(in);
    if (actor->has_location) actor->last_location = get_vector(in);
    if (actor->reacting) {
        actor->reaction_impulse = get_number(in, RANGE_AMOUNT);
        actor->reaction_start =
            job->version == 1 ? get_past(job) : time_before_now(job, get_count(in, UINT64_MAX));
    }
    if (flags & SAVED_MASTER) actor->master = get_reference(job);
    actor->own_stats = flags & SAVED_ACTOR_STATS ? get_stats(job) : NULL;
}

static void get_credits(decoder *job, actor_state *actor)
{
    actor->credit_count = (uint8_t)get_count(&job->in, MAX_CREDITS);
    for (size_t i = 0; i < actor->credit_count; i++) {
        actor->credits[i].attacker = get_reference(job);
        actor->credits[i].at = get_past(job);
    }
}

/* Reads an actor into its pool entry, and registers it unless its template is missing. While
 * listing, `actor` is only a place to read into. */
static void get_actor(decoder *job, actor_state *actor, uint64_t id)
{
    reader *in = &job->in;
    listed_actor listed = {.id = id, .definition = get_definition(job, SPACE_TEMPLATE, NULL)};
    actor->definition = listed.definition;
    get_name_text(in, listed.name);
    get_vitals(job);
    const bool is_kept = !job->listing && listed.definition && is_decoding(job) &&
                         expect_success(in, gmbi_register_actor(job->world, actor, id, listed.name,
                                                                job->vitals.count));
    if (!is_decoding(job)) return; /* a failed registration has released the entry */

    actor->own = (uint16_t)get_count(in, UINT16_MAX);
    get_overrides(job, &gmbi_actor_fields, actor->own, actor, NULL);
    static const unsigned by_version[SAVE_VERSION] = {VERSION_1_ACTOR_FLAGS, VERSION_2_ACTOR_FLAGS,
                                                      ALL_ACTOR_FLAGS};
    const unsigned flags = get_mask(in, by_version[job->version - 1]);
    get_optional_actor_members(job, actor, flags);
    if (!is_export(job)) get_credits(job, actor);
    actor->data = get_data(job);

    const size_t first_item = job->items_read;
    get_held_items(job, is_kept ? actor : NULL);
    if (flags & SAVED_BAG) get_stowed_items(job, is_kept ? actor : NULL);
    listed.item_count = job->items_read - first_item;
    if (job->listing) append_entry(job, &job->listing->actors, &listed, sizeof listed);
    if (is_kept) {
        gmbi_refresh_actor(actor);
        resume_saved_vitals(job, actor);
    } else {
        gmbi_data_release(in->heap, actor->data);
        gmbi_data_release(in->heap, actor->own_stats);
    }
}

static saved_actor *master_of(const decoder *job, const saved_actor *servant)
{
    const actor_state *actor = gmbi_find_actor(job->world, servant->handle);
    if (!actor || !actor->master.serial) return NULL;
    const actor_state *master = gmbi_find_actor(job->world, actor->master);
    if (!master) return NULL;
    return find_saved_actor(job, is_export(job) ? EXPORTED_ID : gmbi_id_of(master));
}

/* Refuses a circle. A walk ends where an earlier one has been, so each actor is passed once. */
static void check_masters(decoder *job)
{
    for (size_t i = 0; i < job->actors.count && is_decoding(job); i++) {
        saved_actor *start = (saved_actor *)job->actors.entries + i;
        saved_actor *reached = start;
        for (; reached && !reached->reached_from; reached = master_of(job, reached))
            reached->reached_from = start;
        expect(&job->in, !reached || reached->reached_from != start);
    }
}

static actor_state *entry_of_actor(const decoder *job, size_t index)
{
    return ((void **)job->result->actors.entries)[index];
}

/* ---- The world ------------------------------------------------------------------------------- */

static void get_world_values(decoder *job)
{
    reader *in = &job->in;
    world_values *values = job->values;
    values->now = (flicks)get_count(in, NEVER - 1);
    values->random = get_word(in);
    values->next_id = get_count(in, MOST_NUMBERS);
    values->next_item = get_count(in, MOST_NUMBERS);
    values->friendly_fire = get_number(in, RANGE_AMOUNT);
    values->gravity = get_number(in, RANGE_POSITIVE);
    values->assist_window = (flicks)get_count(in, NEVER);
    expect(in, values->next_id > 0 && values->next_item > 0);
}

static void get_world(decoder *job)
{
    get_world_values(job);
    for (uint64_t id = 0; is_decoding(job);) {
        const uint64_t step = get_count(&job->in, job->values->next_id - 1 - id);
        if (!step) break;
        id += step;
        add_actor(job, id);
    }
    job->values->data = get_data(job);

    actor_state unbuilt;
    const saved_actor *actors = job->actors.entries;
    for (size_t i = 0; i < job->actors.count && is_decoding(job); i++)
        get_actor(job, job->listing ? &unbuilt : entry_of_actor(job, i), actors[i].id);
}

/* ---- The three kinds of read ----------------------------------------------------------------- */

gmb_status gmbi_decode_world(gmb_world *world, const save_body *body, decoded *result)
{
    decoder job = open_decoder(world, body, result);
    get_world(&job);
    check_masters(&job);
    check_item_numbers(&job);
    CHECK(close_decoder(&job));
    if (body->version == 1) complete_version_1_items(world);
    return GMB_OK;
}

gmb_status gmbi_decode_export(gmb_world *world, const save_body *body, decoded *result)
{
    decoder job = open_decoder(world, body, result);
    add_actor(&job, EXPORTED_ID);
    if (is_decoding(&job)) get_actor(&job, entry_of_actor(&job, 0), job.values->next_id++);
    check_masters(&job);
    return close_decoder(&job);
}

gmb_status gmbi_list_save(gmb_world *world, const save_body *body, save_listing *listing)
{
    world_values values = {0};
    decoder job = open_decoder(world, body, NULL);
    job.values = &values;
    job.listing = listing;
    get_world(&job);
    return close_decoder(&job);
}

void gmbi_free_decoded(memory *heap, decoded *result)
{
    gmbi_array_free(heap, &result->actors);
    gmbi_array_free(heap, &result->items);
    gmbi_array_free(heap, &result->missing);
}
