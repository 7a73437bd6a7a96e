/* 64-bit digests that are the same on every platform. They find differences and damage, and are no
 * defence against someone who forges one. The save format fixes how they are computed. */
#ifndef GMBI_DIGEST_H
#define GMBI_DIGEST_H

#include <stddef.h>
#include <stdint.h>

/* Each step is a bijection, so a change within one word always changes the result. */
static inline uint64_t gmbi_digest_word(uint64_t sum, uint64_t word)
{
    sum = (sum ^ word) * 0x9E3779B97F4A7C15U;
    return sum ^ sum >> 32U;
}

/* Pads the bytes with zeroes, so the caller must digest their count as well. */
uint64_t gmbi_digest_padded(uint64_t sum, const void *bytes, size_t size);

/* Digests the count too, so that "ab" and then "c" differs from "a" and then "bc". */
uint64_t gmbi_digest_bytes(uint64_t sum, const void *bytes, size_t size);

/* Words are little-endian on every platform. Written out, so that compilers see one load. */
static inline uint64_t gmbi_load_word(const unsigned char *bytes)
{
    return (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8U | (uint64_t)bytes[2] << 16U |
           (uint64_t)bytes[3] << 24U | (uint64_t)bytes[4] << 32U | (uint64_t)bytes[5] << 40U |
           (uint64_t)bytes[6] << 48U | (uint64_t)bytes[7] << 56U;
}

static inline void gmbi_store_word(unsigned char *bytes, uint64_t word)
{
    for (unsigned i = 0; i < 8; i++)
        bytes[i] = (unsigned char)(word >> (8 * i));
}

#endif
