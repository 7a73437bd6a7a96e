#include "world/loading.h"

#include "catalog/layers.h"
#include "catalog/statements.h"
#include "catalog/transaction.h"
#include "state/access.h"
#include "state/call.h"
#include "state/faults.h"
#include "state/hooks.h"
#include "state/listeners.h"
#include "world/actor_updates.h"

#include <string.h>

static gmb_status prepare_commit(gmb_world *world)
{
    if (world->catalog.inner_load_failed)
        return FAIL(&world->errors, GMB_INVALID, "a load inside this one failed, so it fails too");
    CHECK(gmbi_prepare_catalog(&world->catalog));
    CHECK(gmbi_prepare_actor_updates(world));
    return gmbi_loses_a_mod(&world->catalog) ? gmbi_check_needs(&world->catalog) : GMB_OK;
}

/* The load is over, so a listener that fails here cannot fail it. That failure goes to the world's
 * `warn` function. */
static void give_held_warnings(gmb_world *world)
{
    array held = world->held_warnings;
    world->held_warnings = (array){0};
    gmb_status status = world->errors.status;
    char message[LINE_SIZE];
    gmbi_format(message, sizeof message, "%s", world->errors.message);

    for (size_t done = 0; done < held.count; done += strlen((char *)held.entries + done) + 1)
        gmbi_warn(world, (char *)held.entries + done);
    if (gmbi_finish(world) != GMB_OK && world->warn)
        world->warn(world->warn_context, world->errors.message);
    gmbi_array_free(&world->heap, &held);
    gmbi_report(&world->errors, status, "%s", message);
}

static void end_outermost_load(gmb_world *world, bool keep)
{
    const actor_updates updates = gmbi_plan_actor_updates(&world->catalog);
    gmbi_end_load_of_listeners(world, keep);
    gmbi_end_catalog_load(&world->catalog, keep);
    gmbi_update_world_hooks(world);
    if (keep) gmbi_update_actors(world, updates);
    gmbi_end_cause(world);
    if (world->held_warnings.count) give_held_warnings(world);
}

/* Returns whether that was the outermost. */
static bool leave_load(definition_catalog *catalog)
{
    if (catalog->loading_mod && catalog->loading_mod->load_depth == catalog->load_depth)
        catalog->loading_mod = catalog->loading_mod->enclosing;
    return --catalog->load_depth == 0;
}

gmb_status gmbi_begin_load(gmb_world *world, const char *action)
{
    CHECK(gmbi_allow(world, NOT_IN_HOOK | NOT_IN_TRY, action));
    if (world->catalog.load_depth++ > 0) return GMB_OK;
    world->catalog.clock_before_load = world->catalog.clock;
    world->first_listener_of_load = world->listeners.next_number;
    gmbi_end_cause(world);
    return GMB_OK;
}

gmb_status gmb_load_begin(gmb_world *world)
{
    return gmbi_begin_load(world, "load");
}

gmb_status gmb_load_commit(gmb_world *world)
{
    if (!world) return GMB_INVALID;
    if (!world->catalog.load_depth)
        return FAIL(&world->errors, GMB_INVALID, "there is no load to commit; call gmb_load_begin");
    if (!leave_load(&world->catalog)) return GMB_OK;
    gmb_status status = prepare_commit(world);
    end_outermost_load(world, status == GMB_OK);
    return status;
}

void gmb_load_cancel(gmb_world *world)
{
    if (!world || !world->catalog.load_depth) return;
    if (leave_load(&world->catalog))
        end_outermost_load(world, false);
    else
        world->catalog.inner_load_failed = true;
}

static gmb_status declare(gmb_world *world, declaration request)
{
    const bool is_outermost = world && !world->catalog.load_depth;
    if (world && world->catalog.loading_mod && request.action == REDEFINE) request.action = DEFINE;
    CHECK(gmbi_begin_load(world, request.action == PATCH ? "patch" : "define"));
    statement *declared = gmbi_declare(&world->catalog, &request);
    /* A refused redefinition has already withdrawn what it was to replace. */
    if (!declared && (is_outermost || request.action == REDEFINE)) {
        gmb_load_cancel(world);
        return gmbi_failed(world);
    }
    /* A refused statement leaves nothing behind, so it does not spoil the load around it. */
    CHECK(gmb_load_commit(world));
    if (!declared) return gmbi_failed(world);
    declared->owns_hooks = true;
    return GMB_OK;
}

gmb_status gmb_define(gmb_world *world, gmb_kind kind, const char *text, gmb_value fields,
                      const char *where)
{
    return declare(world, (declaration){DEFINE, kind, text, fields, where});
}

gmb_status gmb_redefine(gmb_world *world, gmb_kind kind, const char *text, gmb_value fields,
                        const char *where)
{
    return declare(world, (declaration){REDEFINE, kind, text, fields, where});
}

gmb_status gmb_patch(gmb_world *world, gmb_kind kind, const char *text, gmb_value fields,
                     const char *where)
{
    return declare(world, (declaration){PATCH, kind, text, fields, where});
}
