/* A fingerprint of 128 bits, long enough that two different things never share one by accident. */
#ifndef GMBI_FINGERPRINT_H
#define GMBI_FINGERPRINT_H

#include "base/amount.h"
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

#endif
