#include "mods/settings.h"

#include "base/text.h"
#include "boundary.h"

#include <math.h>

/* ---- Settings -------------------------------------------------------------------------------- */

enum { MAX_SETTINGS = 1024, MAX_SETTING_LENGTH = 64 * 1024 };

static const char *describe_type(gmb_value value)
{
    switch (value.type) {
    case GMB_NIL: return "nil";
    case GMB_BOOLEAN: return "a boolean";
    case GMB_NUMBER: return "a number";
    case GMB_STRING: return "a string";
    case GMB_ACTOR: return "an actor";
    case GMB_VECTOR:
    case GMB_LIST:
    case GMB_MAP: return "a table";
    case GMB_FOREIGN: return value.string;
    default: return "a function";
    }
}

static bool is_name(const char *text)
{
    return text && *text && strlen(text) <= GMB_MAX_NAME;
}

/* `role` is "the value" or "the default". `count` is how many settings the mod has before it. */
static gmb_status check_setting(gmb_world *world, gmb_field setting, const char *role, size_t count)
{
    gmb_value value = setting.value;
    if (!is_name(setting.key))
        return gmbl_fail(world, GMB_INVALID, "the key of a setting must be 1 to %d bytes long",
                         GMB_MAX_NAME);
    if (count == MAX_SETTINGS)
        return gmbl_fail(world, GMB_LIMIT, "setting '%s' is past the limit of %d for one mod",
                         setting.key, MAX_SETTINGS);
    if (value.type == GMB_STRING && value.count > MAX_SETTING_LENGTH)
        return gmbl_fail(world, GMB_LIMIT, "%s of setting '%s' is past the limit of 64 KiB", role,
                         setting.key);
    bool is_nan = value.type == GMB_NUMBER && isnan(value.number);
    if (value.type == GMB_BOOLEAN || (value.type == GMB_NUMBER && !is_nan) ||
        (value.type == GMB_STRING && value.string))
        return GMB_OK;
    return gmbl_fail(world, GMB_INVALID,
                     "%s of setting '%s' must be a number, a string or a boolean, got %s", role,
                     setting.key, is_nan ? "NaN" : describe_type(value));
}

/* ---- The host's side ---- */

/* Where the mod's configuration is linked in, or the end of the list. */
static gmbl_configuration **find_configuration(gmbl_registry *registry, const char *mod_name)
{
    gmbl_configuration **link = &registry->configurations;
    while (*link && gmbl_compare_names((*link)->mod_name, mod_name) != 0)
        link = &(*link)->next;
    return link;
}

static int compare_setting_keys(const void *left, const void *right)
{
    return strcmp(((const gmb_field *)left)->key, ((const gmb_field *)right)->key);
}

static gmb_status copy_values(gmb_world *world, gmb_value values, gmbl_arena *memory,
                              gmbl_map *copy)
{
    if (values.type == GMB_NIL || (values.type == GMB_LIST && values.count == 0)) return GMB_OK;
    if (values.type != GMB_MAP || (values.count > 0 && !values.map))
        return gmbl_fail(world, GMB_INVALID,
                         "the settings must be a table of values by key, such as { share = 70 }");
    for (size_t i = 0; i < values.count; i++) {
        gmb_field setting = values.map[i];
        if (setting.value.type == GMB_NIL) continue;
        GMBL_CHECK(check_setting(world, setting, "the value", copy->count));
        if (gmbl_map_find(copy, setting.key))
            return gmbl_fail(world, GMB_INVALID, "setting '%s' is given twice", setting.key);
        if (!gmbl_map_add(memory, copy, setting.key, setting.value))
            return gmbl_fail_for_memory(world);
    }
    if (copy->count > 0)
        qsort(copy->entries, copy->count, sizeof *copy->entries, compare_setting_keys);
    return GMB_OK;
}

/* `made` stays NULL if there are no values to keep. */
static gmb_status make_configuration(gmb_world *world, const char *mod_name, gmb_value values,
                                     gmbl_arena *memory, gmbl_configuration **made)
{
    gmbl_map copy = {0};
    GMBL_CHECK(copy_values(world, values, memory, &copy));
    if (copy.count == 0) return GMB_OK;
    const char *name = gmbl_arena_copy_text(memory, mod_name);
    *made = name ? gmbl_arena_allocate(memory, sizeof **made) : NULL;
    if (!*made) return gmbl_fail_for_memory(world);
    **made = (gmbl_configuration){NULL, *memory, name, copy};
    return GMB_OK;
}

gmb_status gmb_lua_configure(gmb_world *world, const char *mod, gmb_value values)
{
    gmbl_registry *registry;
    GMBL_CHECK(gmbl_open_registry(world, &registry));
    if (gmb_in_try(world))
        return gmbl_fail(world, GMB_FORBIDDEN,
                         "cannot configure a mod inside a try, which would not undo it");
    if (!is_name(mod))
        return gmbl_fail(world, GMB_INVALID, "the name of a mod must be 1 to %d bytes long",
                         GMB_MAX_NAME);

    gmbl_arena memory = {.allocator = registry->allocator};
    gmbl_configuration *made = NULL;
    gmb_status status = make_configuration(world, mod, values, &memory, &made);
    if (!made) gmbl_arena_free(&memory);
    GMBL_CHECK(status);

    gmbl_configuration **option_value = find_configuration(registry, mod);
    gmbl_configuration *old = *option_value;
    if (old) {
        *option_value = old->next;
        gmbl_arena_free(&old->memory);
    }
    if (made) {
        made->next = *option_value;
        *option_value = made;
    }
    return GMB_OK;
}

gmb_value gmb_lua_configuration(const gmb_world *world, const char *mod)
{
    gmbl_registry *registry = gmbl_find_registry(world);
    const gmbl_configuration *found = registry && mod ? *find_configuration(registry, mod) : NULL;
    return found ? gmb_map(found->values.entries, found->values.count) : gmb_map(NULL, 0);
}

/* ---- The mod's side ---- */

bool gmbl_adopt_settings(gmbl_mod *mod)
{
    gmb_value chosen = gmb_lua_configuration(mod->world, mod->name);
    for (const gmb_field *each = chosen.map; chosen.count-- > 0; each++)
        if (!gmbl_map_add(&mod->memory, &mod->chosen_settings, each->key, each->value))
            return false;
    return true;
}

static gmb_value setting_in(const gmbl_mod *mod, gmb_field asked)
{
    const gmb_value *chosen = gmbl_map_find(&mod->chosen_settings, asked.key);
    return chosen ? *chosen : asked.value;
}

static gmb_status note_question(gmbl_mod *mod, gmb_field asked)
{
    bool is_new = !gmbl_map_find(&mod->asked_defaults, asked.key);
    GMBL_CHECK(
        check_setting(mod->world, asked, "the default", is_new ? mod->asked_defaults.count : 0));
    gmb_value value = setting_in(mod, asked);
    if (value.type != asked.value.type)
        return gmbl_fail(mod->world, GMB_INVALID,
                         "setting '%s' must be %s, as its default is, but the host chose %s%s",
                         asked.key, describe_type(asked.value), describe_type(value),
                         asked.value.type == GMB_STRING ? "; put the value in quotes" : "");
    if (is_new && !gmbl_map_add(&mod->memory, &mod->asked_defaults, asked.key, asked.value))
        return gmbl_fail_for_memory(mod->world);
    return GMB_OK;
}

gmb_value gmbm_setting(void *caller, const char *key, gmb_value fallback)
{
    gmbl_mod *mod = caller;
    gmb_field asked = {key, fallback};
    gmbl_charge_later(&mod->budget,
                      2 * (double)(mod->chosen_settings.count + mod->asked_defaults.count));
    return note_question(mod, asked) == GMB_OK ? setting_in(mod, asked)
                                               : gmb_failure(gmb_message(mod->world));
}

/* Adds each setting that the mod has asked for, with its value. False if memory runs out. */
static bool list_asked_settings(const gmbl_mod *mod, gmbl_arena *memory, gmbl_map *settings)
{
    for (size_t i = 0; i < mod->asked_defaults.count; i++) {
        gmb_field asked = mod->asked_defaults.entries[i];
        if (!gmbl_map_add(memory, settings, asked.key, setting_in(mod, asked))) return false;
    }
    return true;
}

/* ---- Describing ------------------------------------------------------------------------------ */

/* The name as the mod spells it, or NULL if no such mod is loaded. */
static const char *find_loaded_name(const gmb_world *world, const char *wanted)
{
    if (!gmb_mod_find(world, wanted, NULL)) return NULL;
    const gmbl_mod *mod = gmbl_find_mod(world, wanted);
    if (mod) return mod->name;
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
static bool describe_mod(const char *name, const gmbl_mod *mod, gmbl_arena *memory,
                         gmbl_map *fields)
{
    gmbl_list depends = mod ? mod->depends : (gmbl_list){0};
    gmbl_map settings = {0};
    return gmbl_map_add(memory, fields, "name", gmb_string(name)) &&
           (!mod ||
            (add_details(mod, memory, fields) && list_asked_settings(mod, memory, &settings))) &&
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
    bool is_whole = describe_mod(name, gmbl_find_mod(world, name), &memory, &fields);
    gmbl_keep_answer(registry, memory);
    return is_whole ? gmb_map(fields.entries, fields.count) : gmb_failure("not enough memory");
}

gmb_value gmbm_mod_files(const gmb_world *world, const char *name)
{
    const gmbl_mod *mod = gmbl_find_mod(world, name);
    return mod ? gmb_list(mod->watched_files.entries, mod->watched_files.count) : gmb_list(NULL, 0);
}

gmb_value gmbm_mod_text(const gmb_world *world, const char *path)
{
    const gmbl_registry *registry = gmbl_find_registry(world);
    for (const gmbl_mod *mod = registry ? registry->mods : NULL; mod; mod = mod->next) {
        const gmbl_source *source = &mod->source;
        const size_t length = strlen(source->path);
        if (strncmp(path, source->path, length) != 0) continue;
        if (source->kind == GMBL_FROM_PACK && !path[length])
            return (gmb_value){GMB_STRING, source->pack->size,
                               .string = (const char *)source->pack->text};
        const gmb_lua_file *file =
            path[length] == '/' ? gmbl_find_memory_file(source, path + length + 1) : NULL;
        if (file) return (gmb_value){GMB_STRING, file->size, .string = file->text};
    }
    return gmb_nil();
}
