/* The options of each call that fills a struct of the core's. The options of `spawn` and `give`
 * go to the core as a map, so their keys are in its tables. */
#ifndef GMBL_API_OPTIONS_H
#define GMBL_API_OPTIONS_H

#include "bridge/options.h"

/* Both a hit and a blast begin with these. */
typedef enum gmbl_attack_option {
    GMBL_ATTACK_SOURCE,
    GMBL_ATTACK_ITEM,
    GMBL_ATTACK_PENETRATION,
    GMBL_ATTACK_FLAT_PENETRATION,
    GMBL_ATTACK_TEAM,
    GMBL_ATTACK_BYPASS,
    GMBL_ATTACK_DATA,
    GMBL_ATTACK_OPTION_COUNT
} gmbl_attack_option;

typedef enum gmbl_hit_option {
    GMBL_HIT_BONE = GMBL_ATTACK_OPTION_COUNT,
    GMBL_HIT_DIRECTION,
    GMBL_HIT_LOCATION,
    GMBL_HIT_IMPULSE
} gmbl_hit_option;

typedef enum gmbl_blast_option {
    GMBL_BLAST_AT = GMBL_ATTACK_OPTION_COUNT,
    GMBL_BLAST_RADIUS,
    GMBL_BLAST_AMOUNT,
    GMBL_BLAST_TYPE,
    GMBL_BLAST_INNER,
    GMBL_BLAST_MIN,
    GMBL_BLAST_FALLOFF,
    GMBL_BLAST_TARGETS
} gmbl_blast_option;

typedef enum gmbl_kill_option { GMBL_KILL_TYPE, GMBL_KILL_SOURCE } gmbl_kill_option;
typedef enum gmbl_heal_option { GMBL_HEAL_CAP, GMBL_HEAL_SOURCE, GMBL_HEAL_ITEM } gmbl_heal_option;
typedef enum gmbl_restore_option {
    GMBL_RESTORE_DROP_MISSING,
    GMBL_RESTORE_KEEP_HANDLES
} gmbl_restore_option;
typedef enum gmbl_import_option { GMBL_IMPORT_DROP_MISSING } gmbl_import_option;
typedef enum gmbl_odds_option {
    GMBL_ODDS_KEY,
    GMBL_ODDS_ROUNDS,
    GMBL_ODDS_PATHS,
    GMBL_ODDS_RUNS
} gmbl_odds_option;

extern const gmbl_option_set gmbl_hit_options, gmbl_blast_options, gmbl_kill_options,
    gmbl_heal_options, gmbl_restore_options, gmbl_import_options, gmbl_odds_options;

/* Those of gambeson.world: each writable field of a world, and then the seed. */
gmbl_option_set gmbl_world_options(void);

#endif
