#include "sheets/sheet.h"

#include "base/text.h"
#include "sheets/cells.h"

#include <stdio.h>

/* ---- Columns --------------------------------------------------------------------------------- */

enum { MAX_FIELD_NAMES = 128, MAX_FIELD_COLUMNS = 1024 };

/* Whether the table at the column's first `depth` keys takes any name as a key, as a map by damage
 * type does. Other tables take fixed fields, or the positions of a list. */
static bool takes_any_key(gmb_kind kind, const gmbl_column *column, size_t depth)
{
    gmbl_column probe = *column;
    probe.keys[depth] = "?";
    return gmb_definition_field_type(kind, probe.keys, depth + 1) != GMB_FIELD_UNKNOWN;
}

/* The spelling of a definition of any kind that has this name, or NULL. */
static const char *find_defined_name(gmb_world *world, const char *name)
{
    const char *found = NULL;
    for (int kind = 0; !found && gmb_kind_name(kind); kind++)
        found = gmb_defined_name(world, (gmb_kind)kind, name);
    return found;
}

/* Spells a key as a definition in Lua would: in lower case, with underscores for spaces. */
static void respell(char *key, bool keeps_case)
{
    for (; *key; key++) {
        if (!keeps_case) *key = gmbl_lower(*key);
        if (*key == ' ' || *key == '\n') *key = '_';
    }
}

static bool starts_with_capital(const char *text)
{
    return gmbl_lower(text[0]) != text[0];
}

/* Takes the column's next key off its heading. Returns false if memory runs out. */
static bool take_key(gmb_world *world, gmbl_arena *memory, gmb_kind kind, gmbl_span *rest,
                     gmbl_column *column)
{
    size_t depth = column->depth++;
    bool is_name = takes_any_key(kind, column, depth);
    column->keys[depth] = "?";
    gmb_field_type type = gmb_definition_field_type(kind, column->keys, depth + 1);
    /* Where nothing can lie deeper, a dot is part of the name, as in the bone "forearm.L". */
    gmbl_span text =
        gmbl_trim_spaces(gmbl_take_until(rest, is_name && type != GMB_FIELD_TABLE ? "" : "."));
    char *key = gmbl_arena_copy(memory, text.text, text.length);
    if (!key) return false;

    bool is_datum = type == GMB_FIELD_DATUM;
    bool is_bone = is_name && !is_datum && kind == GMB_KIND_SKELETON;
    const char *defined = is_name && !is_datum && !is_bone ? find_defined_name(world, key) : NULL;
    /* Case matters in the keys of data, but capitals throughout a heading are only its style. */
    bool is_styled = starts_with_capital(column->heading) && starts_with_capital(key);
    if (!is_bone) respell(key, is_datum && !is_styled);
    column->keys[depth] = defined ? defined : key;
    column->type = gmb_definition_field_type(kind, column->keys, depth + 1);
    return true;
}

static gmb_status refuse_unknown(gmb_world *world, gmb_kind kind, const gmbl_column *column)
{
    const char *known[MAX_FIELD_NAMES];
    size_t count = 0;
    while (column->depth == 1 && count < MAX_FIELD_NAMES &&
           (known[count] = gmb_definition_field_name(kind, (int)count)) != NULL)
        count++;
    const char *nearest = gmb_nearest(column->keys[0], known, count);
    return gmbl_fail(world, GMB_INVALID,
                     "column '%.80s' is no field of kind '%s'%s%s%s; a column of notes starts "
                     "with '#'",
                     column->heading, gmb_kind_name((int)kind), nearest ? " (did you mean '" : "",
                     nearest ? nearest : "", nearest ? "'?)" : "");
}

static gmb_status read_column(gmb_world *world, gmbl_arena *memory, gmb_kind kind,
                              gmbl_column *column)
{
    gmbl_span rest = {column->heading, strlen(column->heading)};
    if (gmbl_ends_with(rest, "."))
        return gmbl_fail(world, GMB_INVALID, "column '%.80s' needs a key after its dot",
                         column->heading);
    do {
        if (!take_key(world, memory, kind, &rest, column)) return gmbl_fail_for_memory(world);
    } while (rest.length > 0 && column->type != GMB_FIELD_UNKNOWN &&
             column->depth < GMBL_MAX_FIELD_DEPTH);

    if (rest.length > 0 || column->type == GMB_FIELD_UNKNOWN)
        return refuse_unknown(world, kind, column);
    if (column->type != GMB_FIELD_HOOK) return GMB_OK;
    return gmbl_fail(world, GMB_INVALID,
                     "column '%.80s' is a hook, which a sheet cannot hold: define it in Lua, and "
                     "name that definition under 'extends'",
                     column->heading);
}

static int compare_column_keys(const gmbl_column *left, const gmbl_column *right)
{
    for (size_t i = 0; i < left->depth && i < right->depth; i++) {
        /* By length first, which puts the positions of a list in order. */
        size_t left_length = strlen(left->keys[i]);
        size_t right_length = strlen(right->keys[i]);
        if (left_length != right_length) return left_length < right_length ? -1 : 1;
        int order = strcmp(left->keys[i], right->keys[i]);
        if (order != 0) return order;
    }
    return (left->depth > right->depth) - (left->depth < right->depth);
}

static int compare_columns(const void *left_column, const void *right_column)
{
    const gmbl_column *left = left_column;
    const gmbl_column *right = right_column;
    int order = compare_column_keys(left, right);
    return order != 0 ? order : (left->index > right->index) - (left->index < right->index);
}

static gmb_status refuse_twins(gmb_world *world, gmbl_row header, size_t first, size_t second)
{
    return gmbl_fail(world, GMB_INVALID,
                     "columns %lu ('%.80s') and %lu ('%.80s') are the same field: remove one, or "
                     "start it with '#'",
                     (unsigned long)first + 1, header.cells[first], (unsigned long)second + 1,
                     header.cells[second]);
}

/* `columns` has its kind. The header has a cell "name". */
static gmb_status read_columns(gmb_world *world, gmbl_arena *memory, gmbl_row header,
                               gmbl_columns *columns)
{
    gmbl_column *fields = columns->fields =
        gmbl_arena_allocate(memory, header.count * sizeof *fields);
    if (!fields) return gmbl_fail_for_memory(world);
    columns->name_index = header.count;
    for (size_t i = 0; i < header.count; i++) {
        const char *heading = header.cells[i];
        if (gmbl_compare_names(heading, "name") == 0) {
            if (columns->name_index < i) return refuse_twins(world, header, columns->name_index, i);
            columns->name_index = i;
        } else if (heading[0] != '\0' && heading[0] != '#') {
            if (columns->field_count == MAX_FIELD_COLUMNS)
                return gmbl_fail(world, GMB_LIMIT, "the header is past the limit of %d fields",
                                 MAX_FIELD_COLUMNS);
            gmbl_column *column = &fields[columns->field_count++];
            *column = (gmbl_column){.index = i, .heading = heading};
            GMBL_CHECK(read_column(world, memory, columns->kind, column));
        }
    }

    qsort(fields, columns->field_count, sizeof *fields, compare_columns);
    for (size_t i = 1; i < columns->field_count; i++)
        if (compare_column_keys(&fields[i - 1], &fields[i]) == 0)
            return refuse_twins(world, header, fields[i - 1].index, fields[i].index);
    return GMB_OK;
}

/* ---- Fields ---------------------------------------------------------------------------------- */

enum { MAX_LIST_LENGTH = 65536 };

typedef struct row_reader {
    const gmbl_csv *csv;
    gmbl_arena *memory;
    gmb_kind kind;
    gmbl_row row;
} row_reader;

static const char *text_of(const row_reader *reader, const gmbl_column *column)
{
    return column->index < reader->row.count ? reader->row.cells[column->index] : "";
}

static gmb_status refuse_cell(const row_reader *reader, const gmbl_column *column,
                              const char *reason)
{
    return gmbl_fail(reader->csv->world, GMB_INVALID, "'%.80s' in column '%.80s' %s",
                     text_of(reader, column), column->heading, reason);
}

/* ---- Cells ---- */

static gmb_status read_number(const row_reader *reader, const gmbl_column *column, gmbl_span cell,
                              gmb_value *value)
{
    bool has_percent_sign = gmbl_drop_percent_sign(&cell);
    *value = gmb_number(0);
    gmbl_number_verdict verdict = gmbl_read_number(cell, reader->csv->separator, &value->number);
    if (verdict != GMBL_IS_NUMBER)
        return refuse_cell(reader, column, gmbl_explain_verdict(verdict));
    if (!has_percent_sign || column->type == GMB_FIELD_PERCENTAGE) return GMB_OK;
    return refuse_cell(reader, column,
                       "has a '%', but this field is no percentage: write a plain number, such as "
                       "0.5 for a multiplier that halves");
}

static gmb_status read_datum(const row_reader *reader, const gmbl_column *column, gmbl_span cell,
                             gmb_value *value)
{
    double number = 0;
    bool boolean;
    gmbl_number_verdict verdict = gmbl_read_number(cell, reader->csv->separator, &number);
    if (verdict == GMBL_AMBIGUOUS_NUMBER)
        return refuse_cell(reader, column, gmbl_explain_verdict(verdict));
    if (verdict == GMBL_IS_NUMBER)
        *value = gmb_number(number);
    else
        *value = gmbl_read_boolean(cell, &boolean) ? gmb_boolean(boolean) : gmb_string(cell.text);
    return GMB_OK;
}

static gmb_status read_list_cell(const row_reader *reader, const gmbl_column *column,
                                 gmbl_span cell, gmb_value *value)
{
    gmbl_list list = {0};
    while (cell.length > 0) {
        gmbl_span name = gmbl_trim_spaces(gmbl_take_until(&cell, ",|\n"));
        if (name.length == 0) continue;
        if (list.count == MAX_LIST_LENGTH)
            return refuse_cell(reader, column, "is past the limit of 65,536 names in a cell");
        if (!gmbl_list_add(reader->memory, &list, name.text, name.length))
            return gmbl_fail_for_memory(reader->csv->world);
    }
    *value = gmb_list(list.entries, list.count);
    return GMB_OK;
}

/* Leaves `value` nil for an empty cell. */
static gmb_status read_cell(const row_reader *reader, const gmbl_column *column, gmb_value *value)
{
    const char *text = text_of(reader, column);
    gmbl_span cell = {text, strlen(text)};
    bool boolean;
    if (cell.length == 0) return GMB_OK;
    /* As in Lua, false clears what the row would inherit. */
    if (gmbl_is_word(cell, "false")) {
        *value = gmb_boolean(false);
        return GMB_OK;
    }
    switch (column->type) {
    case GMB_FIELD_NUMBER:
    case GMB_FIELD_PERCENTAGE: return read_number(reader, column, cell, value);
    case GMB_FIELD_DATUM: return read_datum(reader, column, cell, value);
    case GMB_FIELD_LIST: return read_list_cell(reader, column, cell, value);
    case GMB_FIELD_BOOLEAN:
        if (!gmbl_read_boolean(cell, &boolean))
            return refuse_cell(reader, column, "must be true, false, yes or no");
        *value = gmb_boolean(boolean);
        return GMB_OK;
    case GMB_FIELD_TABLE:
        if (!gmbl_read_boolean(cell, &boolean))
            return refuse_cell(reader, column,
                               "cannot fill a table: give each key a column of its own, with a dot "
                               "and the key after this heading");
        *value = boolean ? gmb_map(NULL, 0) : gmb_boolean(false);
        return GMB_OK;
    default: *value = gmb_string(text); return GMB_OK;
    }
}

/* ---- Tables ---- */

/* Neighbours in the sorted columns whose first `depth` keys are the same. */
typedef struct column_group {
    const gmbl_column *first, *end;
    size_t depth;
} column_group;

static column_group take_group(column_group *rest)
{
    column_group group = {rest->first, rest->first + 1, rest->depth + 1};
    while (group.end < rest->end &&
           strcmp(group.end->keys[rest->depth], group.first->keys[rest->depth]) == 0)
        group.end++;
    rest->first = group.end;
    return group;
}

static bool is_list(const row_reader *reader, column_group group)
{
    char initial = group.first->keys[group.depth][0];
    return initial >= '0' && initial <= '9' &&
           !takes_any_key(reader->kind, group.first, group.depth);
}

static gmb_status make_list(const row_reader *reader, const gmb_field *entries, size_t count,
                            gmb_value *value)
{
    gmb_value *list = gmbl_arena_allocate(reader->memory, count * sizeof *list);
    if (!list) return gmbl_fail_for_memory(reader->csv->world);
    for (size_t i = 0; i < count; i++)
        list[i] = entries[i].value;
    *value = gmb_list(list, count);
    return GMB_OK;
}

/* Reads the value that the group's keys lead to, or leaves it nil if its cells are empty. The value
 * may have a column of its own, columns for its entries, or both. */
static gmb_status read_group(const row_reader *reader, column_group group, gmb_value *value)
{
    const gmbl_column *own = group.first;
    if (own->depth == group.depth) GMBL_CHECK(read_cell(reader, group.first++, value));
    if (group.first == group.end) return GMB_OK;

    size_t count = 0;
    gmb_field *entries =
        gmbl_arena_allocate(reader->memory, (size_t)(group.end - own) * sizeof *entries);
    if (!entries) return gmbl_fail_for_memory(reader->csv->world);
    for (column_group rest = group; rest.first < rest.end;) {
        entries[count].key = rest.first->keys[group.depth];
        GMBL_CHECK(read_group(reader, take_group(&rest), &entries[count].value));
        if (entries[count].value.type != GMB_NIL) count++;
    }
    if (count == 0) return GMB_OK;

    if (value->type == GMB_BOOLEAN)
        return refuse_cell(reader, own, "clears a table that other cells of the row fill");
    if (is_list(reader, group)) return make_list(reader, entries, count, value);
    if (value->type == GMB_NUMBER) entries[count++] = (gmb_field){"default", *value};
    *value = gmb_map(entries, count);
    return GMB_OK;
}

/* `fields` becomes a map in `memory`, or nil if the row has only a name. The core judges the
 * values; this fails only where a cell cannot be read as its column's type. */
static gmb_status read_fields(const gmbl_csv *csv, gmbl_arena *memory, const gmbl_columns *columns,
                              gmbl_row row, gmb_value *fields)
{
    const row_reader reader = {csv, memory, columns->kind, row};
    *fields = gmb_nil();
    if (columns->field_count == 0) return GMB_OK;
    column_group all = {columns->fields, columns->fields + columns->field_count, 0};
    return read_group(&reader, all, fields);
}

/* ---- Definitions ----------------------------------------------------------------------------- */

enum { MAX_ROWS = 100000 };

typedef struct sheet_reader {
    gmbl_sheet *sheet;
    gmbl_arena memory;     /* for the text and the columns */
    gmbl_arena row_memory; /* freed before each row */
    gmbl_columns columns;
} sheet_reader;

typedef struct row_definition {
    const char *name; /* NULL at the end of the sheet */
    gmb_value fields;
} row_definition;

/* Reads the next row that has more than notes. */
static gmb_status read_definition(sheet_reader *reader, row_definition *next)
{
    gmbl_csv *csv = &reader->sheet->csv;
    const gmbl_columns *columns = &reader->columns;
    *next = (row_definition){NULL, gmb_nil()};
    while (!next->name) {
        gmbl_row row;
        gmbl_arena_free(&reader->row_memory);
        GMBL_CHECK(gmbl_read_row(csv, &reader->row_memory, &row));
        if (row.count == 0) return GMB_OK;
        reader->sheet->cell_count += row.count + columns->field_count;

        gmb_status status = read_fields(csv, &reader->row_memory, columns, row, &next->fields);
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
        row_definition next;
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
        row_definition next;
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
    gmb_status status = read_columns(csv->world, &reader->memory, header, &reader->columns);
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
