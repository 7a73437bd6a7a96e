#include "catalog/known_names.h"

#include "catalog/references.h"
#include "catalog/renames.h"

#include <string.h>

/* A spelling hint looks at every definition, so only this many problems of a run get one. */
enum { MOST_HINTS = 64 };

/* `check->name_uses` holds a byte of these bits for each name, by its index. */
enum { USED_AS_LABEL = 1U << 0U, USED_AS_BONE = 1U << 1U };

typedef void name_visitor(void *context, const name *spelling, unsigned use);

static void visit_list(const name_list *list, unsigned use, name_visitor *visit, void *context)
{
    for (size_t i = 0; i < list->count; i++)
        visit(context, list->at[i].name, use);
}

/* Visits each name that `blocks` or `covers` can match. */
static void visit_known_names(const definition_catalog *catalog, name_visitor *visit, void *context)
{
    for (const catalog_entry *entry = catalog->entries; entry; entry = entry->next) {
        const definition *form = &entry->form;
        *catalog->work += WORK_PER_ENTRY;
        if (form->exists && entry->space == SPACE_ITEM) {
            visit(context, form->name, USED_AS_LABEL);
            visit_list(&form->item.tags, USED_AS_LABEL, visit, context);
        } else if (form->exists && entry->space == SPACE_SKELETON) {
            const name_list *regions = &form->skeleton.regions;
            visit_list(&form->skeleton.bones, USED_AS_BONE, visit, context);
            visit_list(regions, USED_AS_BONE, visit, context);
            for (size_t i = 0; i < regions->count; i++)
                visit_list(regions->at[i].detail, USED_AS_BONE, visit, context);
        }
    }
}

static void note_use(void *uses, const name *spelling, unsigned use)
{
    ((unsigned char *)uses)[spelling->key->index] |= (unsigned char)use;
}

gmb_status gmbi_index_known_names(checker *check)
{
    array *uses = &check->name_uses;
    const size_t count = check->catalog->names.members.count + 1;
    CHECK(gmbi_array_reserve(check->catalog->heap, uses, count, 1));
    memset(uses->entries, 0, count);
    uses->count = count;
    *check->catalog->work += count / 8;
    visit_known_names(check->catalog, note_use, uses->entries);
    return GMB_OK;
}

static bool may_give_hint(checker *check)
{
    return check->hint_count++ < MOST_HINTS;
}

static void check_reference(void *context, const reference *use)
{
    checker *check = context;
    *check->catalog->work += WORK_PER_FIELD;
    if (gmbi_defined(gmbi_find_key(&check->catalog->names, use->text), use->space)) return;
    suggestion search = {.unknown = use->text};
    if (may_give_hint(check)) gmbi_consider_space(check->catalog, use->space, &search);
    PROBLEM(check, true, "unknown %s '%s' in '%s'%s", gmbi_space_name(use->space), use->text,
            use->field, gmbi_hint(&search));
}

void gmbi_check_references(checker *check)
{
    gmbi_visit_references(check->declared, check_reference, check);
}

typedef struct hint_search {
    suggestion nearest;
    unsigned use;
    uint64_t *work;
} hint_search;

static void consider_name(void *context, const name *spelling, unsigned use)
{
    hint_search *search = context;
    if (use != search->use) return;
    *search->work += WORK_PER_SPELLING;
    gmbi_consider(&search->nearest, spelling->text);
}

static bool is_known(const checker *check, const char *text, unsigned use)
{
    if (use == USED_AS_BONE && gmbi_compare_names(text, "no_bone") == 0) return true;
    /* A list that a later layer replaced may never have been compiled. Its names do not matter. */
    const name *key = gmbi_find_key(&check->catalog->names, text);
    if (!key || key->index >= check->name_uses.count) return true;
    return ((const unsigned char *)check->name_uses.entries)[key->index] & use;
}

static void check_list(checker *check, const char *key, unsigned use, const char *lack)
{
    const gmb_value list = gmbi_stated_value(check, key);
    *check->catalog->work += list.count * WORK_PER_FIELD;
    for (size_t i = 0; i < list.count; i++) {
        const char *text = list.list[i].string;
        if (is_known(check, text, use)) continue;
        hint_search search = {{.unknown = text}, use, check->catalog->work};
        if (may_give_hint(check)) visit_known_names(check->catalog, consider_name, &search);
        PROBLEM(check, false, "%s '%s', %s%s", key, text, lack, gmbi_hint(&search.nearest));
    }
}

void gmbi_check_blocks(checker *check)
{
    check_list(check, "blocks", USED_AS_LABEL, "which is no item, effect or tag");
}

void gmbi_check_covers(checker *check)
{
    check_list(check, "covers", USED_AS_BONE, "which no skeleton has as a bone or region");
}

void gmbi_check_former_names(checker *check)
{
    const gmb_value list = gmbi_stated_value(check, "formerly");
    const name_space space = check->entry->space;
    *check->catalog->work += list.count * WORK_PER_FIELD;
    for (size_t i = 0; i < list.count; i++) {
        const char *text = list.list[i].string;
        const name *key = gmbi_find_key(&check->catalog->names, text);
        const definition *owner = gmbi_defined(key, space);
        const definition *heir = key ? gmbi_find_renamed(check->catalog, key, space) : NULL;
        if (owner && owner != &check->entry->form)
            PROBLEM(check, false,
                    "formerly '%s', which is still defined, so saves that name it open as that; "
                    "remove one of the two",
                    text);
        else if (!owner && heir && heir != &check->entry->form)
            PROBLEM(check, false,
                    "formerly '%s', which '%s' lists too, so saves that name it open as '%s'; "
                    "remove it from one of the two",
                    text, heir->name->text, heir->name->text);
    }
}
