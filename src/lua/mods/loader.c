/* Runs the mods of a request in the order of their dependencies, as one load. Start reading at
 * `carry_out`, which calls `run_mod` for each. */

#include "api/l_api.h"
#include "base/system.h"
#include "base/text.h"
#include "boundary.h"
#include "bridge/arguments.h"
#include "mods/discover.h"
#include "mods/mod.h"
#include "mods/require.h"
#include "mods/settings.h"
#include "sandbox/sandbox.h"

/* ---- A mod's part in the rules hash ---------------------------------------------------------- */

/* Only the start of a longer file counts, so that a stray one cannot stall a load. */
enum { MAX_DIGESTED_SIZE = 64 << 20 };

/* A file or folder of a mod. */
typedef struct digested_file {
    struct digested_file *next;
    const char *path;     /* within the mod; a folder's is empty or ends in '/' */
    const char *identity; /* a folder's absolute path, without links */
} digested_file;

static void digest_mod_number(gmbl_job *job, uint64_t number)
{
    unsigned char bytes[sizeof number];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (unsigned char)(number >> 8 * i);
    gmbl_job_check(job, gmb_mod_digest(job->world, bytes, sizeof bytes));
}

static void digest_mod_text(gmbl_job *job, const char *text, size_t length)
{
    digest_mod_number(job, length);
    gmbl_job_check(job, gmb_mod_digest(job->world, text, length));
}

/* ---- Files ---- */

/* Every file that `require` can reach counts, so the hash does not depend on which have run. A
 * sheet counts through the definitions that it makes. */
static bool is_code(const char *path)
{
    return strcmp(path, "mod.conf") == 0 ||
           (gmbl_is_lua_file_name(path) && strchr(path, '.') == strrchr(path, '.'));
}

static void add_digested_file(gmbl_job *job, digested_file **list, const char *path,
                              const char *identity)
{
    digested_file *added = gmbl_job_allocate(job, sizeof *added);
    *added = (digested_file){*list, path, identity};
    *list = added;
}

/* The identity of a folder's child if it is a folder itself, and not a link to one. Otherwise NULL.
 */
static const char *identify_subfolder(gmbl_job *job, const digested_file *folder, const char *name,
                                      const char *path)
{
    char resolved[GMBL_PATH_SIZE];
    size_t length = strlen(folder->identity);
    bool is_subfolder =
        gmbl_inspect_path(path, NULL) == GMBL_FOLDER && gmbl_resolve_path(path, resolved) &&
        strncmp(resolved, folder->identity, length) == 0 && gmbl_is_separator(resolved[length]) &&
        strcmp(resolved + length + 1, name) == 0;
    return is_subfolder ? gmbl_job_format(job, "%s", resolved) : NULL;
}

static digested_file *list_folder_files(gmbl_job *job, const gmbl_source *source)
{
    digested_file *files = NULL;
    digested_file *folders = NULL;
    add_digested_file(job, &files, "init.lua",
                      NULL); /* It runs even if its folder cannot be listed. */
    add_digested_file(job, &folders, "", source->identity);
    while (folders) {
        const digested_file *folder = folders;
        folders = folder->next;
        const char *whole = gmbl_job_format(job, "%s/%s", source->path, folder->path);
        for (const char **name = gmbl_job_list_folder(job, whole); name && *name; name++) {
            const char *path = gmbl_job_format(job, "%s%s", folder->path, *name);
            if (is_code(path)) add_digested_file(job, &files, path, NULL);
            if (strchr(*name, '.')) continue;
            const char *identity =
                identify_subfolder(job, folder, *name, gmbl_job_format(job, "%s%s", whole, *name));
            if (identity)
                add_digested_file(job, &folders, gmbl_job_format(job, "%s/", path), identity);
        }
    }
    return files;
}

static digested_file *list_files(gmbl_job *job, const gmbl_source *source)
{
    if (source->kind == GMBL_FROM_FOLDER) return list_folder_files(job, source);
    digested_file *files = NULL;
    add_digested_file(job, &files, "init.lua", NULL);
    for (size_t i = 0; i < source->file_count; i++)
        if (is_code(source->files[i].path))
            add_digested_file(job, &files, source->files[i].path, NULL);
    return files;
}

static char *push_buffer(gmbl_job *job, size_t *size)
{
    if (*size > MAX_DIGESTED_SIZE) *size = MAX_DIGESTED_SIZE;
    return lua_newuserdatauv(job->L, *size, 0);
}

static char *push_copy(gmbl_job *job, const void *text, size_t whole_size, size_t *size)
{
    *size = whole_size;
    char *copy = push_buffer(job, size);
    return memcpy(copy, text, *size);
}

/* Returns NULL if the mod could not read the file either. It may leave a value on the stack. */
static char *read_file_to_digest(gmbl_job *job, const gmbl_source *source, const char *relative,
                                 size_t *size)
{
    if (source->kind == GMBL_FROM_PACK)
        return push_copy(job, source->pack->text, source->pack->size, size);
    if (source->kind == GMBL_FROM_MEMORY) {
        const gmb_lua_file *file = gmbl_find_memory_file(source, relative);
        return push_copy(job, file->text, file->size, size);
    }
    const char *path = source->kind == GMBL_FROM_FILE
                           ? source->path
                           : gmbl_job_format(job, "%s/%s", source->path, relative);
    if (gmbl_inspect_path(path, size) != GMBL_FILE) return NULL;
    char *text = push_buffer(job, size);
    return gmbl_read_file(path, text, size) ? text : NULL;
}

/* Lua reads a file alike with any line ends, and with a byte-order mark or without. */
static void digest_file(gmbl_job *job, const gmbl_source *source, const char *relative)
{
    int top = lua_gettop(job->L);
    size_t size = 0;
    char *text = read_file_to_digest(job, source, relative, &size);
    if (text) {
        size_t start = gmbl_byte_order_mark_size(text, size);
        digest_mod_text(job, relative, strlen(relative));
        digest_mod_text(job, text + start, gmbl_unify_line_ends(text + start, size - start));
    }
    lua_settop(job->L, top);
}

static void digest_files(gmbl_job *job, const gmbl_source *source)
{
    const digested_file *files = list_files(job, source);
    size_t count = 0;
    for (const digested_file *file = files; file; file = file->next)
        count++;
    const char **paths = gmbl_job_allocate(job, count * sizeof *paths);
    for (size_t i = 0; files; files = files->next)
        paths[i++] = files->path;
    qsort((void *)paths, count, sizeof *paths, gmbl_compare_texts);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || strcmp(paths[i - 1], paths[i]) != 0) digest_file(job, source, paths[i]);
    digest_mod_text(job, "", 0); /* No file has this path, so it ends the list. */
}

/* ---- Settings ---- */

/* The two have the same type. */
static bool is_same_value(gmb_value left, gmb_value right)
{
    if (left.type == GMB_BOOLEAN) return left.boolean == right.boolean;
    if (left.type == GMB_NUMBER) return left.number == right.number;
    return left.count == right.count && memcmp(left.string, right.string, left.count) == 0;
}

/* A setting that the load did not ask for counts, as a hook may ask for it later. A setting that is
 * chosen to be its default does not. */
static void digest_settings(gmbl_job *job, const gmbl_mod *mod)
{
    for (size_t i = 0; i < mod->chosen_settings.count; i++) {
        gmb_field setting = mod->chosen_settings.entries[i];
        gmb_value value = setting.value;
        const gmb_value *fallback = gmbl_map_find(&mod->asked_defaults, setting.key);
        if (fallback && is_same_value(value, *fallback)) continue;
        digest_mod_text(job, setting.key, strlen(setting.key));
        digest_mod_number(job, value.type);
        if (value.type == GMB_STRING) {
            digest_mod_text(job, value.string, value.count);
        } else {
            double number = value.type == GMB_NUMBER ? value.number + 0.0 : value.boolean;
            uint64_t bits;
            memcpy(&bits, &number, sizeof bits);
            digest_mod_number(job, bits);
        }
    }
}

/* Call once the mod has run, before its load is committed. */
static void digest_mod_files(gmbl_job *job, const gmbl_mod *mod)
{
    digest_files(job, &mod->source);
    /* What the load has borrowed stays in this mod's state, even if its owner is unloaded. */
    digest_mod_number(job, mod->required_mods.count);
    for (size_t i = 0; i < mod->required_mods.count; i++)
        digest_files(job, &gmbl_find_mod(job->world, mod->required_mods.entries[i].string)->source);
    digest_settings(job, mod);
}

/* ---- Running a mod --------------------------------------------------------------------------- */

/* A mod's math.random. Its upvalue is the world. */
static int world_random(lua_State *L)
{
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    return gmbl_world_random(L);
}

enum { YOUNG_GROWTH_PERCENT = 50, OLD_GROWTH_PERCENT = 200 };

static int start_mod(lua_State *L)
{
    gmbl_mod *mod = lua_touserdata(L, 1);
    mod->link = gmbl_push_borrowed_world(L, mod->world, &mod->budget);
    gmbl_open_sandbox(L, world_random, gmbl_identify_object);
    gmbl_open_require(L, mod);
    gmbl_push_main_file(L, mod);
    lua_call(L, 0, 0);

    /* From here on nearly all garbage is young: the hit and the handles of one hook call. */
    lua_gc(L, LUA_GCGEN, YOUNG_GROWTH_PERCENT, OLD_GROWTH_PERCENT);
    return 0;
}

/* `status` is what the mod's protected call returned. */
static gmb_status explain_failure(gmbl_mod *mod, int status, const char **message)
{
    gmbl_budget *budget = &mod->budget;
    if (!gmbl_budget_review(budget, mod->L, status))
        *message = mod->L ? gmbl_error_text(mod->L) : "not enough memory";
    /* The error's __tostring may have run into a limit too. */
    if (!budget->is_exceeded) return status == LUA_ERRMEM ? GMB_NO_MEMORY : GMB_INVALID;
    *message = budget->cut_off_message;
    return GMB_LIMIT;
}

/* On failure, `message` is good until the mod is freed. */
static gmb_status run_main_file(gmbl_mod *mod, const char **message)
{
    lua_State *L = mod->L = gmbl_new_budgeted_state(&mod->budget);
    if (!L) return explain_failure(mod, LUA_ERRMEM, message);

    gmbl_turn turn;
    gmbl_begin_turn(&mod->budget, L, NULL, &turn); /* A new state is never refused. */
    lua_pushcfunction(L, gmbl_explain_error);
    lua_pushcfunction(L, start_mod);
    lua_pushlightuserdata(L, mod);
    int status = lua_pcall(L, 1, 0, 1);
    lua_remove(L, 1);
    gmb_status result = status == LUA_OK ? GMB_OK : explain_failure(mod, status, message);
    gmbl_end_turn(&mod->budget, &turn);
    return result;
}

/* ---- The load -------------------------------------------------------------------------------- */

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
    gmbl_span text = gmbl_span_of(message);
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

static void run_mod(gmbl_job *job, const gmbl_candidate *candidate);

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
            run_mod(job, gmbl_pack_candidate(job, pack));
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

static void run_mod(gmbl_job *job, const gmbl_candidate *candidate)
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

    const char *message = "";
    status = run_main_file(mod, &message);
    if (status != GMB_OK)
        gmbl_job_fail(job, status, "%s (in mod '%s')", with_whole_path(job, mod, message),
                      candidate->name);
    warn_of_unused_settings(job, mod);
    digest_mod_files(job, mod);
    commit(job);
}

/* A gmbl_step. */
static void load_candidate(gmbl_job *job, void *subject)
{
    const gmbl_candidate *candidate = subject;
    const gmbl_mod *loaded = gmbl_find_mod(job->world, candidate->name);
    if (is_reload(job) || !is_loaded(job, candidate->name))
        run_mod(job, candidate);
    else if (!loaded || strcmp(loaded->source.identity, candidate->source.identity) != 0)
        gmbl_job_fail(job, GMB_INVALID, "%s: two mods are named '%s'; the other is %s",
                      candidate->source.path, candidate->name,
                      loaded ? loaded->source.path : "the host's");
    gmbl_job_report(job, &job->names, candidate->name);
}

/* Whether the mod has required from a reloaded mod, and is not reloaded yet. */
static bool is_outdated(const gmbl_job *job, const gmbl_mod *mod)
{
    for (size_t i = 0; i < mod->required_mods.count; i++)
        if (gmbl_find_candidate(job, mod->required_mods.entries[i].string))
            return !gmbl_find_candidate(job, mod->name);
    return false;
}

static bool has_outdated_mod(const gmbl_job *job)
{
    const gmbl_mod *mod = gmbl_find_registry(job->world)->mods;
    while (mod && !is_outdated(job, mod))
        mod = mod->next;
    return mod != NULL;
}

/* In load order. Returns whether there was any, since a hook can require from a later mod. */
static bool reload_outdated_mods(gmbl_job *job)
{
    bool has_reloaded = false;
    const char *name;
    for (size_t i = 0; (name = gmb_mod_name(job->world, i)) != NULL; i++) {
        const gmbl_mod *mod = gmbl_find_mod(job->world, name);
        if (!mod || !is_outdated(job, mod)) continue;
        run_mod(job, gmbl_rediscover(job, mod->name));
        has_reloaded = true;
    }
    return has_reloaded;
}

static void link_dependencies(const gmbl_job *job)
{
    for (const gmbl_candidate *candidate = job->candidates; candidate; candidate = candidate->next)
        for (gmbl_dependency *need = candidate->dependencies; need; need = need->next)
            need->candidate = gmbl_find_candidate(job, need->name);
}

/* The first dependency of the candidate that the job has yet to load, or NULL. */
static gmbl_candidate *waits_for(const gmbl_candidate *candidate)
{
    for (const gmbl_dependency *need = candidate->dependencies; need; need = need->next)
        if (need->candidate && !need->candidate->is_done) return need->candidate;
    return NULL;
}

/* A gmbl_step, for a candidate that is on a circle. */
static void refuse_circle(gmbl_job *job, void *subject)
{
    const gmbl_candidate *start = subject;
    const gmbl_candidate *member = start;
    const char *circle = start->name;
    do {
        member = waits_for(member);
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
        if (!waits_for(candidate)) return candidate;
        if (waiting_count++ == 0) waiting = candidate;
    }
    /* This many steps along the dependencies must end on a circle. */
    for (size_t i = 0; i < waiting_count; i++)
        waiting = waits_for(waiting);
    return waiting;
}

/* A gmbl_step. */
static void carry_out(gmbl_job *job, void *unused)
{
    (void)unused;
    gmbl_discover(job);
    link_dependencies(job);
    bool is_one_load = !job->request->keeps_going;
    if (is_one_load) {
        gmbl_job_check(job, gmb_load_begin(job->world));
        job->open_loads++;
    }
    for (gmbl_candidate *next = choose_next(job); next; next = choose_next(job)) {
        gmbl_job_attempt(job, waits_for(next) ? refuse_circle : load_candidate, next,
                         next->source.path);
        next->is_done = true;
    }
    while (is_reload(job) && has_outdated_mod(job) && reload_outdated_mods(job))
        continue;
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
        .world = world, .request = request, .memory = {.allocator = registry->allocator}};
    job.L = lua_newstate(allocate_for_job, &job.memory.allocator);
    if (!job.L) return gmbl_fail_for_memory(world);

    const char *failure = gmbl_job_protect(&job, carry_out, NULL);
    if (failure) gmb_fail(world, job.status, failure);
    lua_close(job.L);
    if (!result) {
        gmbl_arena_free(&job.memory);
        return job.status;
    }
    gmbl_keep_answer(registry, job.memory);
    result->names = gmb_list(job.names.entries, job.names.count);
    result->failures = gmb_list(job.failures.entries, job.failures.count);
    return job.status;
}

/* ---- The public calls ------------------------------------------------------------------------ */

static gmb_status load_one(gmb_world *world, gmbm_request_kind kind, const char *subject)
{
    return gmbm_load(world, &(gmbm_request){.kind = kind, .subjects = &subject, .count = 1}, NULL);
}

gmb_status gmb_lua_use(gmb_world *world, const char *pack)
{
    return load_one(world, GMBM_USE_PACK, pack);
}

gmb_status gmb_lua_load(gmb_world *world, const char *path)
{
    return load_one(world, GMBM_LOAD_MOD, path);
}

gmb_status gmb_lua_load_all(gmb_world *world, const char *folder)
{
    return load_one(world, GMBM_LOAD_FOLDER, folder);
}

gmb_status gmb_lua_reload(gmb_world *world, const char *name)
{
    /* This call promises fresh files, and a host may count on its failing when it has none. */
    const gmbl_mod *mod = gmbl_find_mod(world, name);
    if (mod && mod->source.kind == GMBL_FROM_MEMORY)
        return gmbl_fail(
            world, GMB_INVALID,
            "mod '%s' was loaded from memory: the host reloads it with gmb_lua_reload_memory",
            name);
    return load_one(world, GMBM_RELOAD, name);
}

gmb_status gmb_lua_load_memory(gmb_world *world, const gmb_lua_mod *mods, size_t count)
{
    gmbm_request request = {.kind = GMBM_LOAD_MEMORY, .mods = mods, .count = count};
    return gmbm_load(world, &request, NULL);
}

gmb_status gmb_lua_reload_memory(gmb_world *world, const gmb_lua_mod *mod)
{
    gmbm_request request = {.kind = GMBM_RELOAD_MEMORY, .mods = mod, .count = 1};
    return gmbm_load(world, &request, NULL);
}

gmb_status gmb_lua_unload(gmb_world *world, const char *name)
{
    return gmb_mod_unload(world, name);
}

gmb_status gmb_lua_set_allocator(gmb_world *world, gmb_allocator *allocator, void *context)
{
    gmbl_registry *registry;
    GMBL_CHECK(gmbl_open_registry(world, &registry));
    registry->allocator = (gmbl_allocator){allocator, context};
    return GMB_OK;
}

gmb_status gmb_lua_set_interrupt(gmb_world *world, bool (*is_interrupted)(void *context),
                                 void *context)
{
    gmbl_registry *registry;
    GMBL_CHECK(gmbl_open_registry(world, &registry));
    registry->supervisor.is_interrupted = is_interrupted;
    registry->supervisor.context = context;
    return GMB_OK;
}
