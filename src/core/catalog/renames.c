#include "catalog/renames.h"

#include <stdlib.h>

typedef struct rename_entry {
    const name *old_key;
    name_space space;
    const definition *form;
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
    return order ? order : gmbi_compare_names(left->form->name->text, right->form->name->text);
}

gmb_status gmbi_index_renames(definition_catalog *catalog)
{
    if (catalog->renames_are_current) return GMB_OK;
    array *all = &catalog->renames;
    all->count = 0;
    for (const catalog_entry *entry = catalog->entries; entry; entry = entry->next) {
        const name_list *old_names = &entry->form.formerly;
        *catalog->work += WORK_PER_ENTRY;
        for (size_t i = 0; i < old_names->count; i++) {
            const rename_entry added = {old_names->at[i].name->key, entry->space, &entry->form};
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
    return found ? all[low].form : NULL;
}
