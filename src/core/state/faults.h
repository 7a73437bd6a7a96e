/* What goes wrong inside a call that must still finish: failed hooks and runaways. Faults are
 * noted here and delivered when the outer call ends. */
#ifndef GMBI_FAULTS_H
#define GMBI_FAULTS_H

#include "state/world.h"

/* `culprit` may be NULL. */
void gmbi_note_fault(gmb_world *world, const bound_hook *culprit, const char *problem);

/* The same, but it displaces another when the list is full, since it explains what was dropped. */
void gmbi_note_runaway(gmb_world *world, const bound_hook *culprit, const char *problem);

/* Notes the failure just recorded, unless `status` is GMB_OK. Returns whether it is. */
bool gmbi_succeeded(gmb_world *world, gmb_status status);

/* Counts one piece of work against max_chain. Returns false if it must be dropped. */
bool gmbi_extend_chain(gmb_world *world, const bound_hook *culprit);

static inline void gmbi_end_cause(gmb_world *world)
{
    call_state *call = &world->call;
    call->cause++;
    call->chain = 0;
    call->chain_reported = call->nesting_reported = false;
}

#endif
