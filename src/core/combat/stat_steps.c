#include "combat/stat_steps.h"

#include "combat/soak.h"
#include "combat/trace.h"
#include "state/stats.h"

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

void gmbi_apply_offense(gmb_world *world, hit_state *hit)
{
    FOR_EACH_PART (part, hit)
        apply_rules(world, hit, part, true);
}

void gmbi_apply_defense(gmb_world *world, hit_state *hit)
{
    FOR_EACH_PART (part, hit)
        if (!(part->skip & SKIP_RESIST)) apply_rules(world, hit, part, false);
}
