#include "save/format.h"

#include "base/digest.h"
#include "base/random.h"

#include <string.h>

enum { SIGNATURE_SIZE = 8, VERSION_AT = 8, LENGTH_AT = 12 };

/* The line ends and the high bit show a file that was copied as text. */
static const unsigned char signatures[][SIGNATURE_SIZE] = {
    [WHOLE_SAVE] = {0x89, 'G', 'M', 'B', '\r', '\n', 0x1A, '\n'},
    [ACTOR_EXPORT] = {0x89, 'G', 'M', 'X', '\r', '\n', 0x1A, '\n'}};

static uint64_t checksum_of(const save_body *body)
{
    uint64_t sum = body->size;
    /* So that damage to the header cannot pass a body off as another kind's or version's. */
    if (body->version > 1) {
        sum = gmbi_digest_word(sum, gmbi_load_word(signatures[body->kind]));
        sum = gmbi_digest_word(sum, body->version);
    }
    return gmbi_scramble(gmbi_digest_padded(sum, body->bytes, body->size));
}

static save_body body_of(save_kind kind, uint32_t version, const unsigned char *save, size_t size)
{
    save_body body = {.kind = kind,
                      .version = version,
                      .bytes = save + SAVE_HEADER_SIZE,
                      .size = size - SAVE_HEADER_SIZE - SAVE_TRAILER_SIZE};
    body.checksum = checksum_of(&body);
    return body;
}

uint64_t gmbi_seal_save(save_kind kind, uint32_t version, unsigned char *save, size_t size)
{
    const save_body body = body_of(kind, version, save, size);
    memcpy(save, signatures[kind], SIGNATURE_SIZE);
    gmbi_store_word(save + VERSION_AT, version); /* the length overwrites its upper half */
    gmbi_store_word(save + LENGTH_AT, body.size);
    gmbi_store_word(save + size - SAVE_TRAILER_SIZE, body.checksum);
    return body.checksum;
}

static gmb_status truncated(report *errors, save_kind kind, size_t size)
{
    return FAIL(errors, GMB_BAD_SAVE,
                "the %s is truncated: it ends after %.0f bytes; use a complete copy",
                gmbi_save_noun(kind), (double)size);
}

static bool starts_as(save_kind kind, const unsigned char *save, size_t size)
{
    return memcmp(save, signatures[kind], size < SIGNATURE_SIZE ? size : SIGNATURE_SIZE) == 0;
}

static gmb_status check_signature(report *errors, save_kind kind, const unsigned char *save,
                                  size_t size)
{
    if (starts_as(kind, save, size)) return GMB_OK;
    if (starts_as(WHOLE_SAVE, save, size))
        return FAIL(errors, GMB_BAD_SAVE,
                    "this is not a Gambeson export, but a save of a whole world; open it with "
                    "restore");
    if (starts_as(ACTOR_EXPORT, save, size))
        return FAIL(errors, GMB_BAD_SAVE,
                    "this is not a Gambeson save, but an export of one actor; open it with import");
    return FAIL(errors, GMB_BAD_SAVE,
                "this is not a Gambeson %s, but a foreign file (or %s that was read or written "
                "as text; use binary mode)",
                gmbi_save_noun(kind), kind == WHOLE_SAVE ? "a save" : "an export");
}

gmb_status gmbi_open_save(report *errors, save_kind kind, const unsigned char *save, size_t size,
                          save_body *body)
{
    if (!save || size == 0) return truncated(errors, kind, 0);
    CHECK(check_signature(errors, kind, save, size));
    if (size <= SAVE_HEADER_SIZE + SAVE_TRAILER_SIZE) return truncated(errors, kind, size);

    const uint32_t version = (uint32_t)gmbi_load_word(save + VERSION_AT);
    if (version > SAVE_VERSION)
        return FAIL(errors, GMB_BAD_SAVE,
                    "the %s has format version %.0f, which is newer than this Gambeson reads "
                    "(version %d); upgrade Gambeson",
                    gmbi_save_noun(kind), (double)version, SAVE_VERSION);

    *body = body_of(kind, version, save, size);
    const uint64_t length = gmbi_load_word(save + LENGTH_AT);
    const bool is_intact = body->checksum == gmbi_load_word(save + size - SAVE_TRAILER_SIZE);
    if (length > body->size && !is_intact) return truncated(errors, kind, size);
    const uint32_t oldest = kind == WHOLE_SAVE ? 1 : FIRST_VERSION_WITH_EXPORTS;
    if (version < oldest || length != body->size || !is_intact)
        return FAIL(errors, GMB_BAD_SAVE,
                    "the %s has been altered or damaged: its checksum or header does not match; "
                    "use another copy",
                    gmbi_save_noun(kind));
    return GMB_OK;
}
