/* How a mod runs its own files and those of the mods that it depends on, and no others. */
#ifndef GMBL_REQUIRE_H
#define GMBL_REQUIRE_H

#include "mods/mod.h"

/* Sets the global `require`. */
void gmbl_open_require(lua_State *L, gmbl_mod *mod);

/* Pushes the mod's one file, or its init.lua, as a function. */
void gmbl_push_main_file(lua_State *L, gmbl_mod *mod);

#endif
