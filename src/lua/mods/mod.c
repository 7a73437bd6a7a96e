#include "mods/mod.h"

#include "api/l_api.h"
#include "base/text.h"

/* ---- The registry ---------------------------------------------------------------------------- */

static const char registry_key = 0;

/* The world has released its mods by now. */
static void free_registry(void *context)
{
    gmbl_registry *registry = context;
    while (registry->configurations) {
        gmbl_configuration *configuration = registry->configurations;
        registry->configurations = configuration->next;
        gmbl_arena_free(&configuration->memory);
    }
    gmbl_arena_free(&registry->host_sheet_memory);
    gmbl_arena_free(&registry->answer);
    gmbl_free_locale_switch(&registry->supervisor.locales);
    free(registry);
}

gmbl_registry *gmbl_find_registry(const gmb_world *world)
{
    return world ? gmb_attached(world, &registry_key) : NULL;
}

gmb_status gmbl_open_registry(gmb_world *world, gmbl_registry **registry)
{
    if (!world) return GMB_INVALID;
    *registry = gmbl_find_registry(world);
    if (*registry) return GMB_OK;
    *registry = calloc(1, sizeof **registry);
    if (!*registry) return gmbl_fail_for_memory(world);
    gmb_status status = gmb_attach(world, &registry_key, *registry, free_registry);
    if (status != GMB_OK) free(*registry);
    return status;
}

void gmbl_keep_answer(gmbl_registry *registry, gmbl_arena answer)
{
    gmbl_arena_free(&registry->answer);
    registry->answer = answer;
}

/* ---- A mod ----------------------------------------------------------------------------------- */

enum { MAX_WATCHED_FILES = 1024 };

gmbl_mod *gmbl_find_mod(const gmb_world *world, const char *name)
{
    const gmbl_registry *registry = gmbl_find_registry(world);
    void *context = NULL;
    if (!registry || !gmb_mod_find(world, name, &context)) return NULL;
    gmbl_mod *mod = registry->mods;
    while (mod && mod != context)
        mod = mod->next;
    return mod;
}

static bool copy_names(gmbl_arena *memory, gmbl_list *names, gmbl_span list)
{
    for (gmbl_span name; gmbl_take_name(&list, &name);)
        if (!gmbl_list_add(memory, names, name.text, name.length)) return false;
    return true;
}

static bool copy_detail(gmbl_mod *mod, const char *key, gmbl_span value)
{
    char *text = gmbl_arena_copy(&mod->memory, value.text, value.length);
    if (!text) return false;
    text[gmbl_unify_line_ends(text, value.length)] = '\0';
    return gmbl_map_add(&mod->memory, &mod->details, key, gmb_string(text));
}

static bool copy_conf(gmbl_mod *mod, const gmbl_conf_entry *values)
{
    for (int key = 0; key < GMBL_CONF_KEY_COUNT; key++) {
        bool is_given = gmbl_is_text_key(key) && values[key].span.length > 0;
        if (is_given && !copy_detail(mod, gmbl_conf_keys[key], values[key].span)) return false;
    }
    return copy_names(&mod->memory, &mod->depends, values[GMBL_CONF_DEPENDS].span) &&
           copy_names(&mod->memory, &mod->optional_depends,
                      values[GMBL_CONF_OPTIONAL_DEPENDS].span);
}

gmbl_mod *gmbl_new_mod(gmb_world *world, const char *name, const gmbl_source *source,
                       const gmbl_conf *conf)
{
    gmbl_registry *registry = gmbl_find_registry(world);
    gmbl_arena memory = {.allocator = registry->allocator};
    gmbl_mod *mod = gmbl_arena_allocate(&memory, sizeof *mod);
    if (!mod) return NULL;
    mod->next = registry->mods;
    registry->mods = mod;
    mod->registry = registry;
    mod->world = world;
    mod->memory = memory;
    mod->replaced = gmbl_find_mod(world, name);
    gmbl_prepare_budget(&mod->budget, world, &registry->supervisor, registry->allocator, mod);

    mod->name = gmbl_arena_copy_text(&mod->memory, name);
    if (mod->name && gmbl_copy_source(&mod->memory, source, &mod->source) &&
        copy_conf(mod, conf->values))
        return mod;
    gmbl_free_mod(mod);
    return NULL;
}

void gmbl_free_mod(void *context)
{
    gmbl_mod *mod = context;
    for (gmbl_mod **pointer = &mod->registry->mods; *pointer;) {
        if ((*pointer)->replaced == mod) (*pointer)->replaced = NULL;
        if (*pointer == mod)
            *pointer = mod->next;
        else
            pointer = &(*pointer)->next;
    }

    /* The world's finalizer would do this too, but a finalizer can fail for lack of memory. */
    if (mod->link) gmbl_leave_world(mod->link);
    if (mod->L) lua_close(mod->L);
    gmbl_heap_free_spare(&mod->budget.heap);
    gmbl_arena_free(&mod->memory);
}

static bool has_text(const gmbl_list *list, const char *text,
                     int (*compare)(const char *, const char *))
{
    for (size_t i = 0; i < list->count; i++)
        if (compare(list->entries[i].string, text) == 0) return true;
    return false;
}

bool gmbl_has_name(const gmbl_list *names, const char *name)
{
    return has_text(names, name, gmbl_compare_names);
}

bool gmbl_watch_file(gmbl_mod *mod, const char *path)
{
    if (mod->replaced && !gmbl_watch_file(mod->replaced, path)) return false;
    gmbl_list *files = &mod->watched_files;
    return files->count == MAX_WATCHED_FILES || has_text(files, path, strcmp) ||
           gmbl_list_add(&mod->memory, files, path, strlen(path));
}

bool gmbl_note_required_mod(gmbl_mod *mod, const char *name)
{
    if (mod->replaced && !gmbl_note_required_mod(mod->replaced, name)) return false;
    return gmbl_has_name(&mod->required_mods, name) ||
           gmbl_list_add(&mod->memory, &mod->required_mods, name, strlen(name));
}
