#include "catalog/merge.h"

#include <string.h>

static gmb_status merge_value(const builder *build, const field *row, gmb_value *value,
                              gmb_value over);

/* Inserts in order the defaults of the rows that are missing, and returns the new count. */
static size_t add_defaults(const schema *table, gmb_field *merged, size_t count)
{
    for (const field *row = table->fields; row < table->fields + table->count; row++) {
        if (row->fallback.type == GMB_NIL) continue;
        size_t place = 0;
        while (place < count && strcmp(merged[place].key, row->name) < 0)
            place++;
        if (place < count && strcmp(merged[place].key, row->name) == 0) continue;
        memmove(merged + place + 1, merged + place, (count++ - place) * sizeof *merged);
        merged[place] = (gmb_field){row->name, row->fallback};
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

gmb_status gmbi_merge_fields(const builder *build, const schema *table, gmb_value *fields,
                             gmb_value over)
{
    const field whole = {.type = FIELD_GROUP, .group = table};
    return merge_keyed(build, &whole, fields, over);
}
