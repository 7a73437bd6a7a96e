#include "base/digest.h"

#include <string.h>

uint64_t gmbi_digest_padded(uint64_t sum, const void *bytes, size_t size)
{
    const unsigned char *next = bytes;
    for (; size >= 8; size -= 8, next += 8)
        sum = gmbi_digest_word(sum, gmbi_load_word(next));
    unsigned char rest[8] = {0};
    if (size > 0) memcpy(rest, next, size);
    return gmbi_digest_word(sum, gmbi_load_word(rest));
}

uint64_t gmbi_digest_bytes(uint64_t sum, const void *bytes, size_t size)
{
    return gmbi_digest_padded(gmbi_digest_word(sum, size), bytes, size);
}
