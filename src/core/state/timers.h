/* What is due next, as a heap. Whatever can ever be due holds a place in it, at NEVER while it is
 * idle. So only taking a place can fail, and hits and undoing need not allocate. */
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

/* For a period or an expiry. */
static inline item_state *gmbi_timer_item(const timer *entry)
{
    return CONTAINER_OF(entry->position, item_details, timer)->item;
}

#endif
