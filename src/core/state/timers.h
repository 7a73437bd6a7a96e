/* What is due next, as a heap. Whatever can ever be due holds a place in it, at NEVER while it is
 * idle or its actor is paused. So only taking a place can fail, and hits and undoing need not
 * allocate. */
#ifndef GMBI_TIMERS_H
#define GMBI_TIMERS_H

#include "state/gmb_world.h"

/* At one instant, timers run in this order. */
typedef enum timer_kind { TIMER_PERIOD, TIMER_EXPIRY, TIMER_EMPTY } timer_kind;

typedef struct timer {
    flicks due;
    uint64_t order; /* its kind, and then its owner's age */
    timer_position *position;
    actor_state *actor;
} timer;

gmb_status gmbi_add_timer(gmb_world *world, timer_position *position);
void gmbi_drop_timer(gmb_world *world, timer_position *position);

/* These bring a timer in line with its owner's fields. Without a place, they do nothing. */
void gmbi_schedule_item(gmb_world *world, item_state *item);
void gmbi_schedule_vital(gmb_world *world, actor_state *actor, vital_state *vital);

/* The earliest timer, if it is due by `time`; otherwise NULL. */
const timer *gmbi_due_timer(const gmb_world *world, flicks time);
timer_kind gmbi_timer_kind(const timer *entry);
/* The actor's earliest timer by its own clock, paused or not. It is due NEVER if there is none. */
timer gmbi_first_timer_of(actor_state *actor);

/* Moves all the touched actor's times and deadlines by `distance`, and its timers with them. To
 * move them back is to let that much time pass for this actor alone; none may fall due in it. */
void gmbi_shift_times(gmb_world *world, actor_state *actor, flicks distance);

/* The same for one item, whose timer it leaves alone. */
void gmbi_shift_item_times(item_state *item, flicks distance);

/* For a period or an expiry. */
static inline item_state *gmbi_timer_item(const timer *entry)
{
    return CONTAINER_OF(entry->position, item_details, timer)->item;
}

#endif
