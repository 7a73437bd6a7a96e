#include "mods/discovery.h"

#include <errno.h>

#include "base/files.h"
#include "mods/mod.h"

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

static const char *keep_text(gmbl_job *job, const char *text, size_t length)
{
    lua_pushlstring(job->L, text, length);
    return gmbl_job_keep(job);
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
    gmbl_candidate **place = &job->candidates;
    while (*place && gmbl_compare_names((*place)->name, candidate->name) < 0)
        place = &(*place)->next;
    candidate->next = *place;
    *place = candidate;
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
    const char *path = gmbl_job_keep(job);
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
    if (mod->size != sizeof *mod)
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
    gmbl_job_keep(job);
    read_conf(job, candidate, text, size);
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
