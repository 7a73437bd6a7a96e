/* The checks with which a public call begins, and the queue that runs before it returns. */
#ifndef GMBI_CALL_H
#define GMBI_CALL_H

#include "state/gmb_world.h"

enum { NOT_IN_HOOK = 1U << 0U, NOT_IN_TRY = 1U << 1U, NOT_IN_LOAD = 1U << 2U };

gmb_status gmbi_refuse(gmb_world *world, unsigned situations, const char *action);

/* Fails if there is no world, or it is in one of `situations`. `action` names the call. */
static inline gmb_status gmbi_allow(gmb_world *world, unsigned situations, const char *action)
{
    if (!world) return GMB_INVALID;
    unsigned now = (world->call.frame ? NOT_IN_HOOK : 0U) | (world->try_depth ? NOT_IN_TRY : 0U) |
                   (world->catalog.load_depth ? NOT_IN_LOAD : 0U);
    return now & situations ? gmbi_refuse(world, now & situations, action) : GMB_OK;
}

/* The status or value of the failure just recorded. `world` may be NULL. */
static inline gmb_status gmbi_failed(const gmb_world *world)
{
    return world ? gmbi_last_failure(&world->errors) : GMB_INVALID;
}

gmb_value gmbi_failed_value(const gmb_world *world);

/* For a question, which is pointless without a place for its answer. */
static inline gmb_status gmbi_check_output(gmb_world *world, const void *output)
{
    if (!world) return GMB_INVALID;
    return output ? GMB_OK
                  : FAIL(&world->errors, GMB_INVALID, "the pointer for the result is NULL");
}

SELDOM_CALLED void gmbi_report_missing_actor(gmb_world *world, gmb_actor handle, const char *role);

/* `role` is "actor", "source" or the like. */
static ALWAYS_INLINE actor_state *gmbi_read_actor(gmb_world *world, gmb_actor handle,
                                                  const char *role)
{
    if (!world) return NULL;
    actor_state *actor = gmbi_find_actor(world, handle);
    if (actor && !world->catalog.load_depth) return actor;
    gmbi_report_missing_actor(world, handle, role);
    return NULL;
}

item_state *gmbi_read_item(gmb_world *world, gmb_item handle);

/* These two also touch the actor or item, so that it may be written. */
actor_state *gmbi_edit_actor(gmb_world *world, gmb_actor handle);
item_state *gmbi_edit_item(gmb_world *world, gmb_item handle);

/* A source may be none, and then `*source` is NULL. */
static ALWAYS_INLINE gmb_status gmbi_read_source(gmb_world *world, gmb_actor handle,
                                                 actor_state **source)
{
    *source = handle.serial ? gmbi_read_actor(world, handle, "source") : NULL;
    return *source || !handle.serial ? GMB_OK : gmbi_failed(world);
}

/* Like gmbi_check_data, and the actors in it must exist. */
gmb_status gmbi_read_data(gmb_world *world, gmb_value *fields);

/* The time that lies `seconds` from now. One that the clock could not reach is refused. */
gmb_status gmbi_read_deadline(gmb_world *world, gmb_value seconds, range allowed, const char *what,
                              flicks *deadline);

static inline bool gmbi_owns_name(const gmb_world *world, gmb_name spelling)
{
    return spelling->owner == &world->catalog.names;
}

SELDOM_CALLED gmb_status gmbi_refuse_foreign_name(gmb_world *world, gmb_name spelling);

/* `spelling` may be NULL. */
static inline gmb_status gmbi_check_interned(gmb_world *world, gmb_name spelling)
{
    return !spelling || gmbi_owns_name(world, spelling) ? GMB_OK
                                                        : gmbi_refuse_foreign_name(world, spelling);
}

static ALWAYS_INLINE const definition *gmbi_read_definition(gmb_world *world, gmb_name spelling,
                                                            name_space space)
{
    if (gmbi_check_interned(world, spelling) != GMB_OK) return NULL;
    const definition *found = gmbi_defined(spelling, space);
    if (!found) gmbi_report_unknown(&world->catalog, space, spelling->text);
    return found;
}

/* Whether the stats that the type names are defined. If not, it says which is missing. */
bool gmbi_has_its_stats(gmb_world *world, const definition *type);

static ALWAYS_INLINE const definition *gmbi_read_type(gmb_world *world, gmb_name spelling)
{
    const definition *type =
        spelling ? gmbi_read_definition(world, spelling, SPACE_TYPE) : world->generic;
    if (RARELY(type && type->traits & TRAIT_MAY_LACK_STATS) && !gmbi_has_its_stats(world, type))
        return NULL;
    return type;
}

/* The first returns those that it could pin, which the second must get. */
pins gmbi_pin(gmb_world *world, pins wanted);
void gmbi_unpin(gmb_world *world, pins held);

/* Call before an item changes hands. */
void gmbi_move_pins(gmb_world *world, const item_state *item, actor_state *new_owner);

/* From a hook: counts one more follow-up, and says whether it may be queued. */
bool gmbi_may_defer(gmb_world *world);
void gmbi_defer(gmb_world *world, deferred *job);

/* Frees the removed items and the destroyed actors that are not pinned. No hit or hook may be
 * running, and what "destroy" listeners queue is left for gmbi_run_queue. */
void gmbi_sweep(gmb_world *world);

/* Sweeps and runs the queue until it is empty. */
void gmbi_run_queue(gmb_world *world);

gmb_status gmbi_finish_outer_call(gmb_world *world);

/* Every call that can reach a hook or remove something returns through this. */
static inline gmb_status gmbi_finish(gmb_world *world)
{
    return world->call.unfinished && !world->call.frame ? gmbi_finish_outer_call(world) : GMB_OK;
}

/* The same for a call that may have failed after hooks ran: the failure comes first. */
gmb_status gmbi_finish_with(gmb_world *world, gmb_status status);

/* For a call that may have noted a slip or ended a try, and does not go through gmbi_finish after
 * that. It returns `status`, or the failure of a listener. */
gmb_status gmbi_tell_slips(gmb_world *world, gmb_status status);

/* Lints the name or tag of a question, once that is answered, since listeners may run. */
SELDOM_CALLED void gmbi_check_label(gmb_world *world, unsigned kinds, const char *label);

#endif
