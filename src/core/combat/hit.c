#include "combat/hit.h"

#include "catalog/fields.h"
#include "combat/announce.h"
#include "combat/armor.h"
#include "combat/death.h"
#include "combat/hit_options.h"
#include "combat/hit_parts.h"
#include "combat/trace.h"
#include "state/call.h"
#include "state/hooks.h"
#include "state/journal.h"
#include "state/running.h"
#include "state/stats.h"
#include "state/vital.h"

#include <string.h>

/* ---- Bones ----------------------------------------------------------------------------------- */

/* Warns once for each name that the target's skeleton does not list. */
static SELDOM_CALLED void warn_about_bone(gmb_world *world, const hit_state *hit,
                                          const definition *skeleton)
{
    if (world->try_depth || world->bone_warning_count == MAX_BONE_WARNINGS) return;
    for (size_t i = 0; i < world->bone_warning_count; i++)
        if (world->bones_warned_about[i] == hit->bone->key) return;
    world->bones_warned_about[world->bone_warning_count++] = hit->bone->key;

    suggestion search = {.unknown = hit->bone->text};
    const name_list *bones = &skeleton->skeleton.bones;
    for (size_t i = 0; i < bones->count; i++)
        gmbi_consider(&search, bones->at[i].name->text);
    char message[LINE_SIZE];
    gmbi_format(message, sizeof message,
                "bone '%s' is not in skeleton '%s'%s, so it takes plain damage; list it in 'bones'",
                hit->bone->text, skeleton->name->text, gmbi_hint(&search));
    gmbi_warn(world, message);
}

/* ---- Multipliers and resistance -------------------------------------------------------------- */

static ALWAYS_INLINE void scale_hit(gmb_world *world, hit_state *hit, const char *step,
                                    const definition *by, double factor)
{
    unsigned i = 0;
    do
        hit->parts[i].amount = gmbi_bound(hit->parts[i].amount * factor, (rounding)hit->rounding);
    while (RARELY(++i < hit->part_count));
    gmbi_trace(world, hit, step, by);
}

/* Once per stack, and rounded after each. */
static double multiply_per_stack(double amount, double factor, uint32_t stacks, rounding rule)
{
    if (rule == ROUND_NONE) return gmbi_bound(amount * gmbi_power(factor, stacks), rule);
    for (double before = -1; stacks > 0 && amount != before; stacks--) {
        before = amount;
        amount = gmbi_bound(amount * factor, rule);
    }
    return amount;
}

static void multiply(gmb_world *world, hit_state *hit, const char *step, const definition *by,
                     double factor, uint32_t stacks)
{
    if (factor == 1) return;
    FOR_EACH_PART (part, hit)
        part->amount = multiply_per_stack(part->amount, factor, stacks, (rounding)hit->rounding);
    gmbi_trace(world, hit, step, by);
}

static void scale_by_damage_dealt(gmb_world *world, hit_state *hit)
{
    const actor_state *source = hit->source;
    multiply(world, hit, "attack", source->definition, source->damage_dealt, 1);
    for (const item_state *item = source->items; item; item = item->next)
        multiply(world, hit, "attack", item->definition, item->definition->item.damage_dealt,
                 item->stacks);
}

static void scale_by_damage_taken(gmb_world *world, hit_state *hit)
{
    const actor_state *target = hit->target;
    if (hit->vital->key != world->health) return;
    multiply(world, hit, "damage_taken", target->definition, target->damage_taken, 1);
    for (const item_state *item = target->items; item; item = item->next)
        multiply(world, hit, "damage_taken", item->definition, item->definition->item.damage_taken,
                 item->stacks);
}

static inline void apply_resist(gmb_world *world, hit_state *hit, const definition *by,
                                const name_list *map)
{
    if (!map->given) return;
    FOR_EACH_PART (part, hit) {
        double percent = part->skip & SKIP_RESIST ? 0 : gmbi_number_for_type(map, part->type);
        if (percent != 0)
            part->amount =
                gmbi_bound(part->amount * (100 - percent) / 100, (rounding)hit->rounding);
    }
    gmbi_trace(world, hit, "resist", by);
}

static void scale_by_resistance(gmb_world *world, hit_state *hit)
{
    const actor_state *target = hit->target;
    apply_resist(world, hit, target->definition, &target->definition->actor.resist);
    if (!(target->cache.traits & TRAIT_ITEM_RESIST)) return;
    for (const item_state *item = target->items; item; item = item->next)
        apply_resist(world, hit, item->definition, &item->definition->item.resist);
}

/* ---- The gate -------------------------------------------------------------------------------- */

static bool block(gmb_world *world, hit_state *hit, const char *why, const char *step,
                  const definition *by)
{
    scale_hit(world, hit, step, by, 0);
    gmbi_publish(world, hit)->blocked = why;
    if (hit->traced) gmbi_list_armor_as_skipped(world, hit);
    return false;
}

static const definition *giver_of_immunity(const actor_state *actor)
{
    for (const item_state *item = actor->items; item; item = item->next)
        if (item->definition->item.immune) return item->definition;
    return actor->definition;
}

static bool is_avoided(gmb_world *world, hit_state *hit)
{
    hook_walk walk;
    gmbi_start_walk(&walk, world, GMB_AVOID, hit->target, hit);
    answer reply;
    const definition *by = gmbi_call_next(&walk, &reply);
    while (by && reply.type != GMB_STRING)
        by = gmbi_call_next(&walk, &reply);
    hit->view = ALL_PARTS;
    if (!by) return false;

    /* The hit is avoided even if there is no room to keep the hook's word for it. */
    const name *why = gmbi_intern(&world->heap, &world->catalog.names, world->call.result.string);
    if (!why) gmbi_note_fault(world, by->hooks[GMB_AVOID], world->errors.message);
    block(world, hit, why ? why->text : "avoided", "avoid", by);
    return true;
}

static inline bool is_friendly_fire(const hit_state *hit)
{
    const name *team = hit->target->team;
    return team &&
           (hit->team == team ||
            (hit->source && hit->source->team == team && !(hit->skip & SKIP_TEAM_OF_SOURCE))) &&
           hit->source != hit->target && !(hit->skip & SKIP_TEAM);
}

/* If the hit does not pass, it is marked as blocked and its amount is 0. */
static inline bool passes_gate(gmb_world *world, hit_state *hit)
{
    if (hit->target->cache.traits & TRAIT_IMMUNE && !(hit->skip & SKIP_IMMUNE))
        return block(world, hit, "immune", "gate", giver_of_immunity(hit->target));
    if (is_friendly_fire(hit)) {
        double share = world->state.values.friendly_fire;
        if (share == 0) return block(world, hit, "team", "gate", NULL);
        scale_hit(world, hit, "gate", NULL, share);
    }
    const bool asks = hit->hooks & EVENT_BIT(GMB_AVOID) && !(hit->skip & SKIP_AVOID);
    return !(asks && gmbi_total(hit) > 0 && is_avoided(world, hit));
}

/* ---- Offense and defense --------------------------------------------------------------------- */

static double after_offense(const stat_rule *rule, const hit_part *part, double stat)
{
    return rule->flat ? part->amount + stat : part->amount * (100 + stat) / 100;
}

static double after_defense(const stat_rule *rule, const hit_part *part, double stat)
{
    const double amount = part->amount;
    const bool is_curve = rule->half != UNSET || rule->half_per_damage != UNSET;
    if (!rule->flat && !is_curve) return amount * (100 - gmbi_min(stat, rule->cap)) / 100;

    if (stat > 0) stat = gmbi_max(gmbi_penetrate(part, stat) - part->flat_penetration, 0);
    if (rule->flat) return amount - gmbi_min(stat, gmbi_reducible(part));
    if (stat == 0) return amount;
    const double whole =
        gmbi_max(rule->half, 0) + gmbi_max(rule->half_per_damage, 0) * amount + fabs(stat);
    if (stat * 100 > rule->cap * whole) return amount * (100 - rule->cap) / 100;
    return amount * (whole - stat) / whole;
}

static ALWAYS_INLINE void apply_rules(gmb_world *world, hit_state *hit, hit_part *part,
                                      bool is_offense)
{
    const name_list *rules = is_offense ? &part->type->type.offense : &part->type->type.defense;
    const name_entry *entry = rules->at;
    for (size_t left = rules->count; left > 0 && part->amount > 0; left--, entry++) {
        const stat_rule *rule = entry->detail;
        /* No hit takes a type until its stats are defined. */
        const definition *stat = rule->stat->key->definitions[SPACE_STAT];
        const double result = is_offense ? after_offense(rule, part, gmbi_stat(hit->source, stat))
                                         : after_defense(rule, part, gmbi_stat(hit->target, stat));
        part->amount = gmbi_bound(gmbi_max(result, 0), (rounding)hit->rounding);
        gmbi_trace(world, hit, is_offense ? "offense" : "defense", stat);
    }
}

static void apply_offense(gmb_world *world, hit_state *hit)
{
    FOR_EACH_PART (part, hit)
        apply_rules(world, hit, part, true);
}

static void apply_defense(gmb_world *world, hit_state *hit)
{
    FOR_EACH_PART (part, hit)
        if (!(part->skip & SKIP_RESIST)) apply_rules(world, hit, part, false);
}

/* ---- Hooks that change the amount ------------------------------------------------------------ */

/* Whether a hook may add a part of this type to the hit. */
static gmb_status check_new_type(gmb_world *world, const hit_state *hit, const definition *type)
{
    if (gmbi_parts_of_type(hit, type)) return GMB_OK;
    if (hit->phase != HIT_CHANGEABLE)
        return FAIL(&world->errors, GMB_INVALID,
                    "it is too late to add '%s' to the hit; a new type may come only from attack "
                    "or before_armor",
                    type->name->text);
    if (type->type.vital->key == hit->vital->key) return GMB_OK;
    return gmbi_check_same_vital(world, type, hit->parts->type);
}

static const definition *type_of_part(const gmb_part *part)
{
    return part->type->key->definitions[SPACE_TYPE];
}

/* Of the entries that are left, one whose type no other's extends. */
static size_t most_specific(const part_list *map)
{
    size_t found = 0;
    for (size_t i = 1; i < map->count; i++)
        if (gmbi_extends(type_of_part(&map->at[i]), map->at[found].type->key)) found = i;
    return found;
}

/* A type's entry counts the types that extend it, so those that have entries of their own are set
 * first, and it takes what is left. */
static gmb_status apply_map(gmb_world *world, hit_state *hit, part_list *map)
{
    part_mask done = 0;
    while (map->count > 0) {
        const size_t next = most_specific(map);
        const gmb_part entry = map->at[next];
        memmove(&map->at[next], &map->at[next + 1], (--map->count - next) * sizeof entry);

        const part_mask family = gmbi_parts_extending(hit, entry.type->key);
        const double total = gmbi_max(entry.amount - gmbi_total_of(hit, family & done), 0);
        part_mask chosen = family & ~done;
        if (!chosen && gmbi_bound(total, (rounding)hit->rounding) > 0) {
            CHECK(check_new_type(world, hit, type_of_part(&entry)));
            if (hit->part_count == GMB_MAX_PARTS)
                return gmbi_refuse_part_count(world, GMB_MAX_PARTS + 1);
            hit_part *added = &hit->parts[hit->part_count++];
            gmbi_set_part_type(hit, added, type_of_part(&entry));
            added->amount = 0;
            chosen = gmbi_part_bit(hit, added);
        }
        if (chosen) gmbi_share_total(hit, chosen, total, NULL, (rounding)hit->rounding);
        done |= chosen;
    }
    return GMB_OK;
}

/* A list that keeps none of the hit's types may harm another vital than they did. */
static gmb_status check_returned_parts(gmb_world *world, hit_state *hit, const part_list *list,
                                       bool replaces_all)
{
    bool is_all_new = replaces_all && hit->phase == HIT_CHANGEABLE;
    for (size_t i = 0; i < list->count; i++)
        if (gmbi_parts_of_type(hit, type_of_part(&list->at[i]))) is_all_new = false;
    for (size_t i = 0; i < list->count; i++) {
        const definition *type = type_of_part(&list->at[i]);
        CHECK(is_all_new ? gmbi_check_same_vital(world, type, type_of_part(list->at))
                         : check_new_type(world, hit, type));
    }
    const name *vital = type_of_part(list->at)->type.vital;
    if (is_all_new && vital->key != hit->parts->type->type.vital->key) hit->vital = vital;
    return GMB_OK;
}

/* The new parts take the place of the first that was in view. One of a type that the hit had keeps
 * that part's penetration. */
static gmb_status apply_list(gmb_world *world, hit_state *hit, const part_list *list)
{
    const hit_part *first_in_view = gmbi_first_part(hit, hit->view);
    hit_part parts[GMB_MAX_PARTS * 2];
    size_t count = 0;
    FOR_EACH_PART (old, hit) {
        if (!(hit->view & gmbi_part_bit(hit, old))) parts[count++] = *old;
        for (size_t i = 0; old == first_in_view && i < list->count; i++, count++) {
            const definition *type = type_of_part(&list->at[i]);
            const part_mask alike = gmbi_parts_of_type(hit, type);
            if (alike)
                parts[count] = *gmbi_first_part(hit, alike);
            else
                gmbi_set_part_type(hit, &parts[count], type);
            parts[count].amount =
                gmbi_bound(gmbi_max(list->at[i].amount, 0), (rounding)hit->rounding);
        }
    }
    if (count > GMB_MAX_PARTS) return gmbi_refuse_part_count(world, count);
    CHECK(check_returned_parts(world, hit, list, count == list->count));
    const definition *first_type = hit->parts->type;
    memcpy(hit->parts, parts, count * sizeof *parts);
    gmbi_pass_impulse_on(hit, first_type);
    hit->part_count = (uint16_t)count;
    return GMB_OK;
}

/* It changes all or nothing. */
static gmb_status apply_table(gmb_world *world, hit_state *hit, gmb_value table)
{
    part_list list;
    CHECK(gmbi_read_part_list(world, table, RANGE_SIGNED, &list));
    if (list.count == 0) return GMB_OK;

    hit_part before[GMB_MAX_PARTS];
    const uint16_t count = hit->part_count;
    memcpy(before, hit->parts, count * sizeof *before);
    gmb_status status =
        table.type == GMB_MAP ? apply_map(world, hit, &list) : apply_list(world, hit, &list);
    if (status != GMB_OK) {
        memcpy(hit->parts, before, count * sizeof *before);
        hit->part_count = count;
    }
    gmbi_gather_types(hit);
    gmbi_expect_hooks(&world->call, hit->type_hooks);
    return status;
}

/* Asks them in turn, until the amount is 0. */
static void ask_for_amount(gmb_world *world, hit_state *hit, gmb_event_kind kind,
                           actor_state *actor)
{
    hook_walk walk;
    gmbi_start_walk(&walk, world, kind, actor, hit);
    while (gmbi_total(hit) > 0) {
        answer reply;
        const definition *by = gmbi_call_next(&walk, &reply);
        if (!by) break;
        if (reply.type == GMB_NUMBER) {
            gmbi_share_total(hit, hit->view, gmbi_max(reply.number, 0), NULL,
                             (rounding)hit->rounding);
        } else if (reply.type == GMB_MAP || reply.type == GMB_LIST) {
            if (apply_table(world, hit, world->call.result) != GMB_OK)
                gmbi_note_fault(world, by->hooks[kind], world->errors.message);
        }
        gmbi_trace(world, hit, gmbi_events[kind].info.hook, by);
    }
    hit->view = ALL_PARTS;
}

/* ---- The steps for each part ----------------------------------------------------------------- */

static inline void scale_by_source(gmb_world *world, hit_state *hit)
{
    if (RARELY(hit->source->cache.traits & TRAIT_DAMAGE_DEALT)) scale_by_damage_dealt(world, hit);
    if (hit->type_traits & TRAIT_USES_STATS) apply_offense(world, hit);
}

static ALWAYS_INLINE void scale_by_bone(gmb_world *world, hit_state *hit,
                                        const definition *skeleton, const bone *struck)
{
    if (struck && struck->listed)
        scale_hit(world, hit, "bone", skeleton, struck->multiplier);
    else if (skeleton)
        warn_about_bone(world, hit, skeleton);
}

static ALWAYS_INLINE void resist(gmb_world *world, hit_state *hit)
{
    if (hit->target->cache.traits & (TRAIT_TEMPLATE_RESIST | TRAIT_ITEM_RESIST))
        scale_by_resistance(world, hit);
    if (hit->type_traits & TRAIT_USES_STATS) apply_defense(world, hit);
}

static ALWAYS_INLINE void absorb(gmb_world *world, hit_state *hit)
{
    if (hit->target->cache.traits & TRAIT_ARMOR) gmbi_absorb_with_armor(world, hit);
}

static inline void scale_by_target(gmb_world *world, hit_state *hit)
{
    if (RARELY(hit->target->cache.traits & TRAIT_DAMAGE_TAKEN)) scale_by_damage_taken(world, hit);
}

/* ---- The steps for the whole hit ------------------------------------------------------------- */

static inline void ask_hooks(gmb_world *world, hit_state *hit, gmb_event_kind kind,
                             actor_state *actor)
{
    if (hit->hooks & EVENT_BIT(kind)) ask_for_amount(world, hit, kind, actor);
}

static inline vital_state *vital_of(const hit_state *hit)
{
    return gmbi_find_vital(hit->target, hit->vital->key->definitions[SPACE_VITAL]);
}

/* For a hit that does not reach the subtraction. */
static void note_what_is_left(const gmb_world *world, hit_state *hit)
{
    const vital_state *vital = vital_of(hit);
    if (vital) hit->left = gmbi_vital_value(world, hit->target, vital);
}

/* Returns the vital, if an amount above 0 has left it at 0. */
static ALWAYS_INLINE vital_state *subtract(gmb_world *world, hit_state *hit, double amount)
{
    vital_state *vital = vital_of(hit);
    if (!vital) return NULL;
    if (RARELY(amount <= 0)) {
        hit->left = gmbi_vital_value(world, hit->target, vital);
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

static inline void announce_hit(gmb_world *world, hit_state *hit)
{
    /* A hit that empties a vital has a record by now. */
    if (hit->hooks & world->after_any_hit || hit->record || hit->broke_armor)
        gmbi_announce(world, hit, true);
}

/* ---- The path -------------------------------------------------------------------------------- */

static ALWAYS_INLINE void resolve(gmb_world *world, hit_state *hit)
{
    const definition *skeleton = hit->bone ? gmbi_skeleton_of(hit->target) : NULL;
    const bone *struck = gmbi_locate_bone(hit, skeleton);
    if (!passes_gate(world, hit)) {
        note_what_is_left(world, hit);
        announce_hit(world, hit);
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
    announce_hit(world, hit);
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
    hit->parts->amount = hit->raw = gmbi_vital_value(world, hit->target, vital);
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
    if (kill_takes_it || gmbi_vital_value(world, hit->target, vital) == 0) return;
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

static ALWAYS_INLINE gmb_status run_hit(gmb_world *world, hit_state *hit, hit_entry entry)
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
        scale_hit(world, hit, "gate", target->definition, 1);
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
    return run_hit(world, hit, entry);
}

static inline void close_with_outcome(gmb_world *world, hit_state *hit, gmb_outcome *outcome)
{
    if (outcome)
        *outcome = (gmb_outcome){.dealt = hit->dealt,
                                 .killed = hit->killed,
                                 .absorbed = gmbi_snap(hit->absorbed),
                                 .overkill = hit->record ? hit->record->shown.overkill : 0};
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

static void run_queued_hit(gmb_world *world, deferred *job)
{
    queued_hit *queued = CONTAINER_OF(job, queued_hit, job);
    hit_state hit;
    memcpy(&hit, queued->hit, queued->size);
    gmbi_recall_source(world, &hit, queued->source, queued->credit);
    if (gmbi_find_target(world, queued->target))
        gmbi_land_hit(world, &hit, queued->entry, NULL);
    else
        gmbi_close_hit(world, &hit);
    gmbi_free(&world->heap, queued, sizeof *queued + queued->size);
}

static gmb_status queue_hit(gmb_world *world, hit_state *hit, hit_entry entry, gmb_outcome *outcome)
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
    *queued = (queued_hit){.job = {.run = run_queued_hit, .pinned = gmbi_pins_of(hit)},
                           .target = gmbi_actor_handle(hit->target),
                           .source = gmbi_actor_handle(hit->source),
                           .credit = gmbi_actor_handle(hit->credit),
                           .entry = entry,
                           .size = size};
    memcpy(queued->hit, hit, size);
    gmbi_defer(world, &queued->job);
    return GMB_OK;
}

static ALWAYS_INLINE gmb_status send_hit(gmb_world *world, hit_state *hit, hit_entry entry,
                                         gmb_outcome *outcome)
{
    if (RARELY(world->call.frame)) return queue_hit(world, hit, entry, outcome);
    gmb_status status = run_hit(world, hit, entry);
    close_with_outcome(world, hit, outcome);
    return status == GMB_OK ? gmbi_finish(world) : status;
}

gmb_status gmbi_send_hit(gmb_world *world, hit_state *hit, hit_entry entry, gmb_outcome *outcome)
{
    return send_hit(world, hit, entry, outcome);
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
    return status == GMB_OK ? send_hit(world, &hit, ENTER_AT_GATE, outcome)
                            : refuse(status, outcome);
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
