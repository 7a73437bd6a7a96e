#include "world/options.h"

#include <string.h>

const char *gmbi_option_name(const option_table *table, int index)
{
    size_t left = (size_t)index;
    if (left < table->own_count) return table->own[left];
    left -= table->own_count;
    for (size_t i = 0; i < table->fields->count; i++)
        if (table->fields->rows[i].writable && left-- == 0) return table->fields->rows[i].name;
    return NULL;
}

/* NULL if there is no such option. */
static const gmb_value **place_for(const option_table *table, const char *key, given_options *given)
{
    for (size_t i = 0; i < table->own_count; i++)
        if (strcmp(table->own[i], key) == 0) return &given->own[i];
    for (size_t i = 0; i < table->fields->count; i++) {
        const instance_field *row = &table->fields->rows[i];
        if (row->writable && strcmp(row->name, key) == 0) return &given->fields[i];
    }
    return NULL;
}

gmb_status gmbi_sort_options(gmb_world *world, const option_table *table, gmb_value options,
                             given_options *given)
{
    *given = (given_options){{NULL}, {NULL}};
    CHECK(gmbi_check_map(&world->errors, &options, table->what));
    for (const gmb_field *option = options.map; options.count > 0; options.count--, option++) {
        if (option->value.type == GMB_NIL) continue;
        const gmb_value **place = place_for(table, option->key, given);
        if (place) {
            *place = &option->value;
            continue;
        }
        suggestion search = {.unknown = option->key};
        for (int i = 0; gmbi_option_name(table, i); i++)
            gmbi_consider(&search, gmbi_option_name(table, i));
        return FAIL(&world->errors, GMB_INVALID, "unknown option '%.80s' of %s%s", option->key,
                    table->call, gmbi_hint(&search));
    }
    return GMB_OK;
}
