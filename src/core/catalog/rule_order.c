#include "catalog/rule_order.h"

#include <stdlib.h>
#include <string.h>

/* A load that moves more than this share of the rules sorts them all, which is then cheaper. */
enum { RULES_PER_SINGLE_MOVE = 16 };

/* What decides a rule's place: its `order`, then its mod's place, then when it was defined. */
typedef struct rule_place {
    double order;
    const statement *defining;
} rule_place;

typedef rule_place place_function(const catalog_entry *rule);

static rule_place place_now(const catalog_entry *rule)
{
    return (rule_place){rule->form.rule.order, gmbi_defining_statement(rule)};
}

static rule_place place_before_load(const catalog_entry *rule)
{
    const catalog_entry *before = rule->before_load ? rule->before_load : rule;
    return (rule_place){before->form.rule.order, before->statements};
}

static int compare_places(rule_place left, rule_place right)
{
    if (left.order != right.order) return left.order < right.order ? -1 : 1;
    if (left.defining == right.defining) return 0;
    if (left.defining->origin != right.defining->origin)
        return left.defining->origin->rank < right.defining->origin->rank ? -1 : 1;
    return left.defining->sequence < right.defining->sequence ? -1 : 1;
}

static const catalog_entry *entry_at(const void *element)
{
    return (const catalog_entry *)*(const definition *const *)element;
}

static int by_running_order(const void *left, const void *right)
{
    return compare_places(place_now(entry_at(left)), place_now(entry_at(right)));
}

/* The index of the first rule that does not run before this one. */
static size_t search(const array *rules, const catalog_entry *rule, place_function *place_of)
{
    const definition **all = rules->entries;
    size_t low = 0;
    for (size_t high = rules->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (compare_places(place_of(entry_at(&all[middle])), place_of(rule)) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void remove_rule(array *rules, const catalog_entry *rule)
{
    const definition **all = rules->entries;
    const size_t index = search(rules, rule, place_before_load);
    memmove(all + index, all + index + 1, (--rules->count - index) * sizeof(definition *));
}

static void insert_rule(array *rules, const catalog_entry *rule)
{
    const definition **all = rules->entries;
    const size_t index = search(rules, rule, place_now);
    memmove(all + index + 1, all + index, (rules->count++ - index) * sizeof(definition *));
    all[index] = &rule->form;
}

#define FOR_EACH_TOUCHED_RULE(rule, catalog)                                                      \
    for (const catalog_entry *(rule) = (catalog)->touched; (rule); (rule) = (rule)->next_touched) \
        if ((rule)->space == SPACE_RULE)

static size_t count_touched_rules(const definition_catalog *catalog)
{
    size_t count = 0;
    FOR_EACH_TOUCHED_RULE(rule, catalog)
    count++;
    return count;
}

static void move_touched_rules(definition_catalog *catalog)
{
    FOR_EACH_TOUCHED_RULE(rule, catalog)
    {
        if (rule->before_load->form.exists) remove_rule(&catalog->rules, rule);
    }
    FOR_EACH_TOUCHED_RULE(rule, catalog)
    {
        if (rule->form.exists) insert_rule(&catalog->rules, rule);
    }
}

static void sort_all_rules(definition_catalog *catalog)
{
    const definition **all = catalog->rules.entries;
    size_t count = 0;
    for (size_t i = 0; i < catalog->rules.count; i++)
        if (!entry_at(&all[i])->before_load) all[count++] = all[i];
    FOR_EACH_TOUCHED_RULE(rule, catalog)
    {
        if (rule->form.exists) all[count++] = &rule->form;
    }
    catalog->rules.count = count;
    if (count) qsort(all, count, sizeof(definition *), by_running_order);
}

static void count_hooks(definition_catalog *catalog, const catalog_entry *rule)
{
    catalog->rule_hooks = 0;
    for (unsigned event = 0; event < EVENT_COUNT; event++) {
        size_t *count = &catalog->rule_hook_counts[event];
        if (rule->before_load->form.hooks[event]) --*count;
        if (rule->form.hooks[event]) ++*count;
        if (*count) catalog->rule_hooks |= EVENT_BIT(event);
    }
}

gmb_status gmbi_reserve_rules(definition_catalog *catalog)
{
    return gmbi_array_reserve(catalog->heap, &catalog->rules, count_touched_rules(catalog),
                              sizeof(definition *));
}

void gmbi_update_rules(definition_catalog *catalog)
{
    if (count_touched_rules(catalog) * RULES_PER_SINGLE_MOVE <= catalog->rules.count)
        move_touched_rules(catalog);
    else
        sort_all_rules(catalog);
    FOR_EACH_TOUCHED_RULE(rule, catalog)
    count_hooks(catalog, rule);
}
