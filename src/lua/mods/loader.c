#include "mods/loader.h"

#include <stdint.h>

#include "mods/discovery.h"
#include "mods/encoding.h"
#include "mods/mod.h"

static void commit(gmbl_job *job)
{
    job->open_loads--;
    gmbl_job_check(job, gmb_load_commit(job->world));
}

static bool is_loaded(const gmbl_job *job, const char *name)
{
    void *context;
    return gmb_mod_find(job->world, name, &context);
}

static void warn_of_unknown_keys(gmbl_job *job, const gmbl_candidate *candidate)
{
    for (size_t i = 0; i < candidate->conf.unknown_key_count; i++) {
        gmbl_span span = candidate->conf.unknown_keys[i];
        const char *key = lua_pushlstring(job->L, span.text, span.length);
        const char *nearest = gmb_nearest(key, gmbl_conf_keys, GMBL_CONF_KEY_COUNT);
        const char *warning =
            gmbl_job_format(job, "%s/mod.conf:%d: unknown key %s%s", candidate->source.path,
                            (int)span.line, gmbl_push_quoted(job->L, key, span.length),
                            nearest ? gmbl_job_format(job, " (did you mean '%s'?)", nearest) : "");
        lua_pop(job->L, 2);
        gmbl_job_check(job, gmb_warn(job->world, warning));
    }
}

/* Lua cuts a long path down to "..." and its end. Tools need the whole of it. */
static const char *restore_path(gmbl_job *job, const gmbl_mod *mod, const char *message)
{
    enum { KEPT = LUA_IDSIZE - sizeof "..." };
    for (const gmbl_path_list *file = mod->files; file && strncmp(message, "...", 3) == 0;
         file = file->next) {
        size_t length = strlen(file->path);
        if (length >= KEPT && strncmp(message + 3, file->path + length - KEPT, KEPT) == 0)
            return gmbl_job_format(job, "%s%s", file->path, message + 3 + KEPT);
    }
    if (strncmp(message, mod->path, strlen(mod->path)) == 0) return message;
    return gmbl_job_format(job, "%s: %s", mod->path, message);
}

static void run(gmbl_job *job, const gmbl_candidate *candidate);

static bool is_required_by_any(const gmbl_job *job, const char *name)
{
    for (const gmbl_candidate *candidate = job->candidates; candidate; candidate = candidate->next)
        for (const gmbl_dependency *need = candidate->dependencies; need; need = need->next)
            if (!need->is_optional && gmbl_compare_folded(need->name, name, SIZE_MAX) == 0)
                return true;
    return false;
}

static void meet_dependencies(gmbl_job *job, const gmbl_candidate *candidate)
{
    for (const gmbl_dependency *need = candidate->dependencies; need; need = need->next) {
        if (is_loaded(job, need->name)) continue;
        const gmbl_embedded_file *pack = gmbl_find_pack(need->name);
        if (pack && is_required_by_any(job, need->name))
            run(job, gmbl_pack_candidate(job, pack));
        else if (!need->is_optional)
            gmbl_job_fail(job, GMB_INVALID, "%s/mod.conf:%d: mod '%s' depends on '%s', which %s%s",
                          candidate->source.path,
                          (int)candidate->conf.values[GMBL_CONF_DEPENDS].line, candidate->name,
                          need->name,
                          gmbl_find_candidate(job, need->name) ? "failed to load" : "is missing",
                          gmbl_suggest_mod(job, need->name, candidate->name));
    }
    for (const gmbl_dependency *need = candidate->dependencies; need; need = need->next)
        if (!need->is_optional) gmbl_job_check(job, gmb_mod_depend(job->world, need->name));
}

static void run(gmbl_job *job, const gmbl_candidate *candidate)
{
    gmbl_mod *replaced = gmbl_find_mod(job->world, candidate->name);
    gmbl_mod *mod = gmbl_new_mod(job->world, &candidate->source);
    if (!mod) gmbl_job_fail(job, GMB_NO_MEMORY, "not enough memory");
    gmb_status status = gmb_mod_begin(job->world, candidate->name, mod, gmbl_free_mod);
    if (status != GMB_OK) {
        gmbl_free_mod(mod);
        gmbl_job_fail(job, status, "%s: %s", candidate->source.path, gmb_message(job->world));
    }
    job->open_loads++;
    warn_of_unknown_keys(job, candidate);
    meet_dependencies(job, candidate);

    const char *message = NULL;
    mod->replaced = replaced;
    status = gmbl_run_mod(mod, &candidate->source, &message);
    mod->replaced = NULL;
    if (status != GMB_OK)
        gmbl_job_fail(job, status, "%s (in mod '%s')", restore_path(job, mod, message),
                      candidate->name);
    commit(job);
}

/* A gmbl_step. */
static void load_candidate(gmbl_job *job, void *subject)
{
    const gmbl_candidate *candidate = subject;
    const gmbl_mod *loaded = gmbl_find_mod(job->world, candidate->name);
    bool is_reload = job->request->kind == GMBL_RELOAD || job->request->kind == GMBL_RELOAD_MEMORY;
    if (is_reload || !is_loaded(job, candidate->name))
        run(job, candidate);
    else if (!loaded || strcmp(loaded->identity, candidate->source.identity) != 0)
        gmbl_job_fail(job, GMB_INVALID, "%s: two mods are named '%s'; the other is %s",
                      candidate->source.path, candidate->name,
                      loaded ? loaded->path : "the host's");
    gmbl_job_note(job, candidate->name, NULL);
}

/* The first of its dependencies that the job has yet to load, or NULL. */
static gmbl_candidate *waits_for(const gmbl_job *job, const gmbl_candidate *candidate)
{
    for (const gmbl_dependency *need = candidate->dependencies; need; need = need->next) {
        gmbl_candidate *other = gmbl_find_candidate(job, need->name);
        if (other && !other->is_done) return other;
    }
    return NULL;
}

/* A gmbl_step, for a candidate that is on a circle. */
static void refuse_circle(gmbl_job *job, void *subject)
{
    const gmbl_candidate *start = subject;
    const gmbl_candidate *member = start;
    const char *circle = start->name;
    do {
        member = waits_for(job, member);
        circle = gmbl_job_format(job, "%s -> %s", circle, member->name);
    } while (member != start);
    const gmbl_span *values = start->conf.values;
    size_t line =
        values[values[GMBL_CONF_DEPENDS].line ? GMBL_CONF_DEPENDS : GMBL_CONF_OPTIONAL_DEPENDS]
            .line;
    gmbl_job_fail(job, GMB_INVALID, "%s/mod.conf:%d: circular dependency: %s", start->source.path,
                  (int)line, circle);
}

/* The first by name that waits for none. If all wait, one that is on a circle. NULL at the end. */
static gmbl_candidate *choose_next(const gmbl_job *job)
{
    gmbl_candidate *waiting = NULL;
    size_t waiting_count = 0;
    for (gmbl_candidate *candidate = job->candidates; candidate; candidate = candidate->next) {
        if (candidate->is_done) continue;
        if (!waits_for(job, candidate)) return candidate;
        if (waiting_count++ == 0) waiting = candidate;
    }
    for (size_t i = 0; i < waiting_count;
         i++) /* enough steps to be on the circle, wherever it is */
        waiting = waits_for(job, waiting);
    return waiting;
}

/* A gmbl_step. */
static void carry_out(gmbl_job *job, void *unused)
{
    (void)unused;
    gmbl_discover(job);
    bool is_one_load = !job->request->keeps_going;
    if (is_one_load) {
        gmbl_job_check(job, gmb_load_begin(job->world));
        job->open_loads++;
    }
    for (gmbl_candidate *next = choose_next(job); next; next = choose_next(job)) {
        gmbl_job_attempt(job, waits_for(job, next) ? refuse_circle : load_candidate, next,
                         next->source.path);
        next->is_done = true;
    }
    if (is_one_load) commit(job);
}

static void *allocate_for_job(void *context, void *block, size_t old_size, size_t new_size)
{
    if (!block && new_size == 0) return NULL;
    return gmbl_reallocate(context, block, block ? old_size : 0, new_size);
}

gmb_status gmbl_load(gmb_world *world, const gmbl_request *request)
{
    if (!world) return GMB_INVALID;
    const gmbl_shared *shared = gmbl_shared_of(world);
    if (!shared) return gmb_fail(world, GMB_NO_MEMORY, "not enough memory");
    gmbl_allocator allocator = shared->allocator;
    gmbl_job job = {
        .L = lua_newstate(allocate_for_job, &allocator), .world = world, .request = request};
    if (!job.L) return gmb_fail(world, GMB_NO_MEMORY, "not enough memory");

    const char *failure = gmbl_job_protect(&job, carry_out, NULL);
    if (failure) gmb_fail(world, job.status, failure);
    lua_close(job.L);
    return job.status;
}
