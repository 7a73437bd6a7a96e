#include "catalog/statements.h"

#include "catalog/layers.h"
#include "catalog/parse.h"

#include <stdio.h>
#include <string.h>

void gmbi_free_statement(catalog *book, statement *said)
{
    for (size_t i = 0; said->owns_hooks && i < said->fields.count; i++) {
        const gmb_value *value = &said->fields.map[i].value;
        if (value->type == GMB_HOOK && value->hook.release)
            value->hook.release(value->hook.context);
    }
    if (said->origin) said->origin->statement_count--;
    gmbi_arena_free(book->heap, &said->storage);
    gmbi_free(book->heap, said, sizeof *said);
}

static bool is_hosts(const statement *said)
{
    return strcmp(said->origin->name->text, "host") == 0;
}

static gmb_status check_request(const catalog *book, const declaration *request)
{
    report *errors = book->heap->errors;
    const char *kind = gmb_kind_name((int)request->kind);
    if (!kind) return FAIL(errors, GMB_INVALID, "%d is no gmb_kind", (int)request->kind);
    CHECK(gmbi_check_name(errors, request->name, "the name of a definition"));

    name_space space = gmbi_space_of(request->kind);
    const statement *first =
        gmbi_defining_statement(gmbi_dossier_of(gmbi_find_key(&book->names, request->name), space));
    if (request->action == PATCH && !first) {
        gmbi_report_unknown(book, space, request->name);
        return GMB_INVALID;
    }
    if (first && (request->action == DEFINE || (request->action == REDEFINE && !is_hosts(first))))
        return FAIL(errors, GMB_INVALID,
                    "%s '%s' is already defined by %s at %s; change it with world:patch, or choose "
                    "another name",
                    gmb_kind_name((int)first->kind), first->name->text, first->origin->name->text,
                    first->where);
    if (space == SPACE_TYPE && gmbi_compare_names(request->name, "default") == 0)
        return FAIL(errors, GMB_INVALID,
                    "a damage type cannot be called 'default', which in a map by type stands for "
                    "all the others; the default type is 'generic'");
    return GMB_OK;
}

static gmb_status fill_statement(catalog *book, const declaration *request, statement *said)
{
    const builder build = {book->heap, &said->storage, &book->names};
    char subject[GMB_MAX_NAME + 32];
    (void)snprintf(subject, sizeof subject, "%s '%s'", gmb_kind_name((int)request->kind),
                   request->name);
    CHECK(gmbi_parse_fields(&build, gmbi_schema_of(request->kind), subject, request->fields,
                            &said->fields));

    const gmb_value *extends = gmbi_map_find(said->fields, "extends");
    if (extends && said->is_patch)
        return FAIL(book->heap->errors, GMB_INVALID,
                    "a patch cannot change what %s extends; define a new one instead", subject);
    if (extends && extends->type == GMB_STRING) {
        said->extends = gmbi_intern(book->heap, &book->names, extends->string);
        if (!said->extends) return gmbi_last_failure(book->heap->errors);
    }
    const char *where = request->where ? request->where : "[C]";
    said->where = gmbi_arena_text(book->heap, &said->storage, where, strlen(where));
    said->name = said->where ? gmbi_intern(book->heap, &book->names, request->name) : NULL;
    said->origin = said->name ? gmbi_current_layer(book) : NULL;
    if (!said->origin) return gmbi_last_failure(book->heap->errors);
    said->origin->statement_count++;
    return GMB_OK;
}

static dossier *open_dossier(catalog *book, const statement *said)
{
    name_space space = gmbi_space_of(said->kind);
    dossier *file = gmbi_dossier_of(said->name, space);
    if (!file) {
        file = gmbi_allocate(book->heap, sizeof *file);
        if (!file) return NULL;
        file->form.name = said->name;
        file->space = space;
        file->next = book->dossiers;
        book->dossiers = file;
        said->name->key->definitions[space] = &file->form;
    }
    return gmbi_touch_dossier(book, file) == GMB_OK ? file : NULL;
}

static statement **place_for(dossier *file, const statement *said)
{
    statement **place = &file->statements;
    while (said->is_patch && *place &&
           (!(*place)->is_patch || (*place)->origin->rank <= said->origin->rank))
        place = &(*place)->next;
    return place;
}

static gmb_status file_statement(catalog *book, verb action, statement *said)
{
    dossier *file = open_dossier(book, said);
    if (!file) return gmbi_last_failure(book->heap->errors);
    for (statement *old = file->statements; action == REDEFINE && old; old = old->next)
        if (is_hosts(old)) old->retired = true;

    statement **place = place_for(file, said);
    said->next = *place;
    *place = said;
    gmb_status status = gmbi_resolve(book, file);
    if (status != GMB_OK) *place = said->next;
    return status;
}

statement *gmbi_declare(catalog *book, const declaration *request)
{
    if (check_request(book, request) != GMB_OK) return NULL;
    statement *said = gmbi_allocate(book->heap, sizeof *said);
    if (!said) return NULL;
    said->kind = request->kind;
    said->is_patch = request->action == PATCH;
    said->sequence = ++book->clock;
    said->fresh = true;
    if (fill_statement(book, request, said) == GMB_OK &&
        file_statement(book, request->action, said) == GMB_OK)
        return said;
    gmbi_free_statement(book, said);
    return NULL;
}

gmb_status gmbi_retire_mod(catalog *book, layer *mod)
{
    for (dossier *file = book->dossiers; file; file = file->next) {
        for (statement *said = file->statements; said; said = said->next) {
            if (said->origin != mod) continue;
            CHECK(gmbi_touch_dossier(book, file));
            said->retired = true;
        }
    }
    mod->retired = true;
    return GMB_OK;
}
