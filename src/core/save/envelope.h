/* What surrounds a save's body: signature, version, length and checksum. docs/save-format.md
 * describes all of it, and a released version never changes. */
#ifndef GMBI_ENVELOPE_H
#define GMBI_ENVELOPE_H

#include "base/status.h"

enum { SAVE_HEADER_SIZE = 20, SAVE_TRAILER_SIZE = 8 };

/* An actor's flags. */
enum {
    SAVED_DEAD = 1U << 0U,
    SAVED_POSITION = 1U << 1U,
    SAVED_POINT_HIT = 1U << 2U,
    SAVED_DIRECTION = 1U << 3U,
    SAVED_LOCATION = 1U << 4U,
    SAVED_REACTION = 1U << 5U,
    SAVED_ALL_FLAGS = (1U << 6U) - 1
};

/* In an item's mask of own fields: it has a charge. */
enum { SAVED_CHARGE = 1U << 0U };

/* What a data value starts with. */
enum { SAVED_FALSE, SAVED_TRUE, SAVED_NUMBER, SAVED_STRING, SAVED_ACTOR };

typedef struct save_body {
    const unsigned char *bytes;
    size_t size;
    uint64_t checksum;
} save_body;

/* Fills in the header and the trailer around the body, and returns the checksum. */
uint64_t gmbi_seal_save(unsigned char *save, size_t size);

gmb_status gmbi_open_save(report *errors, const unsigned char *save, size_t size, save_body *body);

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
