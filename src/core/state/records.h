/* The records of hits. One is reused for hit after hit, unless a caller keeps it. */
#ifndef GMBI_RECORDS_H
#define GMBI_RECORDS_H

#include "state/state.h"

#include <string.h>

extern const gmb_hit gmbi_blank_hit;

/* Makes sure that the next hit has a record. */
gmb_status gmbi_add_spare_hit(gmb_world *world);

void gmbi_recycle_hit(gmb_world *world, hit_state *hit);
void gmbi_free_hits(gmb_world *world);

static inline void gmbi_set_hit_vital(hit_state *hit, const name *vital)
{
    hit->vital = gmbi_defined(vital, SPACE_VITAL);
    hit->shown.vital = (hit->vital ? hit->vital->name : vital)->text;
}

/* A type brings its own vital, penetration and bypass. */
static inline void gmbi_set_hit_type(hit_state *hit, const definition *type)
{
    hit->type = type;
    hit->skip = type->type.bypass;
    hit->shown.type = type->name->text;
    hit->shown.penetration = type->type.penetration;
    gmbi_set_hit_vital(hit, type->type.vital);
}

static inline void gmbi_set_hit_source(hit_state *hit, actor_state *source)
{
    hit->source = source;
    hit->shown.source = gmbi_actor_handle(source);
}

static inline void gmbi_set_hit_item(hit_state *hit, const item_state *item)
{
    hit->shown.item = gmbi_item_handle(item);
    hit->shown.item_name = item->definition->name->text;
}

/* A new hit with no bone or source, or NULL. Each must be closed. */
static ALWAYS_INLINE hit_state *gmbi_open_hit(gmb_world *world, actor_state *target, double amount,
                                              const definition *type)
{
    if (!world->spare_hits && gmbi_add_spare_hit(world) != GMB_OK) return NULL;
    hit_state *hit = world->spare_hits;
    world->spare_hits = hit->next_spare;

    /* A copy, since compilers clear this many bytes with an instruction that is slow to start. */
    memcpy(&hit->shown, &gmbi_blank_hit, offsetof(gmb_hit, direction));
    hit->shown.target = gmbi_actor_handle(target);
    hit->shown.amount = hit->shown.raw = amount;
    hit->shown.impulse = type->type.impulse;
    hit->target = target;
    hit->source = NULL;
    hit->bone = hit->region = NULL;
    hit->armor = hit->armor_end = NULL;
    hit->emptied = hit->broke_armor = false;
    gmbi_set_hit_type(hit, type);
    return hit;
}

static inline void gmbi_close_hit(gmb_world *world, hit_state *hit)
{
    hit->shown.finished = true;
    if (hit->references) return;
    if (hit->data || hit->shown.followup_count || world->spare_hits) {
        gmbi_recycle_hit(world, hit);
        return;
    }
    hit->next_spare = NULL;
    world->spare_hits = hit;
}

/* The record behind a hit that the library handed out. */
static inline hit_state *gmbi_record_of(const gmb_hit *hit)
{
    return (hit_state *)hit;
}

#endif
