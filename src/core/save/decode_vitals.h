/* Reads an actor's vitals. They lie before its items, and can be set going only after those. */
#ifndef GMBI_DECODE_VITALS_H
#define GMBI_DECODE_VITALS_H

#include "save/decoder.h"

/* Leaves those that are defined in `job->vitals`. */
void gmbi_get_vitals(decoder *job);

/* Moves them into the actor, which has room for them and holds all its items. */
void gmbi_resume_saved_vitals(decoder *job, actor_state *actor);

#endif
