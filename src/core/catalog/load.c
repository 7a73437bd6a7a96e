#include "catalog/load.h"

#include "catalog/catalog.h"
#include "catalog/parse.h"
#include "catalog/resolve.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Statements ------------------------------------------------------------------------------ */

static list_link **siblings_of(const statement *declared)
{
    return &gmbi_entry_of(declared->extends, gmbi_space_of(declared->kind))->children;
}

static void free_statement(definition_catalog *catalog, statement *declared)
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

static statement **link_for_statement(catalog_entry *entry, const statement *declared)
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

    statement **place =
        continues_form ? &entry->last_applied->next : link_for_statement(entry, declared);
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
    free_statement(catalog, declared);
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

/* ---- The order of rules ---------------------------------------------------------------------- */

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

static const catalog_entry *rule_entry_at(const void *element)
{
    return (const catalog_entry *)*(const definition *const *)element;
}

static int by_running_order(const void *left, const void *right)
{
    return compare_places(place_now(rule_entry_at(left)), place_now(rule_entry_at(right)));
}

/* The index of the first rule that does not run before this one. */
static size_t search(const array *rules, const catalog_entry *rule, place_function *place_of)
{
    const definition **all = rules->entries;
    size_t low = 0;
    for (size_t high = rules->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (compare_places(place_of(rule_entry_at(&all[middle])), place_of(rule)) < 0)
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
        if (!rule_entry_at(&all[i])->before_load) all[count++] = all[i];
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

/* Makes room for the rules that the load adds. */
static gmb_status reserve_rules(definition_catalog *catalog)
{
    return gmbi_array_reserve(catalog->heap, &catalog->rules, count_touched_rules(catalog),
                              sizeof(definition *));
}

/* Takes in the rules that the load has changed. Its entries must still have their `before_load`. */
static void update_rules(definition_catalog *catalog)
{
    if (count_touched_rules(catalog) * RULES_PER_SINGLE_MOVE <= catalog->rules.count)
        move_touched_rules(catalog);
    else
        sort_all_rules(catalog);
    FOR_EACH_TOUCHED_RULE(rule, catalog)
    count_hooks(catalog, rule);
}

/* ---- Committing and cancelling --------------------------------------------------------------- */

typedef struct drop_search {
    const definition_catalog *catalog;
    gmb_status status;
} drop_search;

static bool is_dropped(const catalog_entry *entry)
{
    return entry && entry->before_load && entry->before_load->form.exists &&
           !gmbi_defining_statement(entry);
}

static void refuse_if_dropped(void *context, const reference *use)
{
    drop_search *search = context;
    const catalog_entry *entry =
        gmbi_entry_of(gmbi_find_key(&search->catalog->names, use->text), use->space);
    if (!is_dropped(entry)) return;
    const definition *old = &entry->before_load->form;
    search->status =
        FAIL(search->catalog->heap->errors, GMB_IN_USE,
             "%s '%s' of %s would be dropped, but %s still uses it ('%s' of '%s' at "
             "%s); unload or change that first",
             gmb_kind_name((int)old->kind), old->name->text, old->origin,
             use->from->origin->name->text, use->field, use->from->name->text, use->from->where);
}

static gmb_status check_drops(const definition_catalog *catalog)
{
    drop_search search = {catalog, GMB_OK};
    const catalog_entry *entry = catalog->touched;
    while (entry && !is_dropped(entry))
        entry = entry->next_touched;
    if (!entry) return GMB_OK;

    for (entry = catalog->entries; entry && search.status == GMB_OK; entry = entry->next)
        for (const statement *declared = gmbi_live_statement(entry->statements); declared;
             declared = gmbi_live_statement(declared->next))
            gmbi_visit_references(declared, refuse_if_dropped, &search);
    return search.status;
}

static gmb_status resolve_with_children(definition_catalog *catalog, catalog_entry *entry)
{
    CHECK(gmbi_resolve(catalog, entry));
    for (list_link *link = entry->children; link; link = link->next) {
        catalog_entry *child = gmbi_child_at(link);
        if (child) CHECK(gmbi_resolve(catalog, child));
    }
    return GMB_OK;
}

/* A child that is rebuilt joins the front of the touched list, so each round takes in the next
 * generation. */
static gmb_status resolve_touched(definition_catalog *catalog)
{
    for (const catalog_entry *done = NULL; catalog->touched != done;) {
        catalog_entry *first = catalog->touched;
        for (catalog_entry *entry = first; entry && entry != done; entry = entry->next_touched)
            CHECK(resolve_with_children(catalog, entry));
        done = first;
    }
    return GMB_OK;
}

gmb_status gmbi_prepare_catalog(definition_catalog *catalog)
{
    CHECK(check_drops(catalog));
    CHECK(resolve_touched(catalog));
    return reserve_rules(catalog);
}

/* Frees the statements that the load withdrew if it is kept, and those that it added if not. */
static void prune_statements(definition_catalog *catalog, catalog_entry *entry, bool keep)
{
    for (statement **place = &entry->statements; *place;) {
        statement *declared = *place;
        if (keep ? declared->retired : declared->sequence > catalog->clock_before_load) {
            *place = declared->next;
            free_statement(catalog, declared);
        } else {
            declared->retired = false;
            place = &declared->next;
        }
    }
    entry->has_retired_statements = false;
}

static void end_load_of_entry(definition_catalog *catalog, catalog_entry *entry, bool keep)
{
    catalog_entry *before = entry->before_load;
    gmbi_arena_free(catalog->heap, keep ? &before->form.storage : &entry->form.storage);
    if (!keep) {
        entry->form = before->form;
        entry->last_applied = before->last_applied;
        entry->first_unapplied = NULL;
        entry->version = before->version;
        entry->parent_version = before->parent_version;
        entry->stale = false;
    }
    gmbi_free(catalog->heap, before, sizeof *before);
    entry->before_load = NULL;
    if (!keep || entry->has_retired_statements) prune_statements(catalog, entry, keep);
}

void gmbi_end_catalog_load(definition_catalog *catalog, bool keep)
{
    if (keep) update_rules(catalog);
    for (catalog_entry *entry = catalog->touched; entry; entry = entry->next_touched)
        end_load_of_entry(catalog, entry, keep);
    for (catalog_entry *entry = catalog->touched; entry && !keep; entry = entry->next_touched)
        gmbi_relink_hooks(entry);
    gmbi_prune_layers(catalog, keep);
    if (catalog->touched) gmbi_forget_lookups(catalog);
    catalog->touched = NULL;
    catalog->changes_actors = catalog->inner_load_failed = false;
}

void gmbi_catalog_free(definition_catalog *catalog)
{
    /* Statements are linked to their parents' entries, so all of them go first. */
    for (catalog_entry *entry = catalog->entries; entry; entry = entry->next) {
        while (entry->statements) {
            statement *declared = entry->statements;
            entry->statements = declared->next;
            free_statement(catalog, declared);
        }
    }
    while (catalog->entries) {
        catalog_entry *entry = catalog->entries;
        catalog->entries = entry->next;
        gmbi_arena_free(catalog->heap, &entry->form.storage);
        gmbi_free(catalog->heap, entry, sizeof *entry);
    }
    for (layer *each = catalog->layers; each; each = each->next)
        each->retired = true;
    gmbi_prune_layers(catalog, true);
    gmbi_array_free(catalog->heap, &catalog->rules);
    gmbi_array_free(catalog->heap, &catalog->renames);
    gmbi_names_free(catalog->heap, &catalog->names);
}
