#include "catalog/catalog.h"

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
        entry->form.storage = (arena){0}; /* the copy owns it now */
        entry->before_load = copy;
        entry->next_touched = catalog->touched;
        catalog->touched = entry;
        /* Actors hold nothing that follows from a damage type or a rule. */
        if (entry->form.exists && entry->space != SPACE_TYPE && entry->space != SPACE_RULE)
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
