#include "catalog/parse.h"

#include "base/data_map.h"
#include "base/messages.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATH_SIZE = 256 };

/* A place in the tree. */
typedef struct cursor {
    const builder *build;
    report *errors;
    const char *subject;
    char path[PATH_SIZE];     /* "vitals.health.max" */
    char what[PATH_SIZE * 2]; /* "'vitals.health.max' in template 'orc'" */
} cursor;

static gmb_status parse_value(const cursor *at, const field *row, gmb_value *value);

static cursor descend(const cursor *at, const char *key)
{
    cursor inner = {at->build, at->errors, at->subject, "", ""};
    (void)snprintf(inner.path, sizeof inner.path, "%.160s%s%.80s", at->path, *at->path ? "." : "",
                   key);
    (void)snprintf(inner.what, sizeof inner.what, "'%s' in %s", inner.path, at->subject);
    return inner;
}

static void *allocate_parsed(const cursor *at, size_t size)
{
    return gmbi_arena_allocate(at->build->heap, at->build->storage, size);
}

static gmb_status keep_parsed_text(const cursor *at, const char **text, size_t length)
{
    *text = gmbi_arena_text(at->build->heap, at->build->storage, *text, length);
    return *text ? GMB_OK : gmbi_last_failure(at->errors);
}

static gmb_status parse_hook(const cursor *at, gmb_hook *hook)
{
    if (!hook->function) return MISMATCH(at->errors, gmb_nil(), at->what, "a function");
    if (!hook->where) hook->where = "[C]";
    return keep_parsed_text(at, &hook->where, strlen(hook->where));
}

static gmb_status parse_choice(const cursor *at, const field *row, gmb_value *value)
{
    bool is_string = value->type == GMB_STRING && value->string;
    int index = is_string ? gmbi_find_choice(row, value->string) : -1;
    if (index >= 0) {
        *value = gmb_string(row->choices[index]);
        return GMB_OK;
    }
    char wanted[PATH_SIZE] = "one of";
    suggestion search = {.unknown = is_string ? value->string : ""};
    for (size_t i = 0, used = strlen(wanted); row->choices[i]; i++, used = strlen(wanted)) {
        (void)snprintf(wanted + used, sizeof wanted - used, "%s \"%s\"", i ? "," : "",
                       row->choices[i]);
        gmbi_consider(&search, row->choices[i]);
    }
    if (!is_string) return MISMATCH(at->errors, *value, at->what, wanted);
    return FAIL(at->errors, GMB_INVALID, "%s must be %s, not '%.64s'%s", at->what, wanted,
                value->string, gmbi_hint(&search));
}

static gmb_status parse_list(const cursor *at, const field *row, gmb_value *value)
{
    if (value->type == GMB_MAP && value->count == 0) *value = gmb_list(NULL, 0);
    if (value->type != GMB_LIST || (value->count && !value->list))
        return MISMATCH(at->errors, *value, at->what,
                        row->element->type == FIELD_GROUP
                            ? "a list of tables, such as {{stat = \"armor\"}}"
                            : "a list of names, such as {\"a\", \"b\"}");
    gmb_value *copies = allocate_parsed(at, value->count * sizeof(gmb_value));
    if (!copies) return gmbi_last_failure(at->errors);
    for (size_t i = 0; i < value->count; i++) {
        copies[i] = value->list[i];
        CHECK(parse_value(at, row->element, &copies[i]));
    }
    value->list = copies;
    return GMB_OK;
}

/* Writes "items and effects", or nothing if no kind of definition has the field. */
static void list_kinds_with(const char *key, char list[PATH_SIZE])
{
    const char *kinds[16];
    size_t count = 0;
    for (int kind = 0; gmb_kind_name(kind); kind++)
        if (gmbi_find_field(gmbi_schema_of((gmb_kind)kind), key))
            kinds[count++] = gmb_kind_name(kind);
    *list = '\0';
    for (size_t i = 0, used = 0; i < count; i++, used = strlen(list)) {
        const char *separator = i + 1 < count ? ", " : " and ";
        (void)snprintf(list + used, PATH_SIZE - used, "%s%ss", i ? separator : "", kinds[i]);
    }
}

/* Whether `key` is "on_" and an event that only listeners hear. */
static bool names_listeners_event(const char *key)
{
    for (int kind = 0; strncmp(key, "on_", 3) == 0 && kind < EVENT_COUNT; kind++) {
        const gmb_event_info *info = &gmbi_events[kind].info;
        if (!info->hook && info->listener && strcmp(key + 3, info->listener) == 0) return true;
    }
    return false;
}

static gmb_status unknown_field(const cursor *at, const schema *table, const gmb_field *entry)
{
    const char *key = entry->key;
    suggestion search = {.unknown = key};
    for (size_t i = 0; gmbi_field_at(table, i); i++)
        gmbi_consider(&search, gmbi_field_at(table, i)->name);
    if (*at->path)
        return FAIL(at->errors, GMB_INVALID, "unknown field '%.80s' in %s%s", key, at->what,
                    gmbi_hint(&search));

    if (names_listeners_event(key))
        return FAIL(at->errors, GMB_INVALID,
                    "unknown field '%s' in %s: only listeners hear '%s'; use world:on", key,
                    at->subject, key + 3);

    char kinds[PATH_SIZE];
    list_kinds_with(key, kinds);
    /* Another kind's field is seldom a misspelling, but 'vital' for 'vitals' is. */
    const bool is_near = search.best && search.distance <= 1 && strncmp(key, "on_", 3) != 0;
    if (*kinds && !is_near)
        return FAIL(at->errors, GMB_INVALID, "unknown field '%.80s' in %s: only %s have it", key,
                    at->subject, kinds);
    const bool is_misspelt = search.best && !search.is_other_word;
    const char *own = entry->value.type == GMB_HOOK
                          ? "; a hook of your own has a colon in its name, as in [\"game:turn\"]"
                          : "; a value of your own goes under 'data'";
    return FAIL(at->errors, GMB_INVALID, "unknown field '%.80s' in %s%s%s", key, at->subject,
                gmbi_hint(&search), is_misspelt ? "" : own);
}

static gmb_status parse_datum(const cursor *at, gmb_value *value)
{
    if (value->type == GMB_ACTOR)
        return FAIL(at->errors, GMB_INVALID, "%s cannot be an actor; set it on the instance",
                    at->what);
    if (value->type == GMB_BYTES) value->type = GMB_STRING;
    return value->type == GMB_STRING ? keep_parsed_text(at, &value->string, value->count) : GMB_OK;
}

static gmb_status parse_entry(const cursor *at, const field *row, gmb_field *entry)
{
    CHECK(keep_parsed_text(at, &entry->key, strlen(entry->key)));
    cursor inner = descend(at, entry->key);
    if (row->type == FIELD_DATA) return parse_datum(&inner, &entry->value);

    const field *inner_row = row->element;
    if (row->type == FIELD_GROUP) {
        inner_row = gmbi_find_field(row->group, entry->key);
        if (!inner_row) return unknown_field(at, row->group, entry);
    }
    CHECK(gmbi_check_name(at->errors, entry->key, inner.what));
    return gmbi_is_false(entry->value) ? GMB_OK : parse_value(&inner, inner_row, &entry->value);
}

key_order *gmbi_key_order(const field *row)
{
    return row->type == FIELD_DATA ? strcmp : gmbi_compare_names;
}

static int by_exact_key(const void *left, const void *right)
{
    return strcmp(((const gmb_field *)left)->key, ((const gmb_field *)right)->key);
}

static int by_entry_name(const void *left, const void *right)
{
    int order = gmbi_compare_names(((const gmb_field *)left)->key, ((const gmb_field *)right)->key);
    return order ? order : by_exact_key(left, right);
}

/* A map, a group or data. It is sorted first, so that the same mistake is always the one reported.
 */
static gmb_status parse_keyed(const cursor *at, const field *row, gmb_value *value)
{
    CHECK(gmbi_check_map(at->errors, value, at->what));
    if (row->type == FIELD_DATA && gmbi_check_data(at->errors, value) != GMB_OK)
        return FAIL(at->errors, at->errors->status, "in %s, %s", at->subject, at->errors->message);

    gmb_field *copies = allocate_parsed(at, value->count * sizeof(gmb_field));
    if (!copies) return gmbi_last_failure(at->errors);
    size_t count = 0;
    for (size_t i = 0; i < value->count; i++)
        if (value->map[i].value.type != GMB_NIL) copies[count++] = value->map[i];
    qsort(copies, count, sizeof *copies, row->type == FIELD_DATA ? by_exact_key : by_entry_name);

    for (size_t i = 0; i < count; i++) {
        if (i > 0 && gmbi_key_order(row)(copies[i - 1].key, copies[i].key) == 0)
            return FAIL(at->errors, GMB_INVALID, "'%.80s' and '%.80s' are the same key in %s",
                        copies[i - 1].key, copies[i].key, at->what);
        CHECK(parse_entry(at, row, &copies[i]));
    }
    *value = gmb_map(copies, count);
    return GMB_OK;
}

static gmb_status parse_value(const cursor *at, const field *row, gmb_value *value)
{
    if (row->takes_hook && value->type == GMB_HOOK) return parse_hook(at, &value->hook);
    if (row->by_type && value->type != GMB_MAP && value->type != GMB_LIST)
        return parse_value(at, row->element, value);

    switch (row->type) {
    case FIELD_NUMBER:
    case FIELD_TIME: return gmbi_check_number(at->errors, *value, row->range, at->what);
    case FIELD_BOOLEAN: return gmbi_check_boolean(at->errors, *value, at->what);
    case FIELD_NAME:
        CHECK(gmbi_check_name_value(at->errors, *value, at->what));
        return keep_parsed_text(at, &value->string, value->count);
    case FIELD_TEXT:
        if (value->type != GMB_STRING || !value->string)
            return MISMATCH(at->errors, *value, at->what, "a string");
        return keep_parsed_text(at, &value->string, value->count);
    case FIELD_CHOICE: return parse_choice(at, row, value);
    case FIELD_FLAGS:
    case FIELD_LIST: return parse_list(at, row, value);
    case FIELD_MAP:
    case FIELD_GROUP:
    case FIELD_DATA: return parse_keyed(at, row, value);
    case FIELD_HOOK: break;
    }
    return MISMATCH(at->errors, *value, at->what, "a function");
}

gmb_status gmbi_parse_fields(const builder *build, const schema *table, const char *subject,
                             gmb_value fields, gmb_value *copy)
{
    cursor root = {build, build->heap->errors, subject, "", ""};
    (void)snprintf(root.what, sizeof root.what, "the fields of %s", subject);
    const field whole = {.type = FIELD_GROUP, .group = table};
    *copy = fields;
    return parse_keyed(&root, &whole, copy);
}
