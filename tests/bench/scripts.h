/* Runners for the Lua scripts beside this file. Each script returns a function from a count to a
 * total. */
#ifndef BENCH_SCRIPTS_H
#define BENCH_SCRIPTS_H

#include "race.h"

/* On the Lua 5.4 that is linked in, with its own state. `argument` may be NULL. */
runner lua_runner(const char *name, const char *script, const char *argument);
void close_lua_runner(runner *self);

/* plain.lua on LuaJIT, in a process of its own. */
runner luajit_runner(void);

#endif
