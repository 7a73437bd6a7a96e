#include "state/items.h"

#include "state/timers.h"
#include "state/vitals.h"

void gmbi_refresh_item(gmb_world *world, item_state *item)
{
    const item_form *form = &item->definition->item;
    if (!(item->written & WRITTEN(GMB_ITEM_ABSORPTION)))
        item->absorption = form->absorption.otherwise;
    item->whole_points =
        form->rounding == ROUND_DOWN && form->cost == 1 &&
        !(item->definition->traits & (TRAIT_PROTECTS | TRAIT_ABSORB_HOOK | TRAIT_ABSORBS_BY_TYPE));
    if (!(item->written & WRITTEN(GMB_ITEM_PRIORITY))) item->priority = form->priority;
    if (!(item->written & WRITTEN(GMB_ITEM_MAX_CHARGE)))
        item->max_charge = form->charge == UNSET ? HUGE_VAL : form->charge;

    /* A period under way keeps its phase, unless a patch has made the period shorter than that. */
    flicks latest = form->every ? gmbi_later(gmbi_now(world), form->every) : NEVER;
    if (!form->every || item->next_period > latest) item->next_period = latest;
    gmbi_schedule_item(world, item);
}

static bool follows_template(const actor_state *actor, gmb_actor_field which)
{
    return !(actor->written & WRITTEN(which));
}

static void gather_traits(actor_state *actor)
{
    unsigned traits = actor->definition->traits | (actor->immune ? TRAIT_IMMUNE : 0U) |
                      (actor->invulnerable ? TRAIT_INVULNERABLE : 0U);
    actor->hooks = actor->definition->hook_mask;
    for (const item_state *item = actor->items; item; item = item->next) {
        traits |= item->definition->traits;
        actor->hooks |= item->definition->hook_mask;
    }
    actor->traits = (uint16_t)traits;
    actor->armor_is_sorted = false;
    actor->plainness = PLAINNESS_UNKNOWN;
}

void gmbi_refresh_actor(actor_state *actor)
{
    const template_form *form = &actor->definition->actor;
    if (follows_template(actor, GMB_ACTOR_TEAM)) actor->team = form->team;
    if (follows_template(actor, GMB_ACTOR_INVULNERABLE)) actor->invulnerable = form->invulnerable;
    if (follows_template(actor, GMB_ACTOR_IMMUNE)) actor->immune = form->immune;
    if (follows_template(actor, GMB_ACTOR_USES_ARMOR)) actor->uses_armor = form->uses_armor;
    if (follows_template(actor, GMB_ACTOR_DAMAGE_TAKEN)) actor->damage_taken = form->damage_taken;
    if (follows_template(actor, GMB_ACTOR_DAMAGE_DEALT)) actor->damage_dealt = form->damage_dealt;
    if (follows_template(actor, GMB_ACTOR_HEALING)) actor->healing = form->healing;
    gather_traits(actor);
}

void gmbi_item_changed(gmb_world *world, const item_state *item)
{
    gather_traits(item->owner);
    if (item->definition->traits & TRAIT_VITALS) gmbi_refresh_vitals(world, item->owner);
}

/* The link that points at `item`; for NULL, the end of the list. */
static item_state **link_to(actor_state *actor, const item_state *item)
{
    item_state **link = &actor->items;
    while (*link && *link != item)
        link = &(*link)->next;
    return link;
}

void gmbi_attach_item(actor_state *actor, item_state *item)
{
    item->owner = actor;
    item->presence = HELD;
    *link_to(actor, NULL) = item;
    actor->item_count++;
}

void gmbi_detach_item(gmb_world *world, item_state *item)
{
    *link_to(item->owner, item) = item->next;
    item->owner->item_count--;
    item->presence = LEAVING;
    gmbi_schedule_item(world, item);
    gmbi_item_changed(world, item);
    gmbi_slot_push(&world->call.leaving_items, &item->handle);
    world->call.unfinished = true;
}

item_state *gmbi_held_item(const actor_state *actor, const definition *form)
{
    item_state *item = actor->items;
    while (item && item->definition != form)
        item = item->next;
    return item;
}
