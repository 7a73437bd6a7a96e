/* Reading and writing an actor's fields. */
#ifndef GMBI_ACTOR_FIELDS_H
#define GMBI_ACTOR_FIELDS_H

#include "state/state.h"

enum { WRITABLE_ACTOR_FIELDS = GMB_ACTOR_ID };

/* A checked value for one field. */
typedef union actor_setting {
    double number;
    bool boolean;
    name *team;
    struct {
        gmb_vector at;
        bool given;
    } position;
} actor_setting;

gmb_status gmbi_read_actor_setting(gmb_world *world, gmb_actor_field which, gmb_value value,
                                   actor_setting *setting);

/* For all but health, which is a vital's. The caller refreshes the actor. */
void gmbi_store_actor_setting(actor_state *actor, gmb_actor_field which, actor_setting setting);

#endif
