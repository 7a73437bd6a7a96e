#include "state/call.h"

#include "state/actor.h"
#include "state/hooks.h"
#include "state/journal.h"
#include "state/lint.h"
#include "state/listeners.h"

#include <string.h>

/* ---- Beginning a call ------------------------------------------------------------------------ */

gmb_status gmbi_refuse(gmb_world *world, unsigned situations, const char *action)
{
    const char *where = "while a mod loads; do it in a hook, or in the game after the load";
    if (situations & NOT_IN_TRY)
        where = "inside try, which could not undo it; do it before or after";
    if (situations & NOT_IN_HOOK) where = "inside a hook or listener; do it after the call returns";
    return FAIL(&world->errors, GMB_FORBIDDEN, "cannot %s %s", action, where);
}

gmb_value gmbi_failed_value(const gmb_world *world)
{
    return gmb_failure(gmb_message(world));
}

const char *gmb_message(const gmb_world *world)
{
    return world ? world->errors.message : "the world is NULL";
}

static void report_bad_handle(gmb_world *world, const pool *slots, uint32_t slot, uint32_t serial,
                              const char *role, const char *fate)
{
    if (!serial)
        gmbi_report(&world->errors, GMB_INVALID, "the %s is missing", role);
    else if (gmbi_pool_issued(slots, slot, serial))
        gmbi_report(&world->errors, GMB_STALE,
                    "the %s was %s and is no longer valid; check 'valid' first", role, fate);
    else
        gmbi_report(
            &world->errors, GMB_STALE,
            "the %s is not one of this world's; use a handle only with the world that made it",
            role);
}

void gmbi_report_missing_actor(gmb_world *world, gmb_actor handle, const char *role)
{
    if (gmbi_allow(world, NOT_IN_LOAD, "touch actors") == GMB_OK)
        report_bad_handle(world, &world->state.actors, handle.slot, handle.serial, role,
                          "destroyed");
}

item_state *gmbi_read_item(gmb_world *world, gmb_item handle)
{
    if (gmbi_allow(world, NOT_IN_LOAD, "touch items") != GMB_OK) return NULL;
    item_state *item = gmbi_find_item(world, handle);
    if (!item)
        report_bad_handle(world, &world->state.items, handle.slot, handle.serial, "item",
                          "removed");
    return item;
}

actor_state *gmbi_edit_actor(gmb_world *world, gmb_actor handle)
{
    actor_state *actor = gmbi_read_actor(world, handle, "actor");
    return actor && gmbi_touch(world, actor) == GMB_OK ? actor : NULL;
}

item_state *gmbi_edit_item(gmb_world *world, gmb_item handle)
{
    item_state *item = gmbi_read_item(world, handle);
    return item && gmbi_touch_item(world, item) == GMB_OK ? item : NULL;
}

gmb_status gmbi_read_data(gmb_world *world, gmb_value *fields)
{
    CHECK(gmbi_check_data(&world->errors, fields));
    for (size_t i = 0; i < fields->count; i++) {
        const gmb_value *value = &fields->map[i].value;
        if (value->type == GMB_ACTOR && !gmbi_read_actor(world, value->actor, "actor in the data"))
            return gmbi_failed(world);
    }
    return GMB_OK;
}

gmb_status gmbi_read_deadline(gmb_world *world, gmb_value seconds, range allowed, const char *what,
                              flicks *deadline)
{
    CHECK(gmbi_check_number(&world->errors, seconds, allowed, what));
    *deadline = gmbi_later(gmbi_now(world), gmbi_flicks(seconds.number));
    if (*deadline != NEVER) return GMB_OK;
    return FAIL(&world->errors, GMB_LIMIT,
                "%s (%s s) would overflow the world's time, which is limited to 414 years", what,
                NUMBER_TEXT(seconds.number));
}

gmb_status gmbi_refuse_foreign_name(gmb_world *world, gmb_name spelling)
{
    return FAIL(&world->errors, GMB_INVALID,
                "the name '%s' belongs to another world; intern it in this one", spelling->text);
}

static inline const name *missing_stat(const name_list *rules)
{
    for (size_t i = 0; i < rules->count; i++) {
        const name *stat = ((const stat_rule *)rules->at[i].detail)->stat;
        if (!gmbi_defined(stat, SPACE_STAT)) return stat;
    }
    return NULL;
}

bool gmbi_has_its_stats(gmb_world *world, const definition *type)
{
    const name *missing = missing_stat(&type->type.offense);
    if (!missing) missing = missing_stat(&type->type.defense);
    if (!missing) {
        /* A stat that is in use cannot be dropped, except by cancelling the load that made it. */
        if (!world->catalog.load_depth)
            gmbi_entry_of(type->name, SPACE_TYPE)->definition.traits &=
                ~(unsigned)TRAIT_MAY_LACK_STATS;
        return true;
    }
    gmbi_report_unknown(&world->catalog, SPACE_STAT, missing->text);
    gmbi_report(&world->errors, GMB_INVALID, "in damage type '%s': %s", type->name->text,
                world->errors.message);
    return false;
}

/* ---- Finishing a call ------------------------------------------------------------------------ */

pins gmbi_pin(gmb_world *world, pins wanted)
{
    actor_state *source = gmbi_find_actor(world, wanted.source);
    item_state *item = gmbi_find_item(world, wanted.item);
    if (source == world->call.being_destroyed) source = NULL;
    if (item && item->owner == world->call.being_destroyed) item = NULL;
    if (source) source->pins++;
    if (item) {
        item->pins++;
        item->owner->pins++;
    }
    return (pins){gmbi_actor_handle(source), gmbi_item_handle(item)};
}

static void unpin_actor(gmb_world *world, actor_state *actor, uint32_t count)
{
    actor->pins -= count;
    if (actor->pins || !actor->lingers) return;
    actor->lingers = false;
    gmbi_slot_push(&world->call.actors_to_destroy, &actor->handle);
}

void gmbi_unpin(gmb_world *world, pins held)
{
    if (held.source.serial) unpin_actor(world, gmbi_find_actor(world, held.source), 1);
    if (!held.item.serial) return;
    item_state *item = gmbi_find_item(world, held.item);
    unpin_actor(world, item->owner, 1);
    if (--item->pins || !item->lingers) return;
    item->lingers = false;
    gmbi_slot_push(&world->call.removed_items, &item->handle);
}

void gmbi_move_pins(gmb_world *world, const item_state *item, actor_state *new_owner)
{
    new_owner->pins += item->pins;
    unpin_actor(world, item->owner, item->pins);
}

bool gmbi_may_defer(gmb_world *world)
{
    return gmbi_extend_chain(world, world->call.frame->hook);
}

void gmbi_defer(gmb_world *world, deferred *job)
{
    call_state *call = &world->call;
    job->pinned = gmbi_pin(world, job->pinned);
    job->next = NULL;
    job->depth = call->depth + 1;
    *(call->first_job ? &call->last_job->next : &call->first_job) = job;
    call->last_job = job;
    call->queued_moves += job->moved_item.serial != 0;
}

static void run_job(gmb_world *world, deferred **link, deferred *previous)
{
    call_state *call = &world->call;
    deferred *job = *link;
    *link = job->next;
    if (call->last_job == job) call->last_job = previous;
    call->queued_moves -= job->moved_item.serial != 0;
    call->depth = job->depth;
    const pins held = job->pinned;
    job->run(world, job);
    gmbi_unpin(world, held);
}

/* So a hook can hand on an actor's gear and then destroy the actor. */
static void run_moves_from(gmb_world *world, const actor_state *actor)
{
    const uint32_t depth = world->call.depth;
    deferred *previous = NULL;
    for (deferred **link = &world->call.first_job; *link;) {
        const gmb_item moved = (*link)->moved_item;
        const item_state *item = moved.serial ? gmbi_find_item(world, moved) : NULL;
        if (item && item->owner == actor) {
            run_job(world, link, previous);
        } else {
            previous = *link;
            link = &previous->next;
        }
    }
    world->call.depth = depth;
}

static void destroy(gmb_world *world, actor_state *actor)
{
    call_state *call = &world->call;
    call->being_destroyed = actor;
    call->in_destroy_listener = true;
    if (!actor->destroy_is_silent) gmbi_fire(world, GMB_ON_DESTROY, actor, NULL);
    call->in_destroy_listener = false;
    if (call->queued_moves) run_moves_from(world, actor);
    call->being_destroyed = NULL;
    gmbi_discard_actor(world, actor);
}

void gmbi_sweep(gmb_world *world)
{
    call_state *call = &world->call;
    while (call->removed_items || call->actors_to_destroy) {
        if (call->removed_items) {
            item_state *item = gmbi_slot_pop(&world->state.items, &call->removed_items);
            item->lingers = item->pins > 0;
            if (!item->lingers) gmbi_discard_item(world, item);
        } else {
            actor_state *actor = gmbi_slot_pop(&world->state.actors, &call->actors_to_destroy);
            actor->lingers = actor->pins > 0;
            if (!actor->lingers) destroy(world, actor);
        }
    }
    if (world->listeners.pending) gmbi_sweep_listeners(world, NULL);
}

void gmbi_run_queue(gmb_world *world)
{
    call_state *call = &world->call;
    for (gmbi_sweep(world); call->first_job; gmbi_sweep(world))
        run_job(world, &call->first_job, NULL);
    call->depth = 0;
}

/* Returns whether each fault reached a listener that coped with it. */
static bool deliver_faults(gmb_world *world)
{
    call_state *call = &world->call;
    bool all_heard = true;
    call->delivering = true;
    for (size_t i = 0; i < call->fault_count; i++)
        if (!gmbi_notify_message(world, GMB_ON_ERROR, world->faults[i])) all_heard = false;
    gmbi_run_queue(world);

    /* An error listener's own failure is not delivered again, but neither is it lost. */
    if (all_heard && *world->delivery_fault) {
        gmbi_warn(world, world->delivery_fault);
        gmbi_run_queue(world);
    }
    call->delivering = false;
    gmbi_end_cause(world);
    return all_heard;
}

static void add_line(char *message, const char *line)
{
    size_t used = strlen(message);
    if (used && *line) message[used++] = '\n';
    memcpy(message + used, line, strlen(line) + 1);
}

static NEVER_INLINE gmb_status report_faults(gmb_world *world)
{
    call_state *call = &world->call;
    const bool all_heard = deliver_faults(world);
    if (!all_heard) {
        world->errors.status = GMB_HOOK_FAILED;
        *world->errors.message = '\0';
        for (size_t i = 0; i < call->fault_count; i++)
            add_line(world->errors.message, world->faults[i]);
        add_line(world->errors.message, world->delivery_fault);
    }
    *world->delivery_fault = '\0';
    call->fault_count = 0;
    call->unfinished = false;
    return all_heard ? GMB_OK : GMB_HOOK_FAILED;
}

/* Inside a try they wait, as listeners are silent there. */
static NEVER_INLINE void deliver_slips(gmb_world *world)
{
    if (world->try_depth) return;
    for (const char *slip; (slip = gmbi_take_slip(world)) != NULL; gmbi_run_queue(world))
        gmbi_warn_host(world, slip);
}

gmb_status gmbi_finish_outer_call(gmb_world *world)
{
    call_state *call = &world->call;
    if (RARELY(call->first_job || call->removed_items || call->actors_to_destroy ||
               world->listeners.pending))
        gmbi_run_queue(world);
    if (RARELY(world->lint.untold)) deliver_slips(world);
    gmbi_end_cause(world);
    if (RARELY(call->fault_count)) return report_faults(world);
    call->unfinished = false;
    return GMB_OK;
}

gmb_status gmbi_finish_with(gmb_world *world, gmb_status status)
{
    if (status == GMB_OK) return gmbi_finish(world);
    char message[LINE_SIZE];
    gmbi_format(message, sizeof message, "%s", world->errors.message);
    gmbi_finish(world);
    return FAIL(&world->errors, status, "%s", message);
}

gmb_status gmbi_tell_slips(gmb_world *world, gmb_status status)
{
    if (!world->lint.untold || world->call.frame || world->try_depth) return status;
    const gmb_status told = gmbi_finish_outer_call(world);
    return status == GMB_OK ? told : status;
}

void gmbi_check_label(gmb_world *world, unsigned kinds, const char *label)
{
    gmbi_lint_label(world, kinds, label);
    if (gmbi_tell_slips(world, GMB_OK) != GMB_OK && world->warn)
        world->warn(world->warn_context, world->errors.message);
}
