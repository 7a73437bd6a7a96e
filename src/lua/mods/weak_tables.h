/* The tables in which the sandbox keeps notes about a mod's values, without keeping them alive. */
#ifndef GMBL_WEAK_TABLES_H
#define GMBL_WEAK_TABLES_H

#include <lua.h>

/* Puts a table with weak keys in the registry, under the address `key`. */
void gmbl_register_weak_table(lua_State *L, const void *key);

/* Pushes such a table with only what the present turn has put there. An earlier turn may have been
 * a preview, which must not change what this turn does. */
void gmbl_push_table_of_turn(lua_State *L, const void *key);

#endif
