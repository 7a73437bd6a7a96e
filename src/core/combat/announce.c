#include "combat/announce.h"

#include "state/call.h"
#include "state/hit_record.h"
#include "state/hooks.h"
#include "state/item.h"
#include "state/reads.h"

/* ---- Reaction -------------------------------------------------------------------------------- */

/* How far into its reaction the actor is, or -1 if it has none. */
static flicks elapsed(const gmb_world *world, const actor_state *actor)
{
    const reaction_form *form = actor->definition->actor.reaction;
    if (!form || !actor->reacting) return -1;
    if (gmbi_actor_clock(world, actor) >= gmbi_later(actor->reaction_start, form->recover))
        return -1;
    return gmbi_actor_clock(world, actor) - actor->reaction_start;
}

void gmbi_start_reaction(const gmb_world *world, actor_state *actor, double impulse, double amount)
{
    const reaction_form *form = actor->definition->actor.reaction;
    flicks so_far = elapsed(world, actor);
    flicks carried = so_far > 0 ? (flicks)((double)so_far * form->refresh + 0.5) : 0;
    actor->reaction_start = gmbi_actor_clock(world, actor) - carried;
    actor->reaction_impulse = gmbi_amount(impulse + amount * form->impulse_per_damage);
    actor->reacting = true;
}

static const gmb_point_hit *last_point_hit(gmb_world *world, const actor_state *actor)
{
    if (!actor->was_point_hit) return NULL;
    world->scratch.point_hit = (gmb_point_hit){.bone = gmbi_text_of(actor->last_bone),
                                               .region = gmbi_text_of(actor->last_region),
                                               .has_direction = actor->has_direction,
                                               .has_location = actor->has_location};
    if (actor->has_direction) world->scratch.point_hit.direction = actor->last_direction;
    if (actor->has_location) world->scratch.point_hit.location = actor->last_location;
    return &world->scratch.point_hit;
}

const gmb_point_hit *gmb_actor_last_hit(gmb_world *world, gmb_actor handle)
{
    const actor_state *actor = gmbi_read_actor(world, handle, "actor");
    if (actor) gmbi_note_read(world, READ_LAST_HIT);
    return actor ? last_point_hit(world, actor) : NULL;
}

const gmb_point_hit *gmb_actor_reaction(gmb_world *world, gmb_actor handle)
{
    const actor_state *actor = gmbi_read_actor(world, handle, "actor");
    if (actor) gmbi_note_read(world, READ_REACTION);
    flicks so_far = actor ? elapsed(world, actor) : -1;
    if (so_far < 0 || !last_point_hit(world, actor)) return NULL;
    flicks recover = actor->definition->actor.reaction->recover;
    world->scratch.point_hit.impulse = actor->reaction_impulse;
    world->scratch.point_hit.weight = (double)(recover - so_far) / (double)recover;
    return &world->scratch.point_hit;
}

/* ---- Announcing ------------------------------------------------------------------------------ */

typedef struct announcement {
    gmb_world *world;
    hit_state *hit;
    uint64_t first_too_new; /* items given from this step on hear nothing of it */
} announcement;

static NEVER_INLINE void announce_armor(gmb_world *world, const hit_state *hit)
{
    for (size_t i = 0; i < hit->armor_count; i++) {
        item_state *item = hit->armor[i].item;
        bool taken_away =
            item->presence != ITEM_HELD && !(item->broke && item->definition->item.breakable);
        if (hit->hooks & EVENT_BIT(GMB_ON_IMPACT) && !(hit->skip & SKIP_ARMOR) && !taken_away)
            gmbi_fire_on_item(world, GMB_ON_IMPACT, item, hit, NULL);
        if (item->broke) gmbi_announce_break(world, item, hit);
    }
    array *others = &world->call.soaked_empty;
    for (size_t i = 0; i < others->count; i++)
        gmbi_announce_break(world, ((item_state **)others->entries)[i], hit);
    others->count = 0;
}

static NEVER_INLINE void walk_hooks(const announcement *news, gmb_event_kind kind,
                                    actor_state *actor)
{
    hook_walk walk;
    gmbi_start_walk(&walk, news->world, kind, actor, news->hit);
    walk.first_too_new = news->first_too_new;
    gmb_value vital;
    if (kind == GMB_ON_EMPTY) {
        vital = gmb_string(walk.event.hit->vital);
        walk.event.hit = NULL;
        walk.event.arguments = &vital;
        walk.event.argument_count = 1;
    }
    gmbi_fire_walk(&walk);
}

static ALWAYS_INLINE void fire(const announcement *news, gmb_event_kind kind, actor_state *actor)
{
    gmb_world *world = news->world;
    const hit_state *hit = news->hit;
    if (!actor || !(hit->hooks & EVENT_BIT(kind))) return;
    const event_mask hooks = actor->cache.hooks | world->catalog.rule_hooks | hit->type_hooks;
    if (hooks & EVENT_BIT(kind) || kind == GMB_ON_EMPTY) {
        walk_hooks(news, kind, actor);
        return;
    }
    const gmb_event event = {
        .kind = kind, .actor = gmbi_actor_handle(actor), .hit = &hit->record->shown};
    gmbi_notify(world, actor, &event, NULL);
}

void gmbi_announce(gmb_world *world, hit_state *hit, bool as_hit)
{
    const announcement news = {world, hit, world->state.values.next_item};
    hit->phase = HIT_ANNOUNCING;
    const gmb_hit *shown = gmbi_publish(world, hit);
    if (hit->hooks & EVENT_BIT(GMB_ON_IMPACT) || hit->broke_armor) announce_armor(world, hit);
    if (as_hit) fire(&news, GMB_ON_HIT, hit->target);
    if (hit->dealt > 0) {
        fire(&news, GMB_ON_DAMAGE, hit->target);
        fire(&news, GMB_ON_DEAL, hit->source);
    }
    if (!hit->first_to_outlive) hit->first_to_outlive = world->state.values.next_item;
    if (hit->emptied && !shown->rescued) fire(&news, GMB_ON_EMPTY, hit->target);
    if (!hit->killed) return;

    fire(&news, GMB_ON_DEATH, hit->target);
    actor_state *killer = gmbi_find_actor(world, shown->killer);
    if (killer) hit->hooks |= killer->cache.hooks;
    fire(&news, GMB_ON_KILL, killer);
    if (gmbi_same_actor(shown->target, world->call.blast_source))
        world->call.blast_source_death = hit->first_to_outlive;
    else
        gmbi_end_effects(world, hit->target, hit->first_to_outlive);
}

void gmbi_announce_empty(gmb_world *world, actor_state *actor, const vital_state *vital)
{
    const gmb_value argument = gmb_string(vital->definition->name->text);
    gmbi_fire(world, GMB_ON_EMPTY, actor, &argument);
}
