#include "sheets/fields.h"

#include "base/failure.h"
#include "sheets/cells.h"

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

static gmb_status read_list(const row_reader *reader, const gmbl_column *column, gmbl_span cell,
                            gmb_value *value)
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
    case GMB_FIELD_LIST: return read_list(reader, column, cell, value);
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
           !gmbl_takes_any_key(reader->kind, group.first, group.depth);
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

gmb_status gmbl_read_fields(const gmbl_csv *csv, gmbl_arena *memory, const gmbl_columns *columns,
                            gmbl_row row, gmb_value *fields)
{
    const row_reader reader = {csv, memory, columns->kind, row};
    *fields = gmb_nil();
    if (columns->field_count == 0) return GMB_OK;
    column_group all = {columns->fields, columns->fields + columns->field_count, 0};
    return read_group(&reader, all, fields);
}
