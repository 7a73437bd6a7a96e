#include "world/describe.h"

#include "catalog/check.h"
#include "state/access.h"

#include <stdlib.h>

/* NULL if there is no such definition. */
static dossier *find(gmb_world *world, gmb_kind kind, const char *text)
{
    if (!world || !gmb_kind_name((int)kind)) return NULL;
    dossier *file =
        gmbi_dossier_of(gmbi_find_key(&world->catalog.names, text), gmbi_space_of(kind));
    return gmbi_defining_statement(file) ? file : NULL;
}

gmb_value gmb_describe(gmb_world *world, gmb_kind kind, const char *text)
{
    dossier *file = find(world, kind, text);
    if (!file) return gmb_nil();
    if (gmbi_resolve(&world->catalog, file) != GMB_OK) return gmbi_failed_value(world);
    return file->form.fields;
}

gmb_value gmb_describe_layer(gmb_world *world, gmb_kind kind, const char *text, size_t index)
{
    const statement *said = gmbi_defining_statement(find(world, kind, text));
    for (; said && index > 0; index--)
        said = gmbi_live_statement(said->next);
    if (!said) return gmb_nil();
    world->layer_fields[0] = (gmb_field){"fields", said->fields};
    world->layer_fields[1] = (gmb_field){"origin", gmb_string(said->origin->name->text)};
    world->layer_fields[2] = (gmb_field){"where", gmb_string(said->where)};
    return GMB_MAP_OF(world->layer_fields);
}

const char *gmb_defined_name(gmb_world *world, gmb_kind kind, const char *text)
{
    const statement *said = gmbi_defining_statement(find(world, kind, text));
    return said ? said->name->text : NULL;
}

gmb_status gmbi_list_name(gmb_world *world, const name *spelling)
{
    const gmb_value value = gmb_string(spelling->text);
    return gmbi_array_push(&world->heap, &world->listed_names, &value, sizeof value);
}

static int by_name(const void *left, const void *right)
{
    return gmbi_compare_names(((const gmb_value *)left)->string,
                              ((const gmb_value *)right)->string);
}

gmb_value gmbi_sorted_names(gmb_world *world)
{
    array *listed = &world->listed_names;
    if (listed->count) qsort(listed->entries, listed->count, sizeof(gmb_value), by_name);
    return gmb_list(listed->entries, listed->count);
}

gmb_value gmb_names(gmb_world *world, gmb_kind kind)
{
    if (!world) return gmbi_failed_value(world);
    world->listed_names.count = 0;
    for (const dossier *file = world->catalog.dossiers; file; file = file->next) {
        const statement *said = gmbi_defining_statement(file);
        if (said && said->kind == kind && gmbi_list_name(world, said->name) != GMB_OK)
            return gmbi_failed_value(world);
    }
    return gmbi_sorted_names(world);
}

gmb_status gmb_check(gmb_world *world, void (*report_problem)(void *, const gmb_problem *),
                     void *context)
{
    if (!world) return GMB_INVALID;
    if (!report_problem) return MISMATCH(&world->errors, gmb_nil(), "'report'", "a function");
    return gmbi_check_catalog(&world->catalog, report_problem, context);
}
