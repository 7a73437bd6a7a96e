/* The rows are gone through three times: for the votes on numbers, for mistakes, and to define.
 * A failed load also fails the load around it, so finding mistakes first lets a mod catch them. */
#include "sheets/sheet.h"

#include "base/text.h"
#include "sheets/cells.h"
#include "sheets/columns.h"
#include "sheets/findings.h"

#include <stdio.h>

enum { MAX_FIELD_COLUMNS = 1024, MAX_ROWS = 100000, MAX_LIST_LENGTH = 65536 };

#define FORMULA_ERROR "is a formula's error"

typedef struct sheet_reader {
    gmbl_sheet *sheet;
    gmbl_csv *csv;
    gmb_world *world;
    gmbl_arena memory; /* for the text and the columns */

    gmbl_headings headings; /* what each stands for */
    gmbl_column name;
    gmbl_column *fields; /* sorted */
    size_t field_count;
    gmbl_number_style style;

    gmbl_arena row_memory; /* freed before each row */
    gmbl_row row;

    gmbl_mistakes mistakes;
    const char *last_reason; /* of the latest mistake in a cell */
    gmbl_doubt doubtful_numbers[GMBL_VERDICT_COUNT], skipped_rows;
} sheet_reader;

static gmb_status note(sheet_reader *reader, gmb_status status)
{
    if (status != GMB_OK) reader->last_reason = NULL;
    return gmbl_note_mistake(&reader->mistakes, reader->csv, status);
}

/* Notes a mistake in the present row. The arguments after the first are as for printf. */
#define MISTAKE(reader, ...) note((reader), gmbl_fail((reader)->world, GMB_INVALID, __VA_ARGS__))

static bool has_own_headings(const sheet_reader *reader)
{
    return reader->sheet->columns.type != GMB_NIL;
}

/* ---- The header ------------------------------------------------------------------------------ */

static bool is_name_field(const char *field)
{
    return gmbl_is_word(gmbl_trim_spaces(gmbl_span_of(field)), "name");
}

static gmb_status read_headings(sheet_reader *reader)
{
    const gmb_field only_name = {"name", gmb_string("name")};
    gmb_value given = has_own_headings(reader) ? reader->sheet->columns : gmb_map(&only_name, 1);
    gmbl_headings *headings = &reader->headings;
    headings->entries = gmbl_arena_allocate(&reader->memory, given.count * sizeof(gmb_field));
    if (!headings->entries) return gmbl_fail_for_memory(reader->world);
    bool has_name = false;
    for (size_t i = 0; i < given.count; i++) {
        headings->entries[headings->count++] = given.map[i];
        has_name |= is_name_field(given.map[i].value.string);
    }
    if (!has_name)
        return gmbl_fail(reader->world, GMB_INVALID,
                         "'columns' must map one heading to \"name\", as in { id = \"name\" }");

    gmbl_sort_headings(*headings);
    for (size_t i = 1; i < headings->count; i++) {
        const char *key = headings->entries[i].key;
        gmbl_headings previous = {&headings->entries[i - 1], 1};
        if (gmbl_find_heading(previous, gmbl_trim_spaces(gmbl_span_of(key))))
            return gmbl_fail(reader->world, GMB_INVALID,
                             "'columns' has the heading '%.*s' twice, as case does not count",
                             GMBL_QUOTED(key));
    }
    return GMB_OK;
}

static gmb_status note_twins(sheet_reader *reader, const gmbl_column *first,
                             const gmbl_column *second)
{
    return MISTAKE(reader, "columns %lu ('%.*s') and %lu ('%.*s') are the same field: %s",
                   (unsigned long)first->index + 1, GMBL_QUOTED(first->heading),
                   (unsigned long)second->index + 1, GMBL_QUOTED(second->heading),
                   has_own_headings(reader) ? "let 'columns' lead only one heading there"
                                            : "remove one, or start it with '#'");
}

static gmb_status add_column(sheet_reader *reader, size_t index, const char *heading)
{
    const gmb_field *known = gmbl_find_heading(reader->headings, gmbl_span_of(heading));
    gmbl_column column = {index, heading, .field = known ? known->value.string : heading};
    if (!known && has_own_headings(reader)) return GMB_OK;
    if (!known && gmbl_is_broken_formula(gmbl_span_of(heading)))
        return MISTAKE(reader, "'%.*s', the heading of column %lu, " FORMULA_ERROR,
                       GMBL_QUOTED(heading), (unsigned long)index + 1);
    if (column.field[0] == '\0' || column.field[0] == '#') return GMB_OK;
    if (is_name_field(column.field)) {
        if (reader->name.heading) return note_twins(reader, &reader->name, &column);
        reader->name = column;
        return GMB_OK;
    }
    if (reader->field_count == MAX_FIELD_COLUMNS)
        return note(reader,
                    gmbl_fail(reader->world, GMB_LIMIT, "the header is past the limit of %d fields",
                              MAX_FIELD_COLUMNS));
    gmb_status status =
        gmbl_read_column(reader->world, &reader->memory, reader->sheet->kind, &column);
    if (status == GMB_OK) reader->fields[reader->field_count++] = column;
    return note(reader, status);
}

/* A column with a mistake in its heading is left out, so that the others can still be checked. */
static gmb_status read_header(sheet_reader *reader)
{
    gmbl_row header;
    gmb_status status = gmbl_read_row(reader->csv, &reader->memory, &header);
    if (status != GMB_OK) return gmbl_blame_row(reader->csv, status);
    gmbl_column *fields = reader->fields =
        gmbl_arena_allocate(&reader->memory, header.count * sizeof *fields);
    if (!fields) return gmbl_fail_for_memory(reader->world);
    for (size_t i = 0; i < header.count; i++)
        GMBL_CHECK(add_column(reader, i, header.cells[i]));

    gmbl_sort_columns(fields, reader->field_count);
    size_t kept = 0;
    for (size_t i = 0; i < reader->field_count; i++) {
        if (kept > 0 && gmbl_compare_column_keys(&fields[kept - 1], &fields[i]) == 0)
            GMBL_CHECK(note_twins(reader, &fields[kept - 1], &fields[i]));
        else
            fields[kept++] = fields[i];
    }
    reader->field_count = kept;
    return GMB_OK;
}

/* ---- Cells ----------------------------------------------------------------------------------- */

static const char *text_of(const sheet_reader *reader, const gmbl_column *column)
{
    return column->index < reader->row.count ? reader->row.cells[column->index] : "";
}

static gmb_status note_cell(sheet_reader *reader, const gmbl_column *column, const char *reason)
{
    const char *text = text_of(reader, column);
    gmb_status status =
        MISTAKE(reader, "'%.*s' in column '%.*s' %s", GMBL_QUOTED(text),
                GMBL_QUOTED(column->heading), reason == reader->last_reason ? "likewise" : reason);
    reader->last_reason = reason;
    return status;
}

static void note_doubt(sheet_reader *reader, const gmbl_column *column, gmbl_number_verdict verdict)
{
    if (verdict != GMBL_IS_NUMBER)
        gmbl_note_doubt(&reader->doubtful_numbers[verdict], reader->csv->row,
                        text_of(reader, column), column->heading);
}

static gmb_status read_number(sheet_reader *reader, const gmbl_column *column, gmbl_span cell,
                              gmb_value *value)
{
    bool has_percent_sign = gmbl_drop_percent_sign(&cell);
    *value = gmb_number(0);
    gmbl_number_verdict verdict = gmbl_read_number(cell, &reader->style, &value->number);
    if (!gmbl_has_number(verdict)) return note_cell(reader, column, gmbl_explain_verdict(verdict));
    note_doubt(reader, column, verdict);
    if (!has_percent_sign || column->type == GMB_FIELD_PERCENTAGE) return GMB_OK;
    return note_cell(reader, column,
                     "has a '%', but this field is no percentage: write a plain number, such as "
                     "0.5 for a multiplier that halves");
}

static gmb_status read_datum(sheet_reader *reader, const gmbl_column *column, gmbl_span cell,
                             gmb_value *value)
{
    double number = 0;
    bool boolean;
    gmbl_number_verdict verdict = gmbl_read_number(cell, &reader->style, &number);
    if (verdict == GMBL_AMBIGUOUS_NUMBER)
        return note_cell(reader, column, gmbl_explain_verdict(verdict));
    if (verdict != GMBL_NOT_A_NUMBER) note_doubt(reader, column, verdict);
    if (gmbl_has_number(verdict))
        *value = gmb_number(number);
    else if (gmbl_read_boolean(cell, false, &boolean))
        *value = gmb_boolean(boolean);
    else
        *value = gmb_string(cell.text);
    return GMB_OK;
}

static gmb_status read_list_cell(sheet_reader *reader, const gmbl_column *column, gmbl_span cell,
                                 gmb_value *value)
{
    gmbl_list list = {0};
    while (cell.length > 0) {
        gmbl_span name = gmbl_trim_spaces(gmbl_take_until(&cell, ",|\n"));
        if (name.length == 0) continue;
        if (list.count == MAX_LIST_LENGTH)
            return note_cell(reader, column, "is past the limit of 65,536 names in a cell");
        if (!gmbl_list_add(&reader->row_memory, &list, name.text, name.length))
            return gmbl_fail_for_memory(reader->world);
    }
    *value = gmb_list(list.entries, list.count);
    return GMB_OK;
}

static bool is_numeric(const gmbl_column *column)
{
    return column->type == GMB_FIELD_NUMBER || column->type == GMB_FIELD_PERCENTAGE;
}

/* Leaves `value` nil for an empty cell. */
static gmb_status read_cell(sheet_reader *reader, const gmbl_column *column, gmb_value *value)
{
    gmbl_span cell = gmbl_span_of(text_of(reader, column));
    if (cell.length == 0) return GMB_OK;
    bool boolean;
    bool is_boolean = gmbl_read_boolean(cell, column->type == GMB_FIELD_BOOLEAN, &boolean);
    /* As in Lua, false clears what the row would inherit. "No" may be a name. */
    if (is_boolean && !boolean && !gmbl_is_word(cell, "no")) {
        *value = gmb_boolean(false);
        return GMB_OK;
    }
    if (is_numeric(column)) return read_number(reader, column, cell, value);
    if (gmbl_is_broken_formula(cell)) return note_cell(reader, column, FORMULA_ERROR);
    switch (column->type) {
    case GMB_FIELD_DATUM: return read_datum(reader, column, cell, value);
    case GMB_FIELD_LIST: return read_list_cell(reader, column, cell, value);
    case GMB_FIELD_BOOLEAN:
        if (!is_boolean) return note_cell(reader, column, "must be true, false, yes or no");
        *value = gmb_boolean(boolean);
        return GMB_OK;
    case GMB_FIELD_TABLE:
        if (!is_boolean)
            return note_cell(reader, column,
                             "cannot fill a table: give each key a column of its own, with a dot "
                             "and the key after this heading");
        *value = boolean ? gmb_map(NULL, 0) : gmb_boolean(false);
        return GMB_OK;
    default: *value = gmb_string(cell.text); return GMB_OK;
    }
}

/* ---- Tables ---------------------------------------------------------------------------------- */

/* Neighbours in the sorted columns whose first `depth` keys are the same. */
typedef struct column_group {
    const gmbl_column *first, *end;
    size_t depth;
    gmb_value old; /* what the definition that is being patched has at those keys, or nil */
} column_group;

static gmb_value value_under(gmb_value table, const char *key)
{
    if (table.type == GMB_LIST) {
        size_t position = strtoul(key, NULL, 10);
        return position >= 1 && position <= table.count ? table.list[position - 1] : gmb_nil();
    }
    for (size_t i = 0; table.type == GMB_MAP && i < table.count; i++)
        if (strcmp(table.map[i].key, key) == 0) return table.map[i].value;
    return gmb_nil();
}

static column_group take_group(column_group *rest)
{
    const char *key = rest->first->keys[rest->depth];
    column_group group = {rest->first, rest->first + 1, rest->depth + 1, gmb_nil()};
    while (group.end < rest->end && strcmp(group.end->keys[rest->depth], key) == 0)
        group.end++;
    if (rest->depth == 0) group.old = value_under(rest->old, key);
    rest->first = group.end;
    return group;
}

static bool is_list(const sheet_reader *reader, column_group group)
{
    char initial = group.first->keys[group.depth][0];
    return initial >= '0' && initial <= '9' &&
           !gmbl_takes_any_key(reader->sheet->kind, group.first, group.depth);
}

/* Adds the entries of `old` that `map` lacks. */
static gmb_status complete_map(sheet_reader *reader, gmb_value *map, gmb_value old)
{
    gmb_field *entries =
        gmbl_arena_allocate(&reader->row_memory, (map->count + old.count) * sizeof *entries);
    if (!entries) return gmbl_fail_for_memory(reader->world);
    size_t count = map->count;
    for (size_t i = 0; i < map->count; i++)
        entries[i] = map->map[i];
    for (size_t i = 0; i < old.count; i++)
        if (value_under(*map, old.map[i].key).type == GMB_NIL) entries[count++] = old.map[i];
    *map = gmb_map(entries, count);
    return GMB_OK;
}

/* A patch replaces a list whole, so all that the row leaves empty is copied from the old one. */
static gmb_status make_list(sheet_reader *reader, gmb_value by_position, gmb_value old,
                            gmb_value *value)
{
    size_t count = old.type == GMB_LIST ? old.count : 0;
    gmb_value *list =
        gmbl_arena_allocate(&reader->row_memory, (count + by_position.count) * sizeof *list);
    if (!list) return gmbl_fail_for_memory(reader->world);
    for (size_t i = 0; i < count; i++)
        list[i] = old.list[i];
    for (size_t i = 0; i < by_position.count; i++) {
        gmb_field entry = by_position.map[i];
        gmb_value replaced = value_under(old, entry.key);
        if (replaced.type == GMB_MAP && entry.value.type == GMB_MAP)
            GMBL_CHECK(complete_map(reader, &entry.value, replaced));
        list[replaced.type == GMB_NIL ? count++ : strtoul(entry.key, NULL, 10) - 1] = entry.value;
    }
    *value = gmb_list(list, count);
    return GMB_OK;
}

/* Reads the value that the group's keys lead to, or leaves it nil if its cells are empty. The value
 * may have a column of its own, columns for its entries, or both. */
static gmb_status read_group(sheet_reader *reader, column_group group, gmb_value *value)
{
    const gmbl_column *own = group.first;
    if (own->depth == group.depth) GMBL_CHECK(read_cell(reader, group.first++, value));
    if (group.first == group.end) return GMB_OK;

    size_t count = 0;
    gmb_field *entries =
        gmbl_arena_allocate(&reader->row_memory, (size_t)(group.end - own) * sizeof *entries);
    if (!entries) return gmbl_fail_for_memory(reader->world);
    for (column_group rest = group; rest.first < rest.end;) {
        entries[count].key = rest.first->keys[group.depth];
        GMBL_CHECK(read_group(reader, take_group(&rest), &entries[count].value));
        if (entries[count].value.type != GMB_NIL) count++;
    }
    /* A lone number would replace a map by type, whose keys the empty cells leave as they are. */
    if (count == 0 && !(value->type == GMB_NUMBER && group.old.type == GMB_MAP)) return GMB_OK;

    if (value->type == GMB_BOOLEAN)
        return note_cell(reader, own, "clears a table that other cells of the row fill");
    if (is_list(reader, group)) return make_list(reader, gmb_map(entries, count), group.old, value);
    if (value->type == GMB_NUMBER) entries[count++] = (gmb_field){"default", *value};
    *value = gmb_map(entries, count);
    return GMB_OK;
}

/* `fields` becomes a map, or nil if the row has only a name. The core judges the values; this notes
 * only the cells that cannot be read as their column's type. `old` is as in a column_group. */
static gmb_status read_fields(sheet_reader *reader, gmb_value old, gmb_value *fields)
{
    *fields = gmb_nil();
    if (reader->field_count == 0) return GMB_OK;
    column_group all = {reader->fields, reader->fields + reader->field_count, 0, old};
    return read_group(reader, all, fields);
}

/* ---- Rows ------------------------------------------------------------------------------------ */

static gmb_status next_row(sheet_reader *reader)
{
    gmbl_arena_free(&reader->row_memory);
    gmb_status status = gmbl_read_row(reader->csv, &reader->row_memory, &reader->row);
    reader->sheet->cell_count += reader->row.count + reader->field_count;
    return status;
}

static bool has_name(const sheet_reader *reader)
{
    return text_of(reader, &reader->name)[0] != '\0';
}

/* This also refuses a sheet that is too long, before time is spent on it. */
static gmb_status count_votes(sheet_reader *reader)
{
    reader->style.separator = reader->csv->separator;
    while (reader->csv->rest.length > 0) {
        gmb_status status = next_row(reader);
        if (status == GMB_NO_MEMORY) return status;
        if (!has_name(reader)) continue;
        if (++reader->sheet->row_count > MAX_ROWS)
            return note(reader,
                        gmbl_fail(reader->world, GMB_LIMIT,
                                  "the sheet is past the limit of %d rows: split it", MAX_ROWS));
        for (size_t i = 0; i < reader->field_count; i++)
            if (is_numeric(&reader->fields[i]))
                gmbl_count_vote(&reader->style, gmbl_span_of(text_of(reader, &reader->fields[i])));
    }
    return GMB_OK;
}

static gmb_status check_nameless_row(sheet_reader *reader)
{
    if (has_own_headings(reader)) {
        gmbl_note_doubt(&reader->skipped_rows, reader->csv->row, "", reader->name.heading);
        return GMB_OK;
    }
    for (size_t i = 0; i < reader->field_count; i++)
        if (text_of(reader, &reader->fields[i])[0] != '\0')
            return MISTAKE(reader,
                           "the row has no name: fill in its cell under 'name', or empty the row");
    return GMB_OK;
}

static gmb_status check_name(sheet_reader *reader, const char *name)
{
    const gmbl_sheet *sheet = reader->sheet;
    if (gmbl_is_broken_formula(gmbl_span_of(name)))
        return note_cell(reader, &reader->name, FORMULA_ERROR);
    if (!sheet->patches || gmb_defined_name(reader->world, sheet->kind, name)) return GMB_OK;
    /* The core's refusal has the nearest name, which is slow to find and so only worth listing. */
    bool is_listed = reader->mistakes.unlisted_count == 0;
    return note(reader, is_listed ? gmb_patch(reader->world, sheet->kind, name, gmb_nil(), NULL)
                                  : GMB_INVALID);
}

static int compare_by_name(const void *left_pointer, const void *right_pointer)
{
    const gmb_field *left = left_pointer;
    const gmb_field *right = right_pointer;
    int order = gmbl_compare_names(left->key, right->key);
    return order != 0 ? order : left->value.number < right->value.number ? -1 : 1;
}

/* `rows` has the number of each name's row. */
static gmb_status note_repeated_names(sheet_reader *reader, gmbl_map rows)
{
    if (rows.count > 0) qsort(rows.entries, rows.count, sizeof *rows.entries, compare_by_name);
    for (size_t i = 1; i < rows.count; i++) {
        const gmb_field *first = &rows.entries[i - 1];
        if (gmbl_compare_names(first->key, rows.entries[i].key) != 0 ||
            gmbl_is_broken_formula(gmbl_span_of(first->key)))
            continue;
        reader->csv->row = (size_t)rows.entries[i].value.number;
        bool patches = reader->sheet->patches;
        GMBL_CHECK(MISTAKE(reader, "'%.*s' is already %s in row %lu: %s", GMBL_QUOTED(first->key),
                           patches ? "patched" : "defined", (unsigned long)first->value.number,
                           patches ? "make the two rows one" : "rename one of them"));
    }
    return GMB_OK;
}

static gmb_status check_rows(sheet_reader *reader, gmbl_arena *answer, gmbl_list *names)
{
    const gmbl_sheet *sheet = reader->sheet;
    gmbl_map rows = {0};
    while (reader->csv->rest.length > 0) {
        GMBL_CHECK(note(reader, next_row(reader)));
        if (!has_name(reader)) {
            if (reader->row.count > 0) GMBL_CHECK(check_nameless_row(reader));
            continue;
        }
        const char *name = text_of(reader, &reader->name);
        gmb_value fields;
        GMBL_CHECK(check_name(reader, name));
        GMBL_CHECK(read_fields(reader, gmb_nil(), &fields));
        const char *defined = gmb_defined_name(reader->world, sheet->kind, name);
        if (sheet->patches && defined) name = defined;
        if (!gmbl_list_add(answer, names, name, strlen(name)) ||
            !gmbl_map_add(&reader->memory, &rows, name, gmb_number((double)reader->csv->row)))
            return gmbl_fail_for_memory(reader->world);
    }
    GMBL_CHECK(note_repeated_names(reader, rows));
    return gmbl_refuse_mistakes(&reader->mistakes, reader->csv, true);
}

static gmb_status apply_row(sheet_reader *reader, const char *where)
{
    const gmbl_sheet *sheet = reader->sheet;
    const char *name = text_of(reader, &reader->name);
    gmb_value old = sheet->patches ? gmb_describe(reader->world, sheet->kind, name) : gmb_nil();
    gmb_value fields;
    GMBL_CHECK(read_fields(reader, old, &fields));
    if (sheet->patches) return gmb_patch(reader->world, sheet->kind, name, fields, where);
    return (sheet->is_read_again ? gmb_redefine : gmb_define)(reader->world, sheet->kind, name,
                                                              fields, where);
}

/* A refusal may cost a search for the nearest name, so this stops once the message is full. */
static gmb_status apply_rows(sheet_reader *reader)
{
    gmbl_csv *csv = reader->csv;
    size_t where_size = strlen(csv->path) + sizeof ":18446744073709551615";
    char *where = gmbl_arena_allocate(&reader->memory, where_size);
    if (!where) return gmbl_fail_for_memory(reader->world);
    memset(reader->doubtful_numbers, 0, sizeof reader->doubtful_numbers); /* to count them anew */
    while (csv->rest.length > 0 && reader->mistakes.unlisted_count == 0) {
        GMBL_CHECK(next_row(reader));
        snprintf(where, where_size, "%s:%lu", csv->path, (unsigned long)csv->row);
        if (has_name(reader)) GMBL_CHECK(note(reader, apply_row(reader, where)));
    }
    return gmbl_refuse_mistakes(&reader->mistakes, csv, csv->rest.length == 0);
}

static gmb_status warn_of_doubts(const sheet_reader *reader)
{
    for (gmbl_number_verdict verdict = 0; verdict < GMBL_VERDICT_COUNT; verdict++) {
        const char *reason =
            verdict == GMBL_STRAY_DECIMAL_COMMA
                ? "stays text, as the sheet's fields do not show that it has decimal commas: for "
                  "a number, write a point, or save the sheet with semicolons"
                : gmbl_explain_verdict(verdict);
        GMBL_CHECK(gmbl_warn_of_cells(&reader->doubtful_numbers[verdict], reader->csv, reason));
    }
    return gmbl_warn_of_skipped_rows(&reader->skipped_rows, reader->csv);
}

static gmb_status read_and_apply(sheet_reader *reader, gmbl_arena *answer, gmbl_list *names)
{
    const gmbl_sheet *sheet = reader->sheet;
    gmbl_csv *csv = reader->csv;
    GMBL_CHECK(read_headings(reader));
    GMBL_CHECK(gmbl_open_csv(csv, &reader->memory, sheet->file, reader->headings));
    GMBL_CHECK(read_header(reader));

    const gmbl_csv after_header = *csv;
    GMBL_CHECK(count_votes(reader));
    *csv = after_header;
    GMBL_CHECK(check_rows(reader, answer, names));
    *csv = after_header;

    GMBL_CHECK(gmb_sheet_begin(reader->world, sheet->number, sheet->is_read_again));
    gmb_status status = apply_rows(reader);
    if (status == GMB_OK) status = warn_of_doubts(reader);
    if (status == GMB_OK) return gmb_load_commit(reader->world);
    gmb_load_cancel(reader->world);
    return status;
}

gmb_status gmbl_apply_sheet(gmbl_sheet *sheet, gmbl_arena *answer, gmbl_list *names)
{
    gmbl_arena empty = {.allocator = answer->allocator};
    sheet_reader reader = {sheet, &sheet->csv, sheet->csv.world, empty, .row_memory = empty};
    gmb_status status = read_and_apply(&reader, answer, names);
    gmbl_arena_free(&reader.memory);
    gmbl_arena_free(&reader.row_memory);
    return status;
}
