/* The SplitMix64 generator: one word of state, and the same numbers everywhere. */
#ifndef GMBI_RANDOM_H
#define GMBI_RANDOM_H

#include <stdint.h>

/* A bijection in which every bit of `word` affects every bit of the result. */
static inline uint64_t gmbi_scramble(uint64_t word)
{
    word = (word ^ word >> 30U) * 0xBF58476D1CE4E5B9U;
    word = (word ^ word >> 27U) * 0x94D049BB133111EBU;
    return word ^ word >> 31U;
}

static inline uint64_t gmbi_random_word(uint64_t *state)
{
    *state += 0x9E3779B97F4A7C15U;
    return gmbi_scramble(*state);
}

static inline double gmbi_random_fraction(uint64_t *state)
{
    return (double)(gmbi_random_word(state) >> 11U) / 9007199254740992.0;
}

/* From 0 to `most`, without bias: words that would favour the low results are drawn again. */
static inline uint64_t gmbi_random_up_to(uint64_t *state, uint64_t most)
{
    uint64_t word = gmbi_random_word(state);
    if (most == UINT64_MAX) return word;
    uint64_t surplus = (UINT64_MAX - most) % (most + 1);
    while (word < surplus)
        word = gmbi_random_word(state);
    return word % (most + 1);
}

#endif
