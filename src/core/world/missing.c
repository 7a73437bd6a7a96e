#include "world/missing.h"

#include "world/describe.h"

#include <stdio.h>
#include <string.h>

enum { MOST_NAMED = 8, LIST_SIZE = MOST_NAMED * (GMB_MAX_NAME + 8) + 32 };

static void write_list(char list[LIST_SIZE], gmb_value names)
{
    size_t used = 0;
    for (size_t i = 0; i < names.count && i < MOST_NAMED; i++, used = strlen(list))
        (void)snprintf(list + used, LIST_SIZE - used, "%s'%s'", i ? ", " : "",
                       names.list[i].string);
    if (names.count > MOST_NAMED)
        (void)snprintf(list + used, LIST_SIZE - used, " and %.0f more",
                       (double)(names.count - MOST_NAMED));
}

gmb_status gmbi_report_missing(gmb_world *world, const array *missing, gmb_value *dropped,
                               const char *needer, const char *alternative)
{
    world->scratch.listed_names.count = 0;
    for (size_t i = 0; i < missing->count; i++)
        CHECK(gmbi_list_name(world, ((const name *const *)missing->entries)[i]));
    const gmb_value names = gmbi_sorted_names(world);
    if (dropped) *dropped = names;
    if (dropped || names.count == 0) return GMB_OK;

    char list[LIST_SIZE] = "";
    write_list(list, names);
    return FAIL(&world->errors, GMB_BAD_SAVE,
                "%s needs definitions that are missing: %s; load their mods first%s", needer, list,
                alternative);
}
