#include "catalog/resolve.h"

#include "base/data_map.h"

#include <string.h>

/* ---- Merging --------------------------------------------------------------------------------- */

static gmb_status merge_value(const builder *build, const field *row, gmb_value *value,
                              gmb_value over);

/* Inserts in order the defaults of the rows that are missing, and returns the new count. */
static size_t add_defaults(const schema *table, gmb_field *merged, size_t count)
{
    for (const field *row = table->fields; row < table->fields + table->count; row++) {
        if (row->fallback.type == GMB_NIL) continue;
        size_t index = 0;
        while (index < count && gmbi_compare_names(merged[index].key, row->name) < 0)
            index++;
        if (index < count && strcmp(merged[index].key, row->name) == 0) continue;
        memmove(merged + index + 1, merged + index, (count++ - index) * sizeof *merged);
        merged[index] = (gmb_field){row->name, row->fallback};
    }
    return count;
}

static size_t count_defaults(const field *row)
{
    size_t count = 0;
    for (size_t i = 0; row->type == FIELD_GROUP && !row->overlay && i < row->group->count; i++)
        count += row->group->fields[i].fallback.type != GMB_NIL;
    return count;
}

/* Leaves nil in an entry that is cleared. */
static gmb_status merge_entry(const builder *build, const field *row, gmb_field *entry,
                              gmb_value over)
{
    if (row->type == FIELD_DATA) {
        entry->value = over;
        return GMB_OK;
    }
    const field *inner =
        row->type == FIELD_GROUP ? gmbi_find_field(row->group, entry->key) : row->element;
    if (entry->value.type == GMB_NIL) entry->value = inner->fallback;
    return merge_value(build, inner, &entry->value, over);
}

static gmb_status merge_keyed(const builder *build, const field *row, gmb_value *value,
                              gmb_value over)
{
    /* One number is the default of a map by type, so {burned = 90} over 75 keeps the 75. */
    const gmb_field lone_number = {"default", *value};
    gmb_value base = value->type == GMB_MAP ? *value : gmb_map(NULL, 0);
    if (row->by_type && value->type == GMB_NUMBER) base = gmb_map(&lone_number, 1);

    size_t defaults = count_defaults(row);
    gmb_field *merged = gmbi_arena_allocate(build->heap, build->storage,
                                            (base.count + over.count + defaults) * sizeof *merged);
    if (!merged) return gmbi_last_failure(build->heap->errors);

    size_t count = 0;
    for (size_t below = 0, above = 0; below < base.count || above < over.count;) {
        int order = below == base.count ? 1 : -1;
        if (below < base.count && above < over.count)
            order = gmbi_key_order(row)(base.map[below].key, over.map[above].key);
        merged[count] = order <= 0 ? base.map[below++] : (gmb_field){.key = over.map[above].key};
        if (order >= 0) CHECK(merge_entry(build, row, &merged[count], over.map[above++].value));
        if (merged[count].value.type != GMB_NIL) count++;
    }
    *value = gmb_map(merged, defaults ? add_defaults(row->group, merged, count) : count);
    return GMB_OK;
}

static gmb_status merge_value(const builder *build, const field *row, gmb_value *value,
                              gmb_value over)
{
    if (over.type == GMB_MAP) return merge_keyed(build, row, value, over);
    *value = gmbi_is_false(over) && row->type != FIELD_BOOLEAN ? gmb_nil() : over;
    return GMB_OK;
}

/* Replaces `*fields` by the merge, with defaults for what is left unset. It shares parts of both.
 */
static gmb_status merge_fields(const builder *build, const schema *table, gmb_value *fields,
                               gmb_value over)
{
    const field whole = {.type = FIELD_GROUP, .group = table};
    return merge_keyed(build, &whole, fields, over);
}

/* ---- Compiling ------------------------------------------------------------------------------- */

static gmb_status compile_form(const builder *build, const schema *table, gmb_value fields,
                               form_header *target);

static void *allocate_compiled(const builder *build, size_t size)
{
    return gmbi_arena_allocate(build->heap, build->storage, size);
}

static gmb_status compile_name(const builder *build, const char *text, name **target)
{
    *target = gmbi_intern(build->heap, build->names, text);
    return *target ? GMB_OK : gmbi_last_failure(build->heap->errors);
}

static gmb_status compile_group(const builder *build, const field *row, gmb_value value,
                                const void **target)
{
    form_header *group = allocate_compiled(build, row->group->form_size);
    if (!group) return gmbi_last_failure(build->heap->errors);
    *target = group;
    return compile_form(build, row->group, value, group);
}

static gmb_status compile_list(const builder *build, const field *row, gmb_value value,
                               name_list *target)
{
    name_entry *list = allocate_compiled(build, value.count * sizeof(name_entry));
    if (!list) return gmbi_last_failure(build->heap->errors);
    for (size_t i = 0; i < value.count; i++) {
        if (row->element->type == FIELD_GROUP)
            CHECK(compile_group(build, row->element, value.list[i], &list[i].detail));
        else
            CHECK(compile_name(build, value.list[i].string, &list[i].name));
    }
    *target = (name_list){.at = list, .count = value.count, .given = true};
    return GMB_OK;
}

static gmb_status compile_entry(const builder *build, const field *element, gmb_field source,
                                name_entry *target)
{
    CHECK(compile_name(build, source.key, &target->name));
    if (element->type == FIELD_GROUP)
        return compile_group(build, element, source.value, &target->detail);
    if (element->type == FIELD_NUMBER) {
        target->number = gmbi_tidy(source.value.number, element->range);
        return GMB_OK;
    }
    name_list *list = allocate_compiled(build, sizeof *list);
    if (!list) return gmbi_last_failure(build->heap->errors);
    target->detail = list;
    return compile_list(build, element, source.value, list);
}

static gmb_status compile_map(const builder *build, const field *row, gmb_value value,
                              name_list *target)
{
    target->given = true;
    if (value.type == GMB_NUMBER) {
        target->otherwise = gmbi_tidy(value.number, row->element->range);
        return GMB_OK;
    }
    name_entry *map = allocate_compiled(build, value.count * sizeof(name_entry));
    if (!map) return gmbi_last_failure(build->heap->errors);
    target->at = map;
    for (size_t i = 0; i < value.count; i++) {
        if (row->by_type && gmbi_compare_names(value.map[i].key, "default") == 0)
            target->otherwise = gmbi_tidy(value.map[i].value.number, row->element->range);
        else
            CHECK(compile_entry(build, row->element, value.map[i], &map[target->count++]));
    }
    return GMB_OK;
}

static gmb_status compile_field(const builder *build, const field *row, gmb_value value,
                                void *target)
{
    switch (row->type) {
    case FIELD_NUMBER: *(double *)target = gmbi_tidy(value.number, row->range); break;
    case FIELD_TIME: *(flicks *)target = gmbi_flicks(value.number); break;
    case FIELD_BOOLEAN: *(bool *)target = value.boolean; break;
    case FIELD_CHOICE: *(unsigned *)target = (unsigned)gmbi_find_choice(row, value.string); break;
    case FIELD_FLAGS:
        for (size_t i = 0; i < value.count; i++) {
            int choice = gmbi_find_choice(row->element, value.list[i].string);
            *(unsigned *)target |= 1U << (unsigned)choice;
        }
        break;
    case FIELD_NAME: return compile_name(build, value.string, target);
    case FIELD_LIST: return compile_list(build, row, value, target);
    case FIELD_MAP: return compile_map(build, row, value, target);
    default: {
        const void *group = NULL;
        CHECK(compile_group(build, row, value, &group));
        memcpy(target, &group, sizeof group);
    }
    }
    return GMB_OK;
}

static gmb_status compile_form(const builder *build, const schema *table, gmb_value fields,
                               form_header *target)
{
    for (size_t i = 0; i < table->count; i++) {
        const field *row = &table->fields[i];
        if (!row->offset) continue;
        void *member = (char *)target + row->offset;
        const gmb_value *value = gmbi_map_find(fields, row->name);
        if (value && value->type != GMB_HOOK &&
            (row->type == FIELD_BOOLEAN || !gmbi_is_false(*value))) {
            target->given |= (uint64_t)1 << i;
            CHECK(compile_field(build, row, *value, member));
        } else if (row->type == FIELD_NUMBER) {
            *(double *)member = row->fallback.type == GMB_NIL ? UNSET : row->fallback.number;
        }
    }
    return GMB_OK;
}

static bone *index_bone(skeleton_form *skeleton, bone *index, name *spelling)
{
    uint64_t probe = spelling->key->node.hash;
    bone *found = &index[probe & skeleton->index_mask];
    while (found->key && found->key != spelling->key)
        found = &index[++probe & skeleton->index_mask];
    if (!found->key) *found = (bone){.key = spelling->key, .name = spelling, .multiplier = 1};
    return found;
}

static gmb_status index_bones(const builder *build, skeleton_form *skeleton)
{
    size_t count = skeleton->bones.count;
    for (size_t i = 0; i < skeleton->regions.count; i++)
        count += ((const name_list *)skeleton->regions.at[i].detail)->count;
    size_t size = 1;
    while (size <= count * 4)
        size *= 2;
    bone *index = allocate_compiled(build, size * sizeof(bone));
    if (!index) return gmbi_last_failure(build->heap->errors);
    skeleton->index = index;
    skeleton->index_mask = size - 1;

    for (size_t i = 0; i < skeleton->bones.count; i++) {
        bone *placed = index_bone(skeleton, index, skeleton->bones.at[i].name);
        placed->multiplier = skeleton->bones.at[i].number;
        placed->listed = true;
    }
    for (size_t i = 0; i < skeleton->regions.count; i++) {
        const name_entry *region = &skeleton->regions.at[i];
        const name_list *members = region->detail;
        for (size_t j = 0; j < members->count; j++) {
            bone *placed = index_bone(skeleton, index, members->at[j].name);
            if (!placed->region) placed->region = region->name;
        }
    }
    return GMB_OK;
}

static gmb_status finish_stat(const builder *build, definition *def)
{
    stat_form *stat = &def->stat;
    if (!gmbi_map_find(def->fields, "min")) stat->min = -GMB_MAX_AMOUNT;
    if (!gmbi_map_find(def->fields, "max")) stat->max = GMB_MAX_AMOUNT;
    if (stat->min <= stat->max) return GMB_OK;
    return FAIL(build->heap->errors, GMB_INVALID,
                "'min' (%s) in stat '%s' must be at most 'max' (%s)", NUMBER_TEXT(stat->min),
                def->name->text, NUMBER_TEXT(stat->max));
}

static gmb_status check_stat_rules(const builder *build, const definition *def, const char *key,
                                   const name_list *rules)
{
    for (size_t i = 0; i < rules->count; i++) {
        const stat_rule *rule = rules->at[i].detail;
        const char *fault = rule->stat ? NULL : "names no stat; write it as {stat = \"name\"}";
        if (rule->flat && rules == &def->type.defense &&
            (rule->cap != 100 || rule->half != UNSET || rule->half_per_damage != UNSET))
            fault = "is flat, and so takes no 'cap', 'half' or 'half_per_damage'; use two entries";
        if (fault)
            return FAIL(build->heap->errors, GMB_INVALID,
                        "entry %.0f of '%s' in damage_type '%s' %s", (double)(i + 1), key,
                        def->name->text, fault);
    }
    return GMB_OK;
}

static gmb_status finish_type(const builder *build, definition *def)
{
    const type_form *type = &def->type;
    def->traits = gmbi_trait_if(type->offense.count || type->defense.count,
                                TRAIT_USES_STATS | TRAIT_MAY_LACK_STATS);
    CHECK(check_stat_rules(build, def, "offense", &type->offense));
    return check_stat_rules(build, def, "defense", &type->defense);
}

static gmb_status finish_item(const builder *build, definition *def)
{
    const item_form *item = &def->item;
    if (gmbi_find_entry(&item->protects, gmbi_find_key(build->names, "generic")))
        return FAIL(build->heap->errors, GMB_INVALID,
                    "'protects' in %s '%s' cannot name 'generic', which is the lack of a type; "
                    "use absorption = 100 or immune = true",
                    gmb_kind_name((int)def->kind), def->name->text);
    if (item->locked && def->kind == GMB_KIND_EFFECT)
        return FAIL(
            build->heap->errors, GMB_INVALID,
            "effect '%s' cannot be 'locked', which only gear can; define it with world:item",
            def->name->text);
    bool changes_vitals = item->max_bonus.given || item->max_scale.given ||
                          item->drain_scale.given || item->recovery_scale.given;
    bool is_armor = item->absorption.given || item->reduction.given || item->protects.count > 0 ||
                    def->hooks[GMB_ABSORB];
    def->traits = gmbi_trait_if(is_armor, TRAIT_ARMOR) |
                  gmbi_trait_if(item->reduction.given, TRAIT_REDUCTION) |
                  gmbi_trait_if(item->damage_taken != 1, TRAIT_DAMAGE_TAKEN) |
                  gmbi_trait_if(item->damage_dealt != 1, TRAIT_DAMAGE_DEALT) |
                  gmbi_trait_if(item->resist.given, TRAIT_ITEM_RESIST) |
                  gmbi_trait_if(item->immune, TRAIT_IMMUNE) |
                  gmbi_trait_if(item->invulnerable, TRAIT_INVULNERABLE) |
                  gmbi_trait_if(changes_vitals, TRAIT_VITALS) |
                  gmbi_trait_if(item->protects.count > 0, TRAIT_PROTECTS) |
                  gmbi_trait_if(def->hooks[GMB_ABSORB], TRAIT_ABSORB_HOOK) |
                  gmbi_trait_if(item->covers.given, TRAIT_COVERS) |
                  gmbi_trait_if(def->hooks[GMB_PRIORITY], TRAIT_PRIORITY_HOOK);
    return GMB_OK;
}

static gmb_status finish_template(const builder *build, definition *def)
{
    const fall_form *fall = def->actor.fall;
    if (fall && fall->lethal < fall->safe)
        return FAIL(build->heap->errors, GMB_INVALID,
                    "'fall.lethal' (%s) in template '%s' must be at least 'fall.safe' (%s)",
                    NUMBER_TEXT(fall->lethal), def->name->text, NUMBER_TEXT(fall->safe));
    if (def->actor.vitals.count > UINT16_MAX)
        return FAIL(build->heap->errors, GMB_LIMIT, "template '%s' is past the limit of %d vitals",
                    def->name->text, UINT16_MAX);
    def->traits = gmbi_trait_if(def->actor.resist.given, TRAIT_TEMPLATE_RESIST);
    return GMB_OK;
}

/* Reads the definition's kind, name, fields and hooks, and fills in the rest. It refuses fields
 * that are right on their own and wrong together. */
static gmb_status compile(const builder *build, definition *def)
{
    /* Each member of the union starts with its header. */
    CHECK(compile_form(build, gmbi_schema_of(def->kind), def->fields, &def->item.fields));
    const gmb_value *data = gmbi_map_find(def->fields, "data");
    def->data = data ? *data : gmb_nil();
    CHECK(gmbi_check_data(build->heap->errors, &def->data));
    const gmb_value *formerly = gmbi_map_find(def->fields, "formerly");
    if (formerly)
        CHECK(compile_list(build, gmbi_find_field(gmbi_schema_of(def->kind), "formerly"), *formerly,
                           &def->formerly));
    for (unsigned event = 0; event < EVENT_COUNT; event++)
        if (def->hooks[event]) def->hook_mask |= EVENT_BIT(event);

    switch (gmbi_space_of(def->kind)) {
    case SPACE_STAT: return finish_stat(build, def);
    case SPACE_TYPE: return finish_type(build, def);
    case SPACE_SKELETON: return index_bones(build, &def->skeleton);
    case SPACE_ITEM: return finish_item(build, def);
    case SPACE_TEMPLATE: return finish_template(build, def);
    default: return GMB_OK;
    }
}

enum { MAX_ANCESTORS = 1024 };

/* ---- Hooks ----------------------------------------------------------------------------------- */

/* Puts each hook of the statement in front of the one that it replaces. */
static void link_hooks(const statement *declared, definition *def)
{
    bound_hook *bound = declared->hooks;
    for (size_t i = 0; i < declared->fields.count; i++) {
        const gmb_field *given = &declared->fields.map[i];
        const field *row = gmbi_find_field(gmbi_schema_of(def->kind), given->key);
        if (!row->takes_hook) continue;
        const bool is_cleared = given->value.type != GMB_HOOK;
        const bool is_emitted = row->event == GMB_ON_EMIT;
        const bound_hook **first = &def->hooks[row->event];
        if (is_cleared && !is_emitted) {
            *first = NULL;
            continue;
        }
        *bound = (bound_hook){.hook = is_cleared ? (gmb_hook){0} : given->value.hook,
                              .inherited = is_emitted ? gmbi_emitted_hook(def, given->key) : *first,
                              .next_emitted = is_emitted ? *first : NULL,
                              .origin = declared->origin,
                              .field = given->key,
                              .owner = def->name->text,
                              .kind = def->kind};
        *first = bound++;
    }
}

void gmbi_relink_hooks(const catalog_entry *entry)
{
    definition linked = {.kind = entry->definition.kind, .name = entry->definition.name};
    if (entry->definition.parent)
        memcpy(linked.hooks, entry->definition.parent->hooks, sizeof linked.hooks);
    for (const statement *declared = entry->statements; declared; declared = declared->next)
        link_hooks(declared, &linked);
}

/* ---- Building one definition-------------------------------------------------------------------
 */

/* `base` is the defining statement. Without one, the definition stands for a name that is not
 * defined. */
static void start_definition(definition *def, const catalog_entry *entry, const statement *base,
                             const definition *parent)
{
    memset(def, 0, sizeof *def);
    def->name = base ? base->name : entry->definition.name;
    def->stat_index = entry->definition.stat_index;
    def->parent = parent;
    if (!base) return;
    def->exists = true;
    def->kind = base->kind;
    def->origin = base->origin->name->text;
}

static builder builder_for(definition_catalog *catalog, definition *def)
{
    return (builder){catalog->heap, &def->storage, &catalog->names};
}

static gmb_status inherit(const builder *build, definition *def)
{
    def->fields = def->parent->fields;
    memcpy(def->hooks, def->parent->hooks, sizeof def->hooks);
    if (!def->parent->formerly.given) return GMB_OK;
    const gmb_field not_inherited[] = {{"formerly", gmb_boolean(false)}};
    return merge_fields(build, gmbi_schema_of(def->kind), &def->fields, GMB_MAP_OF(not_inherited));
}

static gmb_status apply_statement(definition_catalog *catalog, definition *def,
                                  const statement *declared)
{
    const builder build = builder_for(catalog, def);
    *catalog->work += WORK_PER_STATEMENT;
    CHECK(merge_fields(&build, gmbi_schema_of(def->kind), &def->fields, declared->fields));
    link_hooks(declared, def);
    return GMB_OK;
}

static size_t count_entries(gmb_value value)
{
    size_t count = value.type == GMB_MAP || value.type == GMB_LIST ? value.count : 0;
    for (size_t i = 0; value.type == GMB_MAP && i < value.count; i++)
        count += count_entries(value.map[i].value);
    return count;
}

/* Makes the new definition the entry's if `status` is GMB_OK, and otherwise frees it. */
static gmb_status adopt_definition(definition_catalog *catalog, catalog_entry *entry,
                                   definition *def, statement *last, gmb_status status)
{
    *catalog->work += count_entries(def->fields) * WORK_PER_FIELD;
    gmbi_arena_free(catalog->heap, status == GMB_OK ? &entry->definition.storage : &def->storage);
    if (status != GMB_OK) return status;
    entry->definition = *def;
    entry->last_applied = last;
    entry->stale = false;
    entry->version = ++catalog->clock;
    entry->parent_version = def->parent ? ((const catalog_entry *)def->parent)->version : 0;
    return GMB_OK;
}

/* Stops after `*last`. If that is NULL, it takes in all statements and sets it to the last. */
static gmb_status build_definition(definition_catalog *catalog, const catalog_entry *entry,
                                   definition *def, statement **last)
{
    const builder build = builder_for(catalog, def);
    const statement *stop = *last;
    if (def->parent) CHECK(inherit(&build, def));
    for (statement *declared = entry->statements; declared; declared = declared->next) {
        if (declared->retired) continue;
        CHECK(apply_statement(catalog, def, declared));
        *last = declared;
        if (declared == stop) break;
    }
    return compile(&build, def);
}

/* `last` is the statement to stop after, or NULL for all of them. */
static gmb_status rebuild(definition_catalog *catalog, catalog_entry *entry,
                          const catalog_entry *parent, statement *last)
{
    CHECK(gmbi_touch_entry(catalog, entry));
    definition def;
    start_definition(&def, entry, gmbi_defining_statement(entry),
                     parent ? &parent->definition : NULL);
    const gmb_status status = def.exists ? build_definition(catalog, entry, &def, &last) : GMB_OK;
    CHECK(adopt_definition(catalog, entry, &def, last, status));
    entry->first_unapplied = last ? gmbi_live_statement(last->next) : NULL;
    return GMB_OK;
}

/* Merged maps lie in the storage of the definition that is being replaced, so the new one needs
 * copies. All else in them lies in the statements. */
static gmb_status copy_maps(const builder *build, gmb_value *value)
{
    if (value->type != GMB_MAP || value->count == 0) return GMB_OK;
    gmb_field *copy = gmbi_arena_allocate(build->heap, build->storage, value->count * sizeof *copy);
    if (!copy) return gmbi_last_failure(build->heap->errors);
    value->map = memcpy(copy, value->map, value->count * sizeof *copy);
    for (size_t i = 0; i < value->count; i++)
        CHECK(copy_maps(build, &copy[i].value));
    return GMB_OK;
}

static gmb_status continue_definition(definition_catalog *catalog, catalog_entry *entry,
                                      statement *patch)
{
    definition def;
    start_definition(&def, entry, gmbi_defining_statement(entry), entry->definition.parent);
    def.fields = entry->definition.fields;
    memcpy(def.hooks, entry->definition.hooks, sizeof def.hooks);
    const builder build = builder_for(catalog, &def);
    gmb_status status = copy_maps(&build, &def.fields);
    if (status == GMB_OK) status = apply_statement(catalog, &def, patch);
    if (status == GMB_OK) status = compile(&build, &def);
    return adopt_definition(catalog, entry, &def, patch, status);
}

/* ---- Keeping definitions up to date----------------------------------------------------------- */

static bool is_built_on(const catalog_entry *entry, const catalog_entry *parent)
{
    return !entry->stale && entry->parent_version == (parent ? parent->version : 0);
}

static bool is_resolved(const catalog_entry *entry, const catalog_entry *parent)
{
    return is_built_on(entry, parent) && !entry->first_unapplied;
}

static const catalog_entry *parent_of(const catalog_entry *entry)
{
    return (const catalog_entry *)entry->definition.parent;
}

bool gmbi_continues_definition(const catalog_entry *entry, const statement *patch)
{
    if (!is_built_on(entry, parent_of(entry))) return false;
    for (const catalog_entry *above = parent_of(entry); above; above = parent_of(above))
        if (!is_resolved(above, parent_of(above))) return false;
    const statement *before = entry->last_applied;
    const statement *after = entry->first_unapplied;
    return (!before->is_patch || before->origin->rank <= patch->origin->rank) &&
           (!after || after->origin->rank > patch->origin->rank);
}

static gmb_status unknown_parent(const definition_catalog *catalog, const catalog_entry *entry,
                                 const statement *base)
{
    suggestion search = {.unknown = base->extends->text, .excluded = base->name->text};
    gmbi_consider_space(catalog, entry->space, &search);
    return FAIL(catalog->heap->errors, GMB_INVALID,
                "%s '%s' extends '%s', which is not defined%s; %s", gmb_kind_name((int)base->kind),
                base->name->text, base->extends->text, gmbi_hint(&search),
                base->origin->is_mod ? "define that first, or name its mod or pack in 'depends'"
                                     : "define that first");
}

/* `origin` is the descendant that is being resolved, and `last` is as for rebuild. */
static gmb_status resolve_entry(definition_catalog *catalog, catalog_entry *entry,
                                const catalog_entry *origin, int depth, statement *last)
{
    const statement *base = gmbi_defining_statement(entry);
    catalog_entry *parent = NULL;
    if (base && base->extends) {
        parent = gmbi_entry_of(base->extends, entry->space);
        if (!gmbi_defining_statement(parent)) return unknown_parent(catalog, entry, base);
        if (parent == origin)
            return FAIL(catalog->heap->errors, GMB_INVALID,
                        "%s '%s' cannot extend '%s': it would extend itself",
                        gmb_kind_name((int)base->kind), base->name->text, base->extends->text);
        if (depth == MAX_ANCESTORS)
            return FAIL(catalog->heap->errors, GMB_LIMIT,
                        "'%s' extends in a circle, or past the limit of %d ancestors",
                        origin->definition.name->text, MAX_ANCESTORS);
        CHECK(resolve_entry(catalog, parent, origin, depth + 1, NULL));
    }
    return is_resolved(entry, parent) ? GMB_OK : rebuild(catalog, entry, parent, last);
}

gmb_status gmbi_resolve(definition_catalog *catalog, catalog_entry *entry)
{
    return resolve_entry(catalog, entry, entry, 0, NULL);
}

gmb_status gmbi_apply_patch(definition_catalog *catalog, catalog_entry *entry, statement *patch,
                            bool continues_definition)
{
    const gmb_status status = continues_definition ? continue_definition(catalog, entry, patch)
                                                   : resolve_entry(catalog, entry, entry, 0, patch);
    /* Fields that contradict each other so far may agree once the later patches are in. */
    return status == GMB_INVALID ? gmbi_resolve(catalog, entry) : status;
}
