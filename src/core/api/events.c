/* Listening, emitting, and passing a call on to a replaced hook. */
#include "state/call.h"
#include "state/hooks.h"
#include "state/listeners.h"

#include <string.h>

static bool is_emitted(const char *event)
{
    return strchr(event, ':') != NULL;
}

static gmb_status read_event(gmb_world *world, const char *event, bool on_actor,
                             gmb_event_kind *kind)
{
    CHECK(gmbi_check_name(&world->errors, event, "the name of an event"));
    *kind = GMB_ON_EMIT;
    if (is_emitted(event)) return GMB_OK;

    suggestion search = {.unknown = strncmp(event, "on_", 3) == 0 ? event + 3 : event};
    for (int known = 0; known < EVENT_COUNT; known++) {
        const gmb_event_info *info = gmb_describe_event(known);
        if (!info->listener) continue;
        gmbi_consider(&search, info->listener);
        if (strcmp(event, info->listener) != 0) continue;
        *kind = (gmb_event_kind)known;
        if (!on_actor || info->has_actor) return GMB_OK;
        return FAIL(&world->errors, GMB_INVALID, "'%s' is the world's event; use world:on", event);
    }
    const char *hint = gmbi_hint(&search);
    return FAIL(&world->errors, GMB_INVALID, "unknown event '%s'%s", event,
                *hint ? hint : " (an event of your own needs a colon: 'mymod:name')");
}

static gmb_status listen_to(gmb_world *world, actor_state *actor, const char *event, gmb_hook hook,
                            gmb_listener *handle)
{
    gmb_event_kind kind = GMB_ON_EMIT;
    CHECK(read_event(world, event, actor != NULL, &kind));
    if (!hook.function) return MISMATCH(&world->errors, gmb_nil(), "a listener", "a function");
    const name *emitted = NULL;
    if (kind == GMB_ON_EMIT) {
        emitted = gmbi_intern(&world->heap, &world->catalog.names, event);
        if (!emitted) return gmbi_failed(world);
    }
    const listener_state *listener = gmbi_add_listener(world, actor, kind, emitted, hook);
    if (!listener) return gmbi_failed(world);
    if (handle) *handle = (gmb_listener){listener->handle.slot, listener->handle.serial};
    return GMB_OK;
}

gmb_status gmb_listen(gmb_world *world, const char *event, gmb_hook hook, gmb_listener *listener)
{
    return world ? listen_to(world, NULL, event, hook, listener) : GMB_INVALID;
}

gmb_status gmb_actor_listen(gmb_world *world, gmb_actor handle, const char *event, gmb_hook hook,
                            gmb_listener *listener)
{
    actor_state *actor = gmbi_read_actor(world, handle, "actor");
    return actor ? listen_to(world, actor, event, hook, listener) : gmbi_failed(world);
}

bool gmb_unlisten(gmb_world *world, gmb_listener handle)
{
    if (!world || !handle.serial) return false;
    listener_state *listener =
        gmbi_pool_find(&world->listeners.slots, handle.slot, handle.serial, sizeof *listener);
    if (!listener || listener->removed) return false;
    gmbi_remove_listener(world, listener);
    if (!world->call.frame) gmbi_sweep_listeners(world, NULL);
    return true;
}

gmb_status gmb_emit(gmb_world *world, const char *event, gmb_actor handle, gmb_value data)
{
    CHECK(gmbi_allow(world, NOT_IN_LOAD, "emit"));
    CHECK(gmbi_check_name(&world->errors, event, "the name of an event"));
    if (!is_emitted(event))
        return FAIL(&world->errors, GMB_INVALID,
                    "cannot emit '%s': an event of your own needs a colon, as in 'mymod:%s'", event,
                    event);
    const actor_state *actor = handle.serial ? gmbi_read_actor(world, handle, "actor") : NULL;
    if (handle.serial && !actor) return gmbi_failed(world);
    if (data.type != GMB_NIL) CHECK(gmbi_read_data(world, &data));

    const name *key = gmbi_find_key(&world->catalog.names, event);
    const gmb_event emitted = {.kind = GMB_ON_EMIT,
                               .actor = gmbi_actor_handle(actor),
                               .arguments = &data,
                               .argument_count = 1};
    if (key) gmbi_notify(world, actor, &emitted, key);
    return gmbi_finish(world);
}

gmb_status gmb_warn(gmb_world *world, const char *message)
{
    if (!world) return GMB_INVALID;
    char line[LINE_SIZE];
    gmbi_format(line, sizeof line, "%s", message ? message : "");
    if (!world->catalog.load_depth) {
        gmbi_warn(world, line);
        return gmbi_finish(world);
    }
    array *held = &world->held_warnings;
    size_t size = strlen(line) + 1;
    CHECK(gmbi_array_reserve(&world->heap, held, size, 1));
    memcpy((char *)held->entries + held->count, line, size);
    held->count += size;
    return GMB_OK;
}

gmb_value gmb_inherited(gmb_world *world)
{
    if (!world) return gmbi_failed_value(world);
    const hook_frame *frame = world->call.frame;
    if (!frame) {
        gmbi_report(&world->errors, GMB_FORBIDDEN,
                    "inherited can be called only inside a hook, to call the one that it replaced");
        return gmbi_failed_value(world);
    }
    const bound_hook *replaced = frame->hook->inherited;
    if (!replaced) return gmb_nil();
    answer reply = gmbi_call_hook(world, replaced, frame->event);
    if (reply.type == GMB_NIL) return gmb_nil();
    return reply.type == GMB_NUMBER ? gmb_number(reply.number) : world->call.result;
}
