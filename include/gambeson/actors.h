/* Actors, their vitals, and healing. */
#ifndef GAMBESON_ACTORS_H
#define GAMBESON_ACTORS_H

#include "values.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Writing nil to a field from `invulnerable` to `healing` goes back to the template's value. */
typedef enum gmb_actor_field {
    GMB_ACTOR_HEALTH, /* nil without that vital */
    GMB_ACTOR_TEAM,   /* a string or nil */
    GMB_ACTOR_POSITION,
    GMB_ACTOR_INVULNERABLE,
    GMB_ACTOR_IMMUNE,
    GMB_ACTOR_USES_ARMOR,
    GMB_ACTOR_DAMAGE_TAKEN,
    GMB_ACTOR_DAMAGE_DEALT,
    GMB_ACTOR_HEALING,
    /* Read only: */
    GMB_ACTOR_ID,
    GMB_ACTOR_NAME,
    GMB_ACTOR_TEMPLATE,
    GMB_ACTOR_DEAD,
    /* Writable: */
    GMB_ACTOR_MASTER, /* an actor or nil; a circle is refused */
    GMB_ACTOR_PAUSED  /* gmb_tick passes it by */
} gmb_actor_field;

/* `template_name` may be NULL for "default". `options` is nil, or a map of `name`, `data`, `stats`
 * and writable fields. */
GMB_API gmb_status gmb_spawn(gmb_world *world, const char *template_name, gmb_value options,
                             gmb_actor *actor);

/* Only "destroy" listeners hear of it. From a hook it waits for the running hit, and for the queued
 * hits and blasts that have this actor as source or name one of its items. */
GMB_API gmb_status gmb_actor_destroy(gmb_world *world, gmb_actor actor);

GMB_API bool gmb_actor_valid(const gmb_world *world, gmb_actor actor);
GMB_API bool gmb_actor_equal(gmb_actor left, gmb_actor right);
GMB_API gmb_value gmb_actor_get(gmb_world *world, gmb_actor actor, gmb_actor_field field);
GMB_API gmb_status gmb_actor_set(gmb_world *world, gmb_actor actor, gmb_actor_field field,
                                 gmb_value value);

/* What a game reads each frame. For an actor that is gone, or a vital that it lacks, the numbers
 * are 0. An actor that is gone counts as dead. */
GMB_API double gmb_actor_health(const gmb_world *world, gmb_actor actor);
GMB_API bool gmb_actor_dead(const gmb_world *world, gmb_actor actor);
GMB_API double gmb_vital_value(const gmb_world *world, gmb_actor actor, gmb_name vital);
GMB_API double gmb_vital_max(const gmb_world *world, gmb_actor actor, gmb_name vital);

/* Changes whenever something changes on the actor, its vitals or its items; but not by drain,
 * regen, countdowns, its position or a try. It is no state, and is not saved. 0 if the actor is
 * gone. */
GMB_API uint64_t gmb_actor_revision(const gmb_world *world, gmb_actor actor);

/* The game's own pointer, at first NULL. Scripts never see it, and a try does not undo it. It lasts
 * as long as the handle is valid without a gap. */
GMB_API gmb_status gmb_actor_set_pointer(gmb_world *world, gmb_actor actor, void *pointer);
GMB_API void *gmb_actor_pointer(const gmb_world *world, gmb_actor actor);

/* Whether `label` is its template, one of that one's tags, or something that it extends. */
GMB_API gmb_value gmb_actor_is(gmb_world *world, gmb_actor actor, const char *label);

/* A stat as the actor's own numbers and its items make it. */
GMB_API gmb_status gmb_actor_stat(gmb_world *world, gmb_actor actor, gmb_name stat, double *value);

/* These return "none" if there is no such actor. Of several with one name, the oldest is found. */
GMB_API gmb_actor gmb_find_by_id(const gmb_world *world, uint64_t id);
GMB_API gmb_actor gmb_find_by_name(const gmb_world *world, const char *name);

/* Writes up to `capacity` actors in order of id, and returns how many there are in all. A loop over
 * this list may do anything, if it passes over those that gmb_actor_valid no longer finds. */
GMB_API size_t gmb_list_actors(const gmb_world *world, gmb_actor *actors, size_t capacity);

/* The same order, for a loop that only reads: any call that runs a hook may destroy an actor, and
 * one that is gone has no next. */
GMB_API gmb_actor gmb_first_actor(const gmb_world *world);
GMB_API gmb_actor gmb_next_actor(const gmb_world *world, gmb_actor actor);

/* Advances time for this actor alone, paused or not. The world's time does not move. */
GMB_API gmb_status gmb_actor_tick(gmb_world *world, gmb_actor actor, double seconds);

/* A point hit, for the game's animation. Names are NULL where there is none. */
typedef struct gmb_point_hit {
    const char *bone, *region;
    bool has_direction, has_location;
    gmb_vector direction, location;
    double impulse;
    double weight; /* falls from 1 to 0 as the body recovers */
} gmb_point_hit;

/* NULL if there is none, or the actor is gone. Both are good until the next call. */
GMB_API const gmb_point_hit *gmb_actor_last_hit(gmb_world *world, gmb_actor actor);
GMB_API const gmb_point_hit *gmb_actor_reaction(gmb_world *world, gmb_actor actor);

/* ---- Vitals ---------------------------------------------------------------------------------- */

/* Writing nil to any but the value goes back to the definition's. */
typedef enum gmb_vital_field {
    GMB_VITAL_VALUE,
    GMB_VITAL_MAX,
    GMB_VITAL_DRAIN,
    GMB_VITAL_REGEN,
    GMB_VITAL_DRAIN_PAUSED,
    /* Read only: */
    GMB_VITAL_NAME,
    GMB_VITAL_FATAL
} gmb_vital_field;

/* The actor's vitals, health first and then by name; NULL past the last. The name lasts as long as
 * the world. */
GMB_API const char *gmb_actor_vital_name(gmb_world *world, gmb_actor actor, size_t index);

/* Nil if the actor has no such vital. */
GMB_API gmb_value gmb_vital_get(gmb_world *world, gmb_actor actor, const char *vital,
                                gmb_vital_field field);
GMB_API gmb_status gmb_vital_set(gmb_world *world, gmb_actor actor, const char *vital,
                                 gmb_vital_field field, gmb_value value);
GMB_API gmb_status gmb_vital_add(gmb_world *world, gmb_actor actor, const char *vital,
                                 double amount, double *added);
GMB_API gmb_status gmb_vital_remove(gmb_world *world, gmb_actor actor, const char *vital,
                                    double amount, gmb_outcome *outcome);

/* ---- Healing --------------------------------------------------------------------------------- */

/* What the hooks and listeners of a heal are told. */
struct gmb_heal {
    gmb_actor target, source;
    gmb_item item;
    const char *item_name; /* NULL without an item; it lasts as long as the world */
    double raw;            /* as it was sent */
    double amount;         /* as it stands, before the cap */
    double healed, overheal;
};

typedef struct gmb_heal_options {
    size_t size;
    gmb_actor source;
    gmb_item item;
    const double *cap; /* NULL for the actor's max */
} gmb_heal_options;

#define GMB_HEAL_OPTIONS_INIT                          \
    {                                                  \
        sizeof(gmb_heal_options), {0, 0}, {0, 0}, NULL \
    }

/* `options` may be NULL. */
GMB_API gmb_status gmb_actor_heal_with(gmb_world *world, gmb_actor actor, double amount,
                                       const gmb_heal_options *options, double *healed);

/* `cap` may be NULL for the actor's max, and `health` for its start. */
GMB_API gmb_status gmb_actor_heal(gmb_world *world, gmb_actor actor, double amount,
                                  const double *cap, double *healed);
GMB_API gmb_status gmb_actor_revive(gmb_world *world, gmb_actor actor, const double *health,
                                    bool *revived);

#ifdef __cplusplus
}
#endif

#endif
