#include "state/entities.h"

#include "state/listeners.h"
#include "state/timers.h"

#include <string.h>

void gmbi_init_state(world_state *state)
{
    *state = (world_state){.actors.entry_size = sizeof(actor_state),
                           .items.entry_size = sizeof(item_state)};
}

actor_state *gmbi_actor_with_id(const world_state *state, uint64_t id)
{
    for (table_node *node = gmbi_table_chain(&state->by_id, id); node; node = node->next)
        if (node->hash == id) return CONTAINER_OF(node, actor_state, id_node);
    return NULL;
}

static label *find_label(const world_state *state, const char *text, uint64_t hash)
{
    for (table_node *node = gmbi_table_chain(&state->labels, hash); node; node = node->next) {
        label *candidate = CONTAINER_OF(node, label, node);
        if (node->hash == hash && strcmp(candidate->text, text) == 0) return candidate;
    }
    return NULL;
}

const label *gmbi_find_label(const world_state *state, const char *text)
{
    return find_label(state, text, gmbi_hash_text(text));
}

static size_t label_size(const char *text)
{
    return sizeof(label) + strlen(text) + 1;
}

static label *open_label(gmb_world *world, const char *text)
{
    uint64_t hash = gmbi_hash_text(text);
    label *found = find_label(&world->state, text, hash);
    if (found) return found;
    if (gmbi_table_reserve(&world->heap, &world->state.labels) != GMB_OK) return NULL;
    found = gmbi_allocate(&world->heap, label_size(text));
    if (!found) return NULL;
    memcpy(found->text, text, strlen(text) + 1);
    found->node.hash = hash;
    gmbi_table_insert(&world->state.labels, &found->node);
    return found;
}

gmb_status gmbi_enrol_actor(gmb_world *world, actor_state *actor, uint64_t id, const char *text,
                            size_t vital_count)
{
    world_state *state = &world->state;
    size_t size = vital_count * sizeof(vital_state);
    bool ready = gmbi_table_reserve(&world->heap, &state->by_id) == GMB_OK;
    if (ready && size) {
        actor->vitals = gmbi_allocate(&world->heap, size);
        ready = actor->vitals != NULL;
    }
    actor->label = ready ? open_label(world, text) : NULL;
    if (!actor->label) {
        gmbi_free(&world->heap, actor->vitals, size);
        gmbi_pool_release(&state->actors, &actor->handle);
        return gmbi_last_failure(&world->errors);
    }
    actor->vital_count = (uint16_t)vital_count;
    actor->present = true;
    actor->saved_at_depth = world->try_depth;
    actor->id_node.hash = id;
    gmbi_table_insert(&state->by_id, &actor->id_node);
    gmbi_list_append(&state->by_age, &actor->in_world);
    gmbi_list_append(&actor->label->bearers, &actor->among_namesakes);
    return GMB_OK;
}

void gmbi_free_item(gmb_world *world, item_state *item)
{
    gmbi_drop_timer(world, &item->timer);
    gmbi_data_release(&world->heap, item->data);
    gmbi_pool_release(&world->state.items, &item->handle);
}

void gmbi_discard_item(gmb_world *world, item_state *item)
{
    const try_mark *mark = gmbi_current_try(world);
    if (!mark || item->number >= mark->values.next_item) {
        gmbi_free_item(world, item);
        return;
    }
    item->presence = ABSENT;
    gmbi_schedule_item(world, item);
}

/* Frees what the actor holds outside its slot, apart from its items. */
static void free_belongings(memory *heap, world_state *state, actor_state *actor)
{
    gmbi_data_release(heap, actor->data);
    gmbi_free(heap, actor->vitals, actor->vital_count * sizeof(vital_state));
    gmbi_list_remove(&actor->label->bearers, &actor->among_namesakes);
    if (actor->label->bearers) return;
    gmbi_table_remove(&state->labels, &actor->label->node);
    gmbi_free(heap, actor->label, label_size(actor->label->text));
}

void gmbi_discard_actor(gmb_world *world, actor_state *actor)
{
    while (actor->items) {
        item_state *item = actor->items;
        actor->items = item->next;
        gmbi_discard_item(world, item);
    }
    const try_mark *mark = gmbi_current_try(world);
    if (mark && gmbi_id_of(actor) < mark->values.next_id) {
        actor->present = false;
        for (size_t i = 0; i < actor->vital_count; i++)
            gmbi_schedule_vital(world, actor, &actor->vitals[i]);
        return;
    }
    for (size_t i = 0; i < actor->vital_count; i++)
        gmbi_drop_timer(world, &actor->vitals[i].timer);
    gmbi_orphan_listeners(world, actor);
    free_belongings(&world->heap, &world->state, actor);
    gmbi_table_remove(&world->state.by_id, &actor->id_node);
    gmbi_list_remove(&world->state.by_age, &actor->in_world);
    gmbi_pool_release(&world->state.actors, &actor->handle);
}

void gmbi_free_state(gmb_world *world, world_state *state)
{
    memory *heap = &world->heap;
    for (list_link *link = state->by_age; link; link = link->next) {
        actor_state *actor = gmbi_actor_at(link);
        for (const item_state *item = actor->items; item; item = item->next)
            gmbi_data_release(heap, item->data);
        free_belongings(heap, state, actor);
    }
    gmbi_data_release(heap, state->values.data);
    gmbi_table_free(heap, &state->by_id);
    gmbi_table_free(heap, &state->labels);
    gmbi_array_free(heap, &state->timers);
    gmbi_pool_free(heap, &state->actors);
    gmbi_pool_free(heap, &state->items);
}
