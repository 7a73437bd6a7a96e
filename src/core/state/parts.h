/* Reading the parts of a running hit. */
#ifndef GMBI_PARTS_H
#define GMBI_PARTS_H

#include "state/running.h"

static inline part_mask gmbi_part_bit(const hit_state *hit, const hit_part *part)
{
    return (part_mask)1 << (unsigned)(part - hit->parts);
}

/* `chosen` must have one of the hit's parts. */
static inline hit_part *gmbi_first_part(hit_state *hit, part_mask chosen)
{
    hit_part *part = hit->parts;
    for (; !(chosen & 1U); chosen >>= 1U)
        part++;
    return part;
}

static ALWAYS_INLINE double gmbi_total_of(const hit_state *hit, part_mask chosen)
{
    double total = chosen & 1U ? hit->parts[0].amount : 0;
    if (!RARELY(hit->part_count > 1)) return total;
    for (unsigned i = 1; i < hit->part_count; i++)
        if (chosen >> i & 1U) total += hit->parts[i].amount;
    return gmbi_bound(total, ROUND_NONE);
}

static ALWAYS_INLINE double gmbi_total(const hit_state *hit)
{
    return gmbi_total_of(hit, ALL_PARTS);
}

/* The parts of exactly this type. */
static inline part_mask gmbi_parts_of_type(const hit_state *hit, const definition *type)
{
    part_mask found = 0;
    for (unsigned i = 0; i < hit->part_count; i++)
        if (hit->parts[i].type == type) found |= (part_mask)1 << i;
    return found;
}

/* The parts whose type is `key` or extends it. */
static inline part_mask gmbi_parts_extending(const hit_state *hit, const name *key)
{
    part_mask found = 0;
    for (unsigned i = 0; i < hit->part_count; i++)
        if (gmbi_extends(hit->parts[i].type, key)) found |= (part_mask)1 << i;
    return found;
}

/* What the vital lost to one part. Parts are dealt in order, so overkill comes off the last. */
static inline double gmbi_dealt_by(const hit_state *hit, const hit_part *part)
{
    if (hit->part_count == 1) return hit->dealt;
    if (hit->dealt >= gmbi_total(hit)) return part->amount;
    double left = hit->dealt;
    for (const hit_part *earlier = hit->parts; earlier < part; earlier++)
        left -= earlier->amount;
    return gmbi_amount(gmbi_min(left, part->amount));
}

#endif
