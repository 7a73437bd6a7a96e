/* Reading what a hit is sent with, straight into the core's struct. */
#ifndef GMBL_HIT_OPTIONS_H
#define GMBL_HIT_OPTIONS_H

#include "api/options.h"
#include "bridge/reader.h"

/* `options` points into the rest, and into values that stay on Lua's stack. */
typedef struct gmbl_hit_details {
    gmb_name bone;
    gmb_hit_options options;
    gmb_vector direction, location;
    double impulse, penetration, flat_penetration;
    gmb_value data;
    gmbl_reader reader;
} gmbl_hit_details;

/* Reads those options that a blast has too. The rest of `options` is left empty. */
void gmbl_read_attack_options(lua_State *L, gmbl_link *link, const gmbl_options *given,
                              gmbl_hit_details *details);

/* Reads the table of options at `index`. */
void gmbl_read_hit_options(lua_State *L, gmbl_link *link, int index, gmbl_hit_details *details);

#endif
