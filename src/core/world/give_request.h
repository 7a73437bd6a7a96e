/* A give's checked arguments. */
#ifndef GMBI_GIVE_REQUEST_H
#define GMBI_GIVE_REQUEST_H

#include "state/instance_fields.h"

typedef struct give_request {
    gmb_world *world;
    actor_state *actor;
    const definition *form;
    field_value fields[MAX_INSTANCE_FIELDS];
    bool needs_details, stowed;
    gmb_value data, stats;
    actor_state *source;
    flicks expires_at, duration;
} give_request;

/* The item's definition, if it and all that it needs are defined. Otherwise NULL. */
const definition *gmbi_read_givable(gmb_world *world, const char *text);

/* Fills in a request that has its world, actor and form. */
gmb_status gmbi_read_give_options(give_request *request, gmb_value options);

/* Refuses an effect. `action` is "stowed" or the like. */
gmb_status gmbi_check_gear(gmb_world *world, const definition *form, const char *action);

#endif
