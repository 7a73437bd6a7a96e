/* What a host can learn about a loaded mod. */
#include "boundary.h"
#include "mods/settings.h"

/* The name as the mod spells it, or NULL if no such mod is loaded. */
static const char *find_loaded_name(const gmb_world *world, const char *wanted)
{
    const char *name;
    for (size_t i = 0; (name = gmb_mod_name(world, i)) != NULL; i++)
        if (gmbl_compare_names(name, wanted) == 0) break;
    return name;
}

static bool add_details(const gmbl_mod *mod, gmbl_arena *memory, gmbl_map *fields)
{
    for (size_t i = 0; i < mod->details.count; i++) {
        gmb_field detail = mod->details.entries[i];
        if (!gmbl_map_add(memory, fields, detail.key, detail.value)) return false;
    }
    bool is_on_disk = mod->source.kind == GMBL_FROM_FILE || mod->source.kind == GMBL_FROM_FOLDER;
    return !is_on_disk || gmbl_map_add(memory, fields, "path", gmb_string(mod->source.path));
}

/* `mod` is NULL for a mod that the host wrote in C. Returns false if memory runs out. */
static bool describe(const char *name, const gmbl_mod *mod, gmbl_arena *memory, gmbl_map *fields)
{
    gmbl_list depends = mod ? mod->depends : (gmbl_list){0};
    gmbl_map settings = {0};
    return gmbl_map_add(memory, fields, "name", gmb_string(name)) &&
           (!mod || (add_details(mod, memory, fields) &&
                     gmbl_list_asked_settings(mod, memory, &settings))) &&
           gmbl_map_add(memory, fields, "depends", gmb_list(depends.entries, depends.count)) &&
           gmbl_map_add(memory, fields, "settings", gmb_map(settings.entries, settings.count));
}

gmb_value gmb_lua_describe_mod(gmb_world *world, const char *name)
{
    name = name ? find_loaded_name(world, name) : NULL;
    if (!name) return gmb_nil();
    gmbl_registry *registry;
    if (gmbl_open_registry(world, &registry) != GMB_OK) return gmb_failure(gmb_message(world));

    gmbl_arena memory = {.allocator = registry->allocator};
    gmbl_map fields = {0};
    bool is_whole = describe(name, gmbl_find_mod(world, name), &memory, &fields);
    gmbl_keep_answer(registry, memory);
    return is_whole ? gmb_map(fields.entries, fields.count) : gmb_failure("not enough memory");
}

gmb_value gmbm_mod_files(const gmb_world *world, const char *name)
{
    const gmbl_mod *mod = gmbl_find_mod(world, name);
    return mod ? gmb_list(mod->watched_files.entries, mod->watched_files.count) : gmb_list(NULL, 0);
}
