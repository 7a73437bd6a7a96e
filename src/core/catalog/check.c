#include "catalog/check.h"

#include "catalog/catalog.h"
#include "catalog/resolve.h"

#include <stdlib.h>
#include <string.h>

/* ---- Reporting ------------------------------------------------------------------------------- */

void gmbi_report_problem(checker *check, bool is_error)
{
    const definition *def = &check->entry->definition;
    char message[LINE_SIZE];
    char where[LINE_SIZE];
    gmbi_format(message, sizeof message, "%s '%s': %s", gmb_kind_name((int)def->kind),
                def->name->text, check->text);
    gmbi_format(where, sizeof where, "%s", check->declared->where);
    const gmb_problem problem = {is_error, check->declared->origin->name->text, where, message};
    *check->catalog->work += WORK_PER_STATEMENT;
    check->report_problem(check->context, &problem);
}

/* The value that the statement itself gives the field, or nil. */
static gmb_value stated_value(const checker *check, const char *key)
{
    const gmb_value *value = gmbi_map_find(check->declared->fields, key);
    return value && !gmbi_is_false(*value) ? *value : gmb_nil();
}

/* ---- Unknown names --------------------------------------------------------------------------- */

/* A spelling hint looks at every definition, so only this many problems of a run get one. */
enum { MOST_HINTS = 64 };

/* `check->name_uses` holds a byte of these bits for each name, by its index. */
enum {
    USED_AS_LABEL = 1U << 0U,
    USED_AS_BONE = 1U << 1U,
    USED_BY_GEAR = 1U << 2U,    /* it is the name or a tag of an item that is no effect */
    USED_BY_TEMPLATE = 1U << 3U /* it is a vital that some template has */
};

typedef void name_visitor(void *context, const name *spelling, unsigned use);

static void visit_list(const name_list *list, unsigned use, name_visitor *visit, void *context)
{
    for (size_t i = 0; i < list->count; i++)
        visit(context, list->at[i].name, use);
}

static void visit_gear(const definition *def, name_visitor *visit, void *context)
{
    visit_list(&def->item.tags, USED_BY_GEAR, visit, context);
    /* An ancestor that is gear has its own turn. */
    do {
        visit(context, def->name, USED_BY_GEAR);
        def = def->parent;
    } while (def && def->kind == GMB_KIND_EFFECT);
}

/* Visits each name that `blocks`, `covers` or `max_bonus` can match. */
static void visit_known_names(const definition_catalog *catalog, name_visitor *visit, void *context)
{
    for (const catalog_entry *entry = catalog->entries; entry; entry = entry->next) {
        const definition *def = &entry->definition;
        *catalog->work += WORK_PER_ENTRY;
        if (def->exists && entry->space == SPACE_ITEM) {
            visit(context, def->name, USED_AS_LABEL);
            visit_list(&def->item.tags, USED_AS_LABEL, visit, context);
            if (def->kind == GMB_KIND_ITEM) visit_gear(def, visit, context);
        } else if (def->exists && entry->space == SPACE_TEMPLATE) {
            visit_list(&def->actor.vitals, USED_BY_TEMPLATE, visit, context);
        } else if (def->exists && entry->space == SPACE_SKELETON) {
            const name_list *regions = &def->skeleton.regions;
            visit_list(&def->skeleton.bones, USED_AS_BONE, visit, context);
            visit_list(regions, USED_AS_BONE, visit, context);
            for (size_t i = 0; i < regions->count; i++)
                visit_list(regions->at[i].detail, USED_AS_BONE, visit, context);
        }
    }
}

static void note_use(void *uses, const name *spelling, unsigned use)
{
    ((unsigned char *)uses)[spelling->key->index] |= (unsigned char)use;
}

/* Notes which names are tags, bones and the like. The caller frees `check->name_uses`. */
static gmb_status index_known_names(checker *check)
{
    array *uses = &check->name_uses;
    const size_t count = check->catalog->names.members.count + 1;
    CHECK(gmbi_array_grow(check->catalog->heap, uses, count));
    memset(uses->entries, 0, count);
    uses->count = count;
    *check->catalog->work += count / 8;
    visit_known_names(check->catalog, note_use, uses->entries);
    return GMB_OK;
}

static bool may_give_hint(checker *check)
{
    return check->hint_count++ < MOST_HINTS;
}

static void check_reference(void *context, const reference *use)
{
    checker *check = context;
    *check->catalog->work += WORK_PER_FIELD;
    if (gmbi_defined(gmbi_find_key(&check->catalog->names, use->text), use->space)) return;
    suggestion search = {.unknown = use->text};
    if (may_give_hint(check)) gmbi_consider_space(check->catalog, use->space, &search);
    PROBLEM(check, true, "unknown %s '%s' in '%s'%s", gmbi_space_name(use->space), use->text,
            use->field, gmbi_hint(&search));
}

static void check_references(checker *check)
{
    gmbi_visit_references(check->declared, check_reference, check);
}

typedef struct hint_search {
    suggestion nearest;
    unsigned use;
    uint64_t *work;
} hint_search;

static void consider_name(void *context, const name *spelling, unsigned use)
{
    hint_search *search = context;
    if (use != search->use) return;
    *search->work += WORK_PER_SPELLING;
    gmbi_consider(&search->nearest, spelling->text);
}

/* `unseen` is the answer for a name that no definition has compiled. */
static bool is_used(const checker *check, const char *text, unsigned use, bool unseen)
{
    const name *key = gmbi_find_key(&check->catalog->names, text);
    if (!key || key->index >= check->name_uses.count) return unseen;
    return ((const unsigned char *)check->name_uses.entries)[key->index] & use;
}

static bool is_known(const checker *check, const char *text, unsigned use)
{
    if (use == USED_AS_BONE && gmbi_compare_names(text, "no_bone") == 0) return true;
    /* A list that a later layer replaced may never have been compiled. Its names do not matter. */
    return is_used(check, text, use, true);
}

static void check_list(checker *check, const char *key, unsigned use, const char *lack)
{
    const gmb_value list = stated_value(check, key);
    *check->catalog->work += list.count * WORK_PER_FIELD;
    for (size_t i = 0; i < list.count; i++) {
        const char *text = list.list[i].string;
        if (is_known(check, text, use)) continue;
        hint_search search = {{.unknown = text}, use, check->catalog->work};
        if (may_give_hint(check)) visit_known_names(check->catalog, consider_name, &search);
        PROBLEM(check, false, "%s '%s', %s%s", key, text, lack, gmbi_hint(&search.nearest));
    }
}

static void check_blocks(checker *check)
{
    check_list(check, "blocks", USED_AS_LABEL, "which is no item, effect or tag");
}

/* Whether the definition, as all its layers leave it, still has this entry in the list. */
static bool still_lists(const checker *check, const name_list *list, const char *text)
{
    return gmbi_find_entry(list, gmbi_find_key(&check->catalog->names, text));
}

static void check_blocked_gear(checker *check)
{
    const definition *def = &check->entry->definition;
    const gmb_value list = stated_value(check, "blocks");
    for (size_t i = 0; def->kind == GMB_KIND_EFFECT && i < list.count; i++) {
        const char *text = list.list[i].string;
        if (is_used(check, text, USED_BY_GEAR, false) &&
            still_lists(check, &def->item.blocks, text))
            PROBLEM(check, false,
                    "blocks '%s', so giving the effect destroys that gear for good; to take it "
                    "away for a while, stow it in 'on_give' and equip it in 'on_remove'",
                    text);
    }
}

static void check_max_bonuses(checker *check)
{
    const gmb_value map = stated_value(check, "max_bonus");
    for (size_t i = 0; i < map.count; i++) {
        const char *text = map.map[i].key;
        if (gmbi_defined(gmbi_find_key(&check->catalog->names, text), SPACE_VITAL) &&
            !is_used(check, text, USED_BY_TEMPLATE, true) &&
            still_lists(check, &check->entry->definition.item.max_bonus, text))
            PROBLEM(check, false,
                    "'max_bonus' for '%s' does nothing, as no template has that vital and an item "
                    "cannot add one; list it in a template's 'vitals'",
                    text);
    }
}

static void check_covers(checker *check)
{
    check_list(check, "covers", USED_AS_BONE, "which no skeleton has as a bone or region");
}

static void check_former_names(checker *check)
{
    const gmb_value list = stated_value(check, "formerly");
    const name_space space = check->entry->space;
    *check->catalog->work += list.count * WORK_PER_FIELD;
    for (size_t i = 0; i < list.count; i++) {
        const char *text = list.list[i].string;
        const name *key = gmbi_find_key(&check->catalog->names, text);
        const definition *owner = gmbi_defined(key, space);
        const definition *heir = key ? gmbi_find_renamed(check->catalog, key, space) : NULL;
        if (owner && owner != &check->entry->definition)
            PROBLEM(check, false,
                    "formerly '%s', which is still defined, so saves that name it open as that; "
                    "remove one of the two",
                    text);
        else if (!owner && heir && heir != &check->entry->definition)
            PROBLEM(check, false,
                    "formerly '%s', which '%s' lists too, so saves that name it open as '%s'; "
                    "remove it from one of the two",
                    text, heir->name->text, heir->name->text);
    }
}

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
    const gmb_value map = stated_value(check, key);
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
    const gmb_value entries = stated_value(check, "defense");
    for (size_t i = 0; i < entries.count; i++) {
        const gmb_value *cap = gmbi_map_find(entries.list[i], "cap");
        if (cap) check_percentage(check, "cap", *cap);
    }
}

/* Numbers that look as if they were given in the wrong unit. */
static void check_numbers(checker *check)
{
    static const char *const percentages[] = {"absorption", "resist", "penetration"};
    for (size_t i = 0; i < COUNT_OF(percentages); i++)
        check_percentage(check, percentages[i], stated_value(check, percentages[i]));
    check_caps(check);
    check_multipliers(check, "stat_scale");
    check_multipliers(check, "max_scale");
}

/* ---- Items ----------------------------------------------------------------------------------- */

typedef bool mistake_test(const definition *def);

static bool charge_is_idle(const definition *def)
{
    /* Any hook may be using the charge, by `soak` or as a counter. */
    return !def->item.absorption.given && !def->item.reduction.given && !def->hook_mask;
}

static bool cost_exceeds_charge(const definition *def)
{
    const item_form *item = &def->item;
    return item->cost != 1 && item->charge != UNSET && item->cost > item->charge;
}

static bool period_is_missing(const definition *def)
{
    return !def->item.every;
}

static bool does_not_stack(const definition *def)
{
    return def->item.stacking != STACK_UP;
}

static bool copies_are_separate_anyway(const definition *def)
{
    return def->item.per_source && def->item.stacking == STACK_SEPARATE;
}

/* A hook may read the stacks, so it counts too. */
static bool has_use_for_stacks(const definition *def)
{
    const item_form *item = &def->item;
    return def->hook_mask || item->tick_damage > 0 || item->tick_heal > 0 ||
           item->damage_taken != 1 || item->damage_dealt != 1 || item->healing != 1 ||
           def->traits & TRAIT_VITALS || item->stats.count || item->stat_scale.count;
}

static bool stacks_in_vain(const definition *def)
{
    return def->item.stacking == STACK_UP && !has_use_for_stacks(def);
}

static bool stacks_only_resist(const definition *def)
{
    return stacks_in_vain(def) && def->item.resist.given;
}

static bool stacks_only_charge(const definition *def)
{
    return stacks_in_vain(def) && def->item.charge != UNSET;
}

/* A template on which one stack's period deals nothing, or NULL. */
static const definition *template_that_loses_ticks(const checker *check, const definition *def)
{
    const double damage = def->item.tick_damage;
    for (size_t rule = 0; damage > 0 && rule < COUNT_OF(check->template_that_rounds); rule++)
        if (check->template_that_rounds[rule] && gmbi_round(damage, (rounding)rule) == 0)
            return check->template_that_rounds[rule];
    return NULL;
}

/* Fills in `check->template_that_rounds`, once for a run. */
static void find_rounding_templates(checker *check)
{
    for (const catalog_entry *entry = check->catalog->entries; entry; entry = entry->next) {
        const definition *def = &entry->definition;
        if (entry->space != SPACE_TEMPLATE || def->actor.rounding == ROUND_NONE) continue;
        const definition **first = &check->template_that_rounds[def->actor.rounding];
        if (!*first || gmbi_compare_names(def->name->text, (*first)->name->text) < 0) *first = def;
    }
}

/* A base may leave it to its descendants to complete it, so a mistake must hold for them too. */
static bool holds_for_family(const checker *check, const catalog_entry *entry, mistake_test *holds)
{
    *check->catalog->work += WORK_PER_ENTRY;
    if (!holds(&entry->definition)) return false;
    for (list_link *link = entry->children; link; link = link->next) {
        const catalog_entry *child = gmbi_child_at(link);
        if (child && !holds_for_family(check, child, holds)) return false;
    }
    return true;
}

static bool is_stated(const checker *check, const char *key)
{
    return stated_value(check, key).type != GMB_NIL;
}

/* Whether a later patch sets either field, and so answers for how the two go together. */
static bool is_either_patched(const checker *check, const char *key, const char *other_key)
{
    for (const statement *later = gmbi_live_statement(check->declared->next); later;
         later = gmbi_live_statement(later->next)) {
        *check->catalog->work += WORK_PER_ENTRY;
        if (gmbi_map_find(later->fields, key) || gmbi_map_find(later->fields, other_key))
            return true;
    }
    return false;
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
        {"charge", NULL, charge_is_idle,
         "is never spent, as it absorbs nothing; add 'absorption', or wear it down with item:spend "
         "in a hook such as on_damage"},
        {"cost", "charge", cost_exceeds_charge,
         "is the charge that each absorbed point uses, and is above the whole 'charge', so less "
         "than one point breaks it; a price goes under 'data'"},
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
            holds_for_family(check, check->entry, mistakes[i].holds) &&
            !(other && is_either_patched(check, mistakes[i].field, other)))
            PROBLEM(check, false, "'%s' %s", mistakes[i].field, mistakes[i].advice);
    }
}

/* Fields of an item or effect that do nothing, or less than they seem to. */
static void check_item(checker *check)
{
    check_idle_fields(check);
    const definition *def = &check->entry->definition;
    const definition *holder = template_that_loses_ticks(check, def);
    if (holder && is_stated(check, "tick_damage"))
        PROBLEM(check, false,
                "'tick_damage' = %s becomes 0 by the 'rounding' of template '%s'; deal more, less "
                "often",
                NUMBER_TEXT(def->item.tick_damage), holder->name->text);
}

/* ---- Sheets ---------------------------------------------------------------------------------- */

/* What a spreadsheet holds beside its data: totals, section titles, and 0 for "none". */
static void check_row(checker *check)
{
    const statement *row = check->declared;
    const gmb_value charge = stated_value(check, "charge");
    const bool is_completed_elsewhere = gmbi_live_statement(row->next) || check->entry->children;
    if (gmbi_compare_names(row->name->text, "total") == 0 ||
        gmbi_compare_names(row->name->text, "sum") == 0)
        PROBLEM(check, false, "looks like a row of totals; move it above the header, or remove it");
    else if (row->kind == GMB_KIND_ITEM && !row->is_patch && row->fields.count == 0 &&
             !is_completed_elsewhere)
        PROBLEM(check, false,
                "has nothing but a name; if the row is a title, move it to a column of notes");
    else if (charge.type == GMB_NUMBER && charge.number == 0)
        PROBLEM(check, false, "a 'charge' of 0 is used up from the start; for no limit, %s",
                row->is_patch ? "write false" : "leave the cell empty");
}

/* ---- The check ------------------------------------------------------------------------------- */

/* Maps merge, so two patches clash only where they set the same key. */
static void check_clash(checker *check, const statement *other, const char *path, gmb_value theirs,
                        gmb_value ours)
{
    if (theirs.type != GMB_MAP || ours.type != GMB_MAP) {
        PROBLEM(check, false,
                "mods '%s' (at %s) and '%s' both patch '%s'; '%s' loads later and wins",
                other->origin->name->text, other->where, check->declared->origin->name->text, path,
                check->declared->origin->name->text);
        return;
    }
    *check->catalog->work += ours.count * theirs.count * WORK_PER_ENTRY;
    for (size_t i = 0; i < ours.count; i++) {
        for (size_t j = 0; j < theirs.count; j++) {
            if (gmbi_compare_names(ours.map[i].key, theirs.map[j].key) != 0) continue;
            char inner[256];
            gmbi_format(inner, sizeof inner, "%s%s%s", path, *path ? "." : "", ours.map[i].key);
            check_clash(check, other, inner, theirs.map[j].value, ours.map[i].value);
        }
    }
}

/* A mod's patches lie together, so those of other mods that it overrides come before its first. */
static void check_clashes(checker *check)
{
    const statement *ours = check->declared;
    if (!ours->is_patch || !ours->origin->is_mod) return;
    for (const statement *other = check->entry->statements; other != ours; other = other->next) {
        *check->catalog->work += WORK_PER_ENTRY;
        if (other->retired || !other->is_patch) continue;
        if (other->origin == ours->origin) return;
        if (other->origin->is_mod) check_clash(check, other, "", other->fields, ours->fields);
    }
}

static void check_statement(checker *check, const statement *declared)
{
    check->declared = declared;
    check->entry = gmbi_entry_of(declared->name, gmbi_space_of(declared->kind));
    *check->catalog->work += WORK_PER_STATEMENT;
    check_references(check);
    check_numbers(check);
    check_blocks(check);
    if (check->entry->space == SPACE_ITEM) {
        check_item(check);
        check_covers(check);
        check_blocked_gear(check);
        check_max_bonuses(check);
    }
    if (declared->sheet) check_row(check);
    check_former_names(check);
    check_clashes(check);
}

static int by_sequence(const void *left, const void *right)
{
    uint64_t first = (*(const statement *const *)left)->sequence;
    return first < (*(const statement *const *)right)->sequence ? -1 : 1;
}

static gmb_status gather_statements(definition_catalog *catalog, array *all)
{
    for (catalog_entry *entry = catalog->entries; entry; entry = entry->next) {
        *catalog->work += WORK_PER_ENTRY;
        CHECK(gmbi_resolve(catalog, entry));
        for (const statement *declared = gmbi_defining_statement(entry); declared;
             declared = gmbi_live_statement(declared->next))
            CHECK(gmbi_array_push(catalog->heap, all, &declared, sizeof(const statement *)));
    }
    if (all->count) qsort(all->entries, all->count, sizeof(const statement *), by_sequence);
    return gmbi_index_renames(catalog);
}

gmb_status gmbi_check_catalog(definition_catalog *catalog,
                              void (*report_problem)(void *, const gmb_problem *), void *context)
{
    array all = {0};
    gmb_status status = gather_statements(catalog, &all);
    checker check = {.catalog = catalog, .report_problem = report_problem, .context = context};
    if (status == GMB_OK) status = index_known_names(&check);
    find_rounding_templates(&check);
    for (size_t i = 0; status == GMB_OK && i < all.count; i++)
        check_statement(&check, ((const statement **)all.entries)[i]);
    gmbi_array_free(catalog->heap, &check.name_uses);
    gmbi_array_free(catalog->heap, &all);
    return status;
}
