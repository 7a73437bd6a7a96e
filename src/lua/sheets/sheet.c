#include "sheets/sheet.h"

#include <stdio.h>

#include "base/failure.h"
#include "sheets/fields.h"

enum { MAX_ROWS = 100000 };

typedef struct sheet_reader {
    gmbl_sheet *sheet;
    gmbl_arena memory;     /* for the text and the columns */
    gmbl_arena row_memory; /* freed before each row */
    gmbl_columns columns;
} sheet_reader;

typedef struct definition {
    const char *name; /* NULL at the end of the sheet */
    gmb_value fields;
} definition;

/* Reads the next row that has more than notes. */
static gmb_status read_definition(sheet_reader *reader, definition *next)
{
    gmbl_csv *csv = &reader->sheet->csv;
    const gmbl_columns *columns = &reader->columns;
    *next = (definition){NULL, gmb_nil()};
    while (!next->name) {
        gmbl_row row;
        gmbl_arena_free(&reader->row_memory);
        GMBL_CHECK(gmbl_read_row(csv, &reader->row_memory, &row));
        if (row.count == 0) return GMB_OK;
        reader->sheet->cell_count += row.count + columns->field_count;

        gmb_status status = gmbl_read_fields(csv, &reader->row_memory, columns, row, &next->fields);
        if (columns->name_index < row.count && row.cells[columns->name_index][0] != '\0')
            next->name = row.cells[columns->name_index];
        else if (status == GMB_OK && next->fields.type != GMB_NIL)
            status =
                gmbl_fail(csv->world, GMB_INVALID,
                          "the row has no name: fill in its cell under 'name', or empty the row");
        if (status == GMB_OK && ++reader->sheet->row_count > MAX_ROWS)
            status = gmbl_fail(csv->world, GMB_LIMIT,
                               "the sheet is past the limit of %d rows: split it", MAX_ROWS);
        if (status != GMB_OK) return gmbl_blame_row(csv, status);
    }
    return GMB_OK;
}

static int compare_by_name(const void *left_pointer, const void *right_pointer)
{
    const gmb_field *left = left_pointer;
    const gmb_field *right = right_pointer;
    int order = gmbl_compare_names(left->key, right->key);
    return order != 0 ? order : left->value.number < right->value.number ? -1 : 1;
}

/* `rows` has the number of each name's row. */
static gmb_status refuse_repeated_name(gmbl_csv *csv, gmbl_map rows)
{
    if (rows.count > 0) qsort(rows.entries, rows.count, sizeof *rows.entries, compare_by_name);
    for (size_t i = 1; i < rows.count; i++) {
        const gmb_field *first = &rows.entries[i - 1];
        if (gmbl_compare_names(first->key, rows.entries[i].key) != 0) continue;
        csv->row = (size_t)rows.entries[i].value.number;
        gmbl_fail(csv->world, GMB_INVALID,
                  "'%.80s' is already defined in row %lu: rename one of them", first->key,
                  (unsigned long)first->value.number);
        return gmbl_blame_row(csv, GMB_INVALID);
    }
    return GMB_OK;
}

/* Reads every row before any is defined. A failed load also fails the load around it, so this lets
 * a mod catch a sheet that cannot be read, and refuses a sheet that is too long quickly. */
static gmb_status check_rows(sheet_reader *reader, gmbl_arena *answer, gmbl_list *names)
{
    gmbl_csv *csv = &reader->sheet->csv;
    gmbl_map rows = {0};
    for (;;) {
        definition next;
        GMBL_CHECK(read_definition(reader, &next));
        if (!next.name) return refuse_repeated_name(csv, rows);
        if (!gmbl_list_add(answer, names, next.name, strlen(next.name)) ||
            !gmbl_map_add(&reader->memory, &rows, next.name, gmb_number((double)csv->row)))
            return gmbl_fail_for_memory(csv->world);
    }
}

static gmb_status define_rows(sheet_reader *reader)
{
    const gmbl_sheet *sheet = reader->sheet;
    const gmbl_csv *csv = &sheet->csv;
    size_t where_size = strlen(csv->path) + sizeof ":18446744073709551615";
    char *where = gmbl_arena_allocate(&reader->memory, where_size);
    if (!where) return gmbl_fail_for_memory(csv->world);
    for (;;) {
        definition next;
        GMBL_CHECK(read_definition(reader, &next));
        if (!next.name) return GMB_OK;
        snprintf(where, where_size, "%s:%lu", csv->path, (unsigned long)csv->row);
        gmb_status status = (sheet->redefines ? gmb_redefine : gmb_define)(
            csv->world, sheet->kind, next.name, next.fields, where);
        if (status != GMB_OK) return gmbl_blame_row(csv, status);
    }
}

static gmb_status read_and_define(sheet_reader *reader, gmbl_arena *answer, gmbl_list *names)
{
    gmbl_csv *csv = &reader->sheet->csv;
    gmbl_row header;
    GMBL_CHECK(gmbl_open_csv(csv, &reader->memory, reader->sheet->file, "name"));
    GMBL_CHECK(gmbl_read_row(csv, &reader->memory, &header));
    gmb_status status = gmbl_read_columns(csv->world, &reader->memory, header, &reader->columns);
    if (status != GMB_OK) return gmbl_blame_row(csv, status);

    const gmbl_csv after_header = *csv;
    GMBL_CHECK(check_rows(reader, answer, names));
    *csv = after_header;
    reader->sheet->row_count = 0;

    GMBL_CHECK(gmb_load_begin(csv->world));
    status = define_rows(reader);
    if (status == GMB_OK) return gmb_load_commit(csv->world);
    gmb_load_cancel(csv->world);
    return status;
}

gmb_status gmbl_define_sheet(gmbl_sheet *sheet, gmbl_arena *answer, gmbl_list *names)
{
    if (!gmb_kind_name((int)sheet->kind))
        return gmbl_fail(sheet->csv.world, GMB_INVALID, "%d is no gmb_kind", (int)sheet->kind);
    gmbl_arena empty = {.allocator = answer->allocator};
    sheet_reader reader = {sheet, empty, empty, {.kind = sheet->kind}};
    gmb_status status = read_and_define(&reader, answer, names);
    gmbl_arena_free(&reader.memory);
    gmbl_arena_free(&reader.row_memory);
    return status;
}
