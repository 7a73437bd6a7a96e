#include "catalog/check.h"

#include "catalog/checker.h"
#include "catalog/known_names.h"
#include "catalog/mistakes.h"
#include "catalog/renames.h"
#include "catalog/resolve.h"

#include <stdlib.h>

/* Maps merge, so two patches clash only where they set the same key. */
static void check_clash(checker *check, const statement *other, const char *path, gmb_value theirs,
                        gmb_value ours)
{
    if (theirs.type != GMB_MAP || ours.type != GMB_MAP) {
        PROBLEM(check, false,
                "mods '%s' (at %s) and '%s' both patch '%s'; '%s' loads later and wins",
                other->origin->name->text, other->where, check->declared->origin->name->text, path,
                check->declared->origin->name->text);
        return;
    }
    *check->catalog->work += ours.count * theirs.count * WORK_PER_ENTRY;
    for (size_t i = 0; i < ours.count; i++) {
        for (size_t j = 0; j < theirs.count; j++) {
            if (gmbi_compare_names(ours.map[i].key, theirs.map[j].key) != 0) continue;
            char inner[256];
            gmbi_format(inner, sizeof inner, "%s%s%s", path, *path ? "." : "", ours.map[i].key);
            check_clash(check, other, inner, theirs.map[j].value, ours.map[i].value);
        }
    }
}

/* A mod's patches lie together, so those of other mods that it overrides come before its first. */
static void check_clashes(checker *check)
{
    const statement *ours = check->declared;
    if (!ours->is_patch || !ours->origin->is_mod) return;
    for (const statement *other = check->entry->statements; other != ours; other = other->next) {
        *check->catalog->work += WORK_PER_ENTRY;
        if (other->retired || !other->is_patch) continue;
        if (other->origin == ours->origin) return;
        if (other->origin->is_mod) check_clash(check, other, "", other->fields, ours->fields);
    }
}

static void check_statement(checker *check, const statement *declared)
{
    check->declared = declared;
    check->entry = gmbi_entry_of(declared->name, gmbi_space_of(declared->kind));
    *check->catalog->work += WORK_PER_STATEMENT;
    gmbi_check_references(check);
    gmbi_check_numbers(check);
    gmbi_check_blocks(check);
    if (check->entry->space == SPACE_ITEM) {
        gmbi_check_item(check);
        gmbi_check_covers(check);
    }
    gmbi_check_former_names(check);
    check_clashes(check);
}

static int by_sequence(const void *left, const void *right)
{
    uint64_t first = (*(const statement *const *)left)->sequence;
    return first < (*(const statement *const *)right)->sequence ? -1 : 1;
}

static gmb_status gather_statements(definition_catalog *catalog, array *all)
{
    for (catalog_entry *entry = catalog->entries; entry; entry = entry->next) {
        *catalog->work += WORK_PER_ENTRY;
        CHECK(gmbi_resolve(catalog, entry));
        for (const statement *declared = gmbi_defining_statement(entry); declared;
             declared = gmbi_live_statement(declared->next))
            CHECK(gmbi_array_push(catalog->heap, all, &declared, sizeof(const statement *)));
    }
    if (all->count) qsort(all->entries, all->count, sizeof(const statement *), by_sequence);
    return gmbi_index_renames(catalog);
}

gmb_status gmbi_check_catalog(definition_catalog *catalog,
                              void (*report_problem)(void *, const gmb_problem *), void *context)
{
    array all = {0};
    gmb_status status = gather_statements(catalog, &all);
    checker check = {.catalog = catalog, .report_problem = report_problem, .context = context};
    if (status == GMB_OK) status = gmbi_index_known_names(&check);
    gmbi_find_rounding_templates(&check);
    for (size_t i = 0; status == GMB_OK && i < all.count; i++)
        check_statement(&check, ((const statement **)all.entries)[i]);
    gmbi_array_free(catalog->heap, &check.name_uses);
    gmbi_array_free(catalog->heap, &all);
    return status;
}
