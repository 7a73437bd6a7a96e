#include "odds/results.h"

#include "base/value.h"

#include <stdlib.h>

typedef struct counted_result {
    tallied entry;
    gmb_value value;
    uint64_t first_round, last_round;
} counted_result;

gmb_status gmbi_find_result(gmb_world *world, result_set *results, gmb_value value, tallied **entry)
{
    const bool is_string = value.type == GMB_STRING && value.string;
    const bool is_number = value.type == GMB_NUMBER && !isnan(value.number);
    if (!is_string && !is_number && value.type != GMB_BOOLEAN)
        return MISMATCH(&world->errors, value, "the result of a round",
                        "a number, string or boolean, or nil to go on");
    fingerprint key = {0, 0};
    gmbi_mix_value(&key, value);
    tally *known = &results->by_value;
    *entry = gmbi_find_tallied(known, key);
    if (*entry) return GMB_OK;

    if (is_string)
        value.string = gmbi_arena_text(&world->heap, &known->storage, value.string, value.count);
    counted_result *added = is_string && !value.string
                                ? NULL
                                : gmbi_add_tallied(&world->heap, known, key, sizeof *added);
    if (!added) return gmbi_last_failure(&world->errors);
    added->value = value;
    *entry = &added->entry;
    return GMB_OK;
}

gmb_status gmbi_count_result(memory *heap, result_set *results, tallied *entry, uint64_t round,
                             double weight)
{
    const double none = 0;
    while (results->ends.count < round)
        CHECK(gmbi_array_push(heap, &results->ends, &none, sizeof none));
    ((double *)results->ends.entries)[round - 1] += weight;

    counted_result *result = (counted_result *)entry;
    entry->chance += weight;
    if (!result->first_round || round < result->first_round) result->first_round = round;
    if (round > result->last_round) result->last_round = round;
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

/* Half the width of the 95% Wilson score interval. */
static double wilson_margin(double share, double runs)
{
    const double z = 1.96;
    return z * sqrt(runs * share * (1 - share) + z * z / 4) / (runs + z * z);
}

static double largest_margin(const gmb_odds *odds, double runs)
{
    double largest = wilson_margin(odds->unfinished, runs);
    for (size_t i = 0; i < odds->count; i++)
        largest = gmbi_max(largest, wilson_margin(odds->chances[i].chance, runs));
    return largest;
}

gmb_status gmbi_report_results(gmb_world *world, result_set *results, uint64_t runs, gmb_odds *odds)
{
    const double total = runs ? (double)runs : 1;
    scratch *kept = &world->scratch;
    array *list = &kept->chances;
    list->count = 0;
    for (const tallied *each = results->by_value.first; each; each = each->next) {
        const counted_result *result = (const counted_result *)each;
        const gmb_result_chance entry = {result->value, each->chance / total, result->first_round,
                                         result->last_round};
        CHECK(gmbi_array_push(&world->heap, list, &entry, sizeof entry));
    }
    if (list->count > 1) qsort(list->entries, list->count, sizeof(gmb_result_chance), by_result);
    for (size_t i = 0; i < results->ends.count; i++)
        ((double *)results->ends.entries)[i] /= total;

    gmbi_arena_free(&world->heap, &kept->chance_texts);
    gmbi_array_free(&world->heap, &kept->ends);
    kept->chance_texts = results->by_value.storage;
    kept->ends = results->ends;
    results->by_value.storage = (arena){0};
    results->ends = (array){0};

    *odds = (gmb_odds){.chances = list->entries,
                       .count = list->count,
                       .unfinished = results->unfinished / total,
                       .exact = !runs,
                       .ends = kept->ends.entries,
                       .end_count = kept->ends.count};
    find_mean(odds);
    if (runs) odds->margin = largest_margin(odds, total);
    return GMB_OK;
}

void gmbi_free_results(memory *heap, result_set *results)
{
    gmbi_free_tally(heap, &results->by_value);
    gmbi_array_free(heap, &results->ends);
    results->unfinished = 0;
}
