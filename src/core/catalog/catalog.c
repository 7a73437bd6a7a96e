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

const statement *gmbi_defining_statement(const dossier *file)
{
    const statement *first = file ? gmbi_live_statement(file->statements) : NULL;
    return first && !first->is_patch ? first : NULL;
}

gmb_status gmbi_touch_dossier(catalog *book, dossier *file)
{
    if (!file->before_load) {
        dossier *copy = gmbi_allocate(book->heap, sizeof *copy);
        if (!copy) return gmbi_last_failure(book->heap->errors);
        *copy = *file;
        file->form.storage = (arena){0}; /* the copy owns it now */
        file->before_load = copy;
        file->next_touched = book->touched;
        book->touched = file;
        if (file->form.exists) book->reaches_old = true;
    }
    file->stale = true;
    return GMB_OK;
}

/* Puts each hook of the statement in front of the one that it replaces. */
static gmb_status bind_hooks(const builder *build, const statement *said, definition *form)
{
    for (size_t i = 0; i < said->fields.count; i++) {
        const gmb_field *given = &said->fields.map[i];
        const field *row = gmbi_find_field(gmbi_schema_of(form->kind), given->key);
        if (!row->takes_hook) continue;
        bound_hook *bound = NULL;
        if (given->value.type == GMB_HOOK) {
            bound = gmbi_arena_allocate(build->heap, build->storage, sizeof *bound);
            if (!bound) return gmbi_last_failure(build->heap->errors);
            *bound = (bound_hook){.hook = given->value.hook,
                                  .inherited = form->hooks[row->event],
                                  .origin = said->origin,
                                  .field = row->name,
                                  .owner = form->name->text,
                                  .kind = form->kind};
        }
        form->hooks[row->event] = bound;
    }
    return GMB_OK;
}

static gmb_status build_form(catalog *book, const statement *base, definition *form)
{
    const builder build = {book->heap, &form->storage, &book->names};
    form->exists = true;
    form->kind = base->kind;
    form->name = base->name;
    form->origin = base->origin->name->text;
    if (form->parent) {
        form->fields = form->parent->fields;
        memcpy(form->hooks, form->parent->hooks, sizeof form->hooks);
    }
    for (const statement *said = base; said; said = gmbi_live_statement(said->next)) {
        CHECK(gmbi_merge_fields(&build, gmbi_schema_of(form->kind), &form->fields, said->fields));
        CHECK(bind_hooks(&build, said, form));
    }
    return gmbi_compile(&build, form);
}

static gmb_status rebuild(catalog *book, dossier *file, const dossier *parent)
{
    CHECK(gmbi_touch_dossier(book, file));
    const statement *base = gmbi_defining_statement(file);
    definition form;
    memset(&form, 0, sizeof form);
    form.name = file->form.name;
    form.parent = parent ? &parent->form : NULL;

    gmb_status status = base ? build_form(book, base, &form) : GMB_OK;
    gmbi_arena_free(book->heap, status == GMB_OK ? &file->form.storage : &form.storage);
    if (status != GMB_OK) return status;
    file->form = form;
    file->stale = false;
    file->version = ++book->clock;
    file->parent_version = parent ? parent->version : 0;
    return GMB_OK;
}

static gmb_status unknown_parent(const catalog *book, const dossier *file, const statement *base)
{
    suggestion search = {.unknown = base->extends->text};
    gmbi_consider_space(book, file->space, &search);
    return FAIL(book->heap->errors, GMB_INVALID, "%s '%s' extends '%s', which is not defined%s; %s",
                gmb_kind_name((int)base->kind), base->name->text, base->extends->text,
                gmbi_hint(&search),
                base->origin->is_mod ? "define that first, or name its mod or pack in 'depends'"
                                     : "define that first");
}

static gmb_status resolve(catalog *book, dossier *file, const dossier *origin, int depth)
{
    const statement *base = gmbi_defining_statement(file);
    dossier *parent = NULL;
    if (base && base->extends) {
        parent = gmbi_dossier_of(base->extends, file->space);
        if (!gmbi_defining_statement(parent)) return unknown_parent(book, file, base);
        if (parent == origin)
            return FAIL(book->heap->errors, GMB_INVALID,
                        "%s '%s' cannot extend '%s': it would extend itself",
                        gmb_kind_name((int)base->kind), base->name->text, base->extends->text);
        if (depth == MAX_ANCESTORS)
            return FAIL(book->heap->errors, GMB_LIMIT,
                        "'%s' extends in a circle, or past the limit of %d ancestors",
                        origin->form.name->text, MAX_ANCESTORS);
        CHECK(resolve(book, parent, origin, depth + 1));
    }
    bool current = !file->stale && file->parent_version == (parent ? parent->version : 0);
    return current ? GMB_OK : rebuild(book, file, parent);
}

gmb_status gmbi_resolve(catalog *book, dossier *file)
{
    return resolve(book, file, file, 0);
}

void gmbi_consider_space(const catalog *book, name_space space, suggestion *search)
{
    for (const dossier *file = book->dossiers; file; file = file->next) {
        const statement *base = file->space == space ? gmbi_defining_statement(file) : NULL;
        if (base) gmbi_consider(search, base->name->text);
    }
}

void gmbi_report_unknown(const catalog *book, name_space space, const char *text)
{
    suggestion search = {.unknown = text};
    gmbi_consider_space(book, space, &search);
    const char *hint = gmbi_hint(&search);
    gmbi_report(book->heap->errors, GMB_INVALID, "unknown %s '%.80s'%s", gmbi_space_name(space),
                text, *hint ? hint : " (define it first, or load the pack or mod that does)");
}

const definition *gmbi_require(const catalog *book, name_space space, const char *text)
{
    if (gmbi_check_name(book->heap->errors, text, "a name") != GMB_OK) return NULL;
    const definition *found = gmbi_defined(gmbi_find_key(&book->names, text), space);
    if (!found) gmbi_report_unknown(book, space, text);
    return found;
}
