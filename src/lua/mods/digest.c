#include "mods/digest.h"

#include "base/files.h"
#include "bridge/arguments.h"

/* Only the start of a longer file counts, so that a stray one cannot stall a load. */
enum { MAX_DIGESTED_SIZE = 64 << 20 };

/* A file or folder of a mod. */
typedef struct entry {
    struct entry *next;
    const char *path;     /* within the mod; a folder's is empty or ends in '/' */
    const char *identity; /* a folder's absolute path, without links */
} entry;

static void digest_number(gmbl_job *job, uint64_t number)
{
    unsigned char bytes[sizeof number];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (unsigned char)(number >> 8 * i);
    gmbl_job_check(job, gmb_mod_digest(job->world, bytes, sizeof bytes));
}

static void digest_text(gmbl_job *job, const char *text, size_t length)
{
    digest_number(job, length);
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

static void add_entry(gmbl_job *job, entry **list, const char *path, const char *identity)
{
    entry *added = gmbl_job_allocate(job, sizeof *added);
    *added = (entry){*list, path, identity};
    *list = added;
}

/* The identity of a folder's child if it is a folder itself, and not a link to one. Otherwise NULL.
 */
static const char *identify_subfolder(gmbl_job *job, const entry *folder, const char *name,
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

static entry *list_folder_files(gmbl_job *job, const gmbl_source *source)
{
    entry *files = NULL;
    entry *folders = NULL;
    add_entry(job, &files, "init.lua", NULL); /* It runs even if its folder cannot be listed. */
    add_entry(job, &folders, "", source->identity);
    while (folders) {
        const entry *folder = folders;
        folders = folder->next;
        const char *whole = gmbl_job_format(job, "%s/%s", source->path, folder->path);
        for (const char **name = gmbl_job_list_folder(job, whole); name && *name; name++) {
            const char *path = gmbl_job_format(job, "%s%s", folder->path, *name);
            if (is_code(path)) add_entry(job, &files, path, NULL);
            if (strchr(*name, '.')) continue;
            const char *identity =
                identify_subfolder(job, folder, *name, gmbl_job_format(job, "%s%s", whole, *name));
            if (identity) add_entry(job, &folders, gmbl_job_format(job, "%s/", path), identity);
        }
    }
    return files;
}

static entry *list_files(gmbl_job *job, const gmbl_source *source)
{
    if (source->kind == GMBL_FROM_FOLDER) return list_folder_files(job, source);
    entry *files = NULL;
    add_entry(job, &files, "init.lua", NULL);
    for (size_t i = 0; i < source->file_count; i++)
        if (is_code(source->files[i].path)) add_entry(job, &files, source->files[i].path, NULL);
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
static char *read_file(gmbl_job *job, const gmbl_source *source, const char *relative, size_t *size)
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
    char *text = read_file(job, source, relative, &size);
    if (text) {
        size_t start = gmbl_byte_order_mark_size(text, size);
        digest_text(job, relative, strlen(relative));
        digest_text(job, text + start, gmbl_unify_line_ends(text + start, size - start));
    }
    lua_settop(job->L, top);
}

static void digest_files(gmbl_job *job, const gmbl_source *source)
{
    const entry *files = list_files(job, source);
    size_t count = 0;
    for (const entry *file = files; file; file = file->next)
        count++;
    const char **paths = gmbl_job_allocate(job, count * sizeof *paths);
    for (size_t i = 0; files; files = files->next)
        paths[i++] = files->path;
    qsort((void *)paths, count, sizeof *paths, gmbl_compare_texts);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || strcmp(paths[i - 1], paths[i]) != 0) digest_file(job, source, paths[i]);
    digest_text(job, "", 0); /* No file has this path, so it ends the list. */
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
        digest_text(job, setting.key, strlen(setting.key));
        digest_number(job, value.type);
        if (value.type == GMB_STRING) {
            digest_text(job, value.string, value.count);
        } else {
            double number = value.type == GMB_NUMBER ? value.number + 0.0 : value.boolean;
            uint64_t bits;
            memcpy(&bits, &number, sizeof bits);
            digest_number(job, bits);
        }
    }
}

void gmbl_digest_mod(gmbl_job *job, const gmbl_mod *mod)
{
    digest_files(job, &mod->source);
    /* What the load has borrowed stays in this mod's state, even if its owner is unloaded. */
    digest_number(job, mod->required_mods.count);
    for (size_t i = 0; i < mod->required_mods.count; i++)
        digest_files(job, &gmbl_find_mod(job->world, mod->required_mods.entries[i].string)->source);
    digest_settings(job, mod);
}
