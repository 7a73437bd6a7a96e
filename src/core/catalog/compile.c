#include "catalog/compile.h"

#include "base/data.h"

#include <string.h>

static gmb_status compile_form(const builder *build, const schema *table, gmb_value fields,
                               form_header *target);

static void *allocate(const builder *build, size_t size)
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
    form_header *group = allocate(build, row->group->form_size);
    if (!group) return gmbi_last_failure(build->heap->errors);
    *target = group;
    return compile_form(build, row->group, value, group);
}

static gmb_status compile_list(const builder *build, const field *row, gmb_value value,
                               name_list *target)
{
    name_entry *list = allocate(build, value.count * sizeof(name_entry));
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
    name_list *list = allocate(build, sizeof *list);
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
    name_entry *map = allocate(build, value.count * sizeof(name_entry));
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

static bone *place_bone(skeleton_form *skeleton, bone *index, name *spelling)
{
    uint64_t probe = spelling->key->node.hash;
    bone *place = &index[probe & skeleton->index_mask];
    while (place->key && place->key != spelling->key)
        place = &index[++probe & skeleton->index_mask];
    if (!place->key) *place = (bone){.key = spelling->key, .name = spelling, .multiplier = 1};
    return place;
}

static gmb_status index_bones(const builder *build, skeleton_form *skeleton)
{
    size_t count = skeleton->bones.count;
    for (size_t i = 0; i < skeleton->regions.count; i++)
        count += ((const name_list *)skeleton->regions.at[i].detail)->count;
    size_t size = 1;
    while (size <= count * 4)
        size *= 2;
    bone *index = allocate(build, size * sizeof(bone));
    if (!index) return gmbi_last_failure(build->heap->errors);
    skeleton->index = index;
    skeleton->index_mask = size - 1;

    for (size_t i = 0; i < skeleton->bones.count; i++) {
        bone *placed = place_bone(skeleton, index, skeleton->bones.at[i].name);
        placed->multiplier = skeleton->bones.at[i].number;
        placed->listed = true;
    }
    for (size_t i = 0; i < skeleton->regions.count; i++) {
        const name_entry *region = &skeleton->regions.at[i];
        const name_list *members = region->detail;
        for (size_t j = 0; j < members->count; j++) {
            bone *placed = place_bone(skeleton, index, members->at[j].name);
            if (!placed->region) placed->region = region->name;
        }
    }
    return GMB_OK;
}

static gmb_status finish_stat(const builder *build, definition *form)
{
    stat_form *stat = &form->stat;
    if (!gmbi_map_find(form->fields, "min")) stat->min = -GMB_MAX_AMOUNT;
    if (!gmbi_map_find(form->fields, "max")) stat->max = GMB_MAX_AMOUNT;
    if (stat->min <= stat->max) return GMB_OK;
    return FAIL(build->heap->errors, GMB_INVALID,
                "'min' (%s) in stat '%s' must be at most 'max' (%s)", NUMBER_TEXT(stat->min),
                form->name->text, NUMBER_TEXT(stat->max));
}

static gmb_status check_stat_rules(const builder *build, const definition *form, const char *key,
                                   const name_list *rules)
{
    for (size_t i = 0; i < rules->count; i++) {
        const stat_rule *rule = rules->at[i].detail;
        const char *fault = rule->stat ? NULL : "names no stat; write it as {stat = \"name\"}";
        if (rule->flat && rules == &form->type.defense &&
            (rule->cap != 100 || rule->half != UNSET || rule->half_per_damage != UNSET))
            fault = "is flat, and so takes no 'cap', 'half' or 'half_per_damage'; use two entries";
        if (fault)
            return FAIL(build->heap->errors, GMB_INVALID,
                        "entry %.0f of '%s' in damage_type '%s' %s", (double)(i + 1), key,
                        form->name->text, fault);
    }
    return GMB_OK;
}

static gmb_status finish_type(const builder *build, definition *form)
{
    const type_form *type = &form->type;
    form->traits = gmbi_trait_if(type->offense.count || type->defense.count,
                                 TRAIT_USES_STATS | TRAIT_MAY_LACK_STATS);
    CHECK(check_stat_rules(build, form, "offense", &type->offense));
    return check_stat_rules(build, form, "defense", &type->defense);
}

static gmb_status finish_item(const builder *build, definition *form)
{
    const item_form *item = &form->item;
    if (gmbi_find_entry(&item->protects, gmbi_find_key(build->names, "generic")))
        return FAIL(build->heap->errors, GMB_INVALID,
                    "'protects' in %s '%s' cannot name 'generic', which is the lack of a type; "
                    "use absorption = 100 or immune = true",
                    gmb_kind_name((int)form->kind), form->name->text);
    bool changes_vitals = item->max_bonus.given || item->max_scale.given ||
                          item->drain_scale.given || item->recovery_scale.given;
    bool is_armor = item->absorption.given || item->reduction.given || item->protects.count > 0 ||
                    form->hooks[GMB_ABSORB];
    form->traits = gmbi_trait_if(is_armor, TRAIT_ARMOR) |
                   gmbi_trait_if(item->reduction.given, TRAIT_REDUCTION) |
                   gmbi_trait_if(item->damage_taken != 1, TRAIT_DAMAGE_TAKEN) |
                   gmbi_trait_if(item->damage_dealt != 1, TRAIT_DAMAGE_DEALT) |
                   gmbi_trait_if(item->resist.given, TRAIT_ITEM_RESIST) |
                   gmbi_trait_if(item->immune, TRAIT_IMMUNE) |
                   gmbi_trait_if(item->invulnerable, TRAIT_INVULNERABLE) |
                   gmbi_trait_if(changes_vitals, TRAIT_VITALS) |
                   gmbi_trait_if(item->protects.count > 0, TRAIT_PROTECTS) |
                   gmbi_trait_if(item->absorption.count > 0, TRAIT_ABSORBS_BY_TYPE) |
                   gmbi_trait_if(form->hooks[GMB_ABSORB], TRAIT_ABSORB_HOOK) |
                   gmbi_trait_if(item->covers.given, TRAIT_COVERS) |
                   gmbi_trait_if(form->hooks[GMB_PRIORITY], TRAIT_PRIORITY_HOOK);
    return GMB_OK;
}

static gmb_status finish_template(const builder *build, definition *form)
{
    const fall_form *fall = form->actor.fall;
    if (fall && fall->lethal < fall->safe)
        return FAIL(build->heap->errors, GMB_INVALID,
                    "'fall.lethal' (%s) in template '%s' must be at least 'fall.safe' (%s)",
                    NUMBER_TEXT(fall->lethal), form->name->text, NUMBER_TEXT(fall->safe));
    if (form->actor.vitals.count > UINT16_MAX)
        return FAIL(build->heap->errors, GMB_LIMIT, "template '%s' is past the limit of %d vitals",
                    form->name->text, UINT16_MAX);
    form->traits = gmbi_trait_if(form->actor.resist.given, TRAIT_TEMPLATE_RESIST);
    return GMB_OK;
}

gmb_status gmbi_compile(const builder *build, definition *form)
{
    /* Each member of the union starts with its header. */
    CHECK(compile_form(build, gmbi_schema_of(form->kind), form->fields, &form->item.fields));
    const gmb_value *data = gmbi_map_find(form->fields, "data");
    form->data = data ? *data : gmb_nil();
    CHECK(gmbi_check_data(build->heap->errors, &form->data));
    const gmb_value *formerly = gmbi_map_find(form->fields, "formerly");
    if (formerly)
        CHECK(compile_list(build, gmbi_find_field(gmbi_schema_of(form->kind), "formerly"),
                           *formerly, &form->formerly));
    for (unsigned event = 0; event < EVENT_COUNT; event++)
        if (form->hooks[event]) form->hook_mask |= EVENT_BIT(event);

    switch (gmbi_space_of(form->kind)) {
    case SPACE_STAT: return finish_stat(build, form);
    case SPACE_TYPE: return finish_type(build, form);
    case SPACE_SKELETON: return index_bones(build, &form->skeleton);
    case SPACE_ITEM: return finish_item(build, form);
    case SPACE_TEMPLATE: return finish_template(build, form);
    default: return GMB_OK;
    }
}
