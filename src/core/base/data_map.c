#include "base/data_map.h"

#include "base/value.h"

#include <stdio.h>
#include <string.h>

typedef struct shared_text {
    size_t references, length;
    char bytes[];
} shared_text;

typedef struct datum {
    shared_text *key;
    gmb_value_type type;
    union {
        bool boolean;
        double number;
        gmb_actor actor;
        shared_text *string;
    };
} datum;

struct data_map {
    size_t references;
    uint32_t count, capacity;
    datum entries[];
};

static gmb_status too_many_keys(report *errors)
{
    return FAIL(errors, GMB_LIMIT, "a data map is limited to %d keys (1,024); set some to nil",
                MAX_DATA_KEYS);
}

gmb_status gmbi_check_datum(report *errors, const char *key, gmb_value value)
{
    if (!key) return FAIL(errors, GMB_INVALID, "a data key must be a string");
    bool is_string = (value.type == GMB_STRING || value.type == GMB_BYTES) && value.string;
    if (strlen(key) > MAX_DATA_STRING || (is_string && value.count > MAX_DATA_STRING))
        return FAIL(errors, GMB_LIMIT,
                    "data '%.64s' is past the limit of 64 KiB (%d bytes) a string", key,
                    MAX_DATA_STRING);
    if (is_string || value.type == GMB_NIL || value.type == GMB_BOOLEAN || value.type == GMB_ACTOR)
        return GMB_OK;
    if (value.type == GMB_NUMBER && value.number >= -GMB_MAX_AMOUNT &&
        value.number <= GMB_MAX_AMOUNT)
        return GMB_OK;

    char what[96];
    (void)snprintf(what, sizeof what, "data '%.64s'", key);
    if (value.type == GMB_NUMBER) return gmbi_check_number(errors, value, RANGE_SIGNED, what);
    return MISMATCH(errors, value, what, "a number, string, boolean or actor (data is flat)");
}

gmb_status gmbi_check_data(report *errors, gmb_value *fields)
{
    CHECK(gmbi_check_map(errors, fields, "data"));
    if (fields->count > MAX_DATA_KEYS) return too_many_keys(errors);
    for (size_t i = 0; i < fields->count; i++)
        CHECK(gmbi_check_datum(errors, fields->map[i].key, fields->map[i].value));
    return GMB_OK;
}

static shared_text *new_text(memory *heap, const char *bytes, size_t length)
{
    shared_text *text = gmbi_allocate(heap, sizeof(shared_text) + length + 1);
    if (!text) return NULL;
    text->references = 1;
    text->length = length;
    memcpy(text->bytes, bytes, length);
    return text;
}

static void release_text(memory *heap, shared_text *text)
{
    if (text && --text->references == 0)
        gmbi_free(heap, text, sizeof(shared_text) + text->length + 1);
}

static void release_datum(memory *heap, const datum *entry)
{
    release_text(heap, entry->key);
    if (entry->type == GMB_STRING) release_text(heap, entry->string);
}

static size_t map_size(size_t capacity)
{
    return sizeof(data_map) + capacity * sizeof(datum);
}

data_map *gmbi_data_share(data_map *map)
{
    if (map) map->references++;
    return map;
}

void gmbi_data_unshare(memory *heap, data_map *map)
{
    if (--map->references > 0) return;
    for (size_t i = 0; i < map->count; i++)
        release_datum(heap, &map->entries[i]);
    gmbi_free(heap, map, map_size(map->capacity));
}

size_t gmbi_data_count(const data_map *map)
{
    return map ? map->count : 0;
}

gmb_field gmbi_data_at(const data_map *map, size_t index)
{
    const datum *entry = &map->entries[index];
    gmb_field field = {entry->key->bytes, {.type = entry->type}};
    if (entry->type == GMB_BOOLEAN) field.value.boolean = entry->boolean;
    if (entry->type == GMB_NUMBER) field.value.number = entry->number;
    if (entry->type == GMB_ACTOR) field.value.actor = entry->actor;
    if (entry->type == GMB_STRING) {
        field.value.string = entry->string->bytes;
        field.value.count = entry->string->length;
    }
    return field;
}

size_t gmbi_data_search(const data_map *map, const char *key, bool *found)
{
    size_t low = 0;
    size_t high = gmbi_data_count(map);
    *found = false;
    while (low < high && !*found) {
        size_t middle = (low + high) / 2;
        int order = strcmp(map->entries[middle].key->bytes, key);
        *found = order == 0;
        if (order <= 0) low = *found ? middle : middle + 1;
        if (order > 0) high = middle;
    }
    return low;
}

/* Gives the caller a map of its own, with room for `needed` entries. */
static data_map *make_writable(memory *heap, data_map **link, size_t needed)
{
    data_map *old = *link;
    if (old && old->references == 1 && old->capacity >= needed) return old;

    size_t capacity = needed + needed / 2;
    data_map *map = gmbi_allocate(heap, map_size(capacity));
    if (!map) return NULL;
    map->references = 1;
    map->capacity = (uint32_t)capacity;
    for (; map->count < gmbi_data_count(old); map->count++) {
        datum *entry = &map->entries[map->count];
        *entry = old->entries[map->count];
        entry->key->references++;
        if (entry->type == GMB_STRING) entry->string->references++;
    }
    gmbi_data_release(heap, old);
    *link = map;
    return map;
}

static gmb_status remove_entry(memory *heap, data_map **link, size_t index)
{
    data_map *map = make_writable(heap, link, gmbi_data_count(*link));
    if (!map) return gmbi_last_failure(heap->errors);
    datum *entry = &map->entries[index];
    release_datum(heap, entry);
    memmove(entry, entry + 1, (--map->count - index) * sizeof(datum));
    return GMB_OK;
}

/* Returns false if a string could not be copied. */
static bool fill_value(memory *heap, datum *entry, gmb_value value)
{
    if (value.type == GMB_BYTES) value.type = GMB_STRING;
    entry->type = value.type;
    if (value.type == GMB_BOOLEAN) entry->boolean = value.boolean;
    if (value.type == GMB_NUMBER) entry->number = value.number + 0.0; /* no negative zero */
    if (value.type == GMB_ACTOR) entry->actor = value.actor;
    if (value.type != GMB_STRING) return true;
    entry->string = new_text(heap, value.string, value.count);
    return entry->string != NULL;
}

gmb_status gmbi_data_put(memory *heap, data_map **option_value, const char *key, gmb_value value)
{
    bool found = false;
    size_t index = gmbi_data_search(*option_value, key, &found);
    if (value.type == GMB_NIL) return found ? remove_entry(heap, option_value, index) : GMB_OK;
    size_t count = gmbi_data_count(*option_value) + !found;
    if (count > MAX_DATA_KEYS) return too_many_keys(heap->errors);

    datum added = {.key = found ? (*option_value)->entries[index].key
                                : new_text(heap, key, strlen(key))};
    if (!added.key) return gmbi_last_failure(heap->errors);
    if (found) added.key->references++;
    data_map *map =
        fill_value(heap, &added, value) ? make_writable(heap, option_value, count) : NULL;
    if (!map) {
        release_datum(heap, &added);
        return gmbi_last_failure(heap->errors);
    }

    datum *entry = &map->entries[index];
    if (found)
        release_datum(heap, entry);
    else
        memmove(entry + 1, entry, (map->count++ - index) * sizeof(datum));
    *entry = added;
    return GMB_OK;
}

gmb_status gmbi_data_merge(memory *heap, data_map **option_value, gmb_value fields)
{
    data_map *merged = gmbi_data_share(*option_value);
    gmb_status status = GMB_OK;
    for (size_t i = 0; i < fields.count && status == GMB_OK; i++)
        status = gmbi_data_put(heap, &merged, fields.map[i].key, fields.map[i].value);
    return gmbi_data_replace(heap, option_value, merged, status);
}

gmb_status gmbi_data_replace(memory *heap, data_map **link, data_map *edited, gmb_status status)
{
    gmbi_data_release(heap, status == GMB_OK ? *link : edited);
    if (status == GMB_OK) *link = edited;
    return status;
}

static size_t text_size(const shared_text *text)
{
    return gmbi_aligned(sizeof *text + text->length + 1);
}

size_t gmbi_data_copy_size(const data_map *map)
{
    size_t size = map ? gmbi_aligned(map_size(map->count)) : 0;
    for (size_t i = 0; i < gmbi_data_count(map); i++) {
        const datum *entry = &map->entries[i];
        size += text_size(entry->key) + (entry->type == GMB_STRING ? text_size(entry->string) : 0);
    }
    return size;
}

/* Returns the end of the copy. */
static char *copy_text(shared_text **text, char *end)
{
    *text = memcpy(end, *text, sizeof **text + (*text)->length + 1);
    return end + text_size(*text);
}

data_map *gmbi_data_copy(const data_map *map, void *room)
{
    if (!map) return NULL;
    data_map *copy = memcpy(room, map, map_size(map->count));
    char *end = (char *)room + gmbi_aligned(map_size(map->count));
    for (datum *entry = copy->entries; entry < copy->entries + copy->count; entry++) {
        end = copy_text(&entry->key, end);
        if (entry->type == GMB_STRING) end = copy_text(&entry->string, end);
    }
    return copy;
}
