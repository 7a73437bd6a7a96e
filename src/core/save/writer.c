#include "save/writer.h"

#include "base/digest.h"

#include <string.h>

enum { LONGEST_COUNT = 10 };

/* The end of the bytes, with room for `size` more; or NULL. */
static unsigned char *make_room(writer *out, size_t size)
{
    if (out->status == GMB_OK) out->status = gmbi_array_reserve(out->heap, &out->bytes, size, 1);
    return out->status == GMB_OK ? (unsigned char *)out->bytes.entries + out->bytes.count : NULL;
}

void gmbi_put_bytes(writer *out, const void *bytes, size_t size)
{
    unsigned char *end = make_room(out, size);
    if (!end) return;
    memcpy(end, bytes, size);
    out->bytes.count += size;
}

void gmbi_put_long_count(writer *out, uint64_t count)
{
    unsigned char *end = make_room(out, LONGEST_COUNT);
    if (!end) return;
    size_t size = 0;
    for (; count >= 0x80; count >>= 7U)
        end[size++] = (unsigned char)(count | 0x80U);
    end[size++] = (unsigned char)count;
    out->bytes.count += size;
}

void gmbi_put_word(writer *out, uint64_t word)
{
    unsigned char bytes[8];
    gmbi_store_word(bytes, word);
    gmbi_put_bytes(out, bytes, sizeof bytes);
}

void gmbi_put_number(writer *out, double number)
{
    if (number >= 0 && number == gmbi_truncate(number)) {
        gmbi_put_count(out, (uint64_t)(int64_t)number + 1);
        return;
    }
    gmbi_put_count(out, 0);
    gmbi_put_word(out, gmbi_bits_of(number));
}

void gmbi_put_vector(writer *out, gmb_vector vector)
{
    gmbi_put_number(out, vector.x);
    gmbi_put_number(out, vector.y);
    gmbi_put_number(out, vector.z);
}

void gmbi_put_string(writer *out, const char *text, size_t length)
{
    gmbi_put_count(out, length);
    gmbi_put_bytes(out, text, length);
}

void gmbi_put_name(writer *out, name *spelling)
{
    size_t *number = spelling ? gmbi_name_number(out->heap, out->numbers, spelling) : NULL;
    if (spelling && !number) out->status = gmbi_last_failure(out->heap->errors);
    if (!number || *number) {
        gmbi_put_count(out, number ? *number : 0);
        return;
    }
    *number = ++out->name_count;
    gmbi_put_count(out, *number);
    gmbi_put_string(out, spelling->text, strlen(spelling->text));
}
