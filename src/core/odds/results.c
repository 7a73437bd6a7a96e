#include "odds/results.h"

#include "base/value.h"

#include <stdlib.h>

typedef struct counted_result {
    tallied entry;
    gmb_value value;
} counted_result;

gmb_status gmbi_count_result(gmb_world *world, tally *results, gmb_value result, double weight)
{
    const bool is_string = result.type == GMB_STRING && result.string;
    const bool is_number = result.type == GMB_NUMBER && !isnan(result.number);
    if (!is_string && !is_number && result.type != GMB_BOOLEAN)
        return MISMATCH(&world->errors, result, "the result of a round",
                        "a number, string or boolean, or nil to go on");
    fingerprint key = {0, 0};
    gmbi_mix_value(&key, result);
    tallied *known = gmbi_find_tallied(results, key);
    if (!known) {
        if (is_string)
            result.string =
                gmbi_arena_text(&world->heap, &results->storage, result.string, result.count);
        counted_result *added = is_string && !result.string
                                    ? NULL
                                    : gmbi_add_tallied(&world->heap, results, key, sizeof *added);
        if (!added) return gmbi_last_failure(&world->errors);
        added->value = result;
        known = &added->entry;
    }
    known->chance += weight;
    return GMB_OK;
}

static int by_result(const void *left_entry, const void *right_entry)
{
    const gmb_value *left = &((const gmb_result_chance *)left_entry)->result;
    const gmb_value *right = &((const gmb_result_chance *)right_entry)->result;
    if (left->type != right->type) return left->type < right->type ? -1 : 1;
    if (left->type == GMB_BOOLEAN) return left->boolean ? 1 : -1;
    if (left->type == GMB_NUMBER) return left->number < right->number ? -1 : 1;
    int order = memcmp(left->string, right->string,
                       left->count < right->count ? left->count : right->count);
    return order ? order : (left->count < right->count ? -1 : 1);
}

static void find_mean(gmb_odds *odds)
{
    double sum = 0;
    double finished = 0;
    for (size_t i = 0; i < odds->count; i++) {
        const gmb_result_chance *each = &odds->chances[i];
        if (each->result.type != GMB_NUMBER) return;
        sum += each->result.number * each->chance;
        finished += each->chance;
    }
    odds->has_mean = finished > 0;
    odds->mean = odds->has_mean ? sum / finished : 0;
}

gmb_status gmbi_report_results(gmb_world *world, tally *results, double total_weight,
                               gmb_odds *odds)
{
    array *list = &world->scratch.chances;
    list->count = 0;
    for (const tallied *each = results->first; each; each = each->next) {
        const gmb_result_chance entry = {((const counted_result *)each)->value,
                                         each->chance / total_weight};
        CHECK(gmbi_array_push(&world->heap, list, &entry, sizeof entry));
    }
    if (list->count > 1) qsort(list->entries, list->count, sizeof(gmb_result_chance), by_result);

    /* The strings lie in the tally's storage, which the world now keeps. */
    gmbi_arena_free(&world->heap, &world->scratch.chance_texts);
    world->scratch.chance_texts = results->storage;
    results->storage = (arena){0};
    odds->chances = list->entries;
    odds->count = list->count;
    find_mean(odds);
    return GMB_OK;
}
