/* The methods that a class's table takes from other files. */
#ifndef GMBL_METHODS_H
#define GMBL_METHODS_H

#include "bridge/compat.h"

/* definitions.c */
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

/* check.c */
int gmbl_world_check(lua_State *L);
int gmbl_world_problems(lua_State *L); /* for gambeson.internal */

/* events.c */
int gmbl_world_on(lua_State *L);
int gmbl_actor_on(lua_State *L);
int gmbl_world_emit(lua_State *L);
int gmbl_world_inherited(lua_State *L);

/* damage.c */
int gmbl_actor_hit(lua_State *L);
int gmbl_actor_preview(lua_State *L);
int gmbl_actor_kill(lua_State *L);
int gmbl_actor_fall(lua_State *L);
int gmbl_actor_land(lua_State *L);

/* blast.c */
int gmbl_world_blast(lua_State *L);

/* heal.c */
int gmbl_actor_heal(lua_State *L);

/* inventory.c */
int gmbl_actor_give(lua_State *L);
int gmbl_actor_items(lua_State *L);
int gmbl_actor_effects(lua_State *L);
int gmbl_actor_item(lua_State *L);
int gmbl_actor_armor(lua_State *L);
int gmbl_actor_stowed(lua_State *L);
int gmbl_actor_find_item(lua_State *L);

/* odds.c */
int gmbl_world_odds(lua_State *L);

/* population.c */
int gmbl_world_spawn(lua_State *L);
int gmbl_world_actors(lua_State *L);
int gmbl_world_find(lua_State *L);

/* state.c */
int gmbl_world_tick(lua_State *L);
int gmbl_world_random(lua_State *L);
int gmbl_world_chance(lua_State *L);
int gmbl_world_seed(lua_State *L);
int gmbl_world_try(lua_State *L);

/* saves.c */
int gmbl_world_save(lua_State *L);
int gmbl_world_restore(lua_State *L);
int gmbl_actor_export(lua_State *L);
int gmbl_actor_merge_key(lua_State *L); /* for gambeson.internal */
int gmbl_world_import(lua_State *L);
int gmbl_world_hash(lua_State *L);
int gmbl_world_rules_hash(lua_State *L);

/* loading.c */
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
int gmbl_world_configuration(lua_State *L);

/* sheets.c */
int gmbl_world_define_from(lua_State *L);
int gmbl_read_csv(lua_State *L); /* this and the next are for gambeson.internal */
int gmbl_csv_number(lua_State *L);

#endif
