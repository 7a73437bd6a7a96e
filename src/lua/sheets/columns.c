#include "sheets/columns.h"

#include "base/failure.h"

enum { MAX_FIELD_NAMES = 128, MAX_FIELD_COLUMNS = 1024 };

bool gmbl_takes_any_key(gmb_kind kind, const gmbl_column *column, size_t depth)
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
    bool is_name = gmbl_takes_any_key(kind, column, depth);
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

static int compare_keys(const gmbl_column *left, const gmbl_column *right)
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
    int order = compare_keys(left, right);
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

gmb_status gmbl_read_columns(gmb_world *world, gmbl_arena *memory, gmbl_row header,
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
        if (compare_keys(&fields[i - 1], &fields[i]) == 0)
            return refuse_twins(world, header, fields[i - 1].index, fields[i].index);
    return GMB_OK;
}
