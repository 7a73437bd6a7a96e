/* Writing an actor's fields, for gmb_actor_set and the options of a spawn. */
#ifndef GMBI_ACTOR_FIELDS_H
#define GMBI_ACTOR_FIELDS_H

#include "state/instance_fields.h"

gmb_status gmbi_read_actor_field(gmb_world *world, gmb_actor_field which, gmb_value value,
                                 field_value *result);

/* For all but health, which is a vital's. The caller refreshes the actor. */
void gmbi_store_actor_field(actor_state *actor, gmb_actor_field which, const field_value *value);

#endif
