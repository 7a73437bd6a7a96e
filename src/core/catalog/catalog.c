#include "catalog/catalog.h"

#include <stdlib.h>
#include <string.h>

/* ---- Entries --------------------------------------------------------------------------------- */

const statement *gmbi_live_statement(const statement *from)
{
    while (from && from->retired)
        from = from->next;
    return from;
}

const statement *gmbi_defining_statement(const catalog_entry *entry)
{
    const statement *first = entry ? gmbi_live_statement(entry->statements) : NULL;
    return first && !first->is_patch ? first : NULL;
}

const statement *gmbi_statement_at(definition_catalog *catalog, const catalog_entry *entry,
                                   size_t index)
{
    statement_cursor *cursor = &catalog->cursor;
    if (cursor->entry != entry || cursor->index > index)
        *cursor = (statement_cursor){entry, gmbi_defining_statement(entry), 0};
    for (; cursor->found && cursor->index < index; cursor->index++)
        cursor->found = gmbi_live_statement(cursor->found->next);
    return cursor->found;
}

catalog_entry *gmbi_child_at(list_link *link)
{
    const statement *declared = CONTAINER_OF(link, statement, among_children);
    return declared->retired ? NULL : gmbi_entry_of(declared->name, gmbi_space_of(declared->kind));
}

gmb_status gmbi_touch_entry(definition_catalog *catalog, catalog_entry *entry)
{
    if (!entry->before_load) {
        catalog_entry *copy = gmbi_allocate(catalog->heap, sizeof *copy);
        if (!copy) return gmbi_last_failure(catalog->heap->errors);
        *copy = *entry;
        entry->definition.storage = (arena){0}; /* the copy owns it now */
        entry->before_load = copy;
        entry->next_touched = catalog->touched;
        catalog->touched = entry;
        /* Actors hold nothing that follows from a damage type or a rule. */
        if (entry->definition.exists && entry->space != SPACE_TYPE && entry->space != SPACE_RULE)
            catalog->changes_actors = true;
    }
    entry->stale = true;
    gmbi_forget_lookups(catalog);
    return GMB_OK;
}

void gmbi_consider_space(const definition_catalog *catalog, name_space space, suggestion *search)
{
    for (const catalog_entry *entry = catalog->entries; entry; entry = entry->next) {
        const statement *base = entry->space == space ? gmbi_defining_statement(entry) : NULL;
        if (base) gmbi_consider(search, base->name->text);
        *catalog->work += base ? WORK_PER_SPELLING : WORK_PER_ENTRY;
    }
}

void gmbi_report_unknown(const definition_catalog *catalog, name_space space, const char *text)
{
    suggestion search = {.unknown = text};
    gmbi_consider_space(catalog, space, &search);
    const definition *successor =
        gmbi_find_successor(catalog, gmbi_find_key(&catalog->names, text), space);
    if (successor) {
        gmbi_report(
            catalog->heap->errors, GMB_INVALID,
            "unknown %s '%.80s' (it is now '%s'; 'formerly' renames it only in saves and exports)",
            gmbi_space_name(space), text, successor->name->text);
        return;
    }
    const char *hint = gmbi_hint(&search);
    gmbi_report(catalog->heap->errors, GMB_INVALID, "unknown %s '%.80s'%s", gmbi_space_name(space),
                text, *hint ? hint : " (define it first, or load the pack or mod that does)");
}

const definition *gmbi_require(const definition_catalog *catalog, name_space space,
                               const char *text)
{
    if (gmbi_check_name(catalog->heap->errors, text, "a name") != GMB_OK) return NULL;
    const definition *found = gmbi_defined(gmbi_find_key(&catalog->names, text), space);
    if (!found) gmbi_report_unknown(catalog, space, text);
    return found;
}

/* ---- Layers ---------------------------------------------------------------------------------- */

layer *gmbi_add_layer(definition_catalog *catalog, const char *text, const layer *next)
{
    name *spelling = gmbi_intern(catalog->heap, &catalog->names, text);
    layer *added = spelling ? gmbi_allocate(catalog->heap, sizeof *added) : NULL;
    if (!added) return NULL;
    added->name = spelling;
    added->fresh = true;

    layer **link = &catalog->layers;
    while (*link != next)
        link = &(*link)->next;
    added->next = *link;
    *link = added;

    size_t rank = 0;
    for (layer *each = catalog->layers; each; each = each->next)
        each->rank = rank++;
    return added;
}

layer *gmbi_current_layer(definition_catalog *catalog)
{
    if (catalog->loading_mod) return catalog->loading_mod;
    layer *last = catalog->layers;
    while (last && last->next)
        last = last->next;
    if (last && strcmp(last->name->text, "host") == 0) return last;
    return gmbi_add_layer(catalog, "host", NULL);
}

layer *gmbi_find_mod(const definition_catalog *catalog, const char *text)
{
    const name *key = gmbi_find_key(&catalog->names, text);
    for (layer *each = catalog->layers; each; each = each->next)
        if (each->is_mod && !each->retired && each->name->key == key) return each;
    return NULL;
}

bool gmbi_loses_a_mod(const definition_catalog *catalog)
{
    for (const layer *each = catalog->layers; each; each = each->next)
        if (each->retired) return true;
    return false;
}

gmb_status gmbi_check_needs(const definition_catalog *catalog)
{
    for (const layer *each = catalog->layers; each; each = each->next) {
        const name *const *needs = each->needs.entries;
        for (size_t i = 0; !each->retired && i < each->needs.count; i++)
            if (!gmbi_find_mod(catalog, needs[i]->text))
                return FAIL(
                    catalog->heap->errors, GMB_IN_USE,
                    "mod '%s' depends on '%s', which would not be loaded; unload '%s' first",
                    each->name->text, needs[i]->text, each->name->text);
    }
    return GMB_OK;
}

void gmbi_prune_layers(definition_catalog *catalog, bool keep)
{
    for (layer **link = &catalog->layers; *link;) {
        layer *each = *link;
        bool is_spent = !each->is_mod && !each->statements;
        if (is_spent || (keep ? each->retired : each->fresh)) {
            *link = each->next;
            if (each->release) each->release(each->context);
            gmbi_array_free(catalog->heap, &each->needs);
            gmbi_free(catalog->heap, each, sizeof *each);
        } else {
            each->fresh = each->retired = false;
            link = &each->next;
        }
    }
}

/* ---- The names that a definition uses -------------------------------------------------------- */

typedef struct reference_search {
    reference found;
    reference_visitor *visit;
    void *context;
} reference_search;

static void found_name(reference_search *walk, name_space space, const char *text)
{
    if (space == SPACE_NONE) return;
    walk->found.space = space;
    walk->found.text = text;
    walk->visit(walk->context, &walk->found);
}

static void visit_field(reference_search *walk, const field *row, gmb_value value)
{
    if (value.type == GMB_STRING) found_name(walk, row->refers_to, value.string);
    for (size_t i = 0; value.type == GMB_LIST && i < value.count; i++)
        visit_field(walk, row->element, value.list[i]);
    for (size_t i = 0; value.type == GMB_MAP && i < value.count; i++) {
        const gmb_field *entry = &value.map[i];
        if (row->type == FIELD_GROUP) {
            visit_field(walk, gmbi_find_field(row->group, entry->key), entry->value);
            continue;
        }
        bool is_default = row->by_type && gmbi_compare_names(entry->key, "default") == 0;
        if (!is_default && !gmbi_is_false(entry->value))
            found_name(walk, row->refers_to, entry->key);
    }
}

void gmbi_visit_references(const statement *declared, reference_visitor *visit, void *context)
{
    reference_search walk = {{.from = declared}, visit, context};
    if (declared->is_patch || declared->extends) {
        walk.found.field = declared->is_patch ? "patch" : "extends";
        found_name(&walk, gmbi_space_of(declared->kind),
                   (declared->is_patch ? declared->name : declared->extends)->text);
    }
    for (size_t i = 0; i < declared->fields.count; i++) {
        const gmb_field *given = &declared->fields.map[i];
        walk.found.field = given->key;
        visit_field(&walk, gmbi_find_field(gmbi_schema_of(declared->kind), given->key),
                    given->value);
    }
}

/* ---- Former names ---------------------------------------------------------------------------- */

typedef struct rename_entry {
    const name *old_key;
    name_space space;
    const definition *definition;
} rename_entry;

static int by_old_name(const rename_entry *left, const rename_entry *right)
{
    if (left->old_key != right->old_key)
        return left->old_key->index < right->old_key->index ? -1 : 1;
    return (int)left->space - (int)right->space;
}

static int by_both_names(const void *left_pointer, const void *right_pointer)
{
    const rename_entry *left = left_pointer;
    const rename_entry *right = right_pointer;
    const int order = by_old_name(left, right);
    return order ? order
                 : gmbi_compare_names(left->definition->name->text, right->definition->name->text);
}

const definition *gmbi_find_successor(const definition_catalog *catalog, const name *old_name,
                                      name_space space)
{
    for (const catalog_entry *entry = catalog->entries; old_name && entry; entry = entry->next) {
        const name_list *old_names = &entry->definition.formerly;
        for (size_t i = 0; entry->space == space && i < old_names->count; i++)
            if (old_names->at[i].name->key == old_name->key && gmbi_defining_statement(entry))
                return &entry->definition;
    }
    return NULL;
}

gmb_status gmbi_index_renames(definition_catalog *catalog)
{
    if (catalog->renames_are_current) return GMB_OK;
    array *all = &catalog->renames;
    all->count = 0;
    for (const catalog_entry *entry = catalog->entries; entry; entry = entry->next) {
        const name_list *old_names = &entry->definition.formerly;
        *catalog->work += WORK_PER_ENTRY;
        for (size_t i = 0; i < old_names->count; i++) {
            const rename_entry added = {old_names->at[i].name->key, entry->space,
                                        &entry->definition};
            CHECK(gmbi_array_push(catalog->heap, all, &added, sizeof added));
        }
    }
    if (all->count) qsort(all->entries, all->count, sizeof(rename_entry), by_both_names);
    catalog->renames_are_current = true;
    return GMB_OK;
}

const definition *gmbi_find_renamed(const definition_catalog *catalog, const name *old_name,
                                    name_space space)
{
    const rename_entry wanted = {old_name->key, space, NULL};
    const rename_entry *all = catalog->renames.entries;
    size_t low = 0;
    for (size_t high = catalog->renames.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (by_old_name(&all[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    const bool found = low < catalog->renames.count && by_old_name(&all[low], &wanted) == 0;
    return found ? all[low].definition : NULL;
}
