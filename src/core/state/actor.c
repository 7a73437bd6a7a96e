#include "state/actor.h"

#include "state/instance_fields.h"
#include "state/listeners.h"
#include "state/stats.h"
#include "state/timers.h"
#include "state/vital.h"

#include <string.h>

/* ---- Caches ---------------------------------------------------------------------------------- */

void gmbi_refresh_item(gmb_world *world, item_state *item)
{
    const flicks every = gmbi_every_of(item);
    item_details *details = item->details;
    if (!details) return;

    /* A period under way keeps its phase, unless a patch has made the period shorter than that. */
    flicks latest = every ? gmbi_later(gmbi_item_clock(world, item), every) : NEVER;
    if (!every || details->next_period > latest) details->next_period = latest;
    gmbi_schedule_item(world, item);
}

static void gather_traits(actor_state *actor)
{
    unsigned traits = actor->definition->traits | gmbi_trait_if(actor->immune, TRAIT_IMMUNE) |
                      gmbi_trait_if(actor->invulnerable, TRAIT_INVULNERABLE) |
                      gmbi_trait_if(actor->damage_taken != 1, TRAIT_DAMAGE_TAKEN) |
                      gmbi_trait_if(actor->damage_dealt != 1, TRAIT_DAMAGE_DEALT);
    event_mask hooks = actor->definition->hook_mask;
    for (const item_state *item = actor->items; item; item = item->next) {
        traits |= item->definition->traits | gmbi_trait_if(item->own & OWN_ABSORPTION, TRAIT_ARMOR);
        hooks |= item->definition->hook_mask;
    }
    actor->cache.traits = (uint16_t)traits;
    actor->cache.hooks = hooks;
    actor->cache.armor_is_ranked = false;
    gmbi_forget_stats(actor);
}

void gmbi_refresh_actor(actor_state *actor)
{
    const template_form *form = &actor->definition->actor;
    gmbi_follow_definition(&gmbi_actor_fields, actor, actor->own, form);
    actor->cache.skeleton = gmbi_defined(form->skeleton, SPACE_SKELETON);
    actor->cache.rounding = (uint8_t)form->rounding;
    actor->cache.reacts = form->reaction != NULL;
    gather_traits(actor);
}

void gmbi_item_changed(gmb_world *world, const item_state *item)
{
    world->work += (uint64_t)item->owner->item_count * WORK_PER_ITEM;
    gather_traits(item->owner);
    gmbi_expect_hooks(&world->call, item->definition->hook_mask);
    if (item->definition->traits & (TRAIT_VITALS | TRAIT_INVULNERABLE))
        gmbi_refresh_vitals(world, item->owner);
}

/* ---- Making and freeing ---------------------------------------------------------------------- */

void gmbi_init_state(world_state *state)
{
    *state = (world_state){.actors.entry_size = sizeof(actor_state),
                           .items.entry_size = sizeof(item_state),
                           .details.entry_size = sizeof(item_details)};
}

actor_state *gmbi_actor_with_id(const world_state *state, uint64_t id)
{
    for (table_node *node = gmbi_table_chain(&state->by_id, id); node; node = node->next)
        if (node->hash == id) return CONTAINER_OF(node, actor_state, id_node);
    return NULL;
}

static name_group *find_name_group(const world_state *state, const char *text, uint64_t hash)
{
    for (table_node *node = gmbi_table_chain(&state->name_groups, hash); node; node = node->next) {
        name_group *candidate = CONTAINER_OF(node, name_group, node);
        if (node->hash == hash && strcmp(candidate->text, text) == 0) return candidate;
    }
    return NULL;
}

const name_group *gmbi_find_name_group(const world_state *state, const char *text)
{
    return find_name_group(state, text, gmbi_hash_text(text));
}

static size_t name_group_size(const char *text)
{
    return sizeof(name_group) + (strlen(text) / NAME_CHUNK + 1) * NAME_CHUNK;
}

static name_group *open_name_group(gmb_world *world, const char *text)
{
    uint64_t hash = gmbi_hash_text(text);
    name_group *found = find_name_group(&world->state, text, hash);
    if (found) return found;
    if (gmbi_table_reserve(&world->heap, &world->state.name_groups) != GMB_OK) return NULL;
    found = gmbi_allocate(&world->heap, name_group_size(text));
    if (!found) return NULL;
    memcpy(found->text, text, strlen(text) + 1);
    found->node.hash = hash;
    gmbi_table_insert(&world->state.name_groups, &found->node);
    return found;
}

gmb_status gmbi_register_actor(gmb_world *world, actor_state *actor, uint64_t id, const char *text,
                               size_t vital_count)
{
    world_state *state = &world->state;
    size_t size = vital_count * sizeof(vital_state);
    bool ready = gmbi_table_reserve(&world->heap, &state->by_id) == GMB_OK &&
                 gmbi_provide_stat_cache(world, actor, world->stat_capacity) == GMB_OK;
    if (ready && size) {
        actor->vitals = gmbi_allocate(&world->heap, size);
        ready = actor->vitals != NULL;
    }
    actor->name = ready ? open_name_group(world, text) : NULL;
    if (!actor->name) {
        gmbi_free(&world->heap, actor->vitals, size);
        gmbi_free_stat_cache(&world->heap, actor);
        gmbi_pool_release(&state->actors, &actor->handle);
        return gmbi_last_failure(&world->errors);
    }
    actor->vital_count = (uint16_t)vital_count;
    actor->present = true;
    actor->revision = ++world->last_revision;
    actor->saved_at_depth = world->try_depth;
    actor->id_node.hash = id;
    gmbi_table_insert(&state->by_id, &actor->id_node);
    gmbi_list_append(&state->by_age, &actor->in_world);
    gmbi_list_append(&actor->name->actors, &actor->in_name_group);
    return GMB_OK;
}

void gmbi_free_item(gmb_world *world, item_state *item)
{
    if (item->details) {
        gmbi_drop_timer(world, &item->details->timer);
        gmbi_release_details(&world->heap, item->details);
        gmbi_pool_release(&world->state.details, &item->details->entry);
    }
    gmbi_pool_release(&world->state.items, &item->handle);
}

void gmbi_discard_item(gmb_world *world, item_state *item)
{
    const try_mark *mark = gmbi_current_try(world);
    if (!mark || item->id >= mark->values.next_item) {
        gmbi_free_item(world, item);
        return;
    }
    item->presence = ITEM_ABSENT;
    gmbi_schedule_item(world, item);
}

/* Frees what the actor holds outside its slot, apart from its items. */
static void free_actor_storage(memory *heap, world_state *state, actor_state *actor)
{
    gmbi_data_release(heap, actor->data);
    gmbi_data_release(heap, actor->own_stats);
    gmbi_free_stat_cache(heap, actor);
    gmbi_free(heap, actor->vitals, actor->vital_count * sizeof(vital_state));
    gmbi_list_remove(&actor->name->actors, &actor->in_name_group);
    if (actor->name->actors || actor->name->hidden_count) return;
    gmbi_table_remove(&state->name_groups, &actor->name->node);
    gmbi_free(heap, actor->name, name_group_size(actor->name->text));
}

/* The link keeps its `next`, which says where to put it back. One that the try made will be gone
 * by then, along with all that follow it. */
static void unlink_for_now(list_link **list, list_link *link, bool next_is_new)
{
    gmbi_list_remove(list, link);
    if (next_is_new) link->next = NULL;
}

void gmbi_hide_actor(gmb_world *world, actor_state *actor)
{
    const uint64_t first_new = gmbi_current_try(world)->values.next_id;
    const actor_state *next = gmbi_actor_at(actor->in_world.next);
    unlink_for_now(&world->state.by_age, &actor->in_world, next && gmbi_id_of(next) >= first_new);
    list_link *namesake = actor->in_name_group.next;
    next = namesake ? CONTAINER_OF(namesake, actor_state, in_name_group) : NULL;
    unlink_for_now(&actor->name->actors, &actor->in_name_group,
                   next && gmbi_id_of(next) >= first_new);
    actor->name->hidden_count++;
    gmbi_slot_push(&world->hidden_actors, &actor->handle);

    actor->present = false;
    for (size_t i = 0; i < actor->vital_count; i++)
        gmbi_schedule_vital(world, actor, &actor->vitals[i]);
}

void gmbi_relink_hidden_actors(gmb_world *world, const try_mark *mark)
{
    while (world->hidden_actors != mark->hidden_actors) {
        actor_state *actor = gmbi_slot_pop(&world->state.actors, &world->hidden_actors);
        gmbi_list_insert(&world->state.by_age, &actor->in_world, actor->in_world.next);
        gmbi_list_insert(&actor->name->actors, &actor->in_name_group, actor->in_name_group.next);
        actor->name->hidden_count--;
    }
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
        gmbi_hide_actor(world, actor);
        return;
    }
    while (actor->bag) {
        item_state *item = gmbi_stowed_at(actor->bag);
        actor->bag = item->in_bag.next;
        gmbi_discard_item(world, item);
    }
    for (size_t i = 0; i < actor->vital_count; i++)
        gmbi_drop_timer(world, &actor->vitals[i].timer);
    gmbi_orphan_listeners(world, actor);
    free_actor_storage(&world->heap, &world->state, actor);
    gmbi_table_remove(&world->state.by_id, &actor->id_node);
    gmbi_list_remove(&world->state.by_age, &actor->in_world);
    gmbi_pool_release(&world->state.actors, &actor->handle);
}

void gmbi_free_state(gmb_world *world, world_state *state)
{
    memory *heap = &world->heap;
    for (list_link *link = state->by_age; link; link = link->next) {
        actor_state *actor = gmbi_actor_at(link);
        FOR_EACH_OWNED_ITEM (item, actor)
            gmbi_release_details(heap, gmbi_details(item));
        free_actor_storage(heap, state, actor);
    }
    gmbi_data_release(heap, state->values.data);
    gmbi_table_free(heap, &state->by_id);
    gmbi_table_free(heap, &state->name_groups);
    gmbi_array_free(heap, &state->timers);
    gmbi_pool_free(heap, &state->actors);
    gmbi_pool_free(heap, &state->items);
    gmbi_pool_free(heap, &state->details);
}
