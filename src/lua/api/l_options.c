/* The options of each call that fills a struct of the core's. */
#include "api/l_api.h"

enum { HIT = GMBL_VECTOR_KEYS + 1, BLAST, KILL, HEAL, RESTORE, IMPORT, ODDS, WORLD };

#define ATTACK_KEYS                                                                   \
    [GMBL_ATTACK_SOURCE] = "source", [GMBL_ATTACK_ITEM] = "item",                     \
    [GMBL_ATTACK_PENETRATION] = "penetration",                                        \
    [GMBL_ATTACK_FLAT_PENETRATION] = "flat_penetration", [GMBL_ATTACK_TEAM] = "team", \
    [GMBL_ATTACK_BYPASS] = "bypass", [GMBL_ATTACK_DATA] = "data"

const gmbl_option_set gmbl_hit_options = {
    "the options of a hit",
    HIT,
    {
        ATTACK_KEYS,
        [GMBL_HIT_BONE] = "bone",
        [GMBL_HIT_DIRECTION] = "direction",
        [GMBL_HIT_LOCATION] = "location",
        [GMBL_HIT_IMPULSE] = "impulse",
    },
};

const gmbl_option_set gmbl_blast_options = {
    "a blast",
    BLAST,
    {
        ATTACK_KEYS,
        [GMBL_BLAST_AT] = "at",
        [GMBL_BLAST_RADIUS] = "radius",
        [GMBL_BLAST_AMOUNT] = "amount",
        [GMBL_BLAST_TYPE] = "type",
        [GMBL_BLAST_INNER] = "inner",
        [GMBL_BLAST_MIN] = "min",
        [GMBL_BLAST_FALLOFF] = "falloff",
        [GMBL_BLAST_TARGETS] = "targets",
    },
};

const gmbl_option_set gmbl_kill_options = {
    "the options of kill",
    KILL,
    {[GMBL_KILL_TYPE] = "type", [GMBL_KILL_SOURCE] = "source"},
};

const gmbl_option_set gmbl_heal_options = {
    "the options of heal",
    HEAL,
    {[GMBL_HEAL_CAP] = "cap", [GMBL_HEAL_SOURCE] = "source", [GMBL_HEAL_ITEM] = "item"},
};

const gmbl_option_set gmbl_restore_options = {
    "the options of restore",
    RESTORE,
    {[GMBL_RESTORE_DROP_MISSING] = "drop_missing", [GMBL_RESTORE_KEEP_HANDLES] = "keep_handles"},
};

const gmbl_option_set gmbl_import_options = {
    "the options of import",
    IMPORT,
    {[GMBL_IMPORT_DROP_MISSING] = "drop_missing"},
};

const gmbl_option_set gmbl_odds_options = {
    "the options of odds",
    ODDS,
    {
        [GMBL_ODDS_KEY] = "key",
        [GMBL_ODDS_ROUNDS] = "rounds",
        [GMBL_ODDS_PATHS] = "paths",
        [GMBL_ODDS_RUNS] = "runs",
    },
};

gmbl_option_set gmbl_world_options(void)
{
    gmbl_option_set set = {"the options of a world", WORLD, {NULL}};
    int count = 0;
    for (int field = 0; gmb_world_field_name(field) && count < GMBL_MAX_OPTIONS - 1; field++)
        if (gmb_world_field_writable(field)) set.keys[count++] = gmb_world_field_name(field);
    set.keys[count] = "seed";
    return set;
}
