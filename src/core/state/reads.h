/* What the rounds of the odds have read of a game's history. Branches that differ only in what
 * nothing reads play on alike, so they merge. Note a read whatever it finds, nil included. */
#ifndef GMBI_READS_H
#define GMBI_READS_H

#include "state/gmb_world.h"

enum {
    READ_TIME = 1U << 0U,
    READ_CREDITS = 1U << 1U,
    READ_LAST_HIT = 1U << 2U,
    READ_REACTION = 1U << 3U,
    READ_ACTOR_IDS = 1U << 4U, /* of those that the rounds made */
    READ_ITEM_IDS = 1U << 5U,
    READ_SAVE = 1U << 6U,
    /* These two matter only with credits: */
    READ_WIDER_WINDOW = 1U << 7U, /* so that credits from outside the assist window count again */
    READ_KILLER = 1U << 8U        /* by a death without a source, to find its on_kill hooks */
};

/* Each call of the odds has one. */
typedef struct read_log {
    struct read_log *outer; /* of the odds in whose round these run */
    unsigned seen;
    uint64_t first_new_actor, first_new_item;
    bool is_muted;
    bool round_notes_reads, hooks_note_reads; /* as in gmb_odds_options */
} read_log;

void gmbi_note_read(const gmb_world *world, unsigned what);

/* For C code that is handed a hit, whose members it can read without a call. */
void gmbi_note_hit_for_hook(const gmb_world *world, const gmb_hit *hit, gmb_hook_function *hook);
void gmbi_note_hit_for_round(const gmb_world *world);

#endif
