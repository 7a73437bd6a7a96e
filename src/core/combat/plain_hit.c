/* Most hits are plain: a bone, some armor, a little health, and nobody to tell. Those need no
 * record, and every other step would be x 1. This runs them through the same formulas as hit.c, and
 * hands over, with nothing changed, at the first sign of anything more. */
#include "combat/armor.h"
#include "combat/armor_order.h"
#include "combat/credit.h"
#include "combat/hit.h"
#include "combat/reaction.h"
#include "state/access.h"
#include "state/journal.h"
#include "state/vitals.h"

/* The others are only for hits that empty a vital or break something. */
#define HOOKS_OF_EVERY_HIT                                                              \
    (EVENT_BIT(GMB_BEFORE_ARMOR) | EVENT_BIT(GMB_ABSORB) | EVENT_BIT(GMB_AFTER_ARMOR) | \
     EVENT_BIT(GMB_ON_IMPACT) | EVENT_BIT(GMB_ON_HIT) | EVENT_BIT(GMB_ON_DAMAGE))
#define HOOKS_OF_A_SOURCE (EVENT_BIT(GMB_ATTACK) | EVENT_BIT(GMB_ON_DEAL))

#define TRAITS_WITH_A_STEP                                                      \
    (TRAIT_IMMUNE | TRAIT_RESIST | TRAIT_DAMAGE_TAKEN | TRAIT_ABSORBS_BY_TYPE | \
     TRAIT_PICKS_ITS_HITS)

/* In place of an amount: this hit is not plain. */
#define HAND_OVER (-1.0)

/* What this writes follows from the actor's state, so a try need not undo it. */
static bool assess(gmb_world *world, actor_state *target)
{
    target->plainness = NOT_PLAIN;
    if (target->hooks & HOOKS_OF_EVERY_HIT || target->traits & TRAITS_WITH_A_STEP || target->dead ||
        target->damage_taken != 1 || !target->vitals ||
        target->vitals != gmbi_health_of(world, target))
        return false;

    const hit_state any_hit = {.target = target};
    if (!target->armor_is_sorted) gmbi_link_armor(world, &any_hit);
    const template_form *body = &target->definition->actor;
    const definition *skeleton = gmbi_skeleton_of(target);
    target->skeleton = skeleton ? &skeleton->skeleton : NULL;
    target->rounding = (uint8_t)body->rounding;
    target->reacts = body->reaction != NULL;
    target->plainness = PLAIN;
    return true;
}

static inline actor_state *find_plain_target(gmb_world *world, gmb_actor handle)
{
    if (!world || world->call.frame || world->catalog.load_depth || world->options.trace ||
        world->hooks & HOOKS_OF_EVERY_HIT)
        return NULL;
    actor_state *target = gmbi_find_actor(world, handle);
    if (!target || target->plainness == PLAIN) return target;
    return RARELY(target->plainness == PLAINNESS_UNKNOWN) && assess(world, target) ? target : NULL;
}

static inline const definition *find_plain_type(const gmb_world *world, const actor_state *target,
                                                gmb_name type_name)
{
    const definition *type = world->generic;
    if (type_name)
        type = gmbi_owns_name(world, type_name) ? type_name->key->definitions[SPACE_TYPE] : NULL;
    if (!type || !(type->traits & TRAIT_PLAIN_TYPE)) return NULL;
    return RARELY(target->traits & TRAIT_PROTECTS) && gmbi_is_protected(target, type) ? NULL : type;
}

static inline const bone *find_plain_bone(const gmb_world *world, const actor_state *target,
                                          gmb_name bone_name)
{
    if (!target->skeleton || !gmbi_owns_name(world, bone_name)) return NULL;
    const bone *struck = gmbi_find_bone(target->skeleton, bone_name->key);
    return struck && struck->listed ? struck : NULL;
}

/* At most a source, and one that changes nothing. */
static bool are_plain(const gmb_world *world, const actor_state *target,
                      const gmb_hit_options *options)
{
    if (options->size != sizeof *options || options->item.serial || options->direction ||
        options->location || options->impulse || options->penetration || options->data)
        return false;
    if (!options->source.serial) return true;
    const actor_state *source = gmbi_find_actor(world, options->source);
    return source && source->damage_dealt == 1 && !(source->traits & TRAIT_DAMAGE_DEALT) &&
           !((world->hooks | source->hooks) & HOOKS_OF_A_SOURCE) &&
           (!source->team || source->team != target->team);
}

static double put_back_charges(const actor_state *target, const double *first, const double *end)
{
    for (item_state *item = target->armor; first < end; item = item->next_armor)
        item->charge = *first++;
    return HAND_OVER;
}

/* What gets through, if all armor holds and health outlasts it. Only then is the armor worn. */
static ALWAYS_INLINE double pass_armor(const actor_state *target, double amount, double health)
{
    double charges[GMB_MAX_ITEMS];
    double *next_charge = charges;
    for (item_state *item = target->armor; item; item = item->next_armor) {
        double charge = *next_charge++ = item->charge;
        double points = gmbi_whole_points(item, amount);
        if (item->whole_points && points < charge) {
            item->charge = charge - points;
            amount -= points;
        } else if (amount > 0) {
            soaked result =
                gmbi_plan_soak(item, amount, item->absorption, 0, (rounding)target->rounding);
            if (RARELY(result.charge == 0 && charge > 0))
                return put_back_charges(target, charges, next_charge);
            item->charge = result.charge;
            amount = result.amount;
        }
    }
    if (RARELY(health - amount <= TOLERANCE)) return put_back_charges(target, charges, next_charge);
    return amount;
}

/* Returns what it dealt, or HAND_OVER. */
static inline double hit_plainly(gmb_world *world, gmb_actor handle, double amount,
                                 gmb_name type_name, gmb_name bone_name,
                                 const gmb_hit_options *options)
{
    actor_state *target = find_plain_target(world, handle);
    const definition *type = target ? find_plain_type(world, target, type_name) : NULL;
    if (!type || !(amount > TOLERANCE && amount < SMALL_AMOUNT)) return HAND_OVER;
    if (options && !are_plain(world, target, options)) return HAND_OVER;

    const bone *struck = bone_name ? find_plain_bone(world, target, bone_name) : NULL;
    if (RARELY(amount != gmbi_truncate(amount))) {
        amount = gmbi_round(gmbi_snap(amount), (rounding)target->rounding);
        if (amount == 0) return HAND_OVER;
    }
    if (bone_name) {
        if (!struck || amount * struck->multiplier >= SMALL_AMOUNT) return HAND_OVER;
        amount = gmbi_round(amount * struck->multiplier, (rounding)target->rounding);
    }
    if (gmbi_touch(world, target) != GMB_OK) return HAND_OVER;
    amount = pass_armor(target, amount, gmbi_vital_value(world, target->vitals));
    if (amount < 0) return HAND_OVER;

    if (amount > 0) {
        gmbi_subtract(world, target, target->vitals, amount);
        if (options && options->source.serial)
            gmbi_credit_damage(world, target, gmbi_find_actor(world, options->source));
    }
    if (struck) {
        gmbi_store_point_hit(target, struck->name, struck->region, NULL, NULL);
        if (target->reacts) gmbi_start_reaction(world, target, type->type.impulse, amount);
    }
    return amount;
}

gmb_status gmb_actor_hit(gmb_world *world, gmb_actor target, double amount, gmb_name type,
                         gmb_name bone_name, const gmb_hit_options *options, gmb_outcome *outcome)
{
    double dealt = hit_plainly(world, target, amount, type, bone_name, options);
    if (RARELY(dealt < 0))
        return gmbi_full_hit(world, target, amount, type, bone_name, options, outcome);
    if (outcome) *outcome = (gmb_outcome){.dealt = dealt};
    return GMB_OK;
}
