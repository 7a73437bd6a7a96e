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
    if (declared->origin) gmbi_list_remove(&declared->origin->statements, &declared->in_layer);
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
        count += declared->fields.map[i].value.type == GMB_HOOK ||
                 gmbi_is_emitted(declared->fields.map[i].key);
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
    gmbi_list_append(&declared->origin->statements, &declared->in_layer);
    return GMB_OK;
}

static catalog_entry *open_entry(definition_catalog *catalog, const statement *declared)
{
    name_space space = gmbi_space_of(declared->kind);
    catalog_entry *entry = gmbi_entry_of(declared->name, space);
    if (!entry) {
        entry = gmbi_allocate(catalog->heap, sizeof *entry);
        if (!entry) return NULL;
        entry->definition.name = declared->name;
        entry->space = space;
        if (space == SPACE_STAT) entry->definition.stat_index = catalog->stat_count++;
        entry->next = catalog->entries;
        catalog->entries = entry;
        declared->name->key->definitions[space] = &entry->definition;
    }
    return gmbi_touch_entry(catalog, entry) == GMB_OK ? entry : NULL;
}

static statement **link_for_statement(catalog_entry *entry, const statement *declared)
{
    statement **link = &entry->statements;
    while (declared->is_patch && *link &&
           (!(*link)->is_patch || (*link)->origin->rank <= declared->origin->rank))
        link = &(*link)->next;
    return link;
}

static void retire_statement(catalog_entry *entry, statement *declared)
{
    declared->retired = true;
    entry->has_retired_statements = true;
}

static gmb_status insert_statement(definition_catalog *catalog, verb action, statement *declared)
{
    const bool continues_definition =
        declared->is_patch &&
        gmbi_continues_definition(gmbi_entry_of(declared->name, gmbi_space_of(declared->kind)),
                                  declared);
    catalog_entry *entry = open_entry(catalog, declared);
    if (!entry) return gmbi_last_failure(catalog->heap->errors);
    for (statement *old = entry->statements; action == REDEFINE && old; old = old->next)
        if (is_hosts(old)) retire_statement(entry, old);

    statement **link =
        continues_definition ? &entry->last_applied->next : link_for_statement(entry, declared);
    declared->next = *link;
    *link = declared;
    const gmb_status status = declared->is_patch
                                  ? gmbi_apply_patch(catalog, entry, declared, continues_definition)
                                  : gmbi_resolve(catalog, entry);
    if (status != GMB_OK)
        *link = declared->next;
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
    declared->sheet = catalog->sheet;
    declared->sequence = ++catalog->clock;
    if (fill_statement(catalog, request, declared) == GMB_OK &&
        insert_statement(catalog, request->action, declared) == GMB_OK)
        return declared;
    free_statement(catalog, declared);
    return NULL;
}

/* Withdraws a layer's statements, or if `sheet` is not 0, only its patches from that sheet. */
static gmb_status retire_statements(definition_catalog *catalog, const layer *from, uint32_t sheet)
{
    for (list_link *link = from->statements; link; link = link->next) {
        statement *declared = CONTAINER_OF(link, statement, in_layer);
        *catalog->work += WORK_PER_ENTRY;
        if (sheet && !(declared->sheet == sheet && declared->is_patch)) continue;
        catalog_entry *entry = gmbi_entry_of(declared->name, gmbi_space_of(declared->kind));
        CHECK(gmbi_touch_entry(catalog, entry));
        retire_statement(entry, declared);
    }
    return GMB_OK;
}

gmb_status gmbi_retire_mod(definition_catalog *catalog, layer *mod)
{
    CHECK(retire_statements(catalog, mod, 0));
    mod->retired = true;
    return GMB_OK;
}

gmb_status gmbi_retire_sheet(definition_catalog *catalog, uint32_t sheet)
{
    for (const layer *each = catalog->layers; each; each = each->next)
        if (!each->is_mod) CHECK(retire_statements(catalog, each, sheet));
    return GMB_OK;
}

/* ---- The order of rules ---------------------------------------------------------------------- */

static const catalog_entry *rule_entry_at(const void *element)
{
    return (const catalog_entry *)*(const definition *const *)element;
}

/* Rules run by their `order`, then in the order of their mods, and then as they were defined. */
static int by_running_order(const void *left_element, const void *right_element)
{
    const catalog_entry *left = rule_entry_at(left_element);
    const catalog_entry *right = rule_entry_at(right_element);
    if (left->definition.rule.order != right->definition.rule.order)
        return left->definition.rule.order < right->definition.rule.order ? -1 : 1;
    const statement *first = gmbi_defining_statement(left);
    const statement *second = gmbi_defining_statement(right);
    if (first->origin != second->origin) return first->origin->rank < second->origin->rank ? -1 : 1;
    return (first->sequence > second->sequence) - (first->sequence < second->sequence);
}

/* Whether the load has added the rule, dropped it, or changed what decides when it runs. */
static bool has_moved(const catalog_entry *entry)
{
    const catalog_entry *before = entry->before_load;
    return entry->space == SPACE_RULE && before &&
           (!before->definition.exists || gmbi_defining_statement(entry) != before->statements ||
            entry->definition.rule.order != before->definition.rule.order);
}

static size_t count_running_before(const definition *const *sorted, size_t count,
                                   const definition *rule)
{
    size_t low = 0;
    while (low < count) {
        const size_t middle = (low + count) / 2;
        if (by_running_order(&sorted[middle], &rule) < 0)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

/* Takes the rules that have moved out of the list, sorts them, and merges them back in. */
static void move_rules(definition_catalog *catalog, size_t most_moved)
{
    const definition **all = catalog->rules.entries;
    const definition **moved = all + catalog->rules.count + most_moved;
    size_t moved_count = 0;
    bool any_was_listed = false;
    for (const catalog_entry *entry = catalog->touched; entry; entry = entry->next_touched) {
        if (!has_moved(entry)) continue;
        if (entry->definition.exists) moved[moved_count++] = &entry->definition;
        any_was_listed |= entry->before_load->definition.exists;
    }
    qsort(moved, moved_count, sizeof(definition *), by_running_order);

    size_t staying = any_was_listed ? 0 : catalog->rules.count;
    for (size_t i = staying; i < catalog->rules.count; i++)
        if (!has_moved(rule_entry_at(&all[i]))) all[staying++] = all[i];
    catalog->rules.count = staying + moved_count;
    for (; moved_count > 0; moved_count--) {
        const size_t place = count_running_before(all, staying, moved[moved_count - 1]);
        memmove(all + place + moved_count, all + place, (staying - place) * sizeof(definition *));
        all[place + moved_count - 1] = moved[moved_count - 1];
        staying = place;
    }
}

static size_t count_moved_rules(const definition_catalog *catalog)
{
    size_t count = 0;
    for (const catalog_entry *entry = catalog->touched; entry; entry = entry->next_touched)
        count += has_moved(entry);
    return count;
}

static void count_hooks(definition_catalog *catalog, const catalog_entry *rule)
{
    catalog->rule_hooks = 0;
    for (unsigned event = 0; event < EVENT_COUNT; event++) {
        size_t *count = &catalog->rule_hook_counts[event];
        if (rule->before_load->definition.hooks[event]) --*count;
        if (rule->definition.hooks[event]) ++*count;
        if (*count) catalog->rule_hooks |= EVENT_BIT(event);
    }
}

/* Makes room for the rules that the load adds, and behind them room to sort them in. */
static gmb_status reserve_rules(definition_catalog *catalog)
{
    return gmbi_array_reserve(catalog->heap, &catalog->rules, 2 * count_moved_rules(catalog),
                              sizeof(definition *));
}

/* Takes in the rules that the load has changed. Its entries must still have their `before_load`. */
static void update_rules(definition_catalog *catalog)
{
    const size_t moved = count_moved_rules(catalog);
    if (moved) move_rules(catalog, moved);
    for (const catalog_entry *entry = catalog->touched; entry; entry = entry->next_touched)
        if (entry->space == SPACE_RULE) count_hooks(catalog, entry);
}

/* ---- Committing and cancelling --------------------------------------------------------------- */

typedef struct drop_search {
    const definition_catalog *catalog;
    gmb_status status;
} drop_search;

static bool is_dropped(const catalog_entry *entry)
{
    return entry && entry->before_load && entry->before_load->definition.exists &&
           !gmbi_defining_statement(entry);
}

static void refuse_if_dropped(void *context, const reference *use)
{
    drop_search *search = context;
    const catalog_entry *entry =
        gmbi_entry_of(gmbi_find_key(&search->catalog->names, use->text), use->space);
    if (!is_dropped(entry)) return;
    const definition *old = &entry->before_load->definition;
    const definition *successor = gmbi_find_successor(search->catalog, old->name, use->space);
    char mend[LINE_SIZE] = "unload or change that first";
    if (successor)
        gmbi_format(mend, sizeof mend,
                    "'formerly' renames it only in saves and exports, so unload that first, and "
                    "write '%s' there",
                    successor->name->text);
    search->status = FAIL(search->catalog->heap->errors, GMB_IN_USE,
                          "%s '%s' of %s would be dropped, but %s still uses it ('%s' of '%s' at "
                          "%s); %s",
                          gmb_kind_name((int)old->kind), old->name->text, old->origin,
                          use->from->origin->name->text, use->field, use->from->name->text,
                          use->from->where, mend);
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
    for (statement **link = &entry->statements; *link;) {
        statement *declared = *link;
        if (keep ? declared->retired : declared->sequence > catalog->clock_before_load) {
            *link = declared->next;
            free_statement(catalog, declared);
        } else {
            declared->retired = false;
            link = &declared->next;
        }
    }
    entry->has_retired_statements = false;
}

static void end_load_of_entry(definition_catalog *catalog, catalog_entry *entry, bool keep)
{
    catalog_entry *before = entry->before_load;
    gmbi_arena_free(catalog->heap, keep ? &before->definition.storage : &entry->definition.storage);
    if (!keep) {
        entry->definition = before->definition;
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
        gmbi_arena_free(catalog->heap, &entry->definition.storage);
        gmbi_free(catalog->heap, entry, sizeof *entry);
    }
    for (layer *each = catalog->layers; each; each = each->next)
        each->retired = true;
    gmbi_prune_layers(catalog, true);
    gmbi_array_free(catalog->heap, &catalog->rules);
    gmbi_array_free(catalog->heap, &catalog->renames);
    gmbi_names_free(catalog->heap, &catalog->names);
}
