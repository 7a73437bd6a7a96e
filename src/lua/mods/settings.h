/* The values that a host chooses for a mod, and that the mod asks for. */
#ifndef GMBL_SETTINGS_H
#define GMBL_SETTINGS_H

#include "mods/mod.h"

/* Copies the host's present choices into a mod that is about to run. False if memory runs out. */
bool gmbl_adopt_settings(gmbl_mod *mod);

/* Adds each setting that the mod has asked for, with its value. False if memory runs out. */
bool gmbl_list_asked_settings(const gmbl_mod *mod, gmbl_arena *memory, gmbl_map *settings);

#endif
