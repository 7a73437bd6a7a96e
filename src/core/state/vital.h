/* The values of vitals. Drain and regen are computed from the last change, never stepped, so the
 * length of a tick cannot matter. Nothing here fires a hook, and the actor must be touched. */
#ifndef GMBI_VITAL_H
#define GMBI_VITAL_H

#include "state/gmb_world.h"

static inline vital_state *gmbi_find_vital(const actor_state *actor, const definition *vital)
{
    for (size_t i = 0; i < actor->vital_count; i++)
        if (actor->vitals[i].definition == vital) return &actor->vitals[i];
    return NULL;
}

static inline vital_state *gmbi_health_of(const gmb_world *world, const actor_state *actor)
{
    return gmbi_find_vital(actor, world->health->definitions[SPACE_VITAL]);
}

double gmbi_flowing_value(const vital_state *vital, flicks now);

static inline double gmbi_vital_value(const gmb_world *world, const actor_state *actor,
                                      const vital_state *vital)
{
    return RARELY(vital->flows) ? gmbi_flowing_value(vital, gmbi_actor_clock(world, actor))
                                : vital->value;
}

void gmbi_set_vital(gmb_world *world, actor_state *actor, vital_state *vital, double value);

/* The one subtraction, for an amount above 0. Returns what the vital lost. */
static ALWAYS_INLINE double gmbi_subtract(gmb_world *world, actor_state *actor, vital_state *vital,
                                          double amount, double *left)
{
    const double before = gmbi_vital_value(world, actor, vital);
    const bool takes_all = gmbi_is_spent(before - amount, amount);
    const double after = takes_all ? 0 : gmbi_snap(before - amount);
    if (!RARELY(vital->flows))
        vital->value = after;
    else if (before > 0)
        gmbi_set_vital(world, actor, vital, after);
    vital->hurt_at = gmbi_actor_clock(world, actor);
    *left = after;
    return takes_all ? before : amount;
}

/* What the actor's items do to one vital. */
typedef struct vital_modifiers {
    double max_bonus, max_scale, drain_scale, recovery_scale;
} vital_modifiers;

vital_modifiers gmbi_vital_modifiers(const actor_state *actor, const vital_state *vital);

/* Gives the vital a timer if it could ever drain. Call it before gmbi_refresh_vital. */
gmb_status gmbi_prepare_vital(gmb_world *world, const actor_state *actor, vital_state *vital);

/* Takes in a change of definitions, items, written fields, `dead` or `invulnerable`,
 * from this instant on. */
void gmbi_refresh_vital(gmb_world *world, actor_state *actor, vital_state *vital);

/* Like gmbi_refresh_vital, but as if things had been so since the vital's last change. */
void gmbi_resume_vital(gmb_world *world, actor_state *actor, vital_state *vital);

/* Refreshes all of them. A value that a lost bonus held up comes down. */
void gmbi_refresh_vitals(gmb_world *world, actor_state *actor);

/* Between these two, a falling max takes no value down with it. So swapping one bonus for another
 * costs nothing. They nest. */
static inline void gmbi_begin_give(actor_state *actor)
{
    actor->gives_running++;
}

void gmbi_end_give(gmb_world *world, actor_state *actor);

/* What the value will be once the gives that are running have ended. */
double gmbi_value_held_to_max(const gmb_world *world, const actor_state *actor,
                              const vital_state *vital);

double gmbi_vital_start(const actor_state *actor, const vital_state *vital);

#endif
