/* How Ctrl-C stops the Lua that the prompt runs. */
#ifndef CLI_INTERRUPT_H
#define CLI_INTERRUPT_H

#include <lua.h>
#include <stdbool.h>

/* From now on Ctrl-C no longer ends the process. */
void interrupt_catch(void);

/* Whether Ctrl-C was pressed since interrupt_clear. */
bool interrupt_is_pending(void);
void interrupt_clear(void);

/* Lua's xpcall(chunk, handler), but Ctrl-C raises an error in the chunk that it cannot catch. */
int interrupt_xpcall(lua_State *L);

/* Makes the coroutines that are created from now on obey Ctrl-C too. */
void interrupt_cover_coroutines(lua_State *L);

/* The same for the mods of each world that `gambeson.world` makes from now on. */
void interrupt_cover_mods(lua_State *L);

#endif
