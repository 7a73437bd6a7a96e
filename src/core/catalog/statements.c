#include "catalog/statements.h"

#include "catalog/layers.h"
#include "catalog/parse.h"
#include "catalog/resolve.h"

#include <stdio.h>
#include <string.h>

static list_link **siblings_of(const statement *declared)
{
    return &gmbi_entry_of(declared->extends, gmbi_space_of(declared->kind))->children;
}

void gmbi_free_statement(definition_catalog *catalog, statement *declared)
{
    for (size_t i = 0; declared->owns_hooks && i < declared->fields.count; i++) {
        const gmb_value *value = &declared->fields.map[i].value;
        if (value->type == GMB_HOOK && value->hook.release)
            value->hook.release(value->hook.context);
    }
    if (declared->among_children.previous)
        gmbi_list_remove(siblings_of(declared), &declared->among_children);
    if (declared->origin) declared->origin->statement_count--;
    gmbi_arena_free(catalog->heap, &declared->storage);
    gmbi_free(catalog->heap, declared, sizeof *declared);
}

static bool is_hosts(const statement *declared)
{
    return strcmp(declared->origin->name->text, "host") == 0;
}

static gmb_status check_request(const definition_catalog *catalog, const declaration *request)
{
    report *errors = catalog->heap->errors;
    const char *kind = gmb_kind_name((int)request->kind);
    if (!kind) return FAIL(errors, GMB_INVALID, "%d is no gmb_kind", (int)request->kind);
    CHECK(gmbi_check_name(errors, request->name, "the name of a definition"));

    name_space space = gmbi_space_of(request->kind);
    const statement *first = gmbi_defining_statement(
        gmbi_entry_of(gmbi_find_key(&catalog->names, request->name), space));
    if (request->action == PATCH && !first) {
        gmbi_report_unknown(catalog, space, request->name);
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

static gmb_status make_room_for_hooks(memory *heap, statement *declared)
{
    size_t count = 0;
    for (size_t i = 0; i < declared->fields.count; i++)
        count += declared->fields.map[i].value.type == GMB_HOOK;
    if (count == 0) return GMB_OK;
    declared->hooks = gmbi_arena_allocate(heap, &declared->storage, count * sizeof(bound_hook));
    return declared->hooks ? GMB_OK : gmbi_last_failure(heap->errors);
}

static gmb_status fill_statement(definition_catalog *catalog, const declaration *request,
                                 statement *declared)
{
    const builder build = {catalog->heap, &declared->storage, &catalog->names};
    char subject[GMB_MAX_NAME + 32];
    (void)snprintf(subject, sizeof subject, "%s '%s'", gmb_kind_name((int)request->kind),
                   request->name);
    CHECK(gmbi_parse_fields(&build, gmbi_schema_of(request->kind), subject, request->fields,
                            &declared->fields));
    CHECK(make_room_for_hooks(catalog->heap, declared));

    const gmb_value *extends = gmbi_map_find(declared->fields, "extends");
    if (extends && declared->is_patch)
        return FAIL(catalog->heap->errors, GMB_INVALID,
                    "a patch cannot change what %s extends; define a new one instead", subject);
    if (extends && extends->type == GMB_STRING) {
        declared->extends = gmbi_intern(catalog->heap, &catalog->names, extends->string);
        if (!declared->extends) return gmbi_last_failure(catalog->heap->errors);
    }
    const char *where = request->where ? request->where : "[C]";
    declared->where = gmbi_arena_text(catalog->heap, &declared->storage, where, strlen(where));
    declared->name =
        declared->where ? gmbi_intern(catalog->heap, &catalog->names, request->name) : NULL;
    declared->origin = declared->name ? gmbi_current_layer(catalog) : NULL;
    if (!declared->origin) return gmbi_last_failure(catalog->heap->errors);
    declared->origin->statement_count++;
    return GMB_OK;
}

static catalog_entry *open_entry(definition_catalog *catalog, const statement *declared)
{
    name_space space = gmbi_space_of(declared->kind);
    catalog_entry *entry = gmbi_entry_of(declared->name, space);
    if (!entry) {
        entry = gmbi_allocate(catalog->heap, sizeof *entry);
        if (!entry) return NULL;
        entry->form.name = declared->name;
        entry->space = space;
        if (space == SPACE_STAT) entry->form.stat_index = catalog->stat_count++;
        entry->next = catalog->entries;
        catalog->entries = entry;
        declared->name->key->definitions[space] = &entry->form;
    }
    return gmbi_touch_entry(catalog, entry) == GMB_OK ? entry : NULL;
}

static statement **place_for(catalog_entry *entry, const statement *declared)
{
    statement **place = &entry->statements;
    while (declared->is_patch && *place &&
           (!(*place)->is_patch || (*place)->origin->rank <= declared->origin->rank))
        place = &(*place)->next;
    return place;
}

static void retire_statement(catalog_entry *entry, statement *declared)
{
    declared->retired = true;
    entry->has_retired_statements = true;
}

static gmb_status insert_statement(definition_catalog *catalog, verb action, statement *declared)
{
    const bool continues_form =
        declared->is_patch &&
        gmbi_continues_form(gmbi_entry_of(declared->name, gmbi_space_of(declared->kind)), declared);
    catalog_entry *entry = open_entry(catalog, declared);
    if (!entry) return gmbi_last_failure(catalog->heap->errors);
    for (statement *old = entry->statements; action == REDEFINE && old; old = old->next)
        if (is_hosts(old)) retire_statement(entry, old);

    statement **place = continues_form ? &entry->last_applied->next : place_for(entry, declared);
    declared->next = *place;
    *place = declared;
    const gmb_status status = declared->is_patch
                                  ? gmbi_apply_patch(catalog, entry, declared, continues_form)
                                  : gmbi_resolve(catalog, entry);
    if (status != GMB_OK)
        *place = declared->next;
    else if (declared->extends)
        gmbi_list_append(siblings_of(declared), &declared->among_children);
    return status;
}

statement *gmbi_declare(definition_catalog *catalog, const declaration *request)
{
    if (check_request(catalog, request) != GMB_OK) return NULL;
    statement *declared = gmbi_allocate(catalog->heap, sizeof *declared);
    if (!declared) return NULL;
    declared->kind = request->kind;
    declared->is_patch = request->action == PATCH;
    declared->sequence = ++catalog->clock;
    if (fill_statement(catalog, request, declared) == GMB_OK &&
        insert_statement(catalog, request->action, declared) == GMB_OK)
        return declared;
    gmbi_free_statement(catalog, declared);
    return NULL;
}

gmb_status gmbi_retire_mod(definition_catalog *catalog, layer *mod)
{
    for (catalog_entry *entry = catalog->entries; entry; entry = entry->next) {
        for (statement *declared = entry->statements; declared; declared = declared->next) {
            if (declared->origin != mod) continue;
            CHECK(gmbi_touch_entry(catalog, entry));
            retire_statement(entry, declared);
        }
    }
    mod->retired = true;
    return GMB_OK;
}
