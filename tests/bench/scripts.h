/* Runners for the Lua scripts beside this file. Each script returns a function from a count to a
 * total. */
#ifndef BENCH_SCRIPTS_H
#define BENCH_SCRIPTS_H

#include "race.h"

#define BENCH_FOLDER GAMBESON_SOURCE_DIR "/tests/bench/"

/* On the Lua 5.4 that is linked in, with its own state. `argument` may be NULL. */
runner lua_runner(const char *name, const char *script, const char *argument);
void close_lua_runner(runner *self);

/* On LuaJIT, in a process of its own, which finds the module by LUA_CPATH. */
runner luajit_runner(const char *name, const char *script, const char *argument);

#endif
