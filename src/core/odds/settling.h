/* What time alone changes in an actor. It is settled once waiting changes nothing that is read of
 * it, and restless until then. `reads` are READ_ bits. */
#ifndef GMBI_SETTLING_H
#define GMBI_SETTLING_H

#include "state/journal.h"

static inline bool gmbi_has_timer(const item_details *details)
{
    return details->expires_at != NEVER || details->next_period != NEVER;
}

/* `clock` is the actor's. A vital that drains counts as hurt all the while. */
flicks gmbi_regen_delay_left(const vital_state *vital, flicks clock);
bool gmbi_is_seen_reacting(const actor_state *actor, unsigned reads, flicks clock);

/* How many of the actor's credits a death could still read. `now` is the world's time. */
size_t gmbi_count_credits(const actor_state *actor, unsigned reads, flicks window, flicks now);

/* For an actor's copy, at the present time. */
bool gmbi_is_copy_settled(const gmb_world *world, const array *copies, const copy_header *copy,
                          unsigned reads);

/* Lists the actors that were restless when the innermost try began. It looks at every actor. */
gmb_status gmbi_list_restless(gmb_world *world, unsigned reads, array *restless);

/* Whether each of those has settled by now, or been touched by the try. */
bool gmbi_are_untouched_settled(const gmb_world *world, const array *restless);

#endif
