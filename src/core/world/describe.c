#include "world/describe.h"

#include "catalog/check.h"
#include "catalog/resolve.h"
#include "state/access.h"

#include <stdlib.h>

/* NULL if there is no such definition. */
static catalog_entry *find(gmb_world *world, gmb_kind kind, const char *text)
{
    if (!world || !gmb_kind_name((int)kind)) return NULL;
    catalog_entry *entry =
        gmbi_entry_of(gmbi_find_key(&world->catalog.names, text), gmbi_space_of(kind));
    return gmbi_defining_statement(entry) ? entry : NULL;
}

gmb_value gmb_describe(gmb_world *world, gmb_kind kind, const char *text)
{
    catalog_entry *entry = find(world, kind, text);
    if (!entry) return gmb_nil();
    if (gmbi_resolve(&world->catalog, entry) != GMB_OK) return gmbi_failed_value(world);
    return entry->form.fields;
}

gmb_value gmb_describe_layer(gmb_world *world, gmb_kind kind, const char *text, size_t index)
{
    const catalog_entry *entry = find(world, kind, text);
    const statement *declared = entry ? gmbi_statement_at(&world->catalog, entry, index) : NULL;
    if (!declared) return gmb_nil();
    world->scratch.layer_fields[0] = (gmb_field){"fields", declared->fields};
    world->scratch.layer_fields[1] =
        (gmb_field){"origin", gmb_string(declared->origin->name->text)};
    world->scratch.layer_fields[2] = (gmb_field){"where", gmb_string(declared->where)};
    return GMB_MAP_OF(world->scratch.layer_fields);
}

const char *gmb_defined_name(gmb_world *world, gmb_kind kind, const char *text)
{
    const statement *declared = gmbi_defining_statement(find(world, kind, text));
    return declared ? declared->name->text : NULL;
}

gmb_status gmbi_list_name(gmb_world *world, const name *spelling)
{
    const gmb_value value = gmb_string(spelling->text);
    return gmbi_array_push(&world->heap, &world->scratch.listed_names, &value, sizeof value);
}

static int by_name(const void *left, const void *right)
{
    return gmbi_compare_names(((const gmb_value *)left)->string,
                              ((const gmb_value *)right)->string);
}

gmb_value gmbi_sorted_names(gmb_world *world)
{
    array *listed = &world->scratch.listed_names;
    world->work += listed->count * WORK_PER_SORTED_NAME;
    if (listed->count) qsort(listed->entries, listed->count, sizeof(gmb_value), by_name);
    return gmb_list(listed->entries, listed->count);
}

gmb_value gmb_names(gmb_world *world, gmb_kind kind)
{
    if (!world) return gmbi_failed_value(world);
    world->scratch.listed_names.count = 0;
    for (const catalog_entry *entry = world->catalog.entries; entry; entry = entry->next) {
        const statement *declared = gmbi_defining_statement(entry);
        world->work += WORK_PER_ENTRY;
        if (declared && declared->kind == kind && gmbi_list_name(world, declared->name) != GMB_OK)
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
