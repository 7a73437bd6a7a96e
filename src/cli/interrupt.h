/* Ctrl-C, for the prompt. */
#ifndef GAMBESON_CLI_INTERRUPT_H
#define GAMBESON_CLI_INTERRUPT_H

#include <signal.h>
#include <stdbool.h>

#include <lua.h>

/* Sets a handler that also ends a blocking read. Returns the one that it replaced. */
struct sigaction interrupt_set_handler(int signal_number, void (*handler)(int));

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
