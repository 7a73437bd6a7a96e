#include "catalog/references.h"

typedef struct search {
    reference found;
    reference_visitor *visit;
    void *context;
} search;

static void found_name(search *walk, name_space space, const char *text)
{
    if (space == SPACE_NONE) return;
    walk->found.space = space;
    walk->found.text = text;
    walk->visit(walk->context, &walk->found);
}

static void visit_field(search *walk, const field *row, gmb_value value)
{
    if (value.type == GMB_STRING) found_name(walk, row->refers_to, value.string);
    for (size_t i = 0; value.type == GMB_LIST && i < value.count; i++)
        visit_field(walk, row->element, value.list[i]);
    for (size_t i = 0; value.type == GMB_MAP && i < value.count; i++) {
        const gmb_field *entry = &value.map[i];
        if (row->type == FIELD_GROUP) {
            visit_field(walk, gmbi_find_field(row->group, entry->key), entry->value);
            continue;
        }
        bool is_default = row->by_type && gmbi_compare_names(entry->key, "default") == 0;
        if (!is_default && !gmbi_is_false(entry->value))
            found_name(walk, row->refers_to, entry->key);
    }
}

void gmbi_visit_references(const statement *declared, reference_visitor *visit, void *context)
{
    search walk = {{.from = declared}, visit, context};
    if (declared->is_patch || declared->extends) {
        walk.found.field = declared->is_patch ? "patch" : "extends";
        found_name(&walk, gmbi_space_of(declared->kind),
                   (declared->is_patch ? declared->name : declared->extends)->text);
    }
    for (size_t i = 0; i < declared->fields.count; i++) {
        const gmb_field *given = &declared->fields.map[i];
        walk.found.field = given->key;
        visit_field(&walk, gmbi_find_field(gmbi_schema_of(declared->kind), given->key),
                    given->value);
    }
}
