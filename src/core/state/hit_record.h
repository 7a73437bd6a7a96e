/* The public side of a hit. A hit takes a record only when a hook, listener or trace needs its
 * gmb_hit. One record serves hit after hit, unless a caller keeps it. */
#ifndef GMBI_HIT_RECORD_H
#define GMBI_HIT_RECORD_H

#include "state/gmb_world.h"

typedef struct trace_step {
    gmb_step shown;
    size_t first_change;
} trace_step;
typedef struct skipped_piece {
    gmb_skipped shown;
    const item_state *item; /* only while the hit runs */
} skipped_piece;

typedef struct hit_record {
    gmb_hit shown; /* first, so that its address is the record's */
    bool is_copy;  /* it lies in a caller's memory */
    size_t references;
    data_map *data;
    array steps, skipped, followups;
    array changes; /* gmb_part_change: first the `sent_count` parts as they came, then the steps' */
    size_t sent_count;      /* 0 if there was one */
    const char *first_type; /* of that one, as it came or as a hook wrote it */
    struct hit_record *next_spare;
    list_link in_world;
} hit_record;

/* NULL for a copy that is only a gmb_hit. */
static inline hit_record *gmbi_record_of(const gmb_hit *hit)
{
    return hit->original == hit ? (hit_record *)hit : NULL;
}

gmb_status gmbi_add_spare_record(gmb_world *world);

/* Must succeed before a hit runs, so that gmbi_publish cannot fail. */
static inline gmb_status gmbi_reserve_record(gmb_world *world)
{
    return RARELY(!world->spare_records) ? gmbi_add_spare_record(world) : GMB_OK;
}

/* Gives a record to a hit that is not running yet, and leaves a spare for the one that is. */
gmb_status gmbi_provide_record(gmb_world *world, hit_state *hit);

/* Brings the hit's gmb_hit up to date, as the parts in view show it. */
gmb_hit *gmbi_publish(gmb_world *world, hit_state *hit);

void gmbi_finish_record(gmb_world *world, hit_record *record);

/* Every hit that was opened is closed. */
static inline void gmbi_close_hit(gmb_world *world, hit_state *hit)
{
    if (hit->record) gmbi_finish_record(world, hit->record);
}

void gmbi_free_records(gmb_world *world);

#endif
