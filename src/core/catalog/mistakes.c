#include "catalog/mistakes.h"

/* ---- Numbers --------------------------------------------------------------------------------- */

/* A multiplier from here on is more likely to be a percentage. */
#define SUSPECT_MULTIPLIER 10.0

static void check_percentage(checker *check, const char *key, gmb_value value)
{
    if (value.type == GMB_NUMBER && value.number > 0 && value.number < 1)
        PROBLEM(check, false, "%s = %s is a percentage, so less than 1%% (did you mean %s?)", key,
                NUMBER_TEXT(value.number), NUMBER_TEXT(value.number * 100));
    for (size_t i = 0; value.type == GMB_MAP && i < value.count; i++)
        check_percentage(check, key, value.map[i].value);
}

static void check_multipliers(checker *check, const char *key)
{
    const gmb_value map = gmbi_stated_value(check, key);
    for (size_t i = 0; map.type == GMB_MAP && i < map.count; i++) {
        const gmb_value scale = map.map[i].value;
        if (scale.type == GMB_NUMBER && scale.number > SUSPECT_MULTIPLIER)
            PROBLEM(check, false,
                    "%s.%s = %s is a multiplier, not a percentage (for %s%% more, write %s)", key,
                    map.map[i].key, NUMBER_TEXT(scale.number), NUMBER_TEXT(scale.number),
                    NUMBER_TEXT(1 + scale.number / 100));
    }
}

static void check_caps(checker *check)
{
    const gmb_value entries = gmbi_stated_value(check, "defense");
    for (size_t i = 0; i < entries.count; i++) {
        const gmb_value *cap = gmbi_map_find(entries.list[i], "cap");
        if (cap) check_percentage(check, "cap", *cap);
    }
}

void gmbi_check_numbers(checker *check)
{
    static const char *const percentages[] = {"absorption", "resist", "penetration"};
    for (size_t i = 0; i < COUNT_OF(percentages); i++)
        check_percentage(check, percentages[i], gmbi_stated_value(check, percentages[i]));
    check_caps(check);
    check_multipliers(check, "stat_scale");
    check_multipliers(check, "max_scale");
}

/* ---- Items ----------------------------------------------------------------------------------- */

typedef bool mistake_test(const definition *form);

static bool charge_is_idle(const definition *form)
{
    /* Any hook may be using the charge, by `soak` or as a counter. */
    return !form->item.absorption.given && !form->item.reduction.given && !form->hook_mask;
}

static bool period_is_missing(const definition *form)
{
    return !form->item.every;
}

static bool does_not_stack(const definition *form)
{
    return form->item.stacking != STACK_UP;
}

static bool copies_are_separate_anyway(const definition *form)
{
    return form->item.per_source && form->item.stacking == STACK_SEPARATE;
}

/* A hook may read the stacks, so it counts too. */
static bool has_use_for_stacks(const definition *form)
{
    const item_form *item = &form->item;
    return form->hook_mask || item->tick_damage > 0 || item->tick_heal > 0 ||
           item->damage_taken != 1 || item->damage_dealt != 1 || item->healing != 1 ||
           form->traits & TRAIT_VITALS || item->stats.count || item->stat_scale.count;
}

static bool stacks_in_vain(const definition *form)
{
    return form->item.stacking == STACK_UP && !has_use_for_stacks(form);
}

static bool stacks_only_resist(const definition *form)
{
    return stacks_in_vain(form) && form->item.resist.given;
}

static bool stacks_only_charge(const definition *form)
{
    return stacks_in_vain(form) && form->item.charge != UNSET;
}

/* A template on which one stack's period deals nothing, or NULL. */
static const definition *template_that_loses_ticks(const checker *check, const definition *form)
{
    const double damage = form->item.tick_damage;
    for (size_t rule = 0; damage > 0 && rule < COUNT_OF(check->template_that_rounds); rule++)
        if (check->template_that_rounds[rule] && gmbi_round(damage, (rounding)rule) == 0)
            return check->template_that_rounds[rule];
    return NULL;
}

void gmbi_find_rounding_templates(checker *check)
{
    for (const catalog_entry *entry = check->catalog->entries; entry; entry = entry->next) {
        const definition *form = &entry->form;
        if (entry->space != SPACE_TEMPLATE || form->actor.rounding == ROUND_NONE) continue;
        const definition **first = &check->template_that_rounds[form->actor.rounding];
        if (!*first || gmbi_compare_names(form->name->text, (*first)->name->text) < 0)
            *first = form;
    }
}

/* A base may leave it to its descendants to complete it, so a mistake must hold for them too. */
static bool holds_for_family(const checker *check, const catalog_entry *entry, mistake_test *holds)
{
    *check->catalog->work += WORK_PER_ENTRY;
    if (!holds(&entry->form)) return false;
    for (list_link *link = entry->children; link; link = link->next) {
        const catalog_entry *child = gmbi_child_at(link);
        if (child && !holds_for_family(check, child, holds)) return false;
    }
    return true;
}

static bool is_stated(const checker *check, const char *key)
{
    return gmbi_stated_value(check, key).type != GMB_NIL;
}

static void check_idle_fields(checker *check)
{
    static const char no_period[] = "never runs without 'every'; add every = 1 for once a second";
    static const struct {
        const char *field;
        const char *other_field; /* NULL, or one that makes the same mistake when it is stated */
        mistake_test *holds;
        const char *advice;
    } mistakes[] = {
        {"tick_damage", NULL, period_is_missing, no_period},
        {"tick_heal", NULL, period_is_missing, no_period},
        {"on_tick", NULL, period_is_missing, no_period},
        {"charge", NULL, charge_is_idle, "is never spent, as it absorbs nothing; add 'absorption'"},
        {"max_stacks", NULL, does_not_stack, "does nothing without stacking = \"stack\""},
        {"per_source", "stacking", copies_are_separate_anyway,
         "does nothing with stacking = \"separate\", which makes a copy for every give"},
        {"resist", "stacking", stacks_only_resist,
         "counts once however many stacks there are; use 'damage_taken' or a stat, which count "
         "for each, or stacking = \"separate\""},
        {"charge", "stacking", stacks_only_charge,
         "does not grow with the stacks; use stacking = \"separate\", or add to it in 'on_give'"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        const char *other = mistakes[i].other_field;
        if ((is_stated(check, mistakes[i].field) || (other && is_stated(check, other))) &&
            holds_for_family(check, check->entry, mistakes[i].holds))
            PROBLEM(check, false, "'%s' %s", mistakes[i].field, mistakes[i].advice);
    }
}

void gmbi_check_item(checker *check)
{
    check_idle_fields(check);
    const definition *form = &check->entry->form;
    const definition *holder = template_that_loses_ticks(check, form);
    if (holder && is_stated(check, "tick_damage"))
        PROBLEM(check, false,
                "'tick_damage' = %s becomes 0 by the 'rounding' of template '%s'; deal more, less "
                "often",
                NUMBER_TEXT(form->item.tick_damage), holder->name->text);
}
