#include "bridge/value_copy.h"

#include <stdalign.h>
#include <string.h>

static size_t aligned(size_t size)
{
    return (size + alignof(gmb_value) - 1) / alignof(gmb_value) * alignof(gmb_value);
}

size_t gmbl_value_copy_size(gmb_value value)
{
    size_t size = 0;
    if (value.type == GMB_STRING) size = aligned(value.count + 1);
    if (value.type == GMB_HOOK && value.hook.where) size = aligned(strlen(value.hook.where) + 1);
    for (size_t i = 0; value.type == GMB_LIST && i < value.count; i++)
        size += sizeof(gmb_value) + gmbl_value_copy_size(value.list[i]);
    for (size_t i = 0; value.type == GMB_MAP && i < value.count; i++)
        size += sizeof(gmb_field) + aligned(strlen(value.map[i].key) + 1) +
                gmbl_value_copy_size(value.map[i].value);
    return size;
}

static void *copy_bytes(char **cursor, const void *bytes, size_t size)
{
    void *copy = *cursor;
    if (size > 0) memcpy(copy, bytes, size);
    *cursor += aligned(size);
    return copy;
}

static const char *copy_text(char **cursor, const char *text)
{
    return copy_bytes(cursor, text, strlen(text) + 1);
}

static void copy_insides(char **cursor, gmb_value *value)
{
    if (value->type == GMB_STRING) {
        value->string = copy_bytes(cursor, value->string, value->count + 1);
    } else if (value->type == GMB_HOOK && value->hook.where) {
        value->hook.where = copy_text(cursor, value->hook.where);
    } else if (value->type == GMB_LIST) {
        gmb_value *list = copy_bytes(cursor, value->list, value->count * sizeof *list);
        for (size_t i = 0; i < value->count; i++)
            copy_insides(cursor, &list[i]);
        value->list = list;
    } else if (value->type == GMB_MAP) {
        gmb_field *map = copy_bytes(cursor, value->map, value->count * sizeof *map);
        for (size_t i = 0; i < value->count; i++) {
            map[i].key = copy_text(cursor, map[i].key);
            copy_insides(cursor, &map[i].value);
        }
        value->map = map;
    }
}

gmb_value gmbl_copy_value(gmb_value value, void *storage)
{
    char *cursor = storage;
    copy_insides(&cursor, &value);
    return value;
}
