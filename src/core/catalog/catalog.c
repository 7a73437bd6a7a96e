#include "catalog/catalog.h"

#include "catalog/compile.h"
#include "catalog/merge.h"

#include <string.h>

enum { MAX_ANCESTORS = 1024 };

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
        if (entry->form.exists) catalog->changes_existing = true;
    }
    entry->stale = true;
    return GMB_OK;
}

/* Puts each hook of the statement in front of the one that it replaces. */
static gmb_status bind_hooks(const builder *build, const statement *declared, definition *form)
{
    for (size_t i = 0; i < declared->fields.count; i++) {
        const gmb_field *given = &declared->fields.map[i];
        const field *row = gmbi_find_field(gmbi_schema_of(form->kind), given->key);
        if (!row->takes_hook) continue;
        bound_hook *bound = NULL;
        if (given->value.type == GMB_HOOK) {
            bound = gmbi_arena_allocate(build->heap, build->storage, sizeof *bound);
            if (!bound) return gmbi_last_failure(build->heap->errors);
            *bound = (bound_hook){.hook = given->value.hook,
                                  .inherited = form->hooks[row->event],
                                  .origin = declared->origin,
                                  .field = row->name,
                                  .owner = form->name->text,
                                  .kind = form->kind};
        }
        form->hooks[row->event] = bound;
    }
    return GMB_OK;
}

static gmb_status build_form(definition_catalog *catalog, const statement *base, definition *form)
{
    const builder build = {catalog->heap, &form->storage, &catalog->names};
    *catalog->work += WORK_PER_STATEMENT;
    form->exists = true;
    form->kind = base->kind;
    form->name = base->name;
    form->origin = base->origin->name->text;
    if (form->parent) {
        form->fields = form->parent->fields;
        memcpy(form->hooks, form->parent->hooks, sizeof form->hooks);
        const gmb_field not_inherited[] = {{"formerly", gmb_boolean(false)}};
        if (form->parent->formerly.given)
            CHECK(gmbi_merge_fields(&build, gmbi_schema_of(form->kind), &form->fields,
                                    GMB_MAP_OF(not_inherited)));
    }
    for (const statement *declared = base; declared;
         declared = gmbi_live_statement(declared->next)) {
        CHECK(
            gmbi_merge_fields(&build, gmbi_schema_of(form->kind), &form->fields, declared->fields));
        CHECK(bind_hooks(&build, declared, form));
    }
    return gmbi_compile(&build, form);
}

static gmb_status rebuild(definition_catalog *catalog, catalog_entry *entry,
                          const catalog_entry *parent)
{
    CHECK(gmbi_touch_entry(catalog, entry));
    const statement *base = gmbi_defining_statement(entry);
    definition form;
    memset(&form, 0, sizeof form);
    form.name = entry->form.name;
    form.stat_index = entry->form.stat_index;
    form.parent = parent ? &parent->form : NULL;

    gmb_status status = base ? build_form(catalog, base, &form) : GMB_OK;
    gmbi_arena_free(catalog->heap, status == GMB_OK ? &entry->form.storage : &form.storage);
    if (status != GMB_OK) return status;
    entry->form = form;
    entry->stale = false;
    entry->version = ++catalog->clock;
    entry->parent_version = parent ? parent->version : 0;
    return GMB_OK;
}

static gmb_status unknown_parent(const definition_catalog *catalog, const catalog_entry *entry,
                                 const statement *base)
{
    suggestion search = {.unknown = base->extends->text};
    gmbi_consider_space(catalog, entry->space, &search);
    return FAIL(catalog->heap->errors, GMB_INVALID,
                "%s '%s' extends '%s', which is not defined%s; %s", gmb_kind_name((int)base->kind),
                base->name->text, base->extends->text, gmbi_hint(&search),
                base->origin->is_mod ? "define that first, or name its mod or pack in 'depends'"
                                     : "define that first");
}

static gmb_status resolve(definition_catalog *catalog, catalog_entry *entry,
                          const catalog_entry *origin, int depth)
{
    const statement *base = gmbi_defining_statement(entry);
    catalog_entry *parent = NULL;
    if (base && base->extends) {
        parent = gmbi_entry_of(base->extends, entry->space);
        if (!gmbi_defining_statement(parent)) return unknown_parent(catalog, entry, base);
        if (parent == origin)
            return FAIL(catalog->heap->errors, GMB_INVALID,
                        "%s '%s' cannot extend '%s': it would extend itself",
                        gmb_kind_name((int)base->kind), base->name->text, base->extends->text);
        if (depth == MAX_ANCESTORS)
            return FAIL(catalog->heap->errors, GMB_LIMIT,
                        "'%s' extends in a circle, or past the limit of %d ancestors",
                        origin->form.name->text, MAX_ANCESTORS);
        CHECK(resolve(catalog, parent, origin, depth + 1));
    }
    bool current = !entry->stale && entry->parent_version == (parent ? parent->version : 0);
    return current ? GMB_OK : rebuild(catalog, entry, parent);
}

gmb_status gmbi_resolve(definition_catalog *catalog, catalog_entry *entry)
{
    return resolve(catalog, entry, entry, 0);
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
