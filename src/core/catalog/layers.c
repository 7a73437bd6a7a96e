#include "catalog/layers.h"

#include <string.h>

layer *gmbi_add_layer(catalog *book, const char *text, const layer *next)
{
    name *spelling = gmbi_intern(book->heap, &book->names, text);
    layer *added = spelling ? gmbi_allocate(book->heap, sizeof *added) : NULL;
    if (!added) return NULL;
    added->name = spelling;
    added->fresh = true;

    layer **place = &book->layers;
    while (*place != next)
        place = &(*place)->next;
    added->next = *place;
    *place = added;

    size_t rank = 0;
    for (layer *each = book->layers; each; each = each->next)
        each->rank = rank++;
    return added;
}

layer *gmbi_current_layer(catalog *book)
{
    if (book->loading_mod) return book->loading_mod;
    layer *last = book->layers;
    while (last && last->next)
        last = last->next;
    if (last && strcmp(last->name->text, "host") == 0) return last;
    return gmbi_add_layer(book, "host", NULL);
}

layer *gmbi_find_mod(const catalog *book, const char *text)
{
    const name *key = gmbi_find_key(&book->names, text);
    for (layer *each = book->layers; each; each = each->next)
        if (each->is_mod && !each->retired && each->name->key == key) return each;
    return NULL;
}

bool gmbi_loses_a_mod(const catalog *book)
{
    for (const layer *each = book->layers; each; each = each->next)
        if (each->retired) return true;
    return false;
}

gmb_status gmbi_check_needs(const catalog *book)
{
    for (const layer *each = book->layers; each; each = each->next) {
        const name *const *needs = each->needs.entries;
        for (size_t i = 0; !each->retired && i < each->needs.count; i++)
            if (!gmbi_find_mod(book, needs[i]->text))
                return FAIL(
                    book->heap->errors, GMB_IN_USE,
                    "mod '%s' depends on '%s', which would not be loaded; unload '%s' first",
                    each->name->text, needs[i]->text, each->name->text);
    }
    return GMB_OK;
}

void gmbi_settle_layers(catalog *book, bool keep)
{
    for (layer **place = &book->layers; *place;) {
        layer *each = *place;
        bool is_spent = !each->is_mod && each->statement_count == 0;
        if (is_spent || (keep ? each->retired : each->fresh)) {
            *place = each->next;
            if (each->release) each->release(each->context);
            gmbi_array_free(book->heap, &each->needs);
            gmbi_free(book->heap, each, sizeof *each);
        } else {
            each->fresh = each->retired = false;
            place = &each->next;
        }
    }
}
