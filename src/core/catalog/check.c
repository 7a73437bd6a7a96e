#include "catalog/check.h"

#include "catalog/parse.h"
#include "catalog/references.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct checker {
    const definition_catalog *catalog;
    problem_reporter *report_problem;
    void *context;
    const statement *declared;
    const definition *form; /* what `declared` is part of */
    char text[LINE_SIZE];
} checker;

static void report_text(checker *check, bool is_error)
{
    char message[LINE_SIZE];
    char where[LINE_SIZE];
    gmbi_format(message, sizeof message, "%s '%s': %s", gmb_kind_name((int)check->form->kind),
                check->form->name->text, check->text);
    gmbi_format(where, sizeof where, "%s", check->declared->where);
    const gmb_problem problem = {is_error, check->declared->origin->name->text, where, message};
    check->report_problem(check->context, &problem);
}

#define PROBLEM(check, is_error, ...) \
    (gmbi_format((check)->text, sizeof(check)->text, __VA_ARGS__), report_text(check, is_error))

/* The value that the statement itself gives the field, or nil. */
static gmb_value given(const checker *check, const char *key)
{
    const gmb_value *value = gmbi_map_find(check->declared->fields, key);
    return value && !gmbi_is_false(*value) ? *value : gmb_nil();
}

static void check_reference(void *context, const reference *use)
{
    checker *check = context;
    if (gmbi_defined(gmbi_find_key(&check->catalog->names, use->text), use->space)) return;
    suggestion search = {.unknown = use->text};
    gmbi_consider_space(check->catalog, use->space, &search);
    PROBLEM(check, true, "unknown %s '%s' in '%s'%s", gmbi_space_name(use->space), use->text,
            use->field, gmbi_hint(&search));
}

static void check_percentage(checker *check, const char *key, gmb_value value)
{
    if (value.type == GMB_NUMBER && value.number > 0 && value.number < 1)
        PROBLEM(check, false, "%s = %s is a percentage, so less than 1%% (did you mean %s?)", key,
                NUMBER_TEXT(value.number), NUMBER_TEXT(value.number * 100));
    for (size_t i = 0; value.type == GMB_MAP && i < value.count; i++)
        check_percentage(check, key, value.map[i].value);
}

static void consider_entries(suggestion *search, const name_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        gmbi_consider(search, list->at[i].name->text);
}

/* Both of these return whether the definition knows the name, and if not offer what it knows. */
typedef bool name_test(const definition *form, const name *key, suggestion *search);

static bool has_bone_or_region(const definition *form, const name *key, suggestion *search)
{
    if (form->kind != GMB_KIND_SKELETON) return false;
    if (gmbi_find_bone(&form->skeleton, key) || gmbi_find_entry(&form->skeleton.regions, key))
        return true;
    consider_entries(search, &form->skeleton.bones);
    consider_entries(search, &form->skeleton.regions);
    return false;
}

static bool has_label(const definition *form, const name *key, suggestion *search)
{
    if (gmbi_space_of(form->kind) != SPACE_ITEM) return false;
    if (gmbi_has_label(form, key)) return true;
    gmbi_consider(search, form->name->text);
    consider_entries(search, &form->item.tags);
    return false;
}

static void check_labels(checker *check, const char *key, name_test *knows, const char *lack)
{
    gmb_value list = given(check, key);
    for (size_t i = 0; i < list.count; i++) {
        const char *text = list.list[i].string;
        const name *label = gmbi_find_key(&check->catalog->names, text);
        /* A list that a later layer replaced was never compiled, so its names may be new. */
        if (!label || (knows == has_bone_or_region && gmbi_compare_names(text, "no_bone") == 0))
            continue;
        suggestion search = {.unknown = text};
        const catalog_entry *entry = check->catalog->entries;
        while (entry && !(entry->form.exists && knows(&entry->form, label, &search)))
            entry = entry->next;
        if (!entry) PROBLEM(check, false, "%s '%s', %s%s", key, text, lack, gmbi_hint(&search));
    }
}

static bool charge_is_idle(const definition *form)
{
    /* Any hook may be using the charge, by `soak` or as a counter. */
    return !form->item.absorption.given && !form->hook_mask;
}

static bool period_is_missing(const definition *form)
{
    return !form->item.every;
}

static bool stacks_are_idle(const definition *form)
{
    return form->item.stacking != STACK_UP;
}

/* A base for others may leave it to them to complete it, so those count too. */
static bool holds_for_family(const checker *check, bool (*is_mistake)(const definition *))
{
    if (!is_mistake(check->form)) return false;
    for (const catalog_entry *entry = check->catalog->entries; entry; entry = entry->next)
        if (entry->space == SPACE_ITEM && entry->form.exists &&
            gmbi_extends(&entry->form, check->form->name->key) && !is_mistake(&entry->form))
            return false;
    return true;
}

static void check_item(checker *check)
{
    static const char no_period[] = "never runs without 'every'; add every = 1 for once a second";
    static const struct {
        const char *field;
        bool (*is_mistake)(const definition *);
        const char *advice;
    } mistakes[] = {
        {"tick_damage", period_is_missing, no_period},
        {"tick_heal", period_is_missing, no_period},
        {"on_tick", period_is_missing, no_period},
        {"charge", charge_is_idle, "is never spent, as it absorbs nothing; add 'absorption'"},
        {"max_stacks", stacks_are_idle, "does nothing without stacking = \"stack\""},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        if (given(check, mistakes[i].field).type != GMB_NIL &&
            holds_for_family(check, mistakes[i].is_mistake))
            PROBLEM(check, false, "'%s' %s", mistakes[i].field, mistakes[i].advice);
    check_labels(check, "covers", has_bone_or_region, "which no skeleton has as a bone or region");
}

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
    for (size_t i = 0; i < ours.count; i++) {
        for (size_t j = 0; j < theirs.count; j++) {
            if (gmbi_compare_names(ours.map[i].key, theirs.map[j].key) != 0) continue;
            char inner[256];
            gmbi_format(inner, sizeof inner, "%s%s%s", path, *path ? "." : "", ours.map[i].key);
            check_clash(check, other, inner, theirs.map[j].value, ours.map[i].value);
        }
    }
}

static void check_statement(checker *check, const statement *declared)
{
    const catalog_entry *entry = gmbi_entry_of(declared->name, gmbi_space_of(declared->kind));
    check->declared = declared;
    check->form = &entry->form;
    *check->catalog->work += WORK_PER_STATEMENT;
    gmbi_visit_references(declared, check_reference, check);

    static const char *const percentages[] = {"absorption", "resist", "penetration"};
    for (size_t i = 0; i < COUNT_OF(percentages); i++)
        check_percentage(check, percentages[i], given(check, percentages[i]));
    check_labels(check, "blocks", has_label, "which is no item, effect or tag");
    if (entry->space == SPACE_ITEM) check_item(check);

    for (const statement *other = gmbi_live_statement(entry->statements);
         other && other != declared; other = gmbi_live_statement(other->next))
        if (other->is_patch && other->origin->is_mod && declared->origin->is_mod &&
            other->origin != declared->origin)
            check_clash(check, other, "", other->fields, declared->fields);
}

static int by_sequence(const void *left, const void *right)
{
    uint64_t first = (*(const statement *const *)left)->sequence;
    return first < (*(const statement *const *)right)->sequence ? -1 : 1;
}

static gmb_status gather_statements(definition_catalog *catalog, array *all)
{
    for (catalog_entry *entry = catalog->entries; entry; entry = entry->next) {
        CHECK(gmbi_resolve(catalog, entry));
        for (const statement *declared = gmbi_defining_statement(entry); declared;
             declared = gmbi_live_statement(declared->next))
            CHECK(gmbi_array_push(catalog->heap, all, &declared, sizeof(const statement *)));
    }
    if (all->count) qsort(all->entries, all->count, sizeof(const statement *), by_sequence);
    return GMB_OK;
}

gmb_status gmbi_check_catalog(definition_catalog *catalog, problem_reporter *report_problem,
                              void *context)
{
    array all = {0};
    gmb_status status = gather_statements(catalog, &all);
    checker check = {.catalog = catalog, .report_problem = report_problem, .context = context};
    for (size_t i = 0; status == GMB_OK && i < all.count; i++)
        check_statement(&check, ((const statement **)all.entries)[i]);
    gmbi_array_free(catalog->heap, &all);
    return status;
}
