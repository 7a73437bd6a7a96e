/* The calls that read CSV files: where a host's or a mod's file lies, and what a mod pays for it.
 */
#include <stdio.h>

#include "base/system.h"
#include "base/text.h"
#include "boundary.h"
#include "mods/mod.h"
#include "sheets/cells.h"
#include "sheets/sheet.h"

/* Writes the path with '/' between its parts, and without "." or "..". The result is no longer than
 * the path. Returns false if the path is absolute or climbs out of the folder that it starts in. */
static bool simplify_path(const char *path, char *simple)
{
    if (path[0] == '/' || path[0] == '\\' || strchr(path, ':')) return false;
    size_t length = 0;
    for (gmbl_span rest = {path, strlen(path)}; rest.length > 0;) {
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
    if (gmb_in_hook(world) || gmb_in_try(world))
        return gmbl_fail(world, GMB_FORBIDDEN, "cannot define inside %s: read the sheet beforehand",
                         gmb_in_hook(world) ? "a hook or listener" : "a try");
    if (!request->path || !request->path[0])
        return gmbl_fail(world, GMB_INVALID, "the path of the sheet is empty");
    if (request->caller) return read_mod_file(request->caller, memory, request->path, sheet);
    if (!request->text) return gmbl_read_csv_file(world, memory, request->path, &sheet->file);
    sheet->file = (gmbl_span){request->text, request->size};
    return GMB_OK;
}

gmb_status gmbm_define_from(gmb_world *world, const gmbm_sheet_request *request,
                            gmbm_sheet_result *result)
{
    gmbl_registry *registry;
    *result = (gmbm_sheet_result){gmb_nil(), false};
    GMBL_CHECK(gmbl_open_registry(world, &registry));
    gmbl_arena memory = {.allocator = registry->allocator};
    gmbl_arena answer = memory;
    gmbl_list names = {0};
    gmbl_sheet sheet = {.csv = {.world = world, .path = request->path},
                        .kind = request->kind,
                        .redefines = request->redefines};

    gmb_status status = read_file(request, &memory, &sheet);
    if (status == GMB_OK) status = gmbl_define_sheet(&sheet, &answer, &names);
    gmbl_arena_free(&memory);
    gmbl_keep_answer(registry, answer);
    if (status == GMB_OK) result->names = gmb_list(names.entries, names.count);
    result->blames_row = sheet.csv.row > 0;

    gmbl_mod *mod = request->caller;
    if (mod)
        gmbl_charge_later(&mod->budget, (double)sheet.file.length +
                                            (double)sheet.cell_count * GMBL_FIELD_COST +
                                            (double)sheet.row_count * GMBL_CREATION_COST);
    return status;
}

static gmb_status define_for_host(gmb_world *world, gmbm_sheet_request request, gmb_value *names)
{
    gmbm_sheet_result result;
    gmb_status status = gmbm_define_from(world, &request, &result);
    if (names) *names = result.names;
    return status;
}

gmb_status gmb_lua_define_from(gmb_world *world, gmb_kind kind, const char *path, gmb_value *names)
{
    return define_for_host(world, (gmbm_sheet_request){.kind = kind, .path = path}, names);
}

gmb_status gmb_lua_define_from_memory(gmb_world *world, gmb_kind kind, const gmb_lua_file *sheet,
                                      gmb_value *names)
{
    if (!sheet || !sheet->text)
        return world ? gmbl_fail(world, GMB_INVALID, "the sheet needs a path and its text")
                     : GMB_INVALID;
    gmbm_sheet_request request = {
        .kind = kind, .path = sheet->path, .text = sheet->text, .size = sheet->size};
    return define_for_host(world, request, names);
}

/* ---- For the balance report ---- */

/* Adds each row as a list of its number and then its cells. */
static gmb_status read_rows(gmbl_csv *csv, gmbl_arena *memory, gmbl_list *rows)
{
    for (;;) {
        gmbl_row row;
        GMBL_CHECK(gmbl_read_row(csv, memory, &row));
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
    gmb_status status = gmbl_read_csv_file(world, &answer, path, &file);
    if (status == GMB_OK) status = gmbl_open_csv(&csv, &answer, file, header_cell);
    if (status == GMB_OK) status = read_rows(&csv, &answer, &rows);
    gmbl_keep_answer(registry, answer);
    *result = (gmbm_csv_result){gmb_list(rows.entries, rows.count), csv.separator};
    return status;
}

const char *gmbm_read_csv_number(const char *text, char separator, double *number)
{
    gmbl_span cell = gmbl_trim_spaces((gmbl_span){text, strlen(text)});
    gmbl_drop_percent_sign(&cell);
    gmbl_number_verdict verdict = gmbl_read_number(cell, separator, number);
    return verdict == GMBL_IS_NUMBER ? NULL : gmbl_explain_verdict(verdict);
}
