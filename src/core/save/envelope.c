#include "save/envelope.h"

#include "base/random.h"

#include <string.h>

enum { SAVE_VERSION = 1, SIGNATURE_SIZE = 8, VERSION_AT = 8, LENGTH_AT = 12 };

/* The line ends and the high bit show a file that was copied as text. */
static const unsigned char signature[SIGNATURE_SIZE] = {0x89, 'G',  'M',  'B',
                                                        '\r', '\n', 0x1A, '\n'};

/* Each step is a bijection, so a change within one word always changes the result. */
static uint64_t stir(uint64_t sum, uint64_t word)
{
    sum = (sum ^ word) * 0x9E3779B97F4A7C15U;
    return sum ^ sum >> 32U;
}

static uint64_t checksum_of(const unsigned char *bytes, size_t size)
{
    uint64_t sum = size;
    size_t done = 0;
    for (; size - done >= 8; done += 8)
        sum = stir(sum, gmbi_load_word(bytes + done));
    unsigned char rest[8] = {0};
    memcpy(rest, bytes + done, size - done);
    return gmbi_scramble(stir(sum, gmbi_load_word(rest)));
}

uint64_t gmbi_seal_save(unsigned char *save, size_t size)
{
    size_t body_size = size - SAVE_HEADER_SIZE - SAVE_TRAILER_SIZE;
    uint64_t checksum = checksum_of(save + SAVE_HEADER_SIZE, body_size);
    memcpy(save, signature, SIGNATURE_SIZE);
    gmbi_store_word(save + VERSION_AT, SAVE_VERSION); /* the length overwrites its upper half */
    gmbi_store_word(save + LENGTH_AT, body_size);
    gmbi_store_word(save + size - SAVE_TRAILER_SIZE, checksum);
    return checksum;
}

static gmb_status truncated(report *errors, size_t size)
{
    return FAIL(errors, GMB_BAD_SAVE,
                "the save is truncated: it ends after %.0f bytes; use a complete copy",
                (double)size);
}

gmb_status gmbi_open_save(report *errors, const unsigned char *save, size_t size, save_body *body)
{
    if (!save || size == 0) return truncated(errors, 0);
    if (memcmp(save, signature, size < SIGNATURE_SIZE ? size : SIGNATURE_SIZE) != 0)
        return FAIL(errors, GMB_BAD_SAVE,
                    "this is not a Gambeson save, but a foreign file (or a save that was read or "
                    "written as text; use binary mode)");
    if (size <= SAVE_HEADER_SIZE + SAVE_TRAILER_SIZE) return truncated(errors, size);

    uint32_t version = (uint32_t)gmbi_load_word(save + VERSION_AT);
    if (version > SAVE_VERSION)
        return FAIL(errors, GMB_BAD_SAVE,
                    "the save has format version %.0f, which is newer than this Gambeson reads "
                    "(version %d); upgrade Gambeson",
                    (double)version, SAVE_VERSION);

    body->bytes = save + SAVE_HEADER_SIZE;
    body->size = size - SAVE_HEADER_SIZE - SAVE_TRAILER_SIZE;
    body->checksum = checksum_of(body->bytes, body->size);
    uint64_t length = gmbi_load_word(save + LENGTH_AT);
    bool body_is_intact = body->checksum == gmbi_load_word(save + size - SAVE_TRAILER_SIZE);
    if (length > body->size && !body_is_intact) return truncated(errors, size);
    if (version != SAVE_VERSION || length != body->size || !body_is_intact)
        return FAIL(errors, GMB_BAD_SAVE,
                    "the save has been altered or damaged: its checksum or header does not match; "
                    "use another copy");
    return GMB_OK;
}
