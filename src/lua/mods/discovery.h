/* Finds the mods that a request means, and reads their names and dependencies. */
#ifndef GMBL_DISCOVERY_H
#define GMBL_DISCOVERY_H

#include "mods/job.h"

/* Fills `job->candidates`. */
void gmbl_discover(gmbl_job *job);

/* Adds the present files of a loaded mod to `job->candidates`. */
gmbl_candidate *gmbl_rediscover(gmbl_job *job, const char *name);

/* A candidate that is not in the job's list. */
gmbl_candidate *gmbl_pack_candidate(gmbl_job *job, const gmbl_embedded_file *pack);

/* NULL if the job has none of that name. */
gmbl_candidate *gmbl_find_candidate(const gmbl_job *job, const char *name);

/* " (did you mean 'x'?)" if a pack, a loaded mod or a candidate is near `name`, and otherwise "".
 * It never suggests `asker`, which may be NULL. */
const char *gmbl_suggest_mod(gmbl_job *job, const char *name, const char *asker);

#endif
