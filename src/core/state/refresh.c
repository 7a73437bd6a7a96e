#include "state/refresh.h"

#include "state/instance_fields.h"
#include "state/timers.h"
#include "state/vitals.h"

void gmbi_refresh_item(gmb_world *world, item_state *item)
{
    const item_form *form = &item->definition->item;
    item_details *details = item->details;
    if (!details) return;

    /* A period under way keeps its phase, unless a patch has made the period shorter than that. */
    flicks latest = form->every ? gmbi_later(gmbi_item_clock(world, item), form->every) : NEVER;
    if (!form->every || details->next_period > latest) details->next_period = latest;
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
    actor->cache.stats_are_current = false;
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
