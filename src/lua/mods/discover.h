/* Finds the mods that a request means, and reads their names and dependencies. */
#ifndef GMBL_DISCOVER_H
#define GMBL_DISCOVER_H

#include "boundary.h"
#include "mods/conf.h"
#include "mods/source.h"

typedef struct gmbl_dependency {
    struct gmbl_dependency *next;
    const char *name;
    struct gmbl_candidate *candidate; /* NULL unless the request has it */
    bool is_optional;
} gmbl_dependency;

/* A mod that was asked for. */
typedef struct gmbl_candidate {
    struct gmbl_candidate *next;
    const char *name;
    gmbl_source source;
    gmbl_conf conf;
    gmbl_dependency *dependencies;
    bool is_done; /* loaded, or given up */
} gmbl_candidate;

/* One request to load mods, while it is carried out. Any step can fail by raising a Lua error: the
 * job has a bare Lua state for that, in which no script runs, and all of its memory is one arena.
 */
typedef struct gmbl_job {
    lua_State *L;
    gmb_world *world;
    const gmbm_request *request;
    gmbl_candidate *candidates; /* sorted by name */
    int open_loads;
    gmb_status status; /* of the error that is being raised */

    gmbl_arena memory; /* the result's two lists lie in it, so it outlives the job */
    gmbl_list names, failures;
} gmbl_job;

/* Zeroed memory and formatted text that last until the job ends. */
void *gmbl_job_allocate(gmbl_job *job, size_t size);
const char *gmbl_job_format(gmbl_job *job, const char *format, ...);

_Noreturn void gmbl_job_fail(gmbl_job *job, gmb_status status, const char *format, ...);

/* Fails with the core's message unless `status` is GMB_OK. */
void gmbl_job_check(gmbl_job *job, gmb_status status);

void gmbl_job_warn(gmbl_job *job, const char *message);

/* Fails unless `has_memory`, which is the result of a call that allocates. */
void gmbl_job_check_memory(gmbl_job *job, bool has_memory);

/* Adds a copy of `text` to the job's `names` or `failures`. */
void gmbl_job_report(gmbl_job *job, gmbl_list *list, const char *text);

/* The sorted names of what is not hidden in a folder, ended by NULL. If the folder cannot be read,
 * it returns NULL and sets errno. */
const char **gmbl_job_list_folder(gmbl_job *job, const char *folder);

typedef void gmbl_step(gmbl_job *job, void *subject);

/* Runs a step. If that fails, it cancels the loads that the step left open, and returns the reason,
 * which is on top of the stack. Otherwise it returns NULL. */
const char *gmbl_job_protect(gmbl_job *job, gmbl_step *step, void *subject);

/* Runs a step for the mod at `path`. If the request keeps going, a failure is only listed. */
void gmbl_job_attempt(gmbl_job *job, gmbl_step *step, void *subject, const char *path);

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
