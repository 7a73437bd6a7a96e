/* The workload through the public C API. Soldiers wear three armors (75%, 50% and 30%, rounded
 * down, never breaking), and hits cycle over 1,000 of them, 64 amounts, 4 types and 8 bones. */
#ifndef BENCH_ARMY_H
#define BENCH_ARMY_H

#include "race.h"

#include <gambeson/gambeson.h>

enum { TARGETS = 1000, TYPES = 4, BONES = 8 };

typedef struct army {
    gmb_world *world;
    gmb_name types[TYPES], bones[BONES];
    gmb_actor targets[TARGETS]; /* spread evenly; target i is named "s<i>" */
    double bytes_per_soldier;
} army;

/* `size` is a multiple of TARGETS. */
army *raise_army(long size);
army *raise_unrounded_army(void); /* of TARGETS, with the default rounding */
void disband(army *troops);

/* Ends the program unless `status` is GMB_OK. */
static inline void must(const army *troops, gmb_status status)
{
    if (status != GMB_OK) give_up("a call failed", gmb_message(troops->world));
}

/* The workload's hit number `i`. Returns what it dealt. */
static inline double strike_with(const army *troops, long i, const gmb_hit_options *options)
{
    gmb_outcome outcome;
    must(troops,
         gmb_actor_hit(troops->world, troops->targets[i % TARGETS], (double)(20 + i % 64),
                       troops->types[i % TYPES], troops->bones[i % BONES], options, &outcome));
    return outcome.dealt;
}

static inline double strike(const army *troops, long i)
{
    return strike_with(troops, i, NULL);
}

/* For a runner whose subject is an army. */
double run_hits(runner *self, long count);

#endif
