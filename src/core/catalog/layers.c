#include "catalog/layers.h"

#include <string.h>

layer *gmbi_add_layer(definition_catalog *catalog, const char *text, const layer *next)
{
    name *spelling = gmbi_intern(catalog->heap, &catalog->names, text);
    layer *added = spelling ? gmbi_allocate(catalog->heap, sizeof *added) : NULL;
    if (!added) return NULL;
    added->name = spelling;
    added->fresh = true;

    layer **place = &catalog->layers;
    while (*place != next)
        place = &(*place)->next;
    added->next = *place;
    *place = added;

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
    for (layer **place = &catalog->layers; *place;) {
        layer *each = *place;
        bool is_spent = !each->is_mod && each->statement_count == 0;
        if (is_spent || (keep ? each->retired : each->fresh)) {
            *place = each->next;
            if (each->release) each->release(each->context);
            gmbi_array_free(catalog->heap, &each->needs);
            gmbi_free(catalog->heap, each, sizeof *each);
        } else {
            each->fresh = each->retired = false;
            place = &each->next;
        }
    }
}
