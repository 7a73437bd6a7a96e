/* Reading a list or map of parts, as a script writes one. */
#ifndef GMBI_PART_LIST_H
#define GMBI_PART_LIST_H

#include "base/value.h"
#include "state/world.h"

typedef struct part_list {
    size_t count;
    gmb_part at[GMB_MAX_PARTS]; /* each has a defined type */
} part_list;

/* `allowed` is the range of an amount. The list may come out empty. */
gmb_status gmbi_read_part_list(gmb_world *world, gmb_value value, range allowed, part_list *list);

gmb_status gmbi_refuse_part_count(gmb_world *world, size_t count);

#endif
