#include "combat/hit.h"

#include "combat/amount_hooks.h"
#include "combat/announce.h"
#include "combat/armor.h"
#include "combat/bones.h"
#include "combat/credit.h"
#include "combat/death.h"
#include "combat/gate.h"
#include "combat/hit_arguments.h"
#include "combat/reaction.h"
#include "combat/scaling.h"
#include "combat/stat_steps.h"
#include "state/call.h"
#include "state/faults.h"
#include "state/hooks.h"
#include "state/journal.h"
#include "state/parts.h"
#include "state/vitals.h"

#include <string.h>

/* ---- The steps for each part ----------------------------------------------------------------- */

static inline void scale_by_source(gmb_world *world, hit_state *hit)
{
    if (RARELY(hit->source->cache.traits & TRAIT_DAMAGE_DEALT))
        gmbi_scale_by_damage_dealt(world, hit);
    if (hit->type_traits & TRAIT_USES_STATS) gmbi_apply_offense(world, hit);
}

static ALWAYS_INLINE void scale_by_bone(gmb_world *world, hit_state *hit,
                                        const definition *skeleton, const bone *struck)
{
    if (struck && struck->listed)
        gmbi_scale_hit(world, hit, "bone", skeleton, struck->multiplier);
    else if (skeleton)
        gmbi_warn_about_bone(world, hit, skeleton);
}

static ALWAYS_INLINE void resist(gmb_world *world, hit_state *hit)
{
    if (hit->target->cache.traits & (TRAIT_TEMPLATE_RESIST | TRAIT_ITEM_RESIST))
        gmbi_scale_by_resistance(world, hit);
    if (hit->type_traits & TRAIT_USES_STATS) gmbi_apply_defense(world, hit);
}

static ALWAYS_INLINE void absorb(gmb_world *world, hit_state *hit)
{
    if (hit->target->cache.traits & TRAIT_ARMOR) gmbi_absorb_with_armor(world, hit);
}

static inline void scale_by_target(gmb_world *world, hit_state *hit)
{
    if (RARELY(hit->target->cache.traits & TRAIT_DAMAGE_TAKEN))
        gmbi_scale_by_damage_taken(world, hit);
}

/* ---- The steps for the whole hit ------------------------------------------------------------- */

static inline void ask_hooks(gmb_world *world, hit_state *hit, gmb_event_kind kind,
                             actor_state *actor)
{
    if (hit->hooks & EVENT_BIT(kind)) gmbi_ask_for_amount(world, hit, kind, actor);
}

static inline vital_state *vital_of(const hit_state *hit)
{
    return gmbi_find_vital(hit->target, hit->vital->key->definitions[SPACE_VITAL]);
}

/* For a hit that does not reach the subtraction. */
static void note_what_is_left(const gmb_world *world, hit_state *hit)
{
    const vital_state *vital = vital_of(hit);
    if (vital) hit->left = gmbi_vital_value(world, vital);
}

/* Returns the vital, if an amount above 0 has left it at 0. */
static ALWAYS_INLINE vital_state *subtract(gmb_world *world, hit_state *hit, double amount)
{
    vital_state *vital = vital_of(hit);
    if (!vital) return NULL;
    if (RARELY(amount <= 0)) {
        hit->left = gmbi_vital_value(world, vital);
        return NULL;
    }
    hit->dealt = gmbi_subtract(world, hit->target, vital, amount, &hit->left);
    if (hit->credit && hit->dealt > 0 && hit->source != hit->target)
        gmbi_credit_damage(world, hit->target, hit->credit);
    if (USUALLY(hit->left > 0)) return NULL;

    gmbi_publish(world, hit)->overkill = gmbi_amount(amount - hit->dealt);
    hit->emptied = hit->dealt > 0;
    return vital;
}

static inline void rescue_or_kill(gmb_world *world, hit_state *hit, vital_state *at_zero)
{
    if (at_zero && at_zero->fatal) gmbi_rescue_or_kill(world, hit, at_zero);
}

static inline void announce(gmb_world *world, hit_state *hit)
{
    const event_mask after_any_hit = EVENT_BIT(GMB_ON_IMPACT) | EVENT_BIT(GMB_ON_HIT) |
                                     EVENT_BIT(GMB_ON_DAMAGE) | EVENT_BIT(GMB_ON_DEAL);
    /* A hit that empties a vital has a record by now. */
    if (hit->hooks & after_any_hit || hit->record || hit->broke_armor)
        gmbi_announce(world, hit, true);
}

/* ---- The path -------------------------------------------------------------------------------- */

static ALWAYS_INLINE void resolve(gmb_world *world, hit_state *hit)
{
    const definition *skeleton = hit->bone ? gmbi_skeleton_of(hit->target) : NULL;
    const bone *struck = gmbi_locate_bone(hit, skeleton);
    if (!gmbi_passes_gate(world, hit)) {
        note_what_is_left(world, hit);
        announce(world, hit);
        return;
    }
    if (!(hit->skip & SKIP_TO_DAMAGE_TAKEN)) {
        hit->phase = HIT_CHANGEABLE;
        if (hit->source && !(hit->skip & SKIP_ATTACK)) {
            scale_by_source(world, hit);
            ask_hooks(world, hit, GMB_ATTACK, hit->source);
        }
        scale_by_bone(world, hit, skeleton, struck);
        ask_hooks(world, hit, GMB_BEFORE_ARMOR, hit->target);
        hit->phase = HIT_LANDING;
        resist(world, hit);
        absorb(world, hit);
    }
    scale_by_target(world, hit);
    ask_hooks(world, hit, GMB_AFTER_ARMOR, hit->target);

    const double amount = gmbi_total(hit);
    rescue_or_kill(world, hit, subtract(world, hit, amount));
    if (hit->bone || hit->has_location) gmbi_store_point_hit(world, hit, amount);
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

    hit->vital = vital->definition->name;
    hit->parts->amount = hit->raw = gmbi_vital_value(world, vital);
    gmbi_skip_steps(hit, SKIP_RESCUE);
    subtract(world, hit, hit->raw);
    gmbi_rescue_or_kill(world, hit, vital);
    gmbi_announce(world, hit, false);
}

static void resolve_drained(gmb_world *world, hit_state *hit)
{
    rescue_or_kill(world, hit, vital_of(hit));
    gmbi_announce(world, hit, true);
}

/* Writes 0 to the hit's vital, unless the kill that follows will take it anyway. */
static void empty_before_kill(gmb_world *world, hit_state *hit)
{
    actor_state *actor = hit->target;
    vital_state *vital = vital_of(hit);
    bool kill_takes_it = vital == gmbi_health_of(world, actor) && !gmbi_is_invulnerable(actor);
    if (kill_takes_it || gmbi_vital_value(world, vital) == 0) return;
    gmbi_set_vital(world, actor, vital, 0);
    hit->first_to_outlive = world->state.values.next_item;
    gmbi_announce_empty(world, actor, vital);
}

/* Some part must be above 0. */
static void drop_empty_parts(hit_state *hit)
{
    const definition *first_type = hit->parts->type;
    uint16_t count = 0;
    FOR_EACH_PART (part, hit)
        if (part->amount > 0) hit->parts[count++] = *part;
    hit->part_count = count;
    gmbi_gather_types(hit);
    gmbi_pass_impulse_on(hit, first_type);
}

/* A hit on the dead, or of 0, fires nothing. Only a preview sees it. */
static gmb_status come_to_nothing(gmb_world *world, hit_state *hit)
{
    note_what_is_left(world, hit);
    if (hit->record) gmbi_publish(world, hit);
    return GMB_OK;
}

static ALWAYS_INLINE gmb_status run(gmb_world *world, hit_state *hit, hit_entry entry)
{
    actor_state *target = hit->target;
    if (RARELY(target->dead || (entry == ENTER_AT_GATE && hit->raw <= 0)))
        return come_to_nothing(world, hit);
    CHECK(gmbi_touch(world, target));
    if (!hit->record) CHECK(gmbi_reserve_record(world));
    if (entry == ENTER_AS_EMPTIED) empty_before_kill(world, hit);

    hit->hooks = gmbi_hooks_in(world, hit);
    hit->rounding = target->cache.rounding;
    if (RARELY(world->options.trace)) gmbi_start_trace(world, hit);
    if (entry == ENTER_AT_GATE && RARELY(hit->rounding != ROUND_NONE)) {
        gmbi_scale_hit(world, hit, "gate", target->definition, 1);
        if (gmbi_total(hit) == 0) return come_to_nothing(world, hit);
        if (hit->part_count > 1) drop_empty_parts(hit);
    }
    if (RARELY(hit->traced)) gmbi_list_followup(world, hit);

    world->call.hit = hit;
    if (entry == ENTER_AT_GATE)
        resolve(world, hit);
    else if (entry == ENTER_AS_DRAINED)
        resolve_drained(world, hit);
    else
        resolve_kill(world, hit);
    world->call.hit = NULL;
    return GMB_OK;
}

/* ---- Sending a hit down it ------------------------------------------------------------------- */

gmb_status gmbi_run_hit(gmb_world *world, hit_state *hit, hit_entry entry)
{
    return run(world, hit, entry);
}

static inline void close_with_outcome(gmb_world *world, hit_state *hit, gmb_outcome *outcome)
{
    if (outcome) *outcome = (gmb_outcome){.dealt = hit->dealt, .killed = hit->killed};
    gmbi_close_hit(world, hit);
}

void gmbi_land_hit(gmb_world *world, hit_state *hit, hit_entry entry, gmb_outcome *outcome)
{
    gmbi_succeeded(world, gmbi_run_hit(world, hit, entry));
    close_with_outcome(world, hit, outcome);
}

/* It holds handles, since the target and the source may be destroyed while it waits. */
typedef struct queued_hit {
    deferred job;
    gmb_actor target, source, credit;
    hit_entry entry;
    size_t size;
    char hit[];
} queued_hit;

static void run_queued(gmb_world *world, deferred *job)
{
    queued_hit *queued = CONTAINER_OF(job, queued_hit, job);
    hit_state hit;
    memcpy(&hit, queued->hit, queued->size);
    gmbi_recall_source(world, &hit, queued->source, queued->credit);
    if (gmbi_find_actor(world, queued->target))
        gmbi_land_hit(world, &hit, queued->entry, NULL);
    else
        gmbi_close_hit(world, &hit);
    gmbi_free(&world->heap, queued, sizeof *queued + queued->size);
}

static gmb_status queue(gmb_world *world, hit_state *hit, hit_entry entry, gmb_outcome *outcome)
{
    const size_t size = gmbi_request_size(hit);
    const bool is_dropped = !gmbi_may_defer(world);
    queued_hit *queued =
        is_dropped ? NULL : gmbi_reallocate(&world->heap, NULL, 0, sizeof *queued + size);
    if (outcome) *outcome = (gmb_outcome){.queued = is_dropped || queued};
    if (!queued) {
        gmbi_close_hit(world, hit);
        return is_dropped ? GMB_OK : gmbi_failed(world);
    }
    *queued = (queued_hit){.job.run = run_queued,
                           .target = gmbi_actor_handle(hit->target),
                           .source = gmbi_actor_handle(hit->source),
                           .credit = gmbi_actor_handle(hit->credit),
                           .entry = entry,
                           .size = size};
    memcpy(queued->hit, hit, size);
    gmbi_defer(world, &queued->job);
    return GMB_OK;
}

static ALWAYS_INLINE gmb_status send(gmb_world *world, hit_state *hit, hit_entry entry,
                                     gmb_outcome *outcome)
{
    if (RARELY(world->call.frame)) return queue(world, hit, entry, outcome);
    gmb_status status = run(world, hit, entry);
    close_with_outcome(world, hit, outcome);
    return status == GMB_OK ? gmbi_finish(world) : status;
}

gmb_status gmbi_send_hit(gmb_world *world, hit_state *hit, hit_entry entry, gmb_outcome *outcome)
{
    return send(world, hit, entry, outcome);
}

static gmb_status refuse(gmb_status status, gmb_outcome *outcome)
{
    if (outcome) *outcome = (gmb_outcome){0};
    return status;
}

gmb_status gmb_actor_hit(gmb_world *world, gmb_actor target, double amount, gmb_name type,
                         gmb_name bone_name, const gmb_hit_options *options, gmb_outcome *outcome)
{
    const gmb_part whole = {amount, type};
    hit_state hit;
    gmb_status status = gmbi_read_hit(world, &hit, target, &whole, 1, bone_name, options);
    return status == GMB_OK ? send(world, &hit, ENTER_AT_GATE, outcome) : refuse(status, outcome);
}

gmb_status gmb_actor_hit_parts(gmb_world *world, gmb_actor target, const gmb_part *parts,
                               size_t part_count, gmb_name bone_name,
                               const gmb_hit_options *options, gmb_outcome *outcome)
{
    hit_state hit;
    gmb_status status = gmbi_read_hit(world, &hit, target, parts, part_count, bone_name, options);
    return status == GMB_OK ? gmbi_send_hit(world, &hit, ENTER_AT_GATE, outcome)
                            : refuse(status, outcome);
}
