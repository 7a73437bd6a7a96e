/* From a caller's arguments to an open hit. */
#ifndef GMBI_HIT_ARGUMENTS_H
#define GMBI_HIT_ARGUMENTS_H

#include "state/access.h"
#include "state/records.h"

gmb_status gmbi_read_hit_options(gmb_world *world, hit_state *hit, const gmb_hit_options *options);

/* Returns NULL if they are wrong. */
static ALWAYS_INLINE hit_state *gmbi_read_hit(gmb_world *world, gmb_actor handle, double amount,
                                              gmb_name type_name, gmb_name bone_name,
                                              const gmb_hit_options *options)
{
    actor_state *target = gmbi_read_actor(world, handle, "actor");
    if (!target) return NULL;
    if (!(amount >= 0 && amount <= GMB_MAX_AMOUNT)) {
        gmbi_report_mismatch(&world->errors, gmb_number(amount), "the amount",
                             "a number from 0 to 1e15 (to heal, call heal)");
        return NULL;
    }
    if (bone_name && !gmbi_owns_name(world, bone_name)) {
        gmbi_report_bad_name(world, bone_name);
        return NULL;
    }
    const definition *type = gmbi_read_type(world, type_name);
    hit_state *hit = type ? gmbi_open_hit(world, target, gmbi_snap(amount), type) : NULL;
    if (!hit) return NULL;
    hit->bone = (name *)bone_name;
    if (!options || gmbi_read_hit_options(world, hit, options) == GMB_OK) return hit;
    gmbi_close_hit(world, hit);
    return NULL;
}

#endif
