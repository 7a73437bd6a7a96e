/* Doing things and taking them back. */
#include "combat/hit.h"
#include "combat/hit_arguments.h"
#include "odds/path.h"
#include "state/call.h"
#include "state/journal.h"

gmb_status gmb_try_begin(gmb_world *world)
{
    CHECK(gmbi_allow(world, NOT_IN_HOOK | NOT_IN_LOAD, "try"));
    return gmbi_begin_try(world);
}

gmb_status gmb_try_end(gmb_world *world)
{
    CHECK(gmbi_allow(world, NOT_IN_HOOK, "end a try"));
    if (!world->try_depth || (world->path && world->path->try_depth == world->try_depth))
        return FAIL(&world->errors, GMB_INVALID, "there is no try to end; call gmb_try_begin");
    gmbi_undo_try(world);
    return GMB_OK;
}

static gmb_status run_and_undo(gmb_world *world, hit_state *hit)
{
    CHECK(gmbi_begin_try(world));
    world->options.trace = hit->traced = true;
    world->call.previewed = hit->record;
    gmb_status status = gmbi_run_hit(world, hit, ENTER_AT_GATE);
    hit->record->shown.finished = true;
    status = gmbi_finish_with(world, status);
    world->call.previewed = NULL;
    gmbi_undo_try(world);
    return status;
}

gmb_status gmb_actor_preview_parts(gmb_world *world, gmb_actor target, const gmb_part *parts,
                                   size_t part_count, gmb_name bone_name,
                                   const gmb_hit_options *options, const gmb_hit **result)
{
    CHECK(gmbi_check_output(world, result));
    *result = NULL;
    CHECK(gmbi_allow(world, NOT_IN_HOOK | NOT_IN_LOAD, "preview"));
    hit_state hit;
    CHECK(gmbi_read_hit(world, &hit, target, parts, part_count, bone_name, options));
    CHECK(gmbi_provide_record(world, &hit));

    const gmb_hit *shown = &hit.record->shown;
    gmb_hit_keep(world, shown);
    gmb_status status = run_and_undo(world, &hit);
    gmbi_close_hit(world, &hit);
    if (status == GMB_OK || status == GMB_HOOK_FAILED)
        *result = shown;
    else
        gmb_hit_release(world, shown);
    return status;
}

gmb_status gmb_actor_preview(gmb_world *world, gmb_actor target, double amount, gmb_name type,
                             gmb_name bone_name, const gmb_hit_options *options,
                             const gmb_hit **result)
{
    const gmb_part whole = {amount, type};
    return gmb_actor_preview_parts(world, target, &whole, 1, bone_name, options, result);
}
