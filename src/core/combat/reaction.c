#include "combat/reaction.h"

#include "state/access.h"

/* How far into its reaction the actor is, or -1 if it has none. */
static flicks elapsed(const gmb_world *world, const actor_state *actor)
{
    const reaction_form *form = actor->definition->actor.reaction;
    if (!form || !actor->reacting) return -1;
    if (gmbi_now(world) >= gmbi_later(actor->reaction_start, form->recover)) return -1;
    return gmbi_now(world) - actor->reaction_start;
}

void gmbi_start_reaction(const gmb_world *world, actor_state *actor, double impulse, double amount)
{
    const reaction_form *form = actor->definition->actor.reaction;
    flicks so_far = elapsed(world, actor);
    flicks carried = so_far > 0 ? (flicks)((double)so_far * form->refresh + 0.5) : 0;
    actor->reaction_start =
        gmbi_now(world) - (carried < gmbi_now(world) ? carried : gmbi_now(world));
    actor->reaction_impulse = gmbi_amount(impulse + amount * form->impulse_per_damage);
    actor->reacting = true;
}

const gmb_point_hit *gmb_actor_last_hit(gmb_world *world, gmb_actor handle)
{
    const actor_state *actor = gmbi_read_actor(world, handle, "actor");
    if (!actor || !actor->was_point_hit) return NULL;
    world->scratch.point_hit = (gmb_point_hit){.bone = gmbi_text_of(actor->last_bone),
                                               .region = gmbi_text_of(actor->last_region),
                                               .has_direction = actor->has_direction,
                                               .has_location = actor->has_location};
    if (actor->has_direction) world->scratch.point_hit.direction = actor->last_direction;
    if (actor->has_location) world->scratch.point_hit.location = actor->last_location;
    return &world->scratch.point_hit;
}

const gmb_point_hit *gmb_actor_reaction(gmb_world *world, gmb_actor handle)
{
    const actor_state *actor = gmbi_read_actor(world, handle, "actor");
    flicks so_far = actor ? elapsed(world, actor) : -1;
    if (so_far < 0 || !gmb_actor_last_hit(world, handle)) return NULL;
    flicks recover = actor->definition->actor.reaction->recover;
    world->scratch.point_hit.impulse = actor->reaction_impulse;
    world->scratch.point_hit.weight = (double)(recover - so_far) / (double)recover;
    return &world->scratch.point_hit;
}
