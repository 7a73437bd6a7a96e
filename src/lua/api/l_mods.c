/* Loading, configuring and listing mods, and reading sheets. */
#include "api/l_api.h"
#include "boundary.h"
#include "bridge/arguments.h"
#include "bridge/convert.h"

#include <string.h>

/* ---- Loading --------------------------------------------------------------------------------- */

/* A load costs a mod about this much, even if it does nothing. */
enum { LOAD_COST = 5000 };

#define ARCHIVE_FORM "{ name = \"gear\", files = { [\"init.lua\"] = text } }"

static gmb_status try_load(lua_State *L, gmbl_link *link, gmbm_request request,
                           gmbm_load_result *result)
{
    const bool is_reload = request.kind == GMBM_RELOAD || request.kind == GMBM_RELOAD_MEMORY;
    gmbl_tell_observer(L, link, is_reload ? "reload" : "load");
    gmbl_charge_link(L, link, LOAD_COST);
    gmbl_call call = gmbl_enter(L, link);
    gmb_status status = gmbm_load(call.world, &request, result);
    gmbl_leave_quietly(call);
    return status;
}

/* Returns the list of the mods' names. */
static gmb_value load(lua_State *L, gmbl_link *link, gmbm_request request)
{
    gmbm_load_result result;
    if (try_load(L, link, request, &result) != GMB_OK)
        gmbl_raise_message(L, gmb_message(link->world));
    return result.names;
}

/* Loads what the string at index 2 names. */
static gmb_value load_named(lua_State *L, gmbl_link *link, gmbm_request_kind kind, const char *what)
{
    const char *subject = gmbl_check_text(L, 2, what);
    return load(L, link, (gmbm_request){.kind = kind, .subjects = &subject, .count = 1});
}

static void read_files(gmbl_reader *reader, gmb_value files, gmb_lua_mod *mod)
{
    gmb_lua_file *copies = gmbl_reader_allocate(reader, files.count * sizeof *copies);
    for (size_t i = 0; i < files.count; i++) {
        gmb_field file = files.map[i];
        if (file.value.type != GMB_STRING)
            gmbl_raise(reader->L, "the text of the file %s must be a string",
                       gmbl_push_quoted(reader->L, file.key, strlen(file.key)));
        copies[i] = (gmb_lua_file){file.key, file.value.string, file.value.count};
    }
    mod->files = copies;
    mod->file_count = files.count;
}

static gmb_lua_mod read_archive(gmbl_reader *reader, gmb_value archive)
{
    static const char *const keys[] = {"name", "files"};
    lua_State *L = reader->L;
    gmb_lua_mod mod = GMB_LUA_MOD_INIT;
    gmb_value files = gmb_nil();
    for (size_t i = 0; archive.type == GMB_MAP && i < archive.count; i++) {
        gmb_field field = archive.map[i];
        if (strcmp(field.key, "files") == 0) {
            files = field.value;
        } else if (strcmp(field.key, "name") != 0) {
            lua_pushstring(L, field.key);
            gmbl_raise_unknown(L, lua_gettop(L), "field", "a mod in memory", keys, 2);
        } else if (field.value.type == GMB_STRING &&
                   strlen(field.value.string) == field.value.count) {
            mod.name = field.value.string;
        }
    }
    if (!mod.name || files.type != GMB_MAP)
        gmbl_raise_message(L, "a mod in memory needs a name and its files: " ARCHIVE_FORM);
    read_files(reader, files, &mod);
    return mod;
}

/* Loads the mod that the table at index 2 holds, or each mod of a list. */
static gmb_value load_archives(lua_State *L, gmbl_link *link, gmbm_request_kind kind, bool is_list)
{
    gmbl_reader reader;
    gmb_value argument = gmbl_read_argument(&reader, L, link, 2);
    gmb_value archives = is_list ? argument : gmb_list(&argument, 1);
    if (archives.type != GMB_LIST && !(archives.type == GMB_MAP && archives.count == 0))
        gmbl_raise_message(L, "load_all takes a folder or a list of mods, each as " ARCHIVE_FORM);

    gmb_lua_mod *mods = gmbl_reader_allocate(&reader, archives.count * sizeof *mods);
    for (size_t i = 0; i < archives.count; i++)
        mods[i] = read_archive(&reader, archives.list[i]);
    return load(L, link, (gmbm_request){.kind = kind, .mods = mods, .count = archives.count});
}

int gmbl_world_use(lua_State *L)
{
    load_named(L, gmbl_self_world(L), GMBM_USE_PACK, "the pack's name");
    return 0;
}

int gmbl_world_load(lua_State *L)
{
    gmbl_link *link = gmbl_self_host_world(L, "load paths");
    gmbl_push_value(L, link,
                    lua_istable(L, 2) ? load_archives(L, link, GMBM_LOAD_MEMORY, false)
                                      : load_named(L, link, GMBM_LOAD_MOD, "the path"));
    lua_rawgeti(L, -1, 1);
    return 1;
}

int gmbl_world_load_all(lua_State *L)
{
    gmbl_link *link = gmbl_self_host_world(L, "load paths");
    gmbl_push_value(L, link,
                    lua_istable(L, 2) ? load_archives(L, link, GMBM_LOAD_MEMORY, true)
                                      : load_named(L, link, GMBM_LOAD_FOLDER, "the path"));
    return 1;
}

int gmbl_world_reload(lua_State *L)
{
    gmbl_link *link = gmbl_self_host_world(L, "reload mods");
    if (lua_istable(L, 2))
        load_archives(L, link, GMBM_RELOAD_MEMORY, false);
    else
        load_named(L, link, GMBM_RELOAD, "the mod's name");
    return 0;
}

/* With a function as its third argument, it keeps going, and passes that each failure and path. */
int gmbl_world_load_paths(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    gmbm_request request = {.kind = GMBM_LOAD_ANY, .keeps_going = lua_isfunction(L, 3)};
    request.subjects = gmbl_check_texts(L, 2, "the paths", &request.count);
    gmbm_load_result result;
    if (try_load(L, link, request, &result) != GMB_OK) {
        lua_pushstring(L, gmb_message(link->world));
        gmbl_rethrow(L);
    }
    const gmb_value lists[] = {result.failures, result.names};
    gmbl_push_value(L, link, GMB_LIST_OF(lists));
    lua_rawgeti(L, -1, 1);
    int failures = lua_gettop(L);
    for (int i = 1; i < (int)result.failures.count; i += 2) {
        lua_pushvalue(L, 3);
        lua_rawgeti(L, failures, i);
        lua_rawgeti(L, failures, i + 1);
        lua_call(L, 2, 0);
    }
    lua_rawgeti(L, failures - 1, 2);
    return 1;
}

int gmbl_world_unload(lua_State *L)
{
    gmbl_link *link = gmbl_self_host_world(L, "unload mods");
    const char *name = gmbl_check_text(L, 2, "the mod's name");
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_mod_unload(call.world, name));
    return 0;
}

int gmbl_world_mods(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    lua_newtable(L);
    for (int i = 0;; i++) {
        const char *name = gmb_mod_name(gmbl_world(L, link), (size_t)i);
        if (!name) return 1;
        gmbl_charge_link(L, link, GMBL_FIELD_COST + i);
        gmbl_push_value(L, link, gmb_string(name));
        lua_rawseti(L, -2, i + 1);
    }
}

int gmbl_world_mod(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    const char *name = gmbl_check_text(L, 2, "the mod's name");
    gmbl_charge_link(L, link, GMBL_CREATION_COST);
    gmbl_push_value(L, link, gmb_lua_describe_mod(gmbl_world(L, link), name));
    return 1;
}

int gmbl_world_mod_files(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    const char *name = gmbl_check_text(L, 2, "the mod's name");
    gmbl_push_value(L, link, gmbm_mod_files(gmbl_world(L, link), name));
    return 1;
}

int gmbl_world_mod_text(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    const char *path = gmbl_check_text(L, 2, "the path");
    gmbl_push_value(L, link, gmbm_mod_text(gmbl_world(L, link), path));
    return 1;
}

int gmbl_world_configure(lua_State *L)
{
    gmbl_link *link = gmbl_self_host_world(L, "configure mods");
    const char *name = gmbl_check_text(L, 2, "the mod's name");
    gmbl_reader reader;
    gmb_value values = gmbl_read_argument(&reader, L, link, 3);
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_lua_configure(call.world, name, values));
    return 0;
}

int gmbl_world_configuration(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    const char *name = gmbl_check_text(L, 2, "the mod's name");
    gmbl_push_value(L, link, gmb_lua_configuration(gmbl_world(L, link), name));
    return 1;
}

int gmbl_world_setting(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    const gmbl_budget *budget = gmbl_link_budget(link);
    if (!budget)
        gmbl_raise_message(L, "only a mod has settings: a host chooses them with world:configure, "
                              "and reads them in world:mod(name).settings");
    const char *key = gmbl_check_text(L, 2, "the setting's key");
    gmbl_reader reader;
    gmb_value fallback = gmbl_read_argument(&reader, L, link, 3);
    gmbl_push_value(L, link, gmbm_setting(budget->mod, key, fallback));
    return 1;
}

/* ---- Sheets ---------------------------------------------------------------------------------- */

/* What looking for a file costs a mod. */
enum { SHEET_SEARCH_COST = 10000 };

static int apply_sheet(lua_State *L, bool patches)
{
    gmbl_link *link = gmbl_self_world(L);
    const gmbl_budget *budget = gmbl_link_budget(link);
    gmbm_sheet_request request = {.kind = gmbl_check_kind(L, 2),
                                  .caller = budget ? budget->mod : NULL,
                                  .patches = patches,
                                  .is_read_again = link->may_redefine};
    request.file.path = gmbl_check_text(L, 3, "the path");
    gmbl_reader reader;
    request.options = gmbl_read_argument(&reader, L, link, 4);
    gmbl_charge_link(L, link, SHEET_SEARCH_COST + (double)lua_rawlen(L, 3));

    gmbl_tell_observer(L, link, "load");
    gmbm_sheet_result result;
    gmbl_call call = gmbl_enter(L, link);
    gmb_status status = gmbm_apply_sheet(call.world, &request, &result);
    if (status != GMB_OK && request.caller && result.blames_row) {
        /* Tools take the first position in a mod's error, and that should be the row. */
        gmbl_leave_quietly(call);
        lua_pushstring(L, gmb_message(call.world));
        gmbl_rethrow(L);
    }
    gmbl_leave(L, call, status);
    gmbl_push_value(L, link, result.names);
    return 1;
}

int gmbl_world_define_from(lua_State *L)
{
    return apply_sheet(L, false);
}

int gmbl_world_patch_from(lua_State *L)
{
    return apply_sheet(L, true);
}

int gmbl_world_host_sheets(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    gmbl_push_value(L, link, gmbm_host_sheets(gmbl_world(L, link)));
    return 1;
}

/* Turns { number, cells... }, on top of the stack, into { line = number, cells... }. */
static void move_number_to_field(lua_State *L)
{
    int count = (int)lua_rawlen(L, -1);
    lua_rawgeti(L, -1, 1);
    lua_setfield(L, -2, "line");
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(L, -1, i + 1);
        lua_rawseti(L, -2, i);
    }
}

/* Takes a path and a cell that the header has. Returns the rows from the header on, each a list of
 * cells with its number as `line`, and then the separator. */
int gmbl_read_csv(lua_State *L)
{
    const char *path = gmbl_check_text(L, 1, "the path");
    const char *header_cell = gmbl_check_text(L, 2, "the header's cell");
    /* A world of its own holds the reader's memory, so that an error cannot leak it. */
    lua_pushcfunction(L, gmbl_create_world);
    lua_call(L, 0, 1);
    gmbl_link *link = gmbl_test(L, -1, &gmbl_world_class);

    gmbm_csv_result result;
    if (gmbm_read_csv(link->world, path, header_cell, &result) != GMB_OK) {
        lua_pushstring(L, gmb_message(link->world));
        gmbl_rethrow(L);
    }
    gmbl_push_value(L, link, result.rows);
    for (int i = 1; i <= (int)result.rows.count; i++) {
        lua_rawgeti(L, -1, i);
        move_number_to_field(L);
        lua_pop(L, 1);
    }
    lua_pushlstring(L, &result.separator, 1);
    return 2;
}

/* Takes all of a file's cells that hold numbers, and its separator. Returns two tables by their
 * positions: the numbers that could be read, and what is wrong or doubtful. */
int gmbl_csv_numbers(lua_State *L)
{
    const char *separator = gmbl_check_text(L, 2, "the separator");
    size_t count;
    const char *const *cells = gmbl_check_texts(L, 1, "the cells", &count);
    gmbm_csv_number *numbers = lua_newuserdatauv(L, count * sizeof *numbers, 0);
    gmbm_read_csv_numbers(cells, count, separator[0], numbers);
    lua_newtable(L);
    lua_newtable(L);
    for (int i = 0; i < (int)count; i++) {
        lua_pushstring(L, numbers[i].remark);
        lua_rawseti(L, -2, i + 1);
        if (!numbers[i].is_read) continue;
        gmbl_push_number(L, numbers[i].value);
        lua_rawseti(L, -3, i + 1);
    }
    return 2;
}
