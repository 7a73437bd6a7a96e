#include "mods/discover.h"

#include "base/errors.h"
#include "base/system.h"
#include "bridge/arguments.h"
#include "mods/mod.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

/* ---- The request ----------------------------------------------------------------------------- */

/* A copy that lasts until the job ends. */
static const char *keep_text(gmbl_job *job, const char *text, size_t length)
{
    const char *copy = gmbl_arena_copy(&job->memory, text, length);
    gmbl_job_check_memory(job, copy != NULL);
    return copy;
}

/* The same for the string on top of the stack, which it pops. */
static const char *keep_top(gmbl_job *job)
{
    size_t length;
    const char *text = lua_tolstring(job->L, -1, &length);
    text = keep_text(job, text, length);
    lua_pop(job->L, 1);
    return text;
}

void *gmbl_job_allocate(gmbl_job *job, size_t size)
{
    void *block = gmbl_arena_allocate(&job->memory, size);
    gmbl_job_check_memory(job, block != NULL);
    return block;
}

const char *gmbl_job_format(gmbl_job *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    lua_pushvfstring(job->L, format, arguments);
    va_end(arguments);
    return keep_top(job);
}

_Noreturn void gmbl_job_fail(gmbl_job *job, gmb_status status, const char *format, ...)
{
    va_list arguments;
    job->status = status;
    va_start(arguments, format);
    lua_pushvfstring(job->L, format, arguments);
    va_end(arguments);
    gmbl_rethrow(job->L);
}

void gmbl_job_check(gmbl_job *job, gmb_status status)
{
    if (status != GMB_OK) gmbl_job_fail(job, status, "%s", gmb_message(job->world));
}

void gmbl_job_warn(gmbl_job *job, const char *message)
{
    gmbl_job_check(job, gmb_warn(job->world, message));
}

void gmbl_job_check_memory(gmbl_job *job, bool has_memory)
{
    if (!has_memory) gmbl_job_fail(job, GMB_NO_MEMORY, "not enough memory");
}

void gmbl_job_report(gmbl_job *job, gmbl_list *list, const char *text)
{
    gmbl_job_check_memory(job, gmbl_list_add(&job->memory, list, text, strlen(text)));
}

const char **gmbl_job_list_folder(gmbl_job *job, const char *folder)
{
    char *text = NULL;
    size_t size = 0;
    for (size_t capacity = 0;; capacity = size) {
        if (!gmbl_list_folder(folder, text, &size)) return NULL;
        if (size <= capacity) break;
        text = gmbl_job_allocate(job, size);
    }
    const char **names = gmbl_job_allocate(job, (size / 2 + 1) * sizeof *names);
    size_t count = 0;
    for (size_t at = 0; at < size; at += strlen(text + at) + 1)
        if (text[at] != '.') names[count++] = text + at;
    qsort((void *)names, count, sizeof *names, gmbl_compare_texts);
    return names;
}

typedef struct step_call {
    gmbl_job *job;
    gmbl_step *step;
    void *subject;
} step_call;

static int run_step(lua_State *L)
{
    const step_call *call = lua_touserdata(L, 1);
    call->step(call->job, call->subject);
    return 0;
}

const char *gmbl_job_protect(gmbl_job *job, gmbl_step *step, void *subject)
{
    step_call call = {job, step, subject};
    int open_loads = job->open_loads;
    lua_pushcfunction(job->L, run_step);
    lua_pushlightuserdata(job->L, &call);
    int status = lua_pcall(job->L, 1, 0, 0);
    if (status == LUA_OK) return NULL;

    if (status == LUA_ERRMEM) job->status = GMB_NO_MEMORY;
    if (job->status == GMB_OK) job->status = GMB_INVALID;
    for (; job->open_loads > open_loads; job->open_loads--)
        gmb_load_cancel(job->world);
    return lua_tostring(job->L, -1);
}

void gmbl_job_attempt(gmbl_job *job, gmbl_step *step, void *subject, const char *path)
{
    const char *failure = gmbl_job_protect(job, step, subject);
    if (!failure) return;
    if (!job->request->keeps_going) gmbl_rethrow(job->L);
    job->status = GMB_OK;
    gmbl_job_report(job, &job->failures, failure);
    gmbl_job_report(job, &job->failures, path);
    lua_pop(job->L, 1);
}

/* ---- Finding mods ---------------------------------------------------------------------------- */

enum { MAX_CONF_SIZE = 1 << 20, MAX_SUGGESTIONS = 256 };

gmbl_candidate *gmbl_find_candidate(const gmbl_job *job, const char *name)
{
    gmbl_candidate *candidate = job->candidates;
    while (candidate && gmbl_compare_names(candidate->name, name) != 0)
        candidate = candidate->next;
    return candidate;
}

const char *gmbl_suggest_mod(gmbl_job *job, const char *name, const char *asker)
{
    const char *known[MAX_SUGGESTIONS];
    size_t count = 0;
    for (const gmbl_embedded_file *file = gmbl_embedded_files; file->name; file++)
        if (gmbl_pack_name(file)) known[count++] = gmbl_pack_name(file);
    for (size_t i = 0; count < MAX_SUGGESTIONS && gmb_mod_name(job->world, i); i++)
        known[count++] = gmb_mod_name(job->world, i);
    for (const gmbl_candidate *other = job->candidates; count < MAX_SUGGESTIONS && other;
         other = other->next)
        known[count++] = other->name;
    for (size_t i = 0; asker && i < count; i++)
        if (strcmp(known[i], asker) == 0) known[i] = NULL;
    const char *nearest = gmb_nearest(name, known, count);
    bool is_other = nearest && gmbl_compare_names(nearest, name) != 0;
    return is_other ? gmbl_job_format(job, " (did you mean '%s'?)", nearest) : "";
}

static gmbl_candidate *new_candidate(gmbl_job *job, const char *name, gmbl_source source)
{
    gmbl_candidate *candidate = gmbl_job_allocate(job, sizeof *candidate);
    candidate->name = name;
    candidate->source = source;
    return candidate;
}

static void add_candidate(gmbl_job *job, gmbl_candidate *candidate)
{
    const gmbl_candidate *other = gmbl_find_candidate(job, candidate->name);
    if (other && other->source.kind != GMBL_FROM_MEMORY &&
        strcmp(other->source.identity, candidate->source.identity) == 0)
        return;
    if (other)
        gmbl_job_fail(job, GMB_INVALID, "%s: two mods are named '%s'; the other is %s",
                      candidate->source.path, candidate->name, other->source.path);
    gmbl_candidate **link = &job->candidates;
    while (*link && gmbl_compare_names((*link)->name, candidate->name) < 0)
        link = &(*link)->next;
    candidate->next = *link;
    *link = candidate;
}

static void read_conf(gmbl_job *job, gmbl_candidate *candidate, const char *text, size_t size)
{
    const gmbl_conf *conf = &candidate->conf;
    candidate->conf = gmbl_parse_conf(text, size);
    if (conf->error)
        gmbl_job_fail(job, GMB_INVALID, "%s/mod.conf:%d: %s", candidate->source.path,
                      (int)conf->error_line, conf->error);
    gmbl_span name = conf->values[GMBL_CONF_NAME].span;
    if (name.length > 0) candidate->name = keep_text(job, name.text, name.length);

    gmbl_dependency **end = &candidate->dependencies;
    for (int key = GMBL_CONF_DEPENDS; key <= GMBL_CONF_OPTIONAL_DEPENDS; key++) {
        for (gmbl_span list = conf->values[key].span; gmbl_take_name(&list, &name);
             end = &(*end)->next) {
            *end = gmbl_job_allocate(job, sizeof **end);
            (*end)->name = keep_text(job, name.text, name.length);
            (*end)->is_optional = key == GMBL_CONF_OPTIONAL_DEPENDS;
        }
    }
}

/* ---- Packs and memory ---- */

gmbl_candidate *gmbl_pack_candidate(gmbl_job *job, const gmbl_embedded_file *pack)
{
    gmbl_push_embedded_path(job->L, pack);
    const char *path = keep_top(job);
    return new_candidate(job, gmbl_pack_name(pack),
                         (gmbl_source){GMBL_FROM_PACK, path, path, pack, NULL, 0});
}

static void add_pack(gmbl_job *job, const char *name)
{
    const gmbl_embedded_file *pack = gmbl_find_pack(name);
    if (pack) {
        add_candidate(job, gmbl_pack_candidate(job, pack));
        return;
    }
    const char *hint = gmbl_suggest_mod(job, name, NULL);
    const char *packs = "";
    for (pack = gmbl_embedded_files; pack->name; pack++)
        if (gmbl_pack_name(pack))
            packs = gmbl_job_format(job, "%s%s%s", packs, *packs ? ", " : "", gmbl_pack_name(pack));
    gmbl_job_fail(job, GMB_INVALID, "unknown pack '%s'%s; the packs are %s", name, hint, packs);
}

static gmbl_candidate *memory_candidate(gmbl_job *job, const gmb_lua_mod *mod)
{
    if (mod->size && mod->size != sizeof *mod)
        gmbl_job_fail(job, GMB_INVALID,
                      "a gmb_lua_mod's size is wrong: start from GMB_LUA_MOD_INIT");
    if (!mod->name || (!mod->files && mod->file_count > 0))
        gmbl_job_fail(job, GMB_INVALID, "a gmb_lua_mod needs a name and its files");

    gmbl_source source = {GMBL_FROM_MEMORY, mod->name,      mod->name, NULL,
                          mod->files,       mod->file_count};
    gmbl_candidate *candidate = new_candidate(job, mod->name, source);
    for (size_t i = 0; i < mod->file_count; i++) {
        const gmb_lua_file *file = &mod->files[i];
        if (!file->path || (!file->text && file->size > 0))
            gmbl_job_fail(job, GMB_INVALID, "%s: each file needs a path and its text", mod->name);
        if (strcmp(file->path, "mod.conf") == 0) read_conf(job, candidate, file->text, file->size);
    }
    return candidate;
}

/* ---- Files and folders ---- */

static const char *last_part(const char *path)
{
    const char *start = path + strlen(path);
    while (start > path && !gmbl_is_separator(start[-1]))
        start--;
    return start;
}

static bool has_file(gmbl_job *job, const char *folder, const char *name)
{
    return gmbl_inspect_path(gmbl_job_format(job, "%s/%s", folder, name), NULL) == GMBL_FILE;
}

static _Noreturn void fail_to_read(gmbl_job *job, const char *path)
{
    gmbl_job_fail(job, GMB_INVALID, "%s: cannot read it: %s", path, strerror(errno));
}

static void read_conf_file(gmbl_job *job, gmbl_candidate *candidate)
{
    const char *path = gmbl_job_format(job, "%s/mod.conf", candidate->source.path);
    size_t size;
    if (gmbl_inspect_path(path, &size) != GMBL_FILE) return;
    if (size > MAX_CONF_SIZE) gmbl_job_fail(job, GMB_INVALID, "%s: it is larger than 1 MiB", path);
    const char *text = gmbl_push_file(job->L, path, &size);
    read_conf(job, candidate, keep_text(job, text, size), size);
    lua_pop(job->L, 1);
}

static const char **list_folder(gmbl_job *job, const char *folder)
{
    const char **names = gmbl_job_list_folder(job, folder);
    if (!names) fail_to_read(job, folder);
    return names;
}

static void require_main_file(gmbl_job *job, const char *folder)
{
    gmbl_path_type type = gmbl_inspect_path(gmbl_job_format(job, "%s/init.lua", folder), NULL);
    if (type == GMBL_FILE) return;
    if (type == GMBL_NO_PATH && errno != ENOENT) fail_to_read(job, folder);
    gmbl_job_fail(job, GMB_INVALID, "%s: the folder has no init.lua, so it is not a mod", folder);
}

static gmbl_candidate *disk_candidate(gmbl_job *job, const char *path)
{
    char resolved[GMBL_PATH_SIZE];
    if (!gmbl_resolve_path(path, resolved)) fail_to_read(job, path);
    gmbl_source source = {
        .kind = GMBL_FROM_FOLDER, .path = path, .identity = gmbl_job_format(job, "%s", resolved)};
    const char *name = last_part(path);
    if (strspn(name, ".") == strlen(name)) name = last_part(source.identity);

    gmbl_path_type type = gmbl_inspect_path(path, NULL);
    if (type == GMBL_FILE && gmbl_is_lua_file_name(name)) {
        source.kind = GMBL_FROM_FILE;
        return new_candidate(job, keep_text(job, name, strlen(name) - strlen(".lua")), source);
    }
    if (type != GMBL_FOLDER)
        gmbl_job_fail(job, GMB_INVALID, "%s: a mod is a .lua file, or a folder with init.lua",
                      path);
    require_main_file(job, path);
    gmbl_candidate *candidate = new_candidate(job, name, source);
    read_conf_file(job, candidate);
    return candidate;
}

/* A gmbl_step. */
static void add_mod(gmbl_job *job, void *path)
{
    add_candidate(job, disk_candidate(job, path));
}

/* A folder with neither Lua files nor mod.conf was never meant as a mod. What cannot be read may be
 * one, and so is tried, which reports why it cannot be read. */
static bool may_be_mod(gmbl_job *job, const char *path)
{
    gmbl_path_type type = gmbl_inspect_path(path, NULL);
    if (type == GMBL_NO_PATH) return errno != ENOENT;
    if (type != GMBL_FOLDER) return type == GMBL_FILE && gmbl_is_lua_file_name(path);
    const char **names = gmbl_job_list_folder(job, path);
    for (const char **name = names; names && *name; name++)
        if (gmbl_is_lua_file_name(*name) || strcmp(*name, "mod.conf") == 0) return true;
    return !names;
}

/* A link is easily left broken, and an archive unpacked one folder too deep. */
static void warn_if_mod_is_missed(gmbl_job *job, const char *path)
{
    if (gmbl_inspect_path(path, NULL) == GMBL_NO_PATH)
        gmbl_job_warn(job, gmbl_job_format(job, "%s: skipped, as it is a link to nothing", path));
    for (const char **name = gmbl_job_list_folder(job, path); name && *name; name++) {
        const char *inner = gmbl_job_format(job, "%s/%s", path, *name);
        if (!has_file(job, inner, "init.lua")) continue;
        gmbl_job_warn(job,
                      gmbl_job_format(
                          job, "%s: skipped, as it has no init.lua; move the mod %s up one folder",
                          path, inner));
    }
}

/* Returns how many mods it tried. */
static size_t add_folder_of_mods(gmbl_job *job, const char *folder)
{
    size_t count = 0;
    for (const char **name = list_folder(job, folder); *name; name++) {
        const char *path = gmbl_job_format(job, "%s/%s", folder, *name);
        if (may_be_mod(job, path)) {
            gmbl_job_attempt(job, add_mod, (void *)path, path);
            count++;
        } else {
            warn_if_mod_is_missed(job, path);
        }
    }
    return count;
}

/* A gmbl_step. */
static void add_path(gmbl_job *job, void *subject)
{
    size_t length = strlen(subject);
    if (length == 0) gmbl_job_fail(job, GMB_INVALID, "the path is empty");
    while (length > 1 && gmbl_is_separator(((const char *)subject)[length - 1]))
        length--;
    const char *path = keep_text(job, subject, length);
    bool is_folder = gmbl_inspect_path(path, NULL) == GMBL_FOLDER;
    bool is_mod_folder =
        is_folder && (has_file(job, path, "init.lua") || has_file(job, path, "mod.conf"));

    if (job->request->kind == GMBM_LOAD_FOLDER) {
        if (is_mod_folder)
            gmbl_job_fail(job, GMB_INVALID,
                          "%s: this is one mod, not a folder of mods: use load, not load_all",
                          path);
        add_folder_of_mods(job, path);
        return;
    }
    bool may_hold_mods = job->request->kind == GMBM_LOAD_ANY && is_folder && !is_mod_folder;
    if (!may_hold_mods || add_folder_of_mods(job, path) == 0) add_mod(job, (void *)path);
}

/* ---- Reloads ---- */

static const gmbl_mod *find_loaded(gmbl_job *job, const char *name)
{
    const gmbl_mod *mod = gmbl_find_mod(job->world, name);
    if (!mod)
        gmbl_job_fail(job, GMB_INVALID, "no Lua mod named '%s' is loaded%s", name,
                      gmbl_suggest_mod(job, name, NULL));
    return mod;
}

static gmbl_candidate *candidate_again(gmbl_job *job, const gmbl_source *source)
{
    if (source->kind == GMBL_FROM_PACK) return gmbl_pack_candidate(job, source->pack);
    const char *path = gmbl_job_format(job, "%s", source->path);
    if (source->kind != GMBL_FROM_MEMORY) return disk_candidate(job, path);
    return memory_candidate(
        job, &(gmb_lua_mod){sizeof(gmb_lua_mod), path, source->files, source->file_count});
}

gmbl_candidate *gmbl_rediscover(gmbl_job *job, const char *name)
{
    gmbl_candidate *found = candidate_again(job, &find_loaded(job, name)->source);
    if (gmbl_compare_names(found->name, name) != 0)
        gmbl_job_fail(job, GMB_INVALID,
                      "%s: a reload cannot rename mod '%s' to '%s': unload it and load it again",
                      found->source.path, name, found->name);
    add_candidate(job, found);
    return found;
}

void gmbl_discover(gmbl_job *job)
{
    const gmbm_request *request = job->request;
    for (size_t i = 0; i < request->count; i++) {
        const char *subject = request->subjects ? request->subjects[i] : NULL;
        if (!subject && !request->mods) gmbl_job_fail(job, GMB_INVALID, "the mod to load is NULL");
        if (!subject)
            add_candidate(job, memory_candidate(job, &request->mods[i]));
        else if (request->kind == GMBM_USE_PACK)
            add_pack(job, subject);
        else if (request->kind == GMBM_RELOAD)
            gmbl_rediscover(job, subject);
        else
            gmbl_job_attempt(job, add_path, (void *)subject, subject);
    }
    if (request->kind == GMBM_RELOAD_MEMORY) find_loaded(job, job->candidates->name);
}
