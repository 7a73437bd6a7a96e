#include "catalog/definition.h"

#include <string.h>

const name_entry *gmbi_find_entry(const name_list *list, const name *key)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->at[i].name->key == key) return &list->at[i];
    return NULL;
}

bool gmbi_extends(const definition *descendant, const name *key)
{
    for (; descendant; descendant = descendant->parent)
        if (descendant->name->key == key) return true;
    return false;
}

bool gmbi_has_label(const definition *def, const name *key)
{
    const name_list *tags = def->kind == GMB_KIND_TEMPLATE ? &def->actor.tags : &def->item.tags;
    return gmbi_extends(def, key) || gmbi_find_entry(tags, key);
}

const bound_hook *gmbi_emitted_hook(const definition *def, const char *event)
{
    const bound_hook *hook = def->hooks[GMB_ON_EMIT];
    while (hook && gmbi_compare_names(hook->field, event) != 0)
        hook = hook->next_emitted;
    return hook && hook->hook.function ? hook : NULL;
}

const name_entry *gmbi_find_type(const name_list *list, const definition *type)
{
    const name_entry *found = NULL;
    for (; type && !found; type = type->parent)
        found = gmbi_find_entry(list, type->name->key);
    return found;
}

double gmbi_number_for_type(const name_list *map, const definition *type)
{
    const name_entry *found = gmbi_find_type(map, type);
    return found ? found->number : map->otherwise;
}

bool gmbi_matches_any(const definition *item, const name_list *labels)
{
    for (size_t i = 0; i < labels->count; i++)
        if (gmbi_has_label(item, labels->at[i].name->key)) return true;
    return false;
}

double gmbi_scale_per_stack(double scale, const name_list *map, const name *key, unsigned stacks)
{
    const name_entry *found = gmbi_find_entry(map, key);
    return found ? gmbi_min(scale * gmbi_power(found->number, stacks), GMB_MAX_AMOUNT) : scale;
}

void gmbi_blame_hook(char *line, const bound_hook *culprit, const char *problem)
{
    if (!culprit) {
        gmbi_format(line, LINE_SIZE, "%s", problem);
        return;
    }
    /* A script's error starts with a place of its own, which may be the very same. */
    size_t length = strlen(culprit->hook.where);
    if (strncmp(problem, culprit->hook.where, length) == 0 &&
        strncmp(problem + length, ": ", 2) == 0)
        problem += length + 2;
    char mod[GMB_MAX_NAME * 4 + 16] = "";
    if (culprit->origin && culprit->origin->is_mod)
        gmbi_format(mod, sizeof mod, " in mod '%s'", culprit->origin->name->text);
    if (culprit->owner)
        gmbi_format(line, LINE_SIZE, "%s: hook '%s' of %s '%s'%s: %s", culprit->hook.where,
                    culprit->field, gmb_kind_name((int)culprit->kind), culprit->owner, mod,
                    problem);
    else
        gmbi_format(line, LINE_SIZE, "%s: listener for '%s'%s: %s", culprit->hook.where,
                    culprit->field, mod, problem);
}
