#include "save/reader.h"

#include "base/digest.h"

#include <string.h>

bool gmbi_expect_success(reader *in, gmb_status status)
{
    if (status != GMB_OK && in->status == GMB_OK) {
        in->status = status;
        in->next = in->end;
    }
    return in->status == GMB_OK;
}

void gmbi_reject(reader *in)
{
    if (in->status != GMB_OK) return;
    gmbi_expect_success(in, FAIL(in->heap->errors, GMB_BAD_SAVE,
                                 "the %s has been altered or damaged: it holds a state "
                                 "that no world can have; use another copy",
                                 gmbi_save_noun(in->kind)));
}

uint64_t gmbi_get_long_count(reader *in, uint64_t most)
{
    const unsigned char *next = in->next;
    uint64_t count = 0;
    for (unsigned shift = 0; shift < 64 && next < in->end; shift += 7) {
        count |= (uint64_t)(*next & 0x7FU) << shift;
        if (*next++ >= 0x80) continue;
        if (count > most) break;
        in->next = next;
        return count;
    }
    gmbi_reject(in);
    return 0;
}

bool gmbi_get_boolean(reader *in)
{
    return gmbi_get_count(in, 1) == 1;
}

unsigned gmbi_get_mask(reader *in, unsigned allowed)
{
    unsigned mask = (unsigned)gmbi_get_count(in, allowed);
    return gmbi_expect(in, !(mask & ~allowed)) ? mask : 0;
}

uint64_t gmbi_get_word(reader *in)
{
    if (!gmbi_expect(in, in->end - in->next >= 8)) return 0;
    in->next += 8;
    return gmbi_load_word(in->next - 8);
}

double gmbi_get_number(reader *in, range allowed)
{
    uint64_t whole = gmbi_get_count(in, INT64_MAX);
    double number = (double)((int64_t)whole - 1);
    if (!whole) {
        uint64_t bits = gmbi_get_word(in);
        memcpy(&number, &bits, sizeof number);
    }
    return gmbi_expect(in, gmbi_in_range(number, allowed)) ? number + 0.0 : 0;
}

gmb_vector gmbi_get_vector(reader *in)
{
    gmb_vector vector;
    vector.x = gmbi_get_number(in, RANGE_SIGNED);
    vector.y = gmbi_get_number(in, RANGE_SIGNED);
    vector.z = gmbi_get_number(in, RANGE_SIGNED);
    return vector;
}

const char *gmbi_get_string(reader *in, size_t longest, size_t *length)
{
    *length = (size_t)gmbi_get_count(in, longest);
    if (!gmbi_expect(in, *length <= (size_t)(in->end - in->next))) *length = 0;
    in->next += *length;
    return (const char *)in->next - *length;
}

void gmbi_get_text(reader *in, char text[GMB_MAX_NAME + 1])
{
    size_t length = 0;
    const char *bytes = gmbi_get_string(in, GMB_MAX_NAME, &length);
    memcpy(text, bytes, length);
    text[length] = '\0';
    gmbi_expect(in, length > 0 && strlen(text) == length);
}

name *gmbi_get_name(reader *in)
{
    array *seen = &in->seen_names;
    size_t index = (size_t)gmbi_get_count(in, seen->count + 1);
    if (index == 0) return NULL;
    if (index <= seen->count) return ((name **)seen->entries)[index - 1];

    char text[GMB_MAX_NAME + 1];
    gmbi_get_text(in, text);
    if (in->status != GMB_OK) return NULL;
    name *spelling = gmbi_intern(in->heap, in->names, text);
    gmb_status status = spelling ? gmbi_array_push(in->heap, seen, &spelling, sizeof(name *))
                                 : gmbi_last_failure(in->heap->errors);
    return gmbi_expect_success(in, status) ? spelling : NULL;
}
