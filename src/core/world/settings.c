/* The world's own fields. */
#include "state/access.h"
#include "state/instance_fields.h"

gmb_value gmb_world_get(gmb_world *world, gmb_world_field which)
{
    const instance_field *row =
        world ? gmbi_field_row(world, &gmbi_world_fields, (int)which) : NULL;
    if (!row) return gmbi_failed_value(world);
    switch (which) {
    case GMB_WORLD_MEMORY: return gmb_number((double)world->heap.used);
    case GMB_WORLD_NEXT_ID: return gmb_number((double)world->state.values.next_id);
    default: return gmbi_load_field(row, (const char *)world + row->offset);
    }
}

gmb_status gmb_world_set(gmb_world *world, gmb_world_field which, gmb_value value)
{
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "change the world's settings"));
    const instance_field *row = gmbi_writable_row(world, &gmbi_world_fields, (int)which);
    if (!row) return gmbi_failed(world);
    field_value setting;
    CHECK(gmbi_read_field(world, row, value, &setting));
    gmbi_store_field(row, world, 0, &setting);
    if (world->call.previewed) world->options.trace = true;
    return GMB_OK;
}
