/* The bytes around a save or an export: its kind, version, size and checksum. */
#ifndef GMBI_FORMAT_H
#define GMBI_FORMAT_H

#include "base/messages.h"

/* The constants of the save format, which docs/save-format.md describes. A released version never
 * changes, so none of these values does. */

/* The version that is written. All earlier ones are read too. */
enum { SAVE_VERSION = 3, FIRST_VERSION_WITH_EXPORTS = 2 };

typedef enum save_kind { WHOLE_SAVE, ACTOR_EXPORT } save_kind;

/* An actor's flags. */
enum {
    SAVED_DEAD = 1U << 0U,
    SAVED_POSITION = 1U << 1U,
    SAVED_POINT_HIT = 1U << 2U,
    SAVED_DIRECTION = 1U << 3U,
    SAVED_LOCATION = 1U << 4U,
    SAVED_REACTION = 1U << 5U,
    SAVED_MASTER = 1U << 6U,
    SAVED_ACTOR_STATS = 1U << 7U,
    SAVED_BAG = 1U << 8U,
    SAVED_PAUSED = 1U << 9U,
    VERSION_1_ACTOR_FLAGS = (1U << 6U) - 1,
    VERSION_2_ACTOR_FLAGS = (1U << 9U) - 1,
    ALL_ACTOR_FLAGS = (1U << 10U) - 1
};

/* An item's flags, which version 1 lacks. */
enum {
    SAVED_AGE = 1U << 0U,
    SAVED_SOURCE_GONE = 1U << 1U,
    SAVED_SOURCE_TEAM = 1U << 2U,
    SAVED_CREDIT = 1U << 3U,
    SAVED_ITEM_STATS = 1U << 4U,
    ALL_ITEM_FLAGS = (1U << 5U) - 1
};

/* The masks of written fields hold the OWN_* bits of state/state.h, and these. */
enum {
    SAVED_CHARGE = 1U << 0U, /* the item wears out */
    SAVED_FLOOR = 1U << 0U,  /* the vital's `has_floor` */
    VERSION_1_ITEM_FIELDS = (1U << 4U) - 1,
    VERSION_2_ITEM_FIELDS = (1U << 6U) - 1,
    ALL_ITEM_FIELDS = (1U << 8U) - 1
};

/* What a data value starts with. */
enum { SAVED_FALSE, SAVED_TRUE, SAVED_NUMBER, SAVED_STRING, SAVED_ACTOR };

/* In an export, a reference to the exported actor. */
enum { EXPORTED_ID = 1 };

/* For messages. */
static inline const char *gmbi_save_noun(save_kind kind)
{
    return kind == WHOLE_SAVE ? "save" : "export";
}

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
