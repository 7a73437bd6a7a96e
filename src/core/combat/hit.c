#include "combat/hit.h"

#include "combat/announce.h"
#include "combat/armor.h"
#include "combat/credit.h"
#include "combat/death.h"
#include "combat/hit_arguments.h"
#include "combat/reaction.h"
#include "combat/scaling.h"
#include "combat/trace.h"
#include "state/access.h"
#include "state/call.h"
#include "state/faults.h"
#include "state/hooks.h"
#include "state/items.h"
#include "state/journal.h"
#include "state/vitals.h"

/* ---- The steps ------------------------------------------------------------------------------- */

static inline void ask_hooks(gmb_world *world, hit_state *hit, gmb_event_kind kind,
                             actor_state *actor)
{
    if (hit->hooks & EVENT_BIT(kind)) gmbi_ask_for_amount(world, hit, kind, actor);
}

/* For a hit that does not reach the subtraction. */
static void note_what_is_left(const gmb_world *world, hit_state *hit)
{
    const vital_state *vital = gmbi_find_vital(hit->target, hit->vital);
    if (vital) hit->shown.left = gmbi_vital_value(world, vital);
}

static bool block(gmb_world *world, hit_state *hit, const char *why, const definition *by)
{
    note_what_is_left(world, hit);
    hit->shown.blocked = why;
    gmbi_change_amount(world, hit, "gate", by, 0);
    return false;
}

static const definition *giver_of_immunity(const actor_state *actor)
{
    for (const item_state *item = actor->items; item; item = item->next)
        if (item->definition->item.immune) return item->definition;
    return actor->definition;
}

static inline bool is_friendly_fire(const hit_state *hit)
{
    return hit->source && hit->source != hit->target && hit->target->team &&
           hit->source->team == hit->target->team && !(hit->skip & SKIP_TEAM);
}

static inline bool passes_gate(gmb_world *world, hit_state *hit)
{
    const actor_state *target = hit->target;
    if (target->traits & TRAIT_IMMUNE)
        return block(world, hit, "immune", giver_of_immunity(target));
    if (!is_friendly_fire(hit)) return true;

    double share = world->state.values.friendly_fire;
    if (share == 0) return block(world, hit, "team", NULL);
    gmbi_change_amount(world, hit, "gate", NULL, hit->shown.amount * share);
    return true;
}

static inline void apply_attack(gmb_world *world, hit_state *hit)
{
    if (!hit->source || hit->skip & SKIP_ATTACK) return;
    if (hit->source->damage_dealt != 1 || hit->source->traits & TRAIT_DAMAGE_DEALT)
        gmbi_scale_by_damage_dealt(world, hit);
    ask_hooks(world, hit, GMB_ATTACK, hit->source);
}

static inline void apply_bone(gmb_world *world, hit_state *hit, const definition *skeleton,
                              const bone *struck)
{
    if (!skeleton) return;
    if (struck && struck->listed)
        gmbi_change_amount(world, hit, "bone", skeleton, hit->shown.amount * struck->multiplier);
    else
        gmbi_warn_about_bone(world, hit, skeleton);
}

static inline void apply_resistance(gmb_world *world, hit_state *hit)
{
    if (hit->target->traits & TRAIT_RESIST && !(hit->skip & SKIP_RESIST))
        gmbi_scale_by_resistance(world, hit);
}

static inline void apply_armor(gmb_world *world, hit_state *hit)
{
    if (hit->shown.amount > 0) gmbi_absorb_with_armor(world, hit);
}

static inline void apply_damage_taken(gmb_world *world, hit_state *hit)
{
    if (hit->target->damage_taken != 1 || hit->target->traits & TRAIT_DAMAGE_TAKEN)
        gmbi_scale_by_damage_taken(world, hit);
}

/* Returns the vital, if an amount above 0 has left it at 0. */
static inline vital_state *subtract(gmb_world *world, hit_state *hit)
{
    gmb_hit *shown = &hit->shown;
    vital_state *vital = gmbi_find_vital(hit->target, hit->vital);
    if (!vital) return NULL;
    if (shown->amount > 0) shown->dealt = gmbi_subtract(world, hit->target, vital, shown->amount);
    shown->left = gmbi_vital_value(world, vital);
    if (hit->source && shown->dealt > 0) gmbi_credit_damage(world, hit->target, hit->source);
    if (shown->left > 0 || shown->amount == 0) return NULL;

    shown->overkill = gmbi_snap(shown->amount - shown->dealt);
    hit->emptied = shown->dealt > 0;
    return vital;
}

static inline void settle_death(gmb_world *world, hit_state *hit, vital_state *at_zero)
{
    if (at_zero && at_zero->fatal) gmbi_settle_death(world, hit, at_zero);
}

static inline void react(const gmb_world *world, const hit_state *hit)
{
    const gmb_hit *shown = &hit->shown;
    actor_state *target = hit->target;
    if (!hit->bone && !shown->has_location) return;
    gmbi_store_point_hit(target, hit->bone, hit->region,
                         shown->has_direction ? &shown->direction : NULL,
                         shown->has_location ? &shown->location : NULL);
    if (target->definition->actor.reaction && !target->dead)
        gmbi_start_reaction(world, target, shown->impulse, shown->amount);
}

static inline void announce(gmb_world *world, hit_state *hit)
{
    const event_mask reacting = ~(EVENT_BIT(GMB_ON_HIT) - 1);
    if (hit->hooks & reacting || hit->shown.killed || hit->broke_armor)
        gmbi_announce(world, hit, true);
}

const bone *gmbi_locate_bone(hit_state *hit, const definition *skeleton)
{
    const bone *struck = skeleton ? gmbi_find_bone(&skeleton->skeleton, hit->bone->key) : NULL;
    if (struck) {
        hit->bone = struck->name;
        hit->region = struck->region;
        hit->shown.region = gmbi_text_of(struck->region);
    }
    hit->shown.bone = hit->bone->text;
    return struck;
}

static inline void resolve(gmb_world *world, hit_state *hit)
{
    const definition *skeleton = NULL;
    const bone *struck = NULL;
    if (hit->bone) {
        skeleton = gmbi_skeleton_of(hit->target);
        struck = gmbi_locate_bone(hit, skeleton);
    }
    if (passes_gate(world, hit)) {
        if (!(hit->skip & SKIP_TO_DAMAGE_TAKEN)) {
            hit->phase = HIT_STEERABLE;
            apply_attack(world, hit);
            apply_bone(world, hit, skeleton, struck);
            ask_hooks(world, hit, GMB_BEFORE_ARMOR, hit->target);
            hit->phase = HIT_LANDING;
            apply_resistance(world, hit);
            apply_armor(world, hit);
        }
        apply_damage_taken(world, hit);
        ask_hooks(world, hit, GMB_AFTER_ARMOR, hit->target);
        settle_death(world, hit, subtract(world, hit));
        react(world, hit);
    }
    announce(world, hit);
}

/* A kill takes health; from an actor without any, the first fatal vital. */
static void resolve_kill(gmb_world *world, hit_state *hit)
{
    actor_state *target = hit->target;
    vital_state *vital = gmbi_health_of(world, target);
    for (size_t i = 0; !vital && i < target->vital_count; i++)
        if (target->vitals[i].fatal) vital = &target->vitals[i];
    if (!vital || gmbi_is_invulnerable(target)) return;

    gmbi_set_hit_vital(hit, vital->definition->name);
    hit->shown.amount = hit->shown.raw = gmbi_vital_value(world, vital);
    hit->skip |= SKIP_RESCUE;
    subtract(world, hit);
    gmbi_settle_death(world, hit, vital);
    gmbi_announce(world, hit, false);
}

static void resolve_drained(gmb_world *world, hit_state *hit)
{
    hit->emptied = true;
    settle_death(world, hit, gmbi_find_vital(hit->target, hit->vital));
    gmbi_announce(world, hit, true);
}

/* ---- Running one ----------------------------------------------------------------------------- */

/* A hit on the dead, or of 0, fires nothing. Only a preview sees it. */
static gmb_status come_to_nothing(const gmb_world *world, hit_state *hit)
{
    note_what_is_left(world, hit);
    return GMB_OK;
}

gmb_status gmbi_run_hit(gmb_world *world, hit_state *hit, hit_entry entry)
{
    actor_state *target = hit->target;
    if (target->dead || (entry == ENTER_AT_GATE && hit->shown.amount == 0))
        return come_to_nothing(world, hit);
    CHECK(gmbi_touch(world, target));

    hit->hooks = gmbi_hooks_in(world, hit);
    hit->rounding = target->definition->actor.rounding;
    hit->phase = HIT_LANDING;
    hit->shown.depth = world->call.depth;
    hit->shown.traced = world->options.trace;
    if (entry == ENTER_AT_GATE && hit->rounding != ROUND_NONE) {
        gmbi_change_amount(world, hit, "gate", target->definition, hit->shown.amount);
        if (hit->shown.amount == 0) return come_to_nothing(world, hit);
    }
    if (hit->shown.traced) gmbi_list_followup(world, hit);

    world->call.hit = hit;
    if (entry == ENTER_AT_GATE)
        resolve(world, hit);
    else if (entry == ENTER_AS_KILL)
        resolve_kill(world, hit);
    else
        resolve_drained(world, hit);
    world->call.hit = NULL;
    return GMB_OK;
}

static inline void close_with_outcome(gmb_world *world, hit_state *hit, gmb_outcome *outcome)
{
    if (outcome) *outcome = (gmb_outcome){.dealt = hit->shown.dealt, .killed = hit->shown.killed};
    gmbi_close_hit(world, hit);
}

void gmbi_land_hit(gmb_world *world, hit_state *hit, hit_entry entry, gmb_outcome *outcome)
{
    gmbi_succeeded(world, hit ? gmbi_run_hit(world, hit, entry) : gmbi_failed(world));
    if (hit) close_with_outcome(world, hit, outcome);
}

/* Its target and its source may have been destroyed while it waited. */
static void run_queued(gmb_world *world, deferred *job, hit_entry entry)
{
    hit_state *hit = CONTAINER_OF(job, hit_state, job);
    gmbi_set_hit_source(hit, gmbi_find_actor(world, hit->shown.source));
    if (gmbi_find_actor(world, hit->shown.target))
        gmbi_land_hit(world, hit, entry, NULL);
    else
        gmbi_close_hit(world, hit);
}

static void run_queued_hit(gmb_world *world, deferred *job)
{
    run_queued(world, job, ENTER_AT_GATE);
}

static void run_queued_kill(gmb_world *world, deferred *job)
{
    run_queued(world, job, ENTER_AS_KILL);
}

void gmbi_queue_hit(gmb_world *world, hit_state *hit, deferred_work *work)
{
    hit->job.run = work;
    if (gmbi_may_defer(world))
        gmbi_defer(world, &hit->job);
    else
        gmbi_close_hit(world, hit);
}

gmb_status gmbi_send_hit(gmb_world *world, hit_state *hit, hit_entry entry, gmb_outcome *outcome)
{
    if (!hit || world->call.frame) {
        if (outcome) *outcome = (gmb_outcome){.queued = hit != NULL};
        if (!hit) return gmbi_failed(world);
        gmbi_queue_hit(world, hit, entry == ENTER_AS_KILL ? run_queued_kill : run_queued_hit);
        return GMB_OK;
    }
    gmb_status status = gmbi_run_hit(world, hit, entry);
    close_with_outcome(world, hit, outcome);
    return status == GMB_OK ? gmbi_finish(world) : status;
}

gmb_status gmbi_full_hit(gmb_world *world, gmb_actor target, double amount, gmb_name type,
                         gmb_name bone_name, const gmb_hit_options *options, gmb_outcome *outcome)
{
    hit_state *hit = gmbi_read_hit(world, target, amount, type, bone_name, options);
    return gmbi_send_hit(world, hit, ENTER_AT_GATE, outcome);
}
