#include "catalog/transaction.h"

#include "catalog/layers.h"
#include "catalog/references.h"
#include "catalog/resolve.h"
#include "catalog/rule_order.h"
#include "catalog/statements.h"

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

static gmb_status resolve_with_children(definition_catalog *catalog, catalog_entry *entry)
{
    CHECK(gmbi_resolve(catalog, entry));
    for (list_link *link = entry->children; link; link = link->next) {
        catalog_entry *child = gmbi_child_at(link);
        if (child) CHECK(gmbi_resolve(catalog, child));
    }
    return GMB_OK;
}

/* A child that is rebuilt joins the front of the touched list, so each round takes in the next
 * generation. */
static gmb_status resolve_touched(definition_catalog *catalog)
{
    for (const catalog_entry *done = NULL; catalog->touched != done;) {
        catalog_entry *first = catalog->touched;
        for (catalog_entry *entry = first; entry && entry != done; entry = entry->next_touched)
            CHECK(resolve_with_children(catalog, entry));
        done = first;
    }
    return GMB_OK;
}

gmb_status gmbi_prepare_catalog(definition_catalog *catalog)
{
    CHECK(check_drops(catalog));
    CHECK(resolve_touched(catalog));
    return gmbi_reserve_rules(catalog);
}

/* Frees the statements that the load withdrew if it is kept, and those that it added if not. */
static void prune_statements(definition_catalog *catalog, catalog_entry *entry, bool keep)
{
    for (statement **place = &entry->statements; *place;) {
        statement *declared = *place;
        if (keep ? declared->retired : declared->sequence > catalog->clock_before_load) {
            *place = declared->next;
            gmbi_free_statement(catalog, declared);
        } else {
            declared->retired = false;
            place = &declared->next;
        }
    }
    entry->has_retired_statements = false;
}

static void end_load_of_entry(definition_catalog *catalog, catalog_entry *entry, bool keep)
{
    catalog_entry *before = entry->before_load;
    gmbi_arena_free(catalog->heap, keep ? &before->form.storage : &entry->form.storage);
    if (!keep) {
        entry->form = before->form;
        entry->last_applied = before->last_applied;
        entry->first_unapplied = NULL;
        entry->version = before->version;
        entry->parent_version = before->parent_version;
        entry->stale = false;
    }
    gmbi_free(catalog->heap, before, sizeof *before);
    entry->before_load = NULL;
    if (!keep || entry->has_retired_statements) prune_statements(catalog, entry, keep);
}

void gmbi_end_catalog_load(definition_catalog *catalog, bool keep)
{
    if (keep) gmbi_update_rules(catalog);
    for (catalog_entry *entry = catalog->touched; entry; entry = entry->next_touched)
        end_load_of_entry(catalog, entry, keep);
    for (catalog_entry *entry = catalog->touched; entry && !keep; entry = entry->next_touched)
        gmbi_relink_hooks(entry);
    gmbi_prune_layers(catalog, keep);
    if (catalog->touched) gmbi_forget_lookups(catalog);
    catalog->touched = NULL;
    catalog->changes_actors = catalog->inner_load_failed = false;
}

void gmbi_catalog_free(definition_catalog *catalog)
{
    /* Statements are linked to their parents' entries, so all of them go first. */
    for (catalog_entry *entry = catalog->entries; entry; entry = entry->next) {
        while (entry->statements) {
            statement *declared = entry->statements;
            entry->statements = declared->next;
            gmbi_free_statement(catalog, declared);
        }
    }
    while (catalog->entries) {
        catalog_entry *entry = catalog->entries;
        catalog->entries = entry->next;
        gmbi_arena_free(catalog->heap, &entry->form.storage);
        gmbi_free(catalog->heap, entry, sizeof *entry);
    }
    for (layer *each = catalog->layers; each; each = each->next)
        each->retired = true;
    gmbi_prune_layers(catalog, true);
    gmbi_array_free(catalog->heap, &catalog->rules);
    gmbi_array_free(catalog->heap, &catalog->renames);
    gmbi_names_free(catalog->heap, &catalog->names);
}
