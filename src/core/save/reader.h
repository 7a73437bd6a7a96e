/* Reads the counts, numbers, strings and names that a save's body is made of, trusting none of
 * them. The reader keeps its first failure, and every later read gives a harmless 0, "" or NULL. */
#ifndef GMBI_READER_H
#define GMBI_READER_H

#include "base/amount.h"
#include "base/names.h"
#include "base/value.h"
#include "save/format.h"

typedef struct reader {
    memory *heap;
    name_table *names;
    save_kind kind;
    const unsigned char *next, *end;
    gmb_status status;
    array seen_names; /* name *; the caller frees it */
} reader;

/* Fails the reader because the save holds something impossible. */
void gmbi_reject(reader *in);

/* Both return false if the reader has failed, now or earlier. */
bool gmbi_expect_success(reader *in, gmb_status status);

static inline bool gmbi_expect(reader *in, bool condition)
{
    if (!condition) gmbi_reject(in);
    return condition && in->status == GMB_OK;
}

uint64_t gmbi_get_long_count(reader *in, uint64_t most);

static inline uint64_t gmbi_get_count(reader *in, uint64_t most)
{
    if (in->next < in->end && *in->next < 0x80 && *in->next <= most) return *in->next++;
    return gmbi_get_long_count(in, most);
}

bool gmbi_get_boolean(reader *in);

/* A count in which only the `allowed` bits may be set. */
unsigned gmbi_get_mask(reader *in, unsigned allowed);

uint64_t gmbi_get_word(reader *in);
double gmbi_get_number(reader *in, range allowed);
gmb_vector gmbi_get_vector(reader *in);

/* The bytes lie in the save, and are not terminated. */
const char *gmbi_get_string(reader *in, size_t longest, size_t *length);

/* A string that can be a name. */
void gmbi_get_text(reader *in, char text[GMB_MAX_NAME + 1]);
name *gmbi_get_name(reader *in); /* may be NULL */

#endif
