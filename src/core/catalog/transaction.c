#include "catalog/transaction.h"

#include "catalog/layers.h"
#include "catalog/references.h"
#include "catalog/statements.h"

#include <stdlib.h>

typedef struct drop_search {
    const definition_catalog *catalog;
    gmb_status status;
} drop_search;

static bool is_dropped(const catalog_entry *entry)
{
    return entry && entry->before_load && entry->before_load->form.exists &&
           !gmbi_defining_statement(entry);
}

static void refuse_if_dropped(void *context, const reference *use)
{
    drop_search *search = context;
    const catalog_entry *entry =
        gmbi_entry_of(gmbi_find_key(&search->catalog->names, use->text), use->space);
    if (!is_dropped(entry)) return;
    const definition *old = &entry->before_load->form;
    search->status =
        FAIL(search->catalog->heap->errors, GMB_IN_USE,
             "%s '%s' of %s would be dropped, but %s still uses it ('%s' of '%s' at "
             "%s); unload or change that first",
             gmb_kind_name((int)old->kind), old->name->text, old->origin,
             use->from->origin->name->text, use->field, use->from->name->text, use->from->where);
}

static gmb_status check_drops(const definition_catalog *catalog)
{
    drop_search search = {catalog, GMB_OK};
    const catalog_entry *entry = catalog->touched;
    while (entry && !is_dropped(entry))
        entry = entry->next_touched;
    if (!entry) return GMB_OK;

    for (entry = catalog->entries; entry && search.status == GMB_OK; entry = entry->next)
        for (const statement *declared = gmbi_live_statement(entry->statements); declared;
             declared = gmbi_live_statement(declared->next))
            gmbi_visit_references(declared, refuse_if_dropped, &search);
    return search.status;
}

static int by_running_order(const void *left_pointer, const void *right_pointer)
{
    const definition *left = *(const definition *const *)left_pointer;
    const definition *right = *(const definition *const *)right_pointer;
    if (left->rule.order != right->rule.order) return left->rule.order < right->rule.order ? -1 : 1;
    const statement *first = gmbi_defining_statement((const catalog_entry *)left);
    const statement *second = gmbi_defining_statement((const catalog_entry *)right);
    if (first->origin != second->origin) return first->origin->rank < second->origin->rank ? -1 : 1;
    return first->sequence < second->sequence ? -1 : 1;
}

static bool touches_rules(const definition_catalog *catalog)
{
    for (const catalog_entry *entry = catalog->touched; entry; entry = entry->next_touched)
        if (entry->space == SPACE_RULE) return true;
    return false;
}

static gmb_status order_rules(definition_catalog *catalog)
{
    array *rules = &catalog->next_rules;
    rules->count = 0;
    for (const catalog_entry *entry = catalog->entries; entry; entry = entry->next) {
        const definition *rule = &entry->form;
        if (entry->space == SPACE_RULE && rule->exists)
            CHECK(gmbi_array_push(catalog->heap, rules, &rule, sizeof(const definition *)));
    }
    if (rules->count) qsort(rules->entries, rules->count, sizeof(definition *), by_running_order);
    return GMB_OK;
}

gmb_status gmbi_prepare_catalog(definition_catalog *catalog)
{
    CHECK(check_drops(catalog));
    /* What is new can have only new descendants, and those have been touched. */
    if (catalog->changes_existing) {
        for (catalog_entry *entry = catalog->entries; entry; entry = entry->next)
            CHECK(gmbi_resolve(catalog, entry));
    } else {
        for (catalog_entry *entry = catalog->touched; entry; entry = entry->next_touched)
            CHECK(gmbi_resolve(catalog, entry));
    }
    return touches_rules(catalog) ? order_rules(catalog) : GMB_OK;
}

static void adopt_rules(definition_catalog *catalog)
{
    array old = catalog->rules;
    catalog->rules = catalog->next_rules;
    catalog->next_rules = old;
    const definition *const *rules = catalog->rules.entries;
    catalog->rule_hooks = 0;
    for (size_t i = 0; i < catalog->rules.count; i++)
        catalog->rule_hooks |= rules[i]->hook_mask;
}

static void end_load_of_entry(definition_catalog *catalog, catalog_entry *entry, bool keep)
{
    catalog_entry *before = entry->before_load;
    gmbi_arena_free(catalog->heap, keep ? &before->form.storage : &entry->form.storage);
    if (!keep) {
        entry->form = before->form;
        entry->version = before->version;
        entry->parent_version = before->parent_version;
        entry->stale = false;
    }
    gmbi_free(catalog->heap, before, sizeof *before);
    entry->before_load = NULL;

    for (statement **place = &entry->statements; *place;) {
        statement *declared = *place;
        if (keep ? declared->retired : declared->fresh) {
            *place = declared->next;
            gmbi_free_statement(catalog, declared);
        } else {
            declared->fresh = declared->retired = false;
            place = &declared->next;
        }
    }
}

void gmbi_end_catalog_load(definition_catalog *catalog, bool keep)
{
    if (keep && touches_rules(catalog)) adopt_rules(catalog);
    for (catalog_entry *entry = catalog->touched; entry; entry = entry->next_touched)
        end_load_of_entry(catalog, entry, keep);
    gmbi_prune_layers(catalog, keep);
    catalog->touched = NULL;
    catalog->changes_existing = catalog->inner_load_failed = false;
}

void gmbi_catalog_free(definition_catalog *catalog)
{
    while (catalog->entries) {
        catalog_entry *entry = catalog->entries;
        catalog->entries = entry->next;
        while (entry->statements) {
            statement *declared = entry->statements;
            entry->statements = declared->next;
            gmbi_free_statement(catalog, declared);
        }
        gmbi_arena_free(catalog->heap, &entry->form.storage);
        gmbi_free(catalog->heap, entry, sizeof *entry);
    }
    for (layer *each = catalog->layers; each; each = each->next)
        each->retired = true;
    gmbi_prune_layers(catalog, true);
    gmbi_array_free(catalog->heap, &catalog->rules);
    gmbi_array_free(catalog->heap, &catalog->next_rules);
    gmbi_names_free(catalog->heap, &catalog->names);
}
