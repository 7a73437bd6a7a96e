/* A mod's part in the rules hash: its text and its settings, wherever the mod came from. */
#ifndef GMBL_DIGEST_H
#define GMBL_DIGEST_H

#include "mods/job.h"
#include "mods/mod.h"

/* Call once the mod has run, before its load is committed. */
void gmbl_digest_mod(gmbl_job *job, const gmbl_mod *mod);

#endif
