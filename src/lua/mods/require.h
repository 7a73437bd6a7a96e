/* How a mod reaches its own files, and no others. */
#ifndef GMBL_REQUIRE_H
#define GMBL_REQUIRE_H

#include "mods/mod.h"

/* Sets the global `require`. It copies the Lua files of a mod that is in memory. */
void gmbl_open_require(lua_State *L, gmbl_mod *mod, const gmbl_source *source);

/* Pushes the mod's one file, or its init.lua, as a function. */
void gmbl_push_main_file(lua_State *L, gmbl_mod *mod, const gmbl_source *source);

#endif
