#include "sheets/columns.h"

#include "sheets/csv.h"

enum { MAX_FIELD_NAMES = 128 };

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
    bool is_styled = starts_with_capital(column->field) && starts_with_capital(key);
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
    return gmbl_fail(
        world, GMB_INVALID, "column '%.*s' is no field of kind '%s'%s%s%s: %s",
        GMBL_QUOTED(column->field), gmb_kind_name((int)kind), nearest ? " (did you mean '" : "",
        nearest ? nearest : "", nearest ? "'?)" : "",
        column->field == column->heading
            ? "start a column of notes with '#', or pick the columns with the option 'columns'"
            : "mend it in 'columns'");
}

gmb_status gmbl_read_column(gmb_world *world, gmbl_arena *memory, gmb_kind kind,
                            gmbl_column *column)
{
    gmbl_span rest = gmbl_span_of(column->field);
    if (gmbl_ends_with(rest, "."))
        return gmbl_fail(world, GMB_INVALID, "column '%.*s' needs a key after its dot",
                         GMBL_QUOTED(column->field));
    do {
        if (!take_key(world, memory, kind, &rest, column)) return gmbl_fail_for_memory(world);
    } while (rest.length > 0 && column->type != GMB_FIELD_UNKNOWN &&
             column->depth < GMBL_MAX_FIELD_DEPTH);

    if (rest.length > 0 || column->type == GMB_FIELD_UNKNOWN)
        return refuse_unknown(world, kind, column);
    if (column->type != GMB_FIELD_HOOK) return GMB_OK;
    return gmbl_fail(world, GMB_INVALID,
                     "column '%.*s' is a hook, which a sheet cannot hold: define it in Lua, and "
                     "name that definition under 'extends'",
                     GMBL_QUOTED(column->field));
}

int gmbl_compare_column_keys(const gmbl_column *left, const gmbl_column *right)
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
    int order = gmbl_compare_column_keys(left, right);
    return order != 0 ? order : (left->index > right->index) - (left->index < right->index);
}

void gmbl_sort_columns(gmbl_column *columns, size_t count)
{
    qsort(columns, count, sizeof *columns, compare_columns);
}
