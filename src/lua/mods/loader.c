/* Runs the mods of a request in the order of their dependencies, as one load. */
#include "base/failure.h"
#include "mods/digest.h"
#include "mods/discovery.h"
#include "mods/run.h"
#include "mods/settings.h"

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

static bool is_reload(const gmbl_job *job)
{
    return job->request->kind == GMBM_RELOAD || job->request->kind == GMBM_RELOAD_MEMORY;
}

/* " (did you mean 'x'?)", or "". */
static const char *suggest(gmbl_job *job, const char *nearest)
{
    return nearest ? gmbl_job_format(job, " (did you mean '%s'?)", nearest) : "";
}

static void warn_of_unknown_keys(gmbl_job *job, const gmbl_candidate *candidate)
{
    for (size_t i = 0; i < candidate->conf.unknown_key_count; i++) {
        gmbl_conf_entry entry = candidate->conf.unknown_keys[i];
        const char *key = lua_pushlstring(job->L, entry.span.text, entry.span.length);
        const char *quoted = gmbl_push_quoted(job->L, key, entry.span.length);
        const char *hint = suggest(job, gmb_nearest(key, gmbl_conf_keys, GMBL_CONF_KEY_COUNT));
        gmbl_job_warn(job, gmbl_job_format(job, "%s/mod.conf:%d: unknown key %s%s",
                                           candidate->source.path, (int)entry.line, quoted, hint));
        lua_pop(job->L, 2);
    }
}

static void warn_of_unused_settings(gmbl_job *job, const gmbl_mod *mod)
{
    const gmbl_map *asked = &mod->asked_defaults;
    const char **keys = gmbl_job_allocate(job, asked->count * sizeof *keys);
    for (size_t i = 0; i < asked->count; i++)
        keys[i] = asked->entries[i].key;
    for (size_t i = 0; i < mod->chosen_settings.count; i++) {
        const char *key = mod->chosen_settings.entries[i].key;
        if (gmbl_map_find(asked, key)) continue;
        gmbl_job_warn(job, gmbl_job_format(job, "%s: mod '%s' did not ask for the setting '%s'%s",
                                           mod->source.path, mod->name, key,
                                           suggest(job, gmb_nearest(key, keys, asked->count))));
    }
}

/* The path of a mod's file that ends in the first `length` bytes of `ending`, or NULL. */
static const char *find_file_by_ending(const gmbl_mod *mod, const char *ending, size_t length)
{
    for (size_t i = 0; i < mod->watched_files.count; i++) {
        gmb_value path = mod->watched_files.entries[i];
        if (path.count >= length && strncmp(ending, path.string + path.count - length, length) == 0)
            return path.string;
    }
    return NULL;
}

/* Makes a mod's error start with a whole path, which tools need. Lua cuts a long path down to "..."
 * and its end, and an error value may have no position at all. */
static const char *with_whole_path(gmbl_job *job, const gmbl_mod *mod, const char *message)
{
    enum { DOTS = 3, KEPT = LUA_IDSIZE - DOTS - 1 };
    gmbl_span text = {message, strlen(message)};
    for (size_t i = 0; i <= mod->required_mods.count; i++) {
        const gmbl_mod *owner =
            i == 0 ? mod : gmbl_find_mod(job->world, mod->required_mods.entries[i - 1].string);
        if (!owner) continue;
        const char *path =
            gmbl_starts_with(text, "...") ? find_file_by_ending(owner, message + DOTS, KEPT) : NULL;
        if (path) return gmbl_job_format(job, "%s%s", path, message + DOTS + KEPT);
        if (gmbl_starts_with(text, owner->source.path)) return message;
    }
    return gmbl_job_format(job, "%s: %s", mod->source.path, message);
}

static void run(gmbl_job *job, const gmbl_candidate *candidate);

static bool is_required_by_any(const gmbl_job *job, const char *name)
{
    for (const gmbl_candidate *candidate = job->candidates; candidate; candidate = candidate->next)
        for (const gmbl_dependency *need = candidate->dependencies; need; need = need->next)
            if (!need->is_optional && gmbl_compare_names(need->name, name) == 0) return true;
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
    gmbl_mod *mod = gmbl_new_mod(job->world, candidate->name, &candidate->source, &candidate->conf);
    if (!mod) gmbl_job_fail(job, GMB_NO_MEMORY, "not enough memory");
    gmb_status status = gmb_mod_begin(job->world, candidate->name, mod, gmbl_free_mod);
    if (status != GMB_OK) {
        gmbl_free_mod(mod);
        gmbl_job_fail(job, status, "%s: %s", candidate->source.path, gmb_message(job->world));
    }
    job->open_loads++;
    gmbl_job_check_memory(job, gmbl_adopt_settings(mod));
    warn_of_unknown_keys(job, candidate);
    meet_dependencies(job, candidate);

    const char *message = NULL;
    status = gmbl_run_mod(mod, &message);
    if (status != GMB_OK)
        gmbl_job_fail(job, status, "%s (in mod '%s')", with_whole_path(job, mod, message),
                      candidate->name);
    warn_of_unused_settings(job, mod);
    gmbl_digest_mod(job, mod);
    commit(job);
}

/* A gmbl_step. */
static void load_candidate(gmbl_job *job, void *subject)
{
    const gmbl_candidate *candidate = subject;
    const gmbl_mod *loaded = gmbl_find_mod(job->world, candidate->name);
    if (is_reload(job) || !is_loaded(job, candidate->name))
        run(job, candidate);
    else if (!loaded || strcmp(loaded->source.identity, candidate->source.identity) != 0)
        gmbl_job_fail(job, GMB_INVALID, "%s: two mods are named '%s'; the other is %s",
                      candidate->source.path, candidate->name,
                      loaded ? loaded->source.path : "the host's");
    gmbl_job_report(job, &job->names, candidate->name);
}

/* The first mod in load order that has required from a reloaded mod, and is not reloaded yet. */
static const gmbl_mod *find_outdated_mod(const gmbl_job *job)
{
    const char *name;
    for (size_t i = 0; (name = gmb_mod_name(job->world, i)) != NULL; i++) {
        const gmbl_mod *mod = gmbl_find_mod(job->world, name);
        if (!mod || gmbl_find_candidate(job, name)) continue;
        for (const gmbl_candidate *reloaded = job->candidates; reloaded; reloaded = reloaded->next)
            if (gmbl_has_name(&mod->required_mods, reloaded->name)) return mod;
    }
    return NULL;
}

/* The first dependency of the candidate that the job has yet to load, or NULL. */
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
    const gmbl_conf_entry *values = start->conf.values;
    size_t line =
        values[values[GMBL_CONF_DEPENDS].line ? GMBL_CONF_DEPENDS : GMBL_CONF_OPTIONAL_DEPENDS]
            .line;
    gmbl_job_fail(job, GMB_INVALID, "%s/mod.conf:%d: circular dependency: %s", start->source.path,
                  (int)line, circle);
}

/* The first candidate by name that waits for no other, or else a candidate on a circle. NULL when
 * all are done. */
static gmbl_candidate *choose_next(const gmbl_job *job)
{
    gmbl_candidate *waiting = NULL;
    size_t waiting_count = 0;
    for (gmbl_candidate *candidate = job->candidates; candidate; candidate = candidate->next) {
        if (candidate->is_done) continue;
        if (!waits_for(job, candidate)) return candidate;
        if (waiting_count++ == 0) waiting = candidate;
    }
    /* This many steps along the dependencies must end on a circle. */
    for (size_t i = 0; i < waiting_count; i++)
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
    for (const gmbl_mod *outdated; is_reload(job) && (outdated = find_outdated_mod(job)) != NULL;)
        run(job, gmbl_rediscover(job, outdated->name));
    if (is_one_load) commit(job);
}

static void *allocate_for_job(void *context, void *block, size_t old_size, size_t new_size)
{
    if (!block && new_size == 0) return NULL;
    return gmbl_reallocate(context, block, block ? old_size : 0, new_size);
}

gmb_status gmbm_load(gmb_world *world, const gmbm_request *request, gmbm_load_result *result)
{
    gmbl_registry *registry;
    GMBL_CHECK(gmbl_open_registry(world, &registry));
    const char *mismatch = gmbl_lua_mismatch();
    if (mismatch) return gmb_fail(world, GMB_INVALID, mismatch);
    gmbl_job job = {
        .world = world, .request = request, .answer = {.allocator = registry->allocator}};
    job.L = lua_newstate(allocate_for_job, &job.answer.allocator);
    if (!job.L) return gmbl_fail_for_memory(world);

    const char *failure = gmbl_job_protect(&job, carry_out, NULL);
    if (failure) gmb_fail(world, job.status, failure);
    lua_close(job.L);
    if (!result) {
        gmbl_arena_free(&job.answer);
        return job.status;
    }
    gmbl_keep_answer(registry, job.answer);
    result->names = gmb_list(job.names.entries, job.names.count);
    result->failures = gmb_list(job.failures.entries, job.failures.count);
    return job.status;
}
