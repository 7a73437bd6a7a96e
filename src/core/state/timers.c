#include "state/timers.h"

enum { KIND_SHIFT = 62, MICROSECOND = 706 };

static bool runs_before(const timer *left, const timer *right)
{
    if (left->due != right->due) return left->due < right->due;
    if (left->order != right->order) return left->order < right->order;
    /* Only the vitals of one actor tie while they are due, and those lie in one array. */
    return left->due != NEVER && left->position < right->position;
}

static void put_timer(timer *heap, size_t index, timer moved)
{
    heap[index] = moved;
    *moved.position = (timer_position)(index + 1);
}

/* Puts `moved` where it belongs, starting from the hole at `index`. */
static void sift(array *timers, size_t index, timer moved)
{
    timer *heap = timers->entries;
    for (; index > 0 && runs_before(&moved, &heap[(index - 1) / 2]); index = (index - 1) / 2)
        put_timer(heap, index, heap[(index - 1) / 2]);
    for (size_t child = index * 2 + 1; child < timers->count; child = index * 2 + 1) {
        if (child + 1 < timers->count && runs_before(&heap[child + 1], &heap[child])) child++;
        if (!runs_before(&heap[child], &moved)) break;
        put_timer(heap, index, heap[child]);
        index = child;
    }
    put_timer(heap, index, moved);
}

gmb_status gmbi_add_timer(gmb_world *world, timer_position *position)
{
    if (*position) return GMB_OK;
    array *timers = &world->state.timers;
    CHECK(gmbi_array_reserve(&world->heap, timers, 1, sizeof(timer)));
    sift(timers, timers->count++, (timer){.due = NEVER, .position = position});
    return GMB_OK;
}

void gmbi_drop_timer(gmb_world *world, timer_position *position)
{
    if (!*position) return;
    array *timers = &world->state.timers;
    size_t index = *position - 1;
    timer last = ((timer *)timers->entries)[--timers->count];
    if (index < timers->count) sift(timers, index, last);
    *position = 0;
}

static timer make_timer(timer_position *position, actor_state *actor, flicks due, timer_kind kind,
                        uint64_t age)
{
    return (timer){due, due == NEVER ? 0 : (uint64_t)kind << KIND_SHIFT | age, position, actor};
}

static void schedule(gmb_world *world, timer next)
{
    if (next.due != NEVER && next.actor->paused)
        next = (timer){NEVER, 0, next.position, next.actor};
    sift(&world->state.timers, *next.position - 1, next);
}

/* Periods such as 1/11 s do not add up exactly, so one that is just too late runs at the end. */
static bool period_comes_first(const item_state *item)
{
    const item_details *details = item->details;
    const flicks every = gmbi_every_of(item);
    if (details->next_period <= details->expires_at) return true;
    if (details->next_period == NEVER || !every) return false;
    /* Each period was rounded by up to half a flick. */
    const flicks drift = details->duration / every / 2;
    return details->next_period - details->expires_at <=
           MICROSECOND + (drift < every / 2 ? drift : every / 2);
}

/* The item must have details. */
static timer timer_of_item(item_state *item)
{
    item_details *details = item->details;
    flicks due =
        details->next_period < details->expires_at ? details->next_period : details->expires_at;
    return make_timer(&details->timer, item->owner, item->presence == ITEM_HELD ? due : NEVER,
                      period_comes_first(item) ? TIMER_PERIOD : TIMER_EXPIRY, item->age);
}

static timer timer_of_vital(actor_state *actor, vital_state *vital)
{
    return make_timer(&vital->timer, actor, actor->present ? vital->empties_at : NEVER, TIMER_EMPTY,
                      gmbi_id_of(actor));
}

void gmbi_schedule_item(gmb_world *world, item_state *item)
{
    if (gmbi_details(item)->timer) schedule(world, timer_of_item(item));
}

void gmbi_schedule_vital(gmb_world *world, actor_state *actor, vital_state *vital)
{
    if (vital->timer) schedule(world, timer_of_vital(actor, vital));
}

const timer *gmbi_due_timer(const gmb_world *world, flicks time)
{
    const timer *first = world->state.timers.entries;
    return world->state.timers.count && first->due <= time ? first : NULL;
}

timer_kind gmbi_timer_kind(const timer *entry)
{
    return (timer_kind)(entry->order >> KIND_SHIFT);
}

/* ---- One actor's time ------------------------------------------------------------------------ */

static timer earlier_of(timer first, timer other)
{
    return runs_before(&other, &first) ? other : first;
}

timer gmbi_first_timer_of(actor_state *actor)
{
    timer first = {.due = NEVER};
    for (item_state *item = actor->items; item; item = item->next)
        if (gmbi_details(item)->timer) first = earlier_of(first, timer_of_item(item));
    for (size_t i = 0; i < actor->vital_count; i++)
        if (actor->vitals[i].timer)
            first = earlier_of(first, timer_of_vital(actor, &actor->vitals[i]));
    return first;
}

/* NEVER stays, and the distant past stops short of NEVER_HURT. */
static void shift(flicks *time, flicks distance)
{
    const flicks earliest = 1 - NEVER;
    if (*time == NEVER || *time == NEVER_HURT) return;
    if (distance >= 0)
        *time = gmbi_later(*time, distance);
    else
        *time = *time < earliest - distance ? earliest : *time + distance;
}

void gmbi_shift_item_times(item_state *item, flicks distance)
{
    if (!item->details) return;
    shift(&item->details->expires_at, distance);
    shift(&item->details->next_period, distance);
}

void gmbi_shift_times(gmb_world *world, actor_state *actor, flicks distance)
{
    if (actor->reacting) shift(&actor->reaction_start, distance);
    for (item_state *item = actor->items; item; item = item->next) {
        gmbi_shift_item_times(item, distance);
        gmbi_schedule_item(world, item);
    }
    for (size_t i = 0; i < actor->vital_count; i++) {
        vital_state *vital = &actor->vitals[i];
        shift(&vital->since, distance);
        shift(&vital->hurt_at, distance);
        shift(&vital->empties_at, distance);
        gmbi_schedule_vital(world, actor, vital);
    }
}
