/* Writes the counts, numbers, strings and names that a save's body is made of. The writer keeps its
 * first failure, so a caller checks only once, at the end. */
#ifndef GMBI_WRITER_H
#define GMBI_WRITER_H

#include "base/amount.h"
#include "base/name_numbers.h"

typedef struct writer {
    memory *heap;
    array bytes;
    gmb_status status;
    name_numbers *numbers;
    size_t name_count;
} writer;

void gmbi_put_bytes(writer *out, const void *bytes, size_t size);
void gmbi_put_long_count(writer *out, uint64_t count);

static inline void gmbi_put_count(writer *out, uint64_t count)
{
    array *bytes = &out->bytes;
    if (count < 0x80 && bytes->count < bytes->size)
        ((unsigned char *)bytes->entries)[bytes->count++] = (unsigned char)count;
    else
        gmbi_put_long_count(out, count);
}

void gmbi_put_word(writer *out, uint64_t word);
void gmbi_put_number(writer *out, double number);
void gmbi_put_vector(writer *out, gmb_vector vector);
void gmbi_put_string(writer *out, const char *text, size_t length);
void gmbi_put_name(writer *out, name *spelling); /* may be NULL */

#endif
