/* What surrounds the body of a save or an export: signature, version, length and checksum. */
#ifndef GMBI_ENVELOPE_H
#define GMBI_ENVELOPE_H

#include "base/status.h"
#include "save/format.h"

enum { SAVE_HEADER_SIZE = 20, SAVE_TRAILER_SIZE = 8 };

typedef struct save_body {
    save_kind kind;
    uint32_t version;
    const unsigned char *bytes;
    size_t size;
    uint64_t checksum;
} save_body;

/* Fills in the header and the trailer around the body, and returns the checksum. */
uint64_t gmbi_seal_save(save_kind kind, uint32_t version, unsigned char *save, size_t size);

/* Checks the header and the trailer, and finds the body. */
gmb_status gmbi_open_save(report *errors, save_kind kind, const unsigned char *save, size_t size,
                          save_body *body);

#endif
