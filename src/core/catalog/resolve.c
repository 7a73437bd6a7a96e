#include "catalog/resolve.h"

#include "catalog/compile.h"
#include "catalog/merge.h"

#include <string.h>

enum { MAX_ANCESTORS = 1024 };

/* ---- Hooks ----------------------------------------------------------------------------------- */

/* Puts each hook of the statement in front of the one that it replaces. */
static void link_hooks(const statement *declared, definition *form)
{
    bound_hook *bound = declared->hooks;
    for (size_t i = 0; i < declared->fields.count; i++) {
        const gmb_field *given = &declared->fields.map[i];
        const field *row = gmbi_find_field(gmbi_schema_of(form->kind), given->key);
        if (!row->takes_hook) continue;
        if (given->value.type != GMB_HOOK) {
            form->hooks[row->event] = NULL;
            continue;
        }
        *bound = (bound_hook){.hook = given->value.hook,
                              .inherited = form->hooks[row->event],
                              .origin = declared->origin,
                              .field = row->name,
                              .owner = form->name->text,
                              .kind = form->kind};
        form->hooks[row->event] = bound++;
    }
}

void gmbi_relink_hooks(const catalog_entry *entry)
{
    definition linked = {.kind = entry->form.kind, .name = entry->form.name};
    if (entry->form.parent) memcpy(linked.hooks, entry->form.parent->hooks, sizeof linked.hooks);
    for (const statement *declared = entry->statements; declared; declared = declared->next)
        link_hooks(declared, &linked);
}

/* ---- Building one form ----------------------------------------------------------------------- */

/* `base` is the defining statement. Without one, the form stands for a name that is not defined. */
static void start_form(definition *form, const catalog_entry *entry, const statement *base,
                       const definition *parent)
{
    memset(form, 0, sizeof *form);
    form->name = base ? base->name : entry->form.name;
    form->stat_index = entry->form.stat_index;
    form->parent = parent;
    if (!base) return;
    form->exists = true;
    form->kind = base->kind;
    form->origin = base->origin->name->text;
}

static builder builder_for(definition_catalog *catalog, definition *form)
{
    return (builder){catalog->heap, &form->storage, &catalog->names};
}

static gmb_status inherit(const builder *build, definition *form)
{
    form->fields = form->parent->fields;
    memcpy(form->hooks, form->parent->hooks, sizeof form->hooks);
    if (!form->parent->formerly.given) return GMB_OK;
    const gmb_field not_inherited[] = {{"formerly", gmb_boolean(false)}};
    return gmbi_merge_fields(build, gmbi_schema_of(form->kind), &form->fields,
                             GMB_MAP_OF(not_inherited));
}

static gmb_status apply_statement(definition_catalog *catalog, definition *form,
                                  const statement *declared)
{
    const builder build = builder_for(catalog, form);
    *catalog->work += WORK_PER_STATEMENT;
    CHECK(gmbi_merge_fields(&build, gmbi_schema_of(form->kind), &form->fields, declared->fields));
    link_hooks(declared, form);
    return GMB_OK;
}

static size_t count_entries(gmb_value value)
{
    size_t count = value.type == GMB_MAP || value.type == GMB_LIST ? value.count : 0;
    for (size_t i = 0; value.type == GMB_MAP && i < value.count; i++)
        count += count_entries(value.map[i].value);
    return count;
}

/* Makes the new form the entry's if `status` is GMB_OK, and otherwise frees it. */
static gmb_status adopt_form(definition_catalog *catalog, catalog_entry *entry, definition *form,
                             statement *last, gmb_status status)
{
    *catalog->work += count_entries(form->fields) * WORK_PER_FIELD;
    gmbi_arena_free(catalog->heap, status == GMB_OK ? &entry->form.storage : &form->storage);
    if (status != GMB_OK) return status;
    entry->form = *form;
    entry->last_applied = last;
    entry->stale = false;
    entry->version = ++catalog->clock;
    entry->parent_version = form->parent ? ((const catalog_entry *)form->parent)->version : 0;
    return GMB_OK;
}

/* Stops after `*last`. If that is NULL, it takes in all statements and sets it to the last. */
static gmb_status build_form(definition_catalog *catalog, const catalog_entry *entry,
                             definition *form, statement **last)
{
    const builder build = builder_for(catalog, form);
    const statement *stop = *last;
    if (form->parent) CHECK(inherit(&build, form));
    for (statement *declared = entry->statements; declared; declared = declared->next) {
        if (declared->retired) continue;
        CHECK(apply_statement(catalog, form, declared));
        *last = declared;
        if (declared == stop) break;
    }
    return gmbi_compile(&build, form);
}

/* `last` is the statement to stop after, or NULL for all of them. */
static gmb_status rebuild(definition_catalog *catalog, catalog_entry *entry,
                          const catalog_entry *parent, statement *last)
{
    CHECK(gmbi_touch_entry(catalog, entry));
    definition form;
    start_form(&form, entry, gmbi_defining_statement(entry), parent ? &parent->form : NULL);
    const gmb_status status = form.exists ? build_form(catalog, entry, &form, &last) : GMB_OK;
    CHECK(adopt_form(catalog, entry, &form, last, status));
    entry->first_unapplied = last ? gmbi_live_statement(last->next) : NULL;
    return GMB_OK;
}

/* Merged maps lie in the storage of the form that is being replaced, so the new one needs copies.
 * All else in them lies in the statements. */
static gmb_status copy_maps(const builder *build, gmb_value *value)
{
    if (value->type != GMB_MAP || value->count == 0) return GMB_OK;
    gmb_field *copy = gmbi_arena_allocate(build->heap, build->storage, value->count * sizeof *copy);
    if (!copy) return gmbi_last_failure(build->heap->errors);
    value->map = memcpy(copy, value->map, value->count * sizeof *copy);
    for (size_t i = 0; i < value->count; i++)
        CHECK(copy_maps(build, &copy[i].value));
    return GMB_OK;
}

static gmb_status continue_form(definition_catalog *catalog, catalog_entry *entry, statement *patch)
{
    definition form;
    start_form(&form, entry, gmbi_defining_statement(entry), entry->form.parent);
    form.fields = entry->form.fields;
    memcpy(form.hooks, entry->form.hooks, sizeof form.hooks);
    const builder build = builder_for(catalog, &form);
    gmb_status status = copy_maps(&build, &form.fields);
    if (status == GMB_OK) status = apply_statement(catalog, &form, patch);
    if (status == GMB_OK) status = gmbi_compile(&build, &form);
    return adopt_form(catalog, entry, &form, patch, status);
}

/* ---- Keeping forms up to date ---------------------------------------------------------------- */

static bool is_built_on(const catalog_entry *entry, const catalog_entry *parent)
{
    return !entry->stale && entry->parent_version == (parent ? parent->version : 0);
}

static bool is_resolved(const catalog_entry *entry, const catalog_entry *parent)
{
    return is_built_on(entry, parent) && !entry->first_unapplied;
}

static const catalog_entry *parent_of(const catalog_entry *entry)
{
    return (const catalog_entry *)entry->form.parent;
}

bool gmbi_continues_form(const catalog_entry *entry, const statement *patch)
{
    if (!is_built_on(entry, parent_of(entry))) return false;
    for (const catalog_entry *above = parent_of(entry); above; above = parent_of(above))
        if (!is_resolved(above, parent_of(above))) return false;
    const statement *before = entry->last_applied;
    const statement *after = entry->first_unapplied;
    return (!before->is_patch || before->origin->rank <= patch->origin->rank) &&
           (!after || after->origin->rank > patch->origin->rank);
}

static gmb_status unknown_parent(const definition_catalog *catalog, const catalog_entry *entry,
                                 const statement *base)
{
    suggestion search = {.unknown = base->extends->text, .excluded = base->name->text};
    gmbi_consider_space(catalog, entry->space, &search);
    return FAIL(catalog->heap->errors, GMB_INVALID,
                "%s '%s' extends '%s', which is not defined%s; %s", gmb_kind_name((int)base->kind),
                base->name->text, base->extends->text, gmbi_hint(&search),
                base->origin->is_mod ? "define that first, or name its mod or pack in 'depends'"
                                     : "define that first");
}

/* `origin` is the descendant that is being resolved, and `last` is as for rebuild. */
static gmb_status resolve(definition_catalog *catalog, catalog_entry *entry,
                          const catalog_entry *origin, int depth, statement *last)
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
        CHECK(resolve(catalog, parent, origin, depth + 1, NULL));
    }
    return is_resolved(entry, parent) ? GMB_OK : rebuild(catalog, entry, parent, last);
}

gmb_status gmbi_resolve(definition_catalog *catalog, catalog_entry *entry)
{
    return resolve(catalog, entry, entry, 0, NULL);
}

gmb_status gmbi_apply_patch(definition_catalog *catalog, catalog_entry *entry, statement *patch,
                            bool continues_form)
{
    const gmb_status status = continues_form ? continue_form(catalog, entry, patch)
                                             : resolve(catalog, entry, entry, 0, patch);
    /* Fields that contradict each other so far may agree once the later patches are in. */
    return status == GMB_INVALID ? gmbi_resolve(catalog, entry) : status;
}
