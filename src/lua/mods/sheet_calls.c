/* The calls that read CSV files: where a host's or a mod's file lies, and what a mod pays for it.
 */
#include <math.h>
#include <stdio.h>

#include "base/system.h"
#include "base/text.h"
#include "boundary.h"
#include "mods/mod.h"
#include "sheets/cells.h"
#include "sheets/sheet.h"

/* ---- The file -------------------------------------------------------------------------------- */

/* Writes the path with '/' between its parts, and without "." or "..". The result is no longer than
 * the path. Returns false if the path is absolute or climbs out of the folder that it starts in. */
static bool simplify_path(const char *path, char *simple)
{
    if (path[0] == '/' || path[0] == '\\' || strchr(path, ':')) return false;
    size_t length = 0;
    for (gmbl_span rest = gmbl_span_of(path); rest.length > 0;) {
        gmbl_span part = gmbl_take_until(&rest, "/\\");
        if (gmbl_is_word(part, "..")) {
            if (length == 0) return false;
            while (length > 0 && simple[--length] != '/')
                continue;
        } else if (part.length > 0 && !gmbl_is_word(part, ".")) {
            if (length > 0) simple[length++] = '/';
            memcpy(simple + length, part.text, part.length);
            length += part.length;
        }
    }
    simple[length] = '\0';
    return true;
}

/* Sets the sheet's path and file. */
static gmb_status read_mod_file(gmbl_mod *mod, gmbl_arena *memory, const char *path,
                                gmbl_sheet *sheet)
{
    const gmbl_source *source = &mod->source;
    gmb_world *world = mod->world;
    if (!gmbl_has_folder(source))
        return gmbl_fail(world, GMB_INVALID,
                         "cannot read '%.200s': mod '%s' is one file; make it a folder that holds "
                         "init.lua and the sheet",
                         path, mod->name);
    size_t size = strlen(source->path) + sizeof "/" + strlen(path);
    char *whole = gmbl_arena_allocate(memory, size);
    if (!whole) return gmbl_fail_for_memory(world);
    char *relative = whole + snprintf(whole, size, "%s/", source->path);
    if (!simplify_path(path, relative))
        return gmbl_fail(world, GMB_INVALID,
                         "cannot read '%.200s': it is outside the mod's folder; give a path within "
                         "it, such as 'armor.csv'",
                         path);
    sheet->csv.path = whole;

    if (source->kind == GMBL_FROM_MEMORY) {
        const gmb_lua_file *file = gmbl_find_memory_file(source, relative);
        if (!file) return gmbl_fail(world, GMB_INVALID, "%s: the mod has no such file", whole);
        sheet->file = (gmbl_span){file->text, file->size};
        return GMB_OK;
    }
    if (size < GMBL_PATH_SIZE && !gmbl_watch_file(mod, whole)) return gmbl_fail_for_memory(world);
    if (gmbl_inspect_path(whole, NULL) == GMBL_FILE && !gmbl_stays_in_folder(source, whole))
        return gmbl_fail(world, GMB_INVALID,
                         "%s is a link that leaves the mod's folder: copy the file there", whole);
    return gmbl_read_csv_file(world, memory, whole, &sheet->file);
}

static gmb_status read_file(const gmbm_sheet_request *request, gmbl_arena *memory,
                            gmbl_sheet *sheet)
{
    gmb_world *world = sheet->csv.world;
    const gmb_lua_file *file = &request->file;
    if (gmb_in_hook(world) || gmb_in_try(world))
        return gmbl_fail(world, GMB_FORBIDDEN, "cannot %s inside %s: read the sheet beforehand",
                         request->patches ? "patch" : "define",
                         gmb_in_hook(world) ? "a hook or listener" : "a try");
    if (!file->path || !file->path[0])
        return gmbl_fail(world, GMB_INVALID, "the path of the sheet is empty");
    if (request->caller) return read_mod_file(request->caller, memory, file->path, sheet);
    if (!file->text) return gmbl_read_csv_file(world, memory, file->path, &sheet->file);
    sheet->file = (gmbl_span){file->text, file->size};
    return GMB_OK;
}

/* ---- Options --------------------------------------------------------------------------------- */

static bool is_map(gmb_value value)
{
    if (value.type != GMB_MAP || (value.count > 0 && !value.map)) return false;
    for (size_t i = 0; i < value.count; i++)
        if (!value.map[i].key) return false;
    return true;
}

static bool is_map_of_headings(gmb_value value)
{
    if (!is_map(value)) return false;
    for (size_t i = 0; i < value.count; i++) {
        gmb_value ours = value.map[i].value;
        if (gmbl_trim_spaces(gmbl_span_of(value.map[i].key)).length == 0 ||
            ours.type != GMB_STRING || !ours.string || strlen(ours.string) != ours.count)
            return false;
    }
    return true;
}

static gmb_status read_sheet_options(gmb_world *world, gmb_value options, gmb_value *columns)
{
    if (options.type == GMB_NIL) return GMB_OK;
    if (!is_map(options))
        return gmbl_fail(world, GMB_INVALID, "the options of a sheet must be a map of 'columns'");
    for (size_t i = 0; i < options.count; i++) {
        if (strcmp(options.map[i].key, "columns") != 0)
            return gmbl_fail(world, GMB_INVALID,
                             "unknown option '%.*s' of a sheet: headings go under 'columns'",
                             GMBL_QUOTED(options.map[i].key));
        *columns = options.map[i].value;
    }
    if (columns->type == GMB_NIL || is_map_of_headings(*columns)) return GMB_OK;
    return gmbl_fail(world, GMB_INVALID,
                     "'columns' must map the sheet's headings to ours, as in { id = \"name\", "
                     "defense = \"stats.armor\" }");
}

/* ---- The host's sheets, for a console to watch ----------------------------------------------- */

enum { SHEET_KIND, SHEET_PATH, SHEET_PATCHES, SHEET_COLUMNS, SHEET_ENTRY_COUNT };

static bool is_same_sheet(const gmb_value *known, const gmbl_sheet *sheet)
{
    gmb_value columns = known[SHEET_COLUMNS];
    bool is_same = strcmp(known[SHEET_KIND].string, gmb_kind_name((int)sheet->kind)) == 0 &&
                   strcmp(known[SHEET_PATH].string, sheet->csv.path) == 0 &&
                   known[SHEET_PATCHES].boolean == sheet->patches &&
                   columns.count == sheet->columns.count;
    for (size_t i = 0; is_same && i < columns.count; i++)
        is_same = strcmp(columns.map[i].key, sheet->columns.map[i].key) == 0 &&
                  strcmp(columns.map[i].value.string, sheet->columns.map[i].value.string) == 0;
    return is_same;
}

/* Returns false if memory runs out. */
static bool add_host_sheet(gmbl_registry *registry, const gmbl_sheet *sheet)
{
    gmbl_arena *memory = &registry->host_sheet_memory;
    if (!memory->blocks) memory->allocator = registry->allocator;
    gmbl_map columns = {0};
    for (size_t i = 0; i < sheet->columns.count; i++)
        if (!gmbl_map_add(memory, &columns, sheet->columns.map[i].key, sheet->columns.map[i].value))
            return false;
    gmb_value *entries = gmbl_arena_allocate(memory, SHEET_ENTRY_COUNT * sizeof *entries);
    const char *path = gmbl_arena_copy_text(memory, sheet->csv.path);
    if (!entries || !path) return false;
    entries[SHEET_KIND] = gmb_string(gmb_kind_name((int)sheet->kind));
    entries[SHEET_PATH] = gmb_string(path);
    entries[SHEET_PATCHES] = gmb_boolean(sheet->patches);
    entries[SHEET_COLUMNS] = columns.count ? gmb_map(columns.entries, columns.count) : gmb_nil();
    return gmbl_list_add_value(memory, &registry->host_sheets,
                               gmb_list(entries, SHEET_ENTRY_COUNT));
}

/* The sheet is listed first, since nothing may fail once it has been applied. */
static gmb_status apply_host_sheet(gmbl_registry *registry, gmbl_sheet *sheet, gmbl_arena *answer,
                                   gmbl_list *names)
{
    gmbl_list *known = &registry->host_sheets;
    size_t count = known->count;
    size_t index = 0;
    while (index < count && !is_same_sheet(known->entries[index].list, sheet))
        index++;
    if (index == count && !add_host_sheet(registry, sheet))
        return gmbl_fail_for_memory(sheet->csv.world);
    sheet->number = (uint32_t)index + 1;
    gmb_status status = gmbl_apply_sheet(sheet, answer, names);
    if (status != GMB_OK) known->count = count;
    return status;
}

gmb_value gmbm_host_sheets(const gmb_world *world)
{
    const gmbl_registry *registry = gmbl_find_registry(world);
    return registry ? gmb_list(registry->host_sheets.entries, registry->host_sheets.count)
                    : gmb_list(NULL, 0);
}

/* ---- Defining and patching ------------------------------------------------------------------- */

/* A sheet has limits of its own, and a mod must be able to afford one that is within them. */
#define MOST_A_SHEET_COSTS 25e6

/* The core's `work` is charged when the call returns, so it is taken off here. */
static void charge_for_sheet(gmbl_mod *mod, const gmbl_sheet *sheet, double work)
{
    double cost = (double)sheet->file.length + (double)sheet->cell_count * GMBL_FIELD_COST +
                  (double)sheet->row_count * GMBL_CREATION_COST + work;
    gmbl_charge_later(&mod->budget, fmin(cost, MOST_A_SHEET_COSTS) - work);
}

gmb_status gmbm_apply_sheet(gmb_world *world, const gmbm_sheet_request *request,
                            gmbm_sheet_result *result)
{
    gmbl_registry *registry;
    *result = (gmbm_sheet_result){gmb_nil(), false};
    GMBL_CHECK(gmbl_open_registry(world, &registry));
    if (!gmb_kind_name((int)request->kind))
        return gmbl_fail(world, GMB_INVALID, "%d is no gmb_kind", (int)request->kind);
    gmbl_sheet sheet = {.csv = {.world = world, .path = request->file.path},
                        .kind = request->kind,
                        .patches = request->patches,
                        .number = UINT32_MAX, /* for all that are never read again */
                        .is_read_again = request->is_read_again};
    GMBL_CHECK(read_sheet_options(world, request->options, &sheet.columns));

    gmbl_arena memory = {.allocator = registry->allocator};
    gmbl_arena answer = memory;
    gmbl_list names = {0};
    uint64_t work_before = gmb_work(world);
    gmb_status status = read_file(request, &memory, &sheet);
    if (status == GMB_OK)
        status = request->caller || request->file.text
                     ? gmbl_apply_sheet(&sheet, &answer, &names)
                     : apply_host_sheet(registry, &sheet, &answer, &names);
    gmbl_arena_free(&memory);
    gmbl_keep_answer(registry, answer);
    if (status == GMB_OK) result->names = gmb_list(names.entries, names.count);
    result->blames_row = sheet.csv.row > 0;
    if (request->caller)
        charge_for_sheet(request->caller, &sheet, (double)(gmb_work(world) - work_before));
    return status;
}

static gmb_status apply_for_host(gmb_world *world, const gmb_lua_file *sheet,
                                 gmbm_sheet_request request, gmb_value *names)
{
    if (sheet) request.file = *sheet;
    gmbm_sheet_result result;
    gmb_status status = gmbm_apply_sheet(world, &request, &result);
    if (names) *names = result.names;
    return status;
}

gmb_status gmb_lua_define_sheet(gmb_world *world, gmb_kind kind, const gmb_lua_file *sheet,
                                gmb_value options, gmb_value *names)
{
    return apply_for_host(world, sheet, (gmbm_sheet_request){kind, .options = options}, names);
}

gmb_status gmb_lua_patch_sheet(gmb_world *world, gmb_kind kind, const gmb_lua_file *sheet,
                               gmb_value options, gmb_value *names)
{
    gmbm_sheet_request request = {kind, .options = options, .patches = true};
    return apply_for_host(world, sheet, request, names);
}

gmb_status gmb_lua_define_from(gmb_world *world, gmb_kind kind, const char *path, gmb_value *names)
{
    return gmb_lua_define_sheet(world, kind, &(gmb_lua_file){.path = path}, gmb_nil(), names);
}

gmb_status gmb_lua_define_from_memory(gmb_world *world, gmb_kind kind, const gmb_lua_file *sheet,
                                      gmb_value *names)
{
    if (!sheet || !sheet->text)
        return world ? gmbl_fail(world, GMB_INVALID, "the sheet needs a path and its text")
                     : GMB_INVALID;
    return gmb_lua_define_sheet(world, kind, sheet, gmb_nil(), names);
}

/* ---- For the balance report ------------------------------------------------------------------ */

/* Adds each row as a list of its number and then its cells. */
static gmb_status read_rows(gmbl_csv *csv, gmbl_arena *memory, gmbl_list *rows)
{
    for (;;) {
        gmbl_row row;
        gmb_status status = gmbl_read_row(csv, memory, &row);
        if (status != GMB_OK) return gmbl_blame_row(csv, status);
        if (row.count == 0) return GMB_OK;
        gmb_value *entries = gmbl_arena_allocate(memory, (row.count + 1) * sizeof *entries);
        if (!entries || !gmbl_list_add_value(memory, rows, gmb_list(entries, row.count + 1)))
            return gmbl_fail_for_memory(csv->world);
        entries[0] = gmb_number((double)csv->row);
        for (size_t i = 0; i < row.count; i++)
            entries[i + 1] = gmb_string(row.cells[i]);
    }
}

gmb_status gmbm_read_csv(gmb_world *world, const char *path, const char *header_cell,
                         gmbm_csv_result *result)
{
    gmbl_registry *registry;
    GMBL_CHECK(gmbl_open_registry(world, &registry));
    gmbl_arena answer = {.allocator = registry->allocator};
    gmbl_csv csv = {.world = world, .path = path};
    gmbl_span file;
    gmbl_list rows = {0};
    gmb_field heading = {.key = header_cell};
    gmb_status status = gmbl_read_csv_file(world, &answer, path, &file);
    if (status == GMB_OK) status = gmbl_open_csv(&csv, &answer, file, (gmbl_headings){&heading, 1});
    if (status == GMB_OK) status = read_rows(&csv, &answer, &rows);
    gmbl_keep_answer(registry, answer);
    *result = (gmbm_csv_result){gmb_list(rows.entries, rows.count), csv.separator};
    return status;
}

void gmbm_read_csv_numbers(const char *const *cells, size_t count, char separator,
                           gmbm_csv_number *numbers)
{
    gmbl_number_style style = {.separator = separator};
    for (size_t i = 0; i < count; i++)
        gmbl_count_vote(&style, gmbl_span_of(cells[i]));
    for (size_t i = 0; i < count; i++) {
        gmbl_span cell = gmbl_span_of(cells[i]);
        gmbl_drop_percent_sign(&cell);
        gmbl_number_verdict verdict = gmbl_read_number(cell, &style, &numbers[i].value);
        numbers[i].is_read = gmbl_has_number(verdict);
        numbers[i].remark = gmbl_explain_verdict(verdict);
    }
}
