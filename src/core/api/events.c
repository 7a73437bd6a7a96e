/* Listening, emitting, queueing, and passing a call on to a replaced hook. */
#include "state/call.h"
#include "state/hooks.h"
#include "state/listeners.h"

#include <string.h>

static gmb_status read_event(gmb_world *world, const char *event, bool on_actor,
                             gmb_event_kind *kind)
{
    CHECK(gmbi_check_name(&world->errors, event, "the name of an event"));
    *kind = GMB_ON_EMIT;
    if (gmbi_is_emitted(event)) return GMB_OK;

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

/* What stands between the core and a listener that returns nothing. */
typedef struct plain_listener {
    gmb_listener_function *function;
    void *context;
    memory *heap;
} plain_listener;

static gmb_value call_plain_listener(gmb_world *world, const gmb_event *event, void *context)
{
    const plain_listener *plain = context;
    plain->function(world, event, plain->context);
    return gmb_nil();
}

static void free_plain_listener(void *context)
{
    plain_listener *plain = context;
    gmbi_free(plain->heap, plain, sizeof *plain);
}

static gmb_status listen_plainly(gmb_world *world, actor_state *actor, const char *event,
                                 plain_listener given, gmb_listener *listener)
{
    plain_listener *plain = gmbi_allocate(&world->heap, sizeof *plain);
    if (!plain) return gmbi_failed(world);
    *plain = given;
    const gmb_hook hook = {given.function ? call_plain_listener : NULL, plain, free_plain_listener,
                           NULL};
    const gmb_status status = listen_to(world, actor, event, hook, listener);
    if (status != GMB_OK) free_plain_listener(plain);
    return status;
}

gmb_status gmb_on(gmb_world *world, const char *event, gmb_listener_function *function,
                  void *context, gmb_listener *listener)
{
    if (!world) return GMB_INVALID;
    return listen_plainly(world, NULL, event, (plain_listener){function, context, &world->heap},
                          listener);
}

gmb_status gmb_actor_on(gmb_world *world, gmb_actor handle, const char *event,
                        gmb_listener_function *function, void *context, gmb_listener *listener)
{
    actor_state *actor = gmbi_read_actor(world, handle, "actor");
    if (!actor) return gmbi_failed(world);
    return listen_plainly(world, actor, event, (plain_listener){function, context, &world->heap},
                          listener);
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
    if (!gmbi_is_emitted(event))
        return FAIL(&world->errors, GMB_INVALID,
                    "cannot emit '%s': an event of your own needs a colon, as in 'mymod:%s'", event,
                    event);
    actor_state *actor = handle.serial ? gmbi_read_actor(world, handle, "actor") : NULL;
    if (handle.serial && !actor) return gmbi_failed(world);
    if (data.type != GMB_NIL) CHECK(gmbi_read_data(world, &data));

    hook_walk walk;
    gmbi_start_walk(&walk, world, GMB_ON_EMIT, actor, NULL);
    walk.emitted = event;
    walk.event.arguments = &data;
    walk.event.argument_count = 1;
    for (answer ignored; gmbi_call_next(&walk, &ignored);)
        continue;
    const name *key = gmbi_find_key(&world->catalog.names, event);
    if (key) gmbi_notify(world, actor, &walk.event, key);
    return gmbi_finish(world);
}

typedef struct queued_function {
    deferred job;
    bound_hook bound; /* the function, under the name of the hook that queued it */
    gmb_event event;
    char where[256];
} queued_function;

static void release_context(gmb_hook hook)
{
    if (hook.release) hook.release(hook.context);
}

static void run_queued_function(gmb_world *world, deferred *job)
{
    queued_function *queued = CONTAINER_OF(job, queued_function, job);
    world->call.depth--; /* it is no follow-up itself, so its hits are as deep as that hook's */
    if (!gmbi_find_actor(world, queued->event.actor)) queued->event.actor = (gmb_actor){0};
    gmbi_call_hook(world, &queued->bound, &queued->event);
    release_context(queued->bound.hook);
    gmbi_free(&world->heap, queued, sizeof *queued);
}

static gmb_status queue_function(gmb_world *world, gmb_hook hook)
{
    if (!gmbi_may_defer(world)) {
        release_context(hook);
        return GMB_OK;
    }
    queued_function *queued = gmbi_allocate(&world->heap, sizeof *queued);
    if (!queued) return gmbi_failed(world);
    const hook_frame *frame = world->call.frame;
    gmbi_format(queued->where, sizeof queued->where, "%s", hook.where ? hook.where : "[C]");
    hook.where = queued->where;
    queued->bound = *frame->hook;
    queued->bound.hook = hook;
    queued->bound.inherited = NULL;
    queued->event = (gmb_event){
        .kind = GMB_QUEUED_CALL, .actor = frame->event->actor, .item = frame->event->item};
    queued->job = (deferred){.run = run_queued_function, .pinned.item = frame->event->item};
    gmbi_defer(world, &queued->job);
    return GMB_OK;
}

gmb_status gmb_queue(gmb_world *world, gmb_hook hook)
{
    if (!world) return GMB_INVALID;
    if (!hook.function) return MISMATCH(&world->errors, gmb_nil(), "what to queue", "a function");
    if (world->call.frame) return queue_function(world, hook);

    const gmb_value result =
        hook.function(world, &(gmb_event){.kind = GMB_QUEUED_CALL}, hook.context);
    if (result.type == GMB_FAILURE)
        gmbi_note_fault(world, NULL, result.string ? result.string : "failed");
    release_context(hook);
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
    if (!frame || frame->event->kind == GMB_QUEUED_CALL) {
        gmbi_report(&world->errors, GMB_FORBIDDEN,
                    frame ? "a queued function cannot call inherited; call it in the hook itself"
                          : "inherited can be called only inside a hook, to call the one that it "
                            "replaced");
        return gmbi_failed_value(world);
    }
    const bound_hook *replaced = frame->hook->inherited;
    if (!replaced) return gmb_nil();
    answer reply = gmbi_call_hook(world, replaced, frame->event);
    if (reply.type == GMB_NIL) return gmb_nil();
    return reply.type == GMB_NUMBER ? gmb_number(reply.number) : world->call.result;
}
