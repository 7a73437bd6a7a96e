/* Gear and effects. */
#ifndef GAMBESON_ITEMS_H
#define GAMBESON_ITEMS_H

#include "values.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum gmb_item_field {
    GMB_ITEM_CHARGE,     /* nil never wears out */
    GMB_ITEM_MAX_CHARGE, /* for this and the next two, writing nil goes back to the definition's */
    GMB_ITEM_ABSORPTION, /* reads as a number, a map by type, or nil */
    GMB_ITEM_PRIORITY,   /* reads as nil while a hook decides it */
    GMB_ITEM_STACKS,
    GMB_ITEM_REMAINING, /* nil never expires */
    /* Read only: */
    GMB_ITEM_NAME, /* lasts as long as the world */
    GMB_ITEM_OWNER,
    GMB_ITEM_SOURCE,
    GMB_ITEM_IS_EFFECT,
    GMB_ITEM_ID,       /* unique in its world, and kept by saves and moves */
    GMB_ITEM_DURATION, /* what `remaining` counts down from; nil if it never expires */
    GMB_ITEM_STOWED,
    /* Writable, and nil goes back to the definition's: */
    GMB_ITEM_TICK_DAMAGE,
    GMB_ITEM_TICK_HEAL,
    GMB_ITEM_EVERY, /* the running period keeps the share that has passed */
    GMB_ITEM_LOCKED
} gmb_item_field;

/* `options` is nil, or a map of `duration`, `source`, `data`, `stats`, `stowed` and writable
 * fields. `item` is none if the give was refused, and already invalid if the item used itself up.
 */
GMB_API gmb_status gmb_actor_give(gmb_world *world, gmb_actor actor, const char *name,
                                  gmb_value options, gmb_item *item);

/* What a `before_give` hook is asked about. */
struct gmb_give {
    gmb_actor target, source;
    gmb_item item; /* in an equip; otherwise none */
    const char *name;
    double duration; /* infinity if it would not expire */
    double stacks;
    uint64_t serial; /* tells one give from another, so that a copy serves the calls below */
};

typedef enum gmb_give_field { GMB_GIVE_DURATION, GMB_GIVE_STACKS } gmb_give_field;

/* Acts as passing that option to the give. An equip has no options. */
GMB_API gmb_status gmb_give_set(gmb_world *world, const gmb_give *give, gmb_give_field field,
                                gmb_value value);

/* As gmb_item_is. */
GMB_API bool gmb_give_is(gmb_world *world, const gmb_give *give, const char *label);

/* The give as it stands now, or NULL once it has been decided. */
GMB_API const gmb_give *gmb_give_current(const gmb_world *world, const gmb_give *give);

typedef struct gmb_item_list {
    size_t count;
    gmb_item items[GMB_MAX_ITEMS];
} gmb_item_list;

/* Gear and effects, oldest first. `label` is a name or tag to match, or NULL for all. */
GMB_API gmb_status gmb_actor_items(gmb_world *world, gmb_actor actor, const char *label,
                                   gmb_item_list *list);

/* What the actor wears in that slot, or "none". */
GMB_API gmb_item gmb_actor_slot(const gmb_world *world, gmb_actor actor, const char *slot);

/* In absorbing order. `priority` hooks are asked about a hit of amount 0. */
GMB_API gmb_status gmb_actor_armor(gmb_world *world, gmb_actor actor, gmb_name type, gmb_name bone,
                                   gmb_item_list *list);

/* A removed item is invalid at once, and still answers the calls below until the running hit has
 * ended, and the queued hits and blasts that name it. */
GMB_API bool gmb_item_valid(const gmb_world *world, gmb_item item);
GMB_API bool gmb_item_equal(gmb_item left, gmb_item right);
GMB_API gmb_value gmb_item_get(gmb_world *world, gmb_item item, gmb_item_field field);
GMB_API gmb_status gmb_item_set(gmb_world *world, gmb_item item, gmb_item_field field,
                                gmb_value value);

/* Infinity if the item never wears out, and 0 if it is gone. */
GMB_API double gmb_item_charge(const gmb_world *world, gmb_item item);

/* Whether `label` is its name, one of its tags, or something that it extends. */
GMB_API gmb_value gmb_item_is(gmb_world *world, gmb_item item, const char *label);

/* Absorbs from `amount` as armor does. `percent` may be NULL for the item's own absorption. */
GMB_API gmb_status gmb_item_soak(gmb_world *world, gmb_item item, double amount,
                                 const double *percent, double *left);

/* Lowers its charge, and breaks it at 0 as soaking does. */
GMB_API gmb_status gmb_item_spend(gmb_world *world, gmb_item item, double points);

GMB_API gmb_status gmb_item_remove(gmb_world *world, gmb_item item);

/* ---- Carrying without wearing ---------------------------------------------------------------- */

/* Whether it is locked gear that a living actor wears. Stowing and moving it are then refused: they
 * return GMB_OK, and "refuse" listeners hear of it. */
GMB_API bool gmb_item_locked_on(const gmb_world *world, gmb_item item);

/* A stowed item keeps its handle and its state. It is otherwise as if it were not held, and its
 * timers wait. Only gear can be stowed. Stowing what is stowed does nothing. */
GMB_API gmb_status gmb_item_stow(gmb_world *world, gmb_item item);

/* Runs as a give does, but the gear that would be removed or refilled is stowed. `equipped` is
 * false if it was refused. From a hook this and the next are queued, and `equipped` is false. */
GMB_API gmb_status gmb_item_equip(gmb_world *world, gmb_item item, bool *equipped);

/* Stows the item if it is worn, and gives it a new owner. */
GMB_API gmb_status gmb_item_move(gmb_world *world, gmb_item item, gmb_actor owner);

/* An actor's stowed gear in the order of its arrival; "none" past the last. */
GMB_API gmb_item gmb_first_stowed(const gmb_world *world, gmb_actor actor);
GMB_API gmb_item gmb_next_stowed(const gmb_world *world, gmb_item item);

/* Among the actor's worn and stowed items; "none" if it is not there. */
GMB_API gmb_item gmb_actor_find_item(gmb_world *world, gmb_actor actor, uint64_t id);

#ifdef __cplusplus
}
#endif

#endif
