#include "odds/settling.h"

#include "state/actor.h"
#include "state/reads.h"
#include "state/vital.h"

#include <stdlib.h>

#define END_OF_TIME (NEVER - 1)

typedef struct restless_actor {
    const actor_state *actor;
    flicks settles_at; /* NEVER if it has a timer, which touches it when it runs */
} restless_actor;

/* An actor with its vitals, which for a copy do not lie where it points. */
typedef struct actor_view {
    const actor_state *actor;
    const vital_state *vitals;
    bool has_item_timer;
} actor_view;

static actor_view view_of_actor(const actor_state *actor)
{
    actor_view view = {actor, actor->vitals, false};
    for (const item_state *item = actor->items; item; item = item->next)
        view.has_item_timer |= gmbi_has_timer(gmbi_details(item));
    return view;
}

static actor_view view_of_copy(const array *copies, const copy_header *copy)
{
    actor_view view = {gmbi_copied_actor(copy), gmbi_copied_vitals(copy), false};
    for (size_t i = 0; i < view.actor->item_count; i++) {
        copy = gmbi_next_copy(copies, copy);
        view.has_item_timer |= gmbi_has_timer(gmbi_copied_details(copy));
    }
    return view;
}

flicks gmbi_regen_delay_left(const vital_state *vital, flicks clock)
{
    if (vital->flow.drain > 0) return vital->flow.regen_delay;
    if (vital->hurt_at == NEVER_HURT) return 0;
    const flicks rested = gmbi_later(vital->hurt_at, vital->flow.regen_delay);
    return rested > clock ? rested - clock : 0;
}

static bool is_vital_settled(const vital_state *vital, flicks now)
{
    if (vital->empties_at != NEVER) return false;
    if (gmbi_regen_delay_left(vital, now) != gmbi_regen_delay_left(vital, END_OF_TIME))
        return false;
    return !vital->flows ||
           gmbi_flowing_value(vital, now) == gmbi_flowing_value(vital, END_OF_TIME);
}

bool gmbi_is_seen_reacting(const actor_state *actor, unsigned reads, flicks clock)
{
    const reaction_form *reaction = actor->definition->actor.reaction;
    return reads & READ_REACTION && actor->reacting && reaction &&
           gmbi_later(actor->reaction_start, reaction->recover) > clock;
}

size_t gmbi_count_credits(const actor_state *actor, unsigned reads, flicks window, flicks now)
{
    if (!(reads & READ_CREDITS) || actor->dead) return 0;
    if (reads & READ_WIDER_WINDOW) return actor->credit_count;
    size_t count = 0;
    while (count < actor->credit_count && gmbi_later(actor->credits[count].at, window) >= now)
        count++;
    return count;
}

/* Once it is true, it stays so for every later time. */
static bool is_settled(const gmb_world *world, actor_view view, unsigned reads, flicks now)
{
    /* No round has a wider window than the first, unless `reads` says so. */
    const flicks window = gmbi_current_try(world)->values.assist_window;
    if (gmbi_count_credits(view.actor, reads, window, now) > 0) return false;
    if (view.actor->paused) return true;
    if (view.has_item_timer || gmbi_is_seen_reacting(view.actor, reads, now)) return false;
    for (size_t i = 0; i < view.actor->vital_count; i++)
        if (!is_vital_settled(&view.vitals[i], now)) return false;
    return true;
}

bool gmbi_is_copy_settled(const gmb_world *world, const array *copies, const copy_header *copy,
                          unsigned reads)
{
    return is_settled(world, view_of_copy(copies, copy), reads, gmbi_now(world));
}

static gmb_status list_if_restless(gmb_world *world, const actor_state *original, actor_view view,
                                   unsigned reads, array *restless)
{
    flicks too_soon = gmbi_current_try(world)->values.now;
    if (is_settled(world, view, reads, too_soon)) return GMB_OK;
    restless_actor entry = {original, NEVER};
    while (entry.settles_at - too_soon > 1) {
        const flicks middle = too_soon + (entry.settles_at - too_soon) / 2;
        if (is_settled(world, view, reads, middle))
            entry.settles_at = middle;
        else
            too_soon = middle;
    }
    return gmbi_array_push(&world->heap, restless, &entry, sizeof entry);
}

static int settling_last_first(const void *left, const void *right)
{
    const flicks first = ((const restless_actor *)left)->settles_at;
    const flicks second = ((const restless_actor *)right)->settles_at;
    return (first < second) - (first > second);
}

static bool is_touched(const gmb_world *world, const actor_state *actor)
{
    return actor->saved_at_depth == world->try_depth;
}

gmb_status gmbi_list_restless(gmb_world *world, unsigned reads, array *restless)
{
    FOR_EACH_ACTOR (actor, world)
        if (!is_touched(world, actor))
            CHECK(list_if_restless(world, actor, view_of_actor(actor), reads, restless));
    FOR_EACH_COPY (copy, &world->journal, gmbi_current_try(world)->journal_size)
        if (!copy->is_item)
            CHECK(list_if_restless(world, gmbi_original_actor(world, copy),
                                   view_of_copy(&world->journal, copy), reads, restless));
    if (restless->count > 1)
        qsort(restless->entries, restless->count, sizeof(restless_actor), settling_last_first);
    return GMB_OK;
}

bool gmbi_are_untouched_settled(const gmb_world *world, const array *restless)
{
    const restless_actor *each = restless->entries;
    for (size_t i = 0; i < restless->count && each[i].settles_at > gmbi_now(world); i++)
        if (!is_touched(world, each[i].actor)) return false;
    return true;
}
