/* Adds up chances by a 128-bit fingerprint. */
#ifndef GMBI_TALLY_H
#define GMBI_TALLY_H

#include "base/amount.h"
#include "base/containers.h"
#include "base/random.h"

typedef struct fingerprint {
    uint64_t first, second;
} fingerprint;

static inline void gmbi_mix_word(fingerprint *sum, uint64_t word)
{
    const uint64_t first = gmbi_scramble(sum->first ^ word) + sum->second;
    sum->second = gmbi_scramble(sum->second + word + 0x9E3779B97F4A7C15U) ^ sum->first;
    sum->first = first;
}

static inline void gmbi_mix_number(fingerprint *sum, double number)
{
    gmbi_mix_word(sum, gmbi_bits_of(number + 0.0));
}

static inline void gmbi_mix_text(fingerprint *sum, const char *text, size_t length)
{
    gmbi_mix_word(sum, length);
    for (size_t done = 0; done < length; done += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, text + done, length - done < sizeof word ? length - done : sizeof word);
        gmbi_mix_word(sum, word);
    }
}

/* For a boolean, number or string. */
static inline void gmbi_mix_value(fingerprint *sum, gmb_value value)
{
    gmbi_mix_word(sum, value.type);
    if (value.type == GMB_BOOLEAN) gmbi_mix_word(sum, value.boolean);
    if (value.type == GMB_NUMBER) gmbi_mix_number(sum, value.number);
    if (value.type == GMB_STRING) gmbi_mix_text(sum, value.string, value.count);
}

/* The first member of whatever a tally holds. */
typedef struct tallied {
    table_node node;
    uint64_t rest_of_key;
    double chance;
    struct tallied *next; /* in the order of their coming, which no address affects */
} tallied;

/* All zeroes is empty. */
typedef struct tally {
    hash_table by_key;
    arena storage;
    tallied *first, *last;
} tally;

/* NULL if there is none. */
tallied *gmbi_find_tallied(const tally *counts, fingerprint key);

/* A zeroed entry of `size` bytes under a new key, or NULL. */
void *gmbi_add_tallied(memory *heap, tally *counts, fingerprint key, size_t size);

void gmbi_free_tally(memory *heap, tally *counts);

#endif
