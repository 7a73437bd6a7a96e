/* The options of each call that fills a struct of the core's. */
#include "api/l_api.h"

enum { HIT = GMBL_VECTOR_KEYS + 1, BLAST, KILL, HEAL, RESTORE, IMPORT, ODDS, WORLD };

static const char *hit_key(int index)
{
    const gmb_option_info *option = gmb_describe_hit_option(index);
    return option ? option->name : NULL;
}

static const char *blast_key(int index)
{
    const gmb_option_info *option = gmb_describe_hit_option(index);
    return option && option->blast_offset ? option->name : NULL;
}

static const char *world_key(int index)
{
    for (int field = 0; gmb_world_field_name(field); field++)
        if (gmb_world_field_writable(field) && index-- == 0) return gmb_world_field_name(field);
    return NULL;
}

const gmbl_option_set gmbl_world_options = {"the options of a world", WORLD, {"seed"}, world_key};

const gmbl_option_set gmbl_hit_options = {
    "the options of a hit", HIT, {[GMBL_HIT_BONE] = "bone"}, hit_key};

const gmbl_option_set gmbl_blast_options = {
    "a blast",
    BLAST,
    {
        [GMBL_BLAST_AT] = "at",
        [GMBL_BLAST_RADIUS] = "radius",
        [GMBL_BLAST_AMOUNT] = "amount",
        [GMBL_BLAST_TYPE] = "type",
        [GMBL_BLAST_INNER] = "inner",
        [GMBL_BLAST_MIN] = "min",
        [GMBL_BLAST_FALLOFF] = "falloff",
        [GMBL_BLAST_TARGETS] = "targets",
    },
    blast_key,
};

const gmbl_option_set gmbl_kill_options = {
    "the options of kill",
    KILL,
    {[GMBL_KILL_TYPE] = "type", [GMBL_KILL_SOURCE] = "source"},
    NULL,
};

const gmbl_option_set gmbl_heal_options = {
    "the options of heal",
    HEAL,
    {[GMBL_HEAL_CAP] = "cap", [GMBL_HEAL_SOURCE] = "source", [GMBL_HEAL_ITEM] = "item"},
    NULL,
};

const gmbl_option_set gmbl_restore_options = {
    "the options of restore",
    RESTORE,
    {[GMBL_RESTORE_DROP_MISSING] = "drop_missing", [GMBL_RESTORE_KEEP_HANDLES] = "keep_handles"},
    NULL,
};

const gmbl_option_set gmbl_import_options = {
    "the options of import",
    IMPORT,
    {[GMBL_IMPORT_DROP_MISSING] = "drop_missing"},
    NULL,
};

const gmbl_option_set gmbl_odds_options = {
    "the options of odds",
    ODDS,
    {
        [GMBL_ODDS_KEY] = "key",
        [GMBL_ODDS_ROUNDS] = "rounds",
        [GMBL_ODDS_PATHS] = "paths",
        [GMBL_ODDS_RUNS] = "runs",
        [GMBL_ODDS_MEMORY] = "memory",
        [GMBL_ODDS_REPEATS] = "repeats",
    },
    NULL,
};
