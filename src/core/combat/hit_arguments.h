/* Opening a hit: from a caller's arguments to a hit_state that is ready to run. */
#ifndef GMBI_HIT_ARGUMENTS_H
#define GMBI_HIT_ARGUMENTS_H

#include "state/access.h"
#include "state/records.h"

/* A type brings its own penetration and bypass. */
static inline void gmbi_set_part_type(hit_part *part, const definition *type)
{
    part->type = type;
    part->penetration = type->type.penetration;
    part->skip = type->type.bypass;
}

/* A hit of one part, with no bone or source. It must be closed if it gets a record. */
static ALWAYS_INLINE void gmbi_open_hit(hit_state *hit, actor_state *target, double amount,
                                        const definition *type)
{
    hit->target = target;
    hit->source = NULL;
    hit->team = NULL;
    hit->vital = type->type.vital;
    hit->bone = hit->region = NULL;
    hit->item_definition = NULL;
    hit->record = NULL;
    hit->raw = hit->parts->amount = amount;
    hit->impulse = type->type.impulse;
    hit->absorbed = hit->dealt = hit->left = 0;
    hit->skip = type->type.bypass;
    hit->rounding = target->cache.rounding;
    hit->type_hooks = type->hook_mask;
    hit->view = ALL_PARTS;
    hit->part_count = 1;
    hit->armor_count = 0;
    hit->phase = HIT_LANDING;
    hit->has_direction = hit->has_location = hit->traced = false;
    hit->emptied = hit->broke_armor = hit->killed = false;
    gmbi_set_part_type(hit->parts, type);
}

static inline void gmbi_set_hit_item(hit_state *hit, const item_state *item)
{
    hit->item = gmbi_item_handle(item);
    hit->item_definition = item->definition;
}

/* These two close the hit if they fail. `data` is a checked map. */
gmb_status gmbi_set_hit_data(gmb_world *world, hit_state *hit, gmb_value data);
gmb_status gmbi_read_hit_options(gmb_world *world, hit_state *hit, const gmb_hit_options *options);

static ALWAYS_INLINE gmb_status gmbi_read_hit(gmb_world *world, hit_state *hit, gmb_actor handle,
                                              double amount, gmb_name type_name, gmb_name bone_name,
                                              const gmb_hit_options *options)
{
    actor_state *target = gmbi_read_actor(world, handle, "actor");
    if (!target) return gmbi_failed(world);
    if (!(amount >= 0 && amount <= GMB_MAX_AMOUNT))
        return MISMATCH(&world->errors, gmb_number(amount), "the amount",
                        "a number from 0 to 1e15 (to heal, call heal)");
    if (bone_name && !gmbi_owns_name(world, bone_name)) {
        gmbi_report_bad_name(world, bone_name);
        return GMB_INVALID;
    }
    const definition *type = gmbi_read_type(world, type_name);
    if (!type) return gmbi_failed(world);
    gmbi_open_hit(hit, target, gmbi_snap(amount), type);
    hit->bone = (name *)bone_name;
    return options ? gmbi_read_hit_options(world, hit, options) : GMB_OK;
}

#endif
