/* Opening a hit: from a caller's arguments to a hit_state that is ready to run. */
#ifndef GMBI_HIT_OPTIONS_H
#define GMBI_HIT_OPTIONS_H

#include "state/call.h"
#include "state/hit_record.h"

/* A type brings its own bypass, and its penetration unless the hit has one for all its parts. */
static ALWAYS_INLINE void gmbi_set_part_type(const hit_state *hit, hit_part *part,
                                             const definition *type)
{
    part->type = type;
    part->penetration = hit->penetration == UNSET ? type->type.penetration : hit->penetration;
    part->flat_penetration =
        hit->flat_penetration == UNSET ? type->type.flat_penetration : hit->flat_penetration;
    part->skip = type->type.bypass | hit->caller_skip;
}

/* Works out what follows from the parts' types, after those have changed. */
void gmbi_gather_types(hit_state *hit);

/* When another part has become the first, it brings its type's impulse, unless the hit has its own.
 */
static inline void gmbi_pass_impulse_on(hit_state *hit, const definition *former_first_type)
{
    if (hit->impulse == former_first_type->type.impulse)
        hit->impulse = hit->parts->type->type.impulse;
}

/* Makes every part skip these steps. */
void gmbi_skip_steps(hit_state *hit, unsigned steps);

/* Sets the penetration of the chosen parts. `is_flat` says which of the two. */
gmb_status gmbi_set_penetration(gmb_world *world, hit_state *hit, part_mask chosen, bool is_flat,
                                gmb_value value);

/* Refuses a type that harms another vital than `other` does. */
gmb_status gmbi_check_same_vital(gmb_world *world, const definition *type, const definition *other);

/* A hit of one part, with no bone or source. It must be closed if it gets a record. */
static ALWAYS_INLINE void gmbi_open_hit(hit_state *hit, actor_state *target, double amount,
                                        const definition *type)
{
    hit->target = target;
    hit->source = hit->credit = NULL;
    hit->team = NULL;
    hit->vital = type->type.vital;
    hit->bone = hit->region = NULL;
    hit->item_definition = NULL;
    hit->record = NULL;
    hit->raw = hit->parts->amount = amount;
    hit->impulse = type->type.impulse;
    hit->absorbed = hit->dealt = hit->left = 0;
    hit->first_to_outlive = 0;
    hit->skip = type->type.bypass;
    hit->caller_skip = 0;
    hit->penetration = hit->flat_penetration = UNSET;
    hit->type_traits = type->traits;
    hit->type_hooks = type->hook_mask;
    hit->view = ALL_PARTS;
    hit->part_count = 1;
    hit->armor_count = 0;
    hit->phase = HIT_LANDING;
    hit->has_direction = hit->has_location = hit->traced = false;
    hit->emptied = hit->broke_armor = hit->killed = hit->in_absorb_hook = false;
    gmbi_set_part_type(hit, hit->parts, type);
}

/* For a hit that runs later than it was sent. The credit stays with whoever had it then, even if
 * the source has gone since. */
static inline void gmbi_recall_source(const gmb_world *world, hit_state *hit, gmb_actor source,
                                      gmb_actor credit_then)
{
    hit->source = gmbi_find_actor(world, source);
    hit->credit = gmbi_find_actor(world, credit_then);
    if (!hit->credit) hit->credit = gmbi_credit_of(world, hit->source);
}

static inline void gmbi_set_hit_item(hit_state *hit, const item_state *item)
{
    hit->item = gmbi_item_handle(item);
    hit->item_definition = item->definition;
}

/* Checks the parts, and opens a hit of those that are above 0. */
gmb_status gmbi_open_hit_of_parts(gmb_world *world, hit_state *hit, actor_state *target,
                                  const gmb_part *parts, size_t count);

/* `data` is a checked map. This closes the hit if it fails, and so does reading the options. */
gmb_status gmbi_set_hit_data(gmb_world *world, hit_state *hit, gmb_value data);

gmb_status gmbi_read_hit_options(gmb_world *world, hit_state *hit, const gmb_hit_options *options);

/* The options that the blast shares with a hit. */
gmb_hit_options gmbi_hit_options_of(const gmb_blast_options *blast);

static ALWAYS_INLINE gmb_status gmbi_check_amount(gmb_world *world, double amount)
{
    if (amount >= 0 && amount <= GMB_MAX_AMOUNT) return GMB_OK;
    return MISMATCH(&world->errors, gmb_number(amount), "the amount",
                    "a number from 0 to 1e15 (to heal, call heal)");
}

static ALWAYS_INLINE gmb_status gmbi_read_hit(gmb_world *world, hit_state *hit, gmb_actor handle,
                                              const gmb_part *parts, size_t part_count,
                                              gmb_name bone_name, const gmb_hit_options *options)
{
    actor_state *target = gmbi_read_actor(world, handle, "actor");
    if (!target) return gmbi_failed(world);
    /* In a game, the target is seldom in the cache. These load side by side, and not in turn. */
    PREFETCH(target->vitals);
    PREFETCH(target->cache.armor);
    CHECK(gmbi_check_interned(world, bone_name));
    if (parts && part_count == 1) {
        CHECK(gmbi_check_amount(world, parts->amount));
        const definition *type = gmbi_read_type(world, parts->type);
        if (!type) return gmbi_failed(world);
        gmbi_open_hit(hit, target, gmbi_snap(parts->amount), type);
    } else {
        CHECK(gmbi_open_hit_of_parts(world, hit, target, parts, part_count));
    }
    hit->bone = (name *)bone_name;
    return options ? gmbi_read_hit_options(world, hit, options) : GMB_OK;
}

#endif
