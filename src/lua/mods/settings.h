/* The values that a host chooses for a mod, and what it can learn about a loaded one. */
#ifndef GMBL_SETTINGS_H
#define GMBL_SETTINGS_H

#include "mods/mod.h"

/* Copies the host's present choices into a mod that is about to run. False if memory runs out. */
bool gmbl_adopt_settings(gmbl_mod *mod);

#endif
