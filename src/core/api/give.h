/* Giving, equipping, stowing and moving items. */
#ifndef GMBI_GIVE_H
#define GMBI_GIVE_H

#include "state/gmb_world.h"
#include "state/instance_fields.h"

typedef struct arrival {
    gmb_world *world;
    actor_state *actor; /* touched */
    const definition *form;
    gmb_actor source;
    bool is_equip; /* gear that makes way is stowed, and so is a twin */
} arrival;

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

/* The actor must be touched, and the caller finishes the call. `*given` is NULL for a refusal. */
gmb_status gmbi_give(gmb_world *world, actor_state *actor, const definition *form,
                     gmb_value options, item_state **given);

#endif
