#include "catalog/transaction.h"

#include "catalog/layers.h"
#include "catalog/references.h"
#include "catalog/statements.h"

#include <stdlib.h>

typedef struct drop_search {
    const catalog *book;
    gmb_status status;
} drop_search;

static bool is_dropped(const dossier *file)
{
    return file && file->before_load && file->before_load->form.exists &&
           !gmbi_defining_statement(file);
}

static void refuse_if_dropped(void *context, const reference *use)
{
    drop_search *search = context;
    const dossier *file =
        gmbi_dossier_of(gmbi_find_key(&search->book->names, use->text), use->space);
    if (!is_dropped(file)) return;
    const definition *old = &file->before_load->form;
    search->status =
        FAIL(search->book->heap->errors, GMB_IN_USE,
             "%s '%s' of %s would be dropped, but %s still uses it ('%s' of '%s' at "
             "%s); unload or change that first",
             gmb_kind_name((int)old->kind), old->name->text, old->origin,
             use->from->origin->name->text, use->field, use->from->name->text, use->from->where);
}

static gmb_status check_drops(const catalog *book)
{
    drop_search search = {book, GMB_OK};
    const dossier *file = book->touched;
    while (file && !is_dropped(file))
        file = file->next_touched;
    if (!file) return GMB_OK;

    for (file = book->dossiers; file && search.status == GMB_OK; file = file->next)
        for (const statement *said = gmbi_live_statement(file->statements); said;
             said = gmbi_live_statement(said->next))
            gmbi_visit_references(said, refuse_if_dropped, &search);
    return search.status;
}

static int by_running_order(const void *left_pointer, const void *right_pointer)
{
    const definition *left = *(const definition *const *)left_pointer;
    const definition *right = *(const definition *const *)right_pointer;
    if (left->rule.order != right->rule.order) return left->rule.order < right->rule.order ? -1 : 1;
    const statement *first = gmbi_defining_statement((const dossier *)left);
    const statement *second = gmbi_defining_statement((const dossier *)right);
    if (first->origin != second->origin) return first->origin->rank < second->origin->rank ? -1 : 1;
    return first->sequence < second->sequence ? -1 : 1;
}

static bool touches_rules(const catalog *book)
{
    for (const dossier *file = book->touched; file; file = file->next_touched)
        if (file->space == SPACE_RULE) return true;
    return false;
}

static gmb_status order_rules(catalog *book)
{
    array *rules = &book->next_rules;
    rules->count = 0;
    for (const dossier *file = book->dossiers; file; file = file->next) {
        const definition *rule = &file->form;
        if (file->space == SPACE_RULE && rule->exists)
            CHECK(gmbi_array_push(book->heap, rules, &rule, sizeof(const definition *)));
    }
    if (rules->count) qsort(rules->entries, rules->count, sizeof(definition *), by_running_order);
    return GMB_OK;
}

gmb_status gmbi_prepare_catalog(catalog *book)
{
    CHECK(check_drops(book));
    /* What is new can have only new descendants, and those have been touched. */
    if (book->reaches_old) {
        for (dossier *file = book->dossiers; file; file = file->next)
            CHECK(gmbi_resolve(book, file));
    } else {
        for (dossier *file = book->touched; file; file = file->next_touched)
            CHECK(gmbi_resolve(book, file));
    }
    return touches_rules(book) ? order_rules(book) : GMB_OK;
}

static void adopt_rules(catalog *book)
{
    array old = book->rules;
    book->rules = book->next_rules;
    book->next_rules = old;
    const definition *const *rules = book->rules.entries;
    book->rule_hooks = 0;
    for (size_t i = 0; i < book->rules.count; i++)
        book->rule_hooks |= rules[i]->hook_mask;
}

static void settle_dossier(catalog *book, dossier *file, bool keep)
{
    dossier *before = file->before_load;
    gmbi_arena_free(book->heap, keep ? &before->form.storage : &file->form.storage);
    if (!keep) {
        file->form = before->form;
        file->version = before->version;
        file->parent_version = before->parent_version;
        file->stale = false;
    }
    gmbi_free(book->heap, before, sizeof *before);
    file->before_load = NULL;

    for (statement **place = &file->statements; *place;) {
        statement *said = *place;
        if (keep ? said->retired : said->fresh) {
            *place = said->next;
            gmbi_free_statement(book, said);
        } else {
            said->fresh = said->retired = false;
            place = &said->next;
        }
    }
}

void gmbi_settle_catalog(catalog *book, bool keep)
{
    if (keep && touches_rules(book)) adopt_rules(book);
    for (dossier *file = book->touched; file; file = file->next_touched)
        settle_dossier(book, file, keep);
    gmbi_settle_layers(book, keep);
    book->touched = NULL;
    book->reaches_old = book->spoiled = false;
}

void gmbi_catalog_free(catalog *book)
{
    while (book->dossiers) {
        dossier *file = book->dossiers;
        book->dossiers = file->next;
        while (file->statements) {
            statement *said = file->statements;
            file->statements = said->next;
            gmbi_free_statement(book, said);
        }
        gmbi_arena_free(book->heap, &file->form.storage);
        gmbi_free(book->heap, file, sizeof *file);
    }
    for (layer *each = book->layers; each; each = each->next)
        each->retired = true;
    gmbi_settle_layers(book, true);
    gmbi_array_free(book->heap, &book->rules);
    gmbi_array_free(book->heap, &book->next_rules);
    gmbi_names_free(book->heap, &book->names);
}
