#include "world/admission.h"

#include "combat/removal.h"
#include "state/faults.h"
#include "state/hooks.h"
#include "state/items.h"

static bool is_blocked(const arrival *coming)
{
    if (gmbi_matches_any(coming->form, &coming->actor->definition->actor.blocks)) return true;
    for (const item_state *item = coming->actor->items; item; item = item->next)
        if (gmbi_matches_any(coming->form, &item->definition->item.blocks)) return true;
    return false;
}

bool gmbi_is_accepted(const arrival *coming)
{
    if (is_blocked(coming)) return false;
    const bound_hook *accept = coming->form->hooks[GMB_ACCEPT];
    if (!accept) return true;
    const gmb_event event = {.kind = GMB_ACCEPT, .actor = gmbi_actor_handle(coming->actor)};
    answer reply = gmbi_call_hook(coming->world, accept, &event);
    return (reply.type == GMB_NIL || reply.number != 0) && !is_blocked(coming);
}

item_state *gmbi_twin_of(const arrival *coming)
{
    const item_form *form = &coming->form->item;
    if (form->stacking == STACK_SEPARATE) return NULL;
    if (form->per_source && coming->source.serial &&
        !gmbi_find_actor(coming->world, coming->source))
        return NULL;
    for (item_state *item = coming->actor->items; item; item = item->next)
        if (item->definition == coming->form &&
            (!form->per_source || gmbi_same_actor(gmbi_details(item)->source, coming->source)))
            return item;
    return NULL;
}

static bool is_displaced(const arrival *coming, const item_state *item)
{
    const item_form *arriving = &coming->form->item;
    if (item->definition == coming->form && arriving->stacking != STACK_SEPARATE) {
        if (item == gmbi_twin_of(coming)) return coming->is_equip;
        if (!arriving->per_source) return false;
    }
    const name *slot = item->definition->item.slot;
    return (slot && arriving->slot && slot->key == arriving->slot->key) ||
           gmbi_matches_any(item->definition, &arriving->blocks);
}

/* The oldest item that has to make way, or NULL. */
static item_state *next_displaced(const arrival *coming)
{
    item_state *item = coming->actor->items;
    while (item && !is_displaced(coming, item))
        item = item->next;
    return item;
}

size_t gmbi_count_displaced_gear(const arrival *coming)
{
    size_t count = 0;
    for (const item_state *item = coming->actor->items; item; item = item->next)
        count += item->definition->kind != GMB_KIND_EFFECT && is_displaced(coming, item);
    return count;
}

static void displace(const arrival *coming, item_state *item)
{
    /* The item that is being equipped is still in the bag, and is about to free a place. */
    if (coming->is_equip && item->definition->kind != GMB_KIND_EFFECT &&
        coming->actor->bag_count <= GMB_MAX_STOWED)
        gmbi_stow_item(coming->world, item);
    else
        gmbi_remove_item(coming->world, item, "replaced");
}

/* An on_remove hook may put something new in the way. That goes too, counted against max_chain, at
 * which such hooks stop running. */
void gmbi_make_way(const arrival *coming)
{
    gmb_world *world = coming->world;
    const uint64_t first_newcomer = world->state.values.next_item;
    for (item_state *item = next_displaced(coming); item; item = next_displaced(coming)) {
        if (item->age < first_newcomer ||
            gmbi_extend_chain(world, item->definition->hooks[GMB_ON_REMOVE]))
            displace(coming, item);
        else
            gmbi_detach_item(world, item);
    }
}

gmb_status gmbi_check_age_limit(gmb_world *world)
{
    if (world->state.values.next_item < MOST_NUMBERS) return GMB_OK;
    return FAIL(&world->errors, GMB_LIMIT, "the world has used up its 1e15 gives");
}

gmb_status gmbi_check_room(const arrival *coming)
{
    CHECK(gmbi_check_age_limit(coming->world));
    if (coming->actor->item_count < GMB_MAX_ITEMS || gmbi_twin_of(coming) || next_displaced(coming))
        return GMB_OK;
    return FAIL(
        &coming->world->errors, GMB_LIMIT,
        "cannot give '%s' to '%s': an actor is limited to %d items; remove one, or let them "
        "stack",
        coming->form->name->text, coming->actor->name->text, GMB_MAX_ITEMS);
}
