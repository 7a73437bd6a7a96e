/* What the files of the Lua API take from each other. */
#ifndef GMBL_L_API_H
#define GMBL_L_API_H

#include "base/compat.h"
#include "bridge/arguments.h"
#include "bridge/object.h"

static inline gmbl_link *gmbl_self_world(lua_State *L)
{
    return gmbl_self(L, &gmbl_world_class);
}

/* The world that a method was called on, if the caller is no mod. */
gmbl_link *gmbl_self_host_world(lua_State *L, const char *action);

/* gambeson.world(options) */
int gmbl_create_world(lua_State *L);

/* Pushes this state's value for a world that something else owns. `budget` is NULL for a host. */
gmbl_link *gmbl_push_borrowed_world(lua_State *L, gmb_world *world, gmbl_budget *budget);

/* Leaves nothing in the world that points into the link's state. It may be called again. */
void gmbl_leave_world(gmbl_link *link);

/* l_definitions.c */
int gmbl_world_vital(lua_State *L);
int gmbl_world_damage_type(lua_State *L);
int gmbl_world_skeleton(lua_State *L);
int gmbl_world_item(lua_State *L);
int gmbl_world_effect(lua_State *L);
int gmbl_world_template(lua_State *L);
int gmbl_world_rule(lua_State *L);
int gmbl_world_stat(lua_State *L);
int gmbl_world_patch(lua_State *L);
int gmbl_world_describe(lua_State *L);
int gmbl_world_names(lua_State *L);

int gmbl_world_check(lua_State *L);
int gmbl_world_problems(lua_State *L); /* for gambeson.internal */

/* l_world.c */
int gmbl_actor_on(lua_State *L);
int gmbl_world_random(lua_State *L);

/* l_damage.c */
int gmbl_actor_hit(lua_State *L);
int gmbl_actor_preview(lua_State *L);
int gmbl_actor_kill(lua_State *L);
int gmbl_actor_fall(lua_State *L);
int gmbl_actor_land(lua_State *L);

int gmbl_world_blast(lua_State *L);

int gmbl_actor_heal(lua_State *L);

/* l_odds.c */
int gmbl_world_odds(lua_State *L);

/* l_actor.c */
int gmbl_world_spawn(lua_State *L);
int gmbl_world_actors(lua_State *L);
int gmbl_world_find(lua_State *L);

/* l_frame_reads.c */
double gmbl_read_dead(const gmbl_handle *handle);
double gmbl_read_health(const gmbl_handle *handle);
void gmbl_read_actors_through_ffi(lua_State *L, int metatable, int methods);

/* l_saves.c */
int gmbl_world_save(lua_State *L);
int gmbl_world_restore(lua_State *L);
int gmbl_actor_export(lua_State *L);
int gmbl_balance_odds(lua_State *L); /* for gambeson.internal */
int gmbl_unnoted_time(lua_State *L); /* likewise */
int gmbl_world_import(lua_State *L);
int gmbl_world_hash(lua_State *L);
int gmbl_world_rules_hash(lua_State *L);

/* l_mods.c */
int gmbl_world_use(lua_State *L);
int gmbl_world_load(lua_State *L);
int gmbl_world_load_all(lua_State *L);
int gmbl_world_reload(lua_State *L);
int gmbl_world_unload(lua_State *L);
int gmbl_world_mods(lua_State *L);
int gmbl_world_mod(lua_State *L);
int gmbl_world_configure(lua_State *L);
int gmbl_world_setting(lua_State *L);
int gmbl_world_load_paths(lua_State *L); /* this and the next two are for gambeson.internal */
int gmbl_world_mod_files(lua_State *L);
int gmbl_world_mod_text(lua_State *L);
int gmbl_world_configuration(lua_State *L);

int gmbl_world_define_from(lua_State *L);
int gmbl_world_patch_from(lua_State *L);
int gmbl_world_host_sheets(lua_State *L); /* this and the next two are for gambeson.internal */
int gmbl_read_csv(lua_State *L);
int gmbl_csv_numbers(lua_State *L);

/* The options of each call that fills a struct of the core's. The options of `spawn` and `give`
 * go to the core as a map, so their keys are in its tables. */

/* After its own, a hit and a blast take the options of gmb_describe_hit_option. */
typedef enum gmbl_hit_option { GMBL_HIT_BONE, GMBL_HIT_OWN_COUNT } gmbl_hit_option;

typedef enum gmbl_blast_option {
    GMBL_BLAST_AT,
    GMBL_BLAST_RADIUS,
    GMBL_BLAST_AMOUNT,
    GMBL_BLAST_TYPE,
    GMBL_BLAST_INNER,
    GMBL_BLAST_MIN,
    GMBL_BLAST_FALLOFF,
    GMBL_BLAST_TARGETS,
    GMBL_BLAST_OWN_COUNT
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
    GMBL_ODDS_RUNS,
    GMBL_ODDS_MEMORY,
    GMBL_ODDS_REPEATS
} gmbl_odds_option;

extern const gmbl_option_set gmbl_hit_options, gmbl_blast_options, gmbl_kill_options,
    gmbl_heal_options, gmbl_restore_options, gmbl_import_options, gmbl_odds_options;

/* Those of gambeson.world: the seed, and then each writable field of a world. */
extern const gmbl_option_set gmbl_world_options;

void gmbl_push_internal(lua_State *L);

/* Makes every module known to Lua's `require`, and pushes a new value of the named one. */
void gmbl_open_module(lua_State *L, const char *name);

/* Pushes one of the library's modules as `require` would, also in a state that lacks `require`. */
void gmbl_require(lua_State *L, const char *name);

#endif
