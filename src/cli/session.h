/* The command as a Lua host: its state's globals, its world and its calls into Lua modules. Every
 * function here may raise a Lua error. */
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include "command_line.h"

#include <lua.h>

/* Opens the libraries, sets `gambeson` and `arg`, and sends warnings to standard error. */
void host_open(lua_State *L, const options *given);

/* Pushes a new world with the seed, the settings, the packs and the mods of the command line. */
void host_push_world(lua_State *L, const options *given);

/* Warns of each --set for a mod that the global `world` has not loaded. */
void host_warn_of_unused_settings(lua_State *L, const options *given);

/* Pushes require(module)[name]. */
void host_push_function(lua_State *L, const char *module, const char *name);

void host_push_words(lua_State *L, word_list list);

/* Pushes a table with the `color` and `width` that suit standard output. */
void host_push_display(lua_State *L);

#endif
