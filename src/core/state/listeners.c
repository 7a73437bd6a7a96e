#include "state/listeners.h"

#include "catalog/catalog.h"
#include "catalog/fields.h"

#include <string.h>

void gmbi_update_world_hooks(gmb_world *world)
{
    world->hooks = world->catalog.rule_hooks;
    for (unsigned event = 0; event < EVENT_COUNT; event++)
        if (world->listeners.counts[event]) world->hooks |= EVENT_BIT(event);
}

static list_link **list_of(gmb_world *world, const listener_state *listener)
{
    return listener->actor ? &listener->actor->listeners
                           : &world->listeners.on_world[listener->event];
}

static void mark_pending(gmb_world *world, listener_state *listener)
{
    if (!listener->pending) gmbi_slot_push(&world->listeners.pending, &listener->handle);
    listener->pending = true;
}

/* A mod's code runs only while it loads, or in one of its hooks. */
static const layer *running_mod(const gmb_world *world)
{
    const layer *origin = world->call.frame ? world->call.frame->hook->origin : NULL;
    return origin && origin->is_mod ? origin : world->catalog.loading_mod;
}

static void link_by_rank(list_link **first, listener_state *listener)
{
    list_link *next = NULL;
    while (next != *first) {
        list_link *earlier = (next ? next : *first)->previous;
        if (CONTAINER_OF(earlier, listener_state, link)->rank <= listener->rank) break;
        next = earlier;
    }
    gmbi_list_insert(first, &listener->link, next);
}

listener_state *gmbi_add_listener(gmb_world *world, actor_state *actor, gmb_event_kind event,
                                  const name *emitted, gmb_hook hook)
{
    listener_set *all = &world->listeners;
    if (gmbi_pool_reserve(&world->heap, &all->slots, 1) != GMB_OK) return NULL;
    const char *where = hook.where ? hook.where : "[C]";
    char *copy = gmbi_allocate(&world->heap, strlen(where) + 1);
    if (!copy) return NULL;

    listener_state *listener = gmbi_pool_take(&world->heap, &all->slots);
    hook.where = listener->where = memcpy(copy, where, strlen(where) + 1);
    listener->bound =
        (bound_hook){.hook = hook,
                     .origin = running_mod(world),
                     .field = emitted ? emitted->text : gmbi_events[event].info.listener};
    listener->actor = actor;
    listener->event = event;
    listener->key = emitted ? emitted->key : NULL;
    listener->number = all->next_number++;
    layer *mod = world->catalog.loading_mod;
    if (mod) mod->listens = true;
    listener->rank = mod && mod->is_reload ? mod->listener_rank : listener->number;
    link_by_rank(list_of(world, listener), listener);
    all->counts[event]++;
    world->hooks |= EVENT_BIT(event);
    gmbi_expect_hooks(&world->call, EVENT_BIT(event));
    if (world->try_depth) mark_pending(world, listener);
    return listener;
}

void gmbi_remove_listener(gmb_world *world, listener_state *listener)
{
    listener->removed = true;
    listener->removed_at_depth = world->try_depth;
    mark_pending(world, listener);
}

void gmbi_orphan_listeners(gmb_world *world, actor_state *actor)
{
    for (list_link *link = actor->listeners; link; link = link->next) {
        listener_state *listener = CONTAINER_OF(link, listener_state, link);
        listener->orphaned = true;
        gmbi_remove_listener(world, listener);
    }
    actor->listeners = NULL;
}

static void free_listener(gmb_world *world, listener_state *listener)
{
    const gmb_hook hook = listener->bound.hook;
    if (!listener->orphaned) gmbi_list_remove(list_of(world, listener), &listener->link);
    if (--world->listeners.counts[listener->event] == 0) gmbi_update_world_hooks(world);
    gmbi_free(&world->heap, listener->where, strlen(listener->where) + 1);
    gmbi_pool_release(&world->listeners.slots, &listener->handle);
    if (hook.release) hook.release(hook.context);
}

void gmbi_sweep_listeners(gmb_world *world, const try_mark *ended)
{
    /* Inside a try, they wait for its end. */
    if (world->try_depth && !ended) return;
    listener_set *all = &world->listeners;
    slot_stack waiting = all->pending;
    all->pending = 0;
    while (waiting) {
        listener_state *listener = gmbi_slot_pop(&all->slots, &waiting);
        listener->pending = false;
        if (listener->removed_at_depth > world->try_depth) listener->removed = false;

        bool undone = ended && listener->number >= ended->next_listener;
        if (undone || listener->orphaned || (listener->removed && !listener->removed_at_depth))
            free_listener(world, listener);
        else if (world->try_depth)
            mark_pending(world, listener);
    }
}

static listener_state *listener_at(const gmb_world *world, uint32_t slot)
{
    listener_state *listener = gmbi_pool_at(&world->listeners.slots, slot, sizeof *listener);
    return listener->handle.serial ? listener : NULL;
}

void gmbi_end_load_of_listeners(gmb_world *world, bool keep)
{
    bool any = world->listeners.next_number > world->first_listener_of_load ||
               gmbi_loses_a_mod(&world->catalog);
    for (uint32_t slot = 0; any && slot < world->listeners.slots.capacity; slot++) {
        listener_state *listener = listener_at(world, slot);
        if (!listener) continue;
        const layer *origin = listener->bound.origin;
        if (keep ? origin && origin->retired : listener->number >= world->first_listener_of_load)
            gmbi_remove_listener(world, listener);
    }
    gmbi_sweep_listeners(world, NULL);
}

void gmbi_free_listeners(gmb_world *world)
{
    for (uint32_t slot = 0; slot < world->listeners.slots.capacity; slot++) {
        listener_state *listener = listener_at(world, slot);
        if (listener) free_listener(world, listener);
    }
    gmbi_pool_free(&world->heap, &world->listeners.slots);
}
