#include "save/decoder.h"

#include "catalog/renames.h"

#include <stdlib.h>
#include <string.h>

decoder gmbi_open_decoder(gmb_world *world, const save_body *body, decoded *result)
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

gmb_status gmbi_close_decoder(decoder *job)
{
    gmbi_expect(&job->in, job->in.next == job->in.end);
    array *const arrays[] = {&job->in.seen_names, &job->actors, &job->item_numbers, &job->vitals,
                             &job->key};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        gmbi_array_free(job->in.heap, arrays[i]);
    return job->in.status;
}

static void fail_for_lack_of_memory(decoder *job)
{
    gmbi_expect_success(&job->in, gmbi_last_failure(&job->world->errors));
}

bool gmbi_append(decoder *job, array *list, const void *entry, size_t entry_size)
{
    return gmbi_is_decoding(job) &&
           gmbi_expect_success(&job->in, gmbi_array_push(job->in.heap, list, entry, entry_size));
}

void *gmbi_entry_for(decoder *job, pool *slots, array *entries, size_t index)
{
    const void *none = NULL;
    while (entries->count <= index)
        if (!gmbi_append(job, entries, &none, sizeof none)) break;
    if (!gmbi_is_decoding(job)) return NULL;
    void **entry = (void **)entries->entries + index;
    if (!*entry) *entry = gmbi_pool_take(job->in.heap, slots);
    if (!*entry) fail_for_lack_of_memory(job);
    return *entry;
}

void gmbi_note_missing(decoder *job, const name *spelling)
{
    if (job->listing) return;
    /* A name's number shows that it has been noted already. */
    size_t *number = gmbi_name_number(job->in.heap, &job->world->scratch.name_numbers, spelling);
    if (!number)
        fail_for_lack_of_memory(job);
    else if (!*number && gmbi_append(job, &job->result->missing, &spelling, sizeof(name *)))
        *number = job->result->missing.count;
}

const definition *gmbi_get_definition(decoder *job, name_space space, bool *was_renamed)
{
    const name *spelling = gmbi_get_name(&job->in);
    if (!gmbi_expect(&job->in, spelling != NULL) || !spelling) return NULL;
    const definition *form = gmbi_defined(spelling, space);
    if (was_renamed) *was_renamed = !form;
    definition_catalog *catalog = &job->world->catalog;
    if (!form && gmbi_expect_success(&job->in, gmbi_index_renames(catalog)))
        form = gmbi_find_renamed(catalog, spelling, space);
    if (!form) gmbi_note_missing(job, spelling);
    return form;
}

static int by_id(const void *id, const void *actor)
{
    const uint64_t wanted = *(const uint64_t *)id;
    const uint64_t found = ((const saved_actor *)actor)->id;
    return (wanted > found) - (wanted < found);
}

saved_actor *gmbi_find_saved_actor(const decoder *job, uint64_t id)
{
    return bsearch(&id, job->actors.entries, job->actors.count, sizeof(saved_actor), by_id);
}

gmb_actor gmbi_get_reference(decoder *job)
{
    const uint64_t id = gmbi_get_count(&job->in, job->actors.count ? MOST_NUMBERS : 0);
    if (!id) return (gmb_actor){0};
    const saved_actor *found = gmbi_find_saved_actor(job, id);
    gmbi_expect(&job->in, found != NULL);
    return found ? found->handle : (gmb_actor){0};
}

flicks gmbi_get_past(decoder *job)
{
    const flicks now = job->values->now;
    return now - (flicks)gmbi_get_count(&job->in, (uint64_t)now);
}

flicks gmbi_time_before_now(decoder *job, uint64_t ago)
{
    const uint64_t now = (uint64_t)job->values->now;
    if (ago <= now) return (flicks)(now - ago);
    return gmbi_expect(&job->in, ago - now < NEVER) ? -(flicks)(ago - now) : 0;
}

static gmb_value get_datum(decoder *job)
{
    const uint64_t tag = gmbi_get_count(&job->in, SAVED_ACTOR);
    if (tag == SAVED_NUMBER) return gmb_number(gmbi_get_number(&job->in, RANGE_SIGNED));
    if (tag == SAVED_ACTOR) return (gmb_value){.type = GMB_ACTOR, .actor = gmbi_get_reference(job)};
    if (tag != SAVED_STRING) return gmb_boolean(tag == SAVED_TRUE);
    gmb_value string = {.type = GMB_STRING};
    string.string = gmbi_get_string(&job->in, MAX_DATA_STRING, &string.count);
    return string;
}

data_map *gmbi_get_data(decoder *job)
{
    reader *in = &job->in;
    data_map *data = NULL;
    for (uint64_t left = gmbi_get_count(in, MAX_DATA_KEYS); left > 0; left--) {
        size_t length = 0;
        const char *bytes = gmbi_get_string(in, MAX_DATA_STRING, &length);
        const gmb_value value = get_datum(job);
        if (job->listing) continue;
        if (!gmbi_expect(in, !memchr(bytes, 0, length)) ||
            !gmbi_expect_success(in, gmbi_array_reserve(in->heap, &job->key, length + 1, 1)))
            break;
        char *key = memcpy(job->key.entries, bytes, length);
        key[length] = '\0';
        gmbi_expect_success(in, gmbi_data_put(in->heap, &data, key, value));
    }
    return data;
}

data_map *gmbi_get_stats(decoder *job)
{
    reader *in = &job->in;
    data_map *stats = NULL;
    for (uint64_t left = gmbi_get_count(in, MAX_DATA_KEYS); left > 0; left--) {
        bool was_renamed = false;
        const definition *stat = gmbi_get_definition(job, SPACE_STAT, &was_renamed);
        const gmb_value value = gmb_number(gmbi_get_number(in, RANGE_SIGNED));
        if (!stat || job->listing || !gmbi_is_decoding(job)) continue;

        /* If a rename has merged two stats, the one that kept its name keeps its number. */
        bool is_known = false;
        gmbi_data_search(stats, stat->name->key->text, &is_known);
        if (!is_known || !was_renamed)
            gmbi_expect_success(in, gmbi_data_put(in->heap, &stats, stat->name->key->text, value));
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

void gmbi_get_overrides(decoder *job, const field_table *table, unsigned own, void *instance,
                        item_details *details)
{
    if (!own) return;
    gmbi_expect(&job->in, !(own & ~override_bits(table)));
    FOR_EACH_OVERRIDE (row, *table) {
        if (!(own & row->own_bit)) continue;
        field_value value = {.given = true};
        if (row->kind == HOLDS_BOOLEAN)
            value.boolean = gmbi_get_boolean(&job->in);
        else if (row->kind == HOLDS_NAME)
            value.name = gmbi_get_name(&job->in);
        else
            value.number = gmbi_get_number(&job->in, row->stored_range);
        gmbi_store_field(row, row->in_details ? details : instance, own, &value);
    }
}
