#include "bridge/convert.h"

#include "bridge/arguments.h"
#include "bridge/hit_objects.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* ---- Copying --------------------------------------------------------------------------------- */

static size_t aligned_size(size_t size)
{
    return (size + _Alignof(gmb_value) - 1) / _Alignof(gmb_value) * _Alignof(gmb_value);
}

size_t gmbl_value_copy_size(gmb_value value)
{
    size_t size = 0;
    if (value.type == GMB_STRING) size = aligned_size(value.count + 1);
    if (value.type == GMB_HOOK && value.hook.where)
        size = aligned_size(strlen(value.hook.where) + 1);
    for (size_t i = 0; value.type == GMB_LIST && i < value.count; i++)
        size += sizeof(gmb_value) + gmbl_value_copy_size(value.list[i]);
    for (size_t i = 0; value.type == GMB_MAP && i < value.count; i++)
        size += sizeof(gmb_field) + aligned_size(strlen(value.map[i].key) + 1) +
                gmbl_value_copy_size(value.map[i].value);
    return size;
}

static void *copy_bytes(char **cursor, const void *bytes, size_t size)
{
    void *copy = *cursor;
    if (size > 0) memcpy(copy, bytes, size);
    *cursor += aligned_size(size);
    return copy;
}

static const char *copy_key(char **cursor, const char *text)
{
    return copy_bytes(cursor, text, strlen(text) + 1);
}

static void copy_insides(char **cursor, gmb_value *value)
{
    if (value->type == GMB_STRING) {
        value->string = copy_bytes(cursor, value->string, value->count + 1);
    } else if (value->type == GMB_HOOK && value->hook.where) {
        value->hook.where = copy_key(cursor, value->hook.where);
    } else if (value->type == GMB_LIST) {
        gmb_value *list = copy_bytes(cursor, value->list, value->count * sizeof *list);
        for (size_t i = 0; i < value->count; i++)
            copy_insides(cursor, &list[i]);
        value->list = list;
    } else if (value->type == GMB_MAP) {
        gmb_field *map = copy_bytes(cursor, value->map, value->count * sizeof *map);
        for (size_t i = 0; i < value->count; i++) {
            map[i].key = copy_key(cursor, map[i].key);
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

/* ---- To Lua ---------------------------------------------------------------------------------- */

void gmbl_set_number(lua_State *L, const char *key, double number)
{
    gmbl_push_number(L, number);
    lua_setfield(L, -2, key);
}

void gmbl_set_boolean(lua_State *L, const char *key, bool boolean)
{
    lua_pushboolean(L, boolean);
    lua_setfield(L, -2, key);
}

void gmbl_set_text(lua_State *L, const gmbl_link *link, const char *key, const char *text)
{
    gmbl_world(L, link);
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

void gmbl_append_unless_nil(lua_State *L)
{
    if (lua_isnil(L, -1))
        lua_pop(L, 1);
    else
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

void gmbl_push_vector(lua_State *L, const gmb_vector *vector)
{
    if (!vector) {
        lua_pushnil(L);
        return;
    }
    gmb_vector copy = *vector;
    lua_createtable(L, 0, 3);
    gmbl_set_number(L, "x", copy.x);
    gmbl_set_number(L, "y", copy.y);
    gmbl_set_number(L, "z", copy.z);
}

/* A list or map that no finalizer can change. */
typedef struct stable_table {
    gmbl_link *link;
    gmb_value value;
    gmb_value storage[];
} stable_table;

static void push_stable_table(lua_State *L, gmbl_link *link, gmb_value table)
{
    bool is_list = table.type == GMB_LIST;
    gmbl_charge_link(L, link, (double)table.count * GMBL_FIELD_COST);
    gmbl_reserve_stack(L, LUA_MINSTACK);
    lua_createtable(L, is_list ? (int)table.count : 0, is_list ? 0 : (int)table.count);
    for (size_t i = 0; i < table.count; i++) {
        gmb_value entry = is_list ? table.list[i] : table.map[i].value;
        if (entry.type == GMB_LIST || entry.type == GMB_MAP)
            push_stable_table(L, link, entry);
        else
            gmbl_push_value(L, link, entry);
        if (is_list)
            lua_rawseti(L, -2, (lua_Integer)i + 1);
        else
            lua_setfield(L, -2, table.map[i].key);
    }
}

static int push_copied_table(lua_State *L, void *context)
{
    const stable_table *copy = context;
    push_stable_table(L, copy->link, copy->value);
    return 1;
}

static void push_table(lua_State *L, gmbl_link *link, gmb_value table)
{
    if (link->budget) { /* a mod has no finalizers */
        push_stable_table(L, link, table);
        return;
    }
    size_t size = sizeof(stable_table) + gmbl_value_copy_size(table);
    stable_table *copy = gmbl_take_block(L, size);
    copy->link = link;
    copy->value = gmbl_copy_value(table, copy->storage);
    gmbl_push_and_free(L, push_copied_table, copy, size);
}

void gmbl_push_value(lua_State *L, gmbl_link *link, gmb_value value)
{
    switch (value.type) {
    case GMB_BOOLEAN: lua_pushboolean(L, value.boolean); break;
    case GMB_NUMBER: gmbl_push_number(L, value.number); break;
    case GMB_BYTES:
    case GMB_STRING: lua_pushlstring(L, value.string, value.count); break;
    case GMB_VECTOR: gmbl_push_vector(L, &value.vector); break;
    case GMB_ACTOR: gmbl_push_actor(L, link, value.actor); break;
    case GMB_LIST:
    case GMB_MAP: push_table(L, link, value); break;
    case GMB_HOOK: lua_pushstring(L, value.hook.where ? value.hook.where : "[C]"); break;
    case GMB_FAILURE: gmbl_raise_message(L, value.string);
    case GMB_NIL:
    case GMB_FOREIGN: lua_pushnil(L); break;
    }
}

/* ---- Entries --------------------------------------------------------------------------------- */

bool gmbl_find_data(lua_State *L, const gmbl_view *data, gmb_data *map)
{
    const gmbl_object *owner = data->owner;
    gmbl_world(L, owner->link);
    *map = gmb_world_data();
    map->own_stats = data->object.class == &gmbl_own_stats_class;
    if (owner->class == &gmbl_actor_class) map->actor = ((const gmbl_handle *)owner)->actor;
    if (owner->class == &gmbl_item_class) map->item = ((const gmbl_handle *)owner)->item;
    if (owner->class != &gmbl_hit_class) return true;
    map->hit = ((const gmbl_hit *)owner)->hit;
    return map->hit != NULL;
}

void gmbl_push_entry(lua_State *L, const gmbl_view *data, const char *key)
{
    gmbl_link *link = data->object.link;
    gmb_data map;
    bool is_there = gmbl_find_data(L, data, &map);
    gmbl_push_value(L, link, is_there ? gmb_data_get(link->world, map, key) : gmb_nil());
}

bool gmbl_push_next_entry(lua_State *L, const gmbl_view *data, const char *key)
{
    gmbl_link *link = data->object.link;
    gmb_data map;
    if (!gmbl_find_data(L, data, &map)) return false;
    gmb_field entry = gmb_data_next(link->world, map, key);
    if (entry.value.type == GMB_FAILURE) gmbl_raise_message(L, entry.value.string);
    if (!entry.key) return false;

    /* Pushing the key can run a finalizer, so the value is asked for afresh. */
    gmbl_push_entry(L, data, lua_pushstring(L, entry.key));
    return true;
}

/* Pushes a plain table with the same entries. */
static void push_entries(lua_State *L, const gmbl_view *data)
{
    lua_newtable(L);
    int table = lua_gettop(L);
    lua_pushnil(L);
    while (gmbl_push_next_entry(L, data, lua_tostring(L, table + 1))) {
        lua_copy(L, -2, table + 1);
        lua_rawset(L, table);
    }
    lua_pop(L, 1);
}

/* ---- Reading --------------------------------------------------------------------------------- */

/* No field nests this deep, so stopping here loses nothing, and ends every cycle. */
enum { MAX_DEPTH = 4, MAX_ENTRIES = 250000 };
enum { SMALLEST_BLOCK = 512, LARGEST_BLOCK = 8192 };

void gmbl_start_reader(gmbl_reader *reader, lua_State *L, gmbl_link *link)
{
    lua_pushnil(L);
    reader->L = L;
    reader->link = link;
    reader->anchor = lua_gettop(L);
    reader->read_function = NULL;
    reader->entry_count = 0;
    reader->free = (unsigned char *)reader->first_block;
    reader->free_size = sizeof reader->first_block;
    reader->block_size = SMALLEST_BLOCK;
}

void *gmbl_reader_allocate(gmbl_reader *reader, size_t size)
{
    size = (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    if (size > reader->free_size) {
        lua_State *L = reader->L;
        reader->free_size = size > reader->block_size ? size : reader->block_size;
        if (reader->block_size < LARGEST_BLOCK) reader->block_size *= 2;
        reader->free = lua_newuserdatauv(L, reader->free_size, 1);
        lua_pushvalue(L, reader->anchor); /* each block anchors the one before */
        gmbl_set_user_value(L, -2);
        lua_replace(L, reader->anchor);
    }
    void *block = reader->free;
    reader->free += size;
    reader->free_size -= size;
    return block;
}

/* Strings in tables are copied, because a finalizer could drop them from the table. */
static gmb_value read_string(gmbl_reader *reader, int index, bool is_in_table)
{
    gmb_value value = {.type = GMB_STRING};
    value.string = lua_tolstring(reader->L, index, &value.count);
    gmbl_charge_link_later(reader->link, (double)value.count / GMBL_BYTES_PER_INSTRUCTION);
    if (is_in_table)
        value.string =
            memcpy(gmbl_reader_allocate(reader, value.count + 1), value.string, value.count + 1);
    return value;
}

static gmb_value read_value(gmbl_reader *reader, int index, int depth);

static gmb_value read_list(gmbl_reader *reader, int table, size_t count, int depth)
{
    gmb_value *entries = gmbl_reader_allocate(reader, count * sizeof *entries);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(reader->L, table, (lua_Integer)i + 1);
        entries[i] = read_value(reader, lua_gettop(reader->L), depth + 1);
        lua_pop(reader->L, 1);
    }
    return gmb_list(entries, count);
}

static int compare_fields(const void *left, const void *right)
{
    return strcmp(((const gmb_field *)left)->key, ((const gmb_field *)right)->key);
}

static gmb_value read_map(gmbl_reader *reader, int table, size_t capacity, int depth)
{
    lua_State *L = reader->L;
    gmb_field *fields = gmbl_reader_allocate(reader, capacity * sizeof *fields);
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (count == capacity || lua_type(L, -2) != LUA_TSTRING)
            gmbl_raise_message(L, "a finalizer changed a table while it was being read");
        fields[count].key = read_string(reader, lua_gettop(L) - 1, true).string;
        fields[count++].value = read_value(reader, lua_gettop(L), depth + 1);
    }
    qsort(fields, count, sizeof *fields, compare_fields);
    return gmb_map(fields, count);
}

typedef struct table_shape {
    size_t count, name_count, position_count;
    int64_t last_position;
    bool has_zero_byte;
} table_shape;

static table_shape measure_table(lua_State *L, int table)
{
    table_shape shape = {0};
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        int64_t position;
        shape.count++;
        if (lua_type(L, -2) == LUA_TSTRING) {
            shape.name_count++;
            shape.has_zero_byte |= strlen(lua_tostring(L, -2)) != lua_rawlen(L, -2);
        } else if (gmbl_to_integer(L, -2, &position) && position > 0) {
            shape.position_count++;
            if (position > shape.last_position) shape.last_position = position;
        }
    }
    return shape;
}

static gmb_value read_table(gmbl_reader *reader, int table, int depth)
{
    lua_State *L = reader->L;
    if (depth == MAX_DEPTH) return gmbl_foreign("table");
    gmbl_reserve_stack(L, LUA_MINSTACK);

    table_shape shape = measure_table(L, table);
    gmbl_charge_link(L, reader->link, (double)shape.count * GMBL_CALL_COST);
    reader->entry_count += shape.count;
    if (reader->entry_count > MAX_ENTRIES)
        gmbl_raise(L, "the table is too large: it may hold %d entries in all", (int)MAX_ENTRIES);

    if (shape.has_zero_byte) return gmbl_foreign("table with a zero byte in a key");
    if (shape.name_count == shape.count) return read_map(reader, table, shape.count, depth);
    if (shape.name_count + shape.position_count < shape.count)
        return gmbl_foreign("table with keys that are not strings");
    if (shape.name_count > 0) return gmbl_foreign("table that mixes list entries and string keys");
    if (shape.last_position != (int64_t)shape.count) return gmbl_foreign("list with holes");
    return read_list(reader, table, shape.count, depth);
}

static gmb_value read_userdata(gmbl_reader *reader, int index, int depth)
{
    lua_State *L = reader->L;
    if (gmbl_test(L, index, &gmbl_actor_class))
        return gmb_actor_value(gmbl_check_actor(L, reader->link, index, "the value"));

    const gmbl_view *data = gmbl_test_entries(L, index);
    if (!data) return gmbl_foreign(gmbl_type_name(L, index));
    push_entries(L, data);
    gmb_value entries = read_table(reader, lua_gettop(L), depth);
    lua_pop(L, 1);
    return entries;
}

static gmb_value read_value(gmbl_reader *reader, int index, int depth)
{
    lua_State *L = reader->L;
    int type = lua_type(L, index);
    if (type == LUA_TFUNCTION && reader->read_function) return reader->read_function(reader, index);
    switch (type) {
    case LUA_TSTRING: return read_string(reader, index, depth > 0);
    case LUA_TTABLE: return read_table(reader, index, depth);
    case LUA_TUSERDATA: return read_userdata(reader, index, depth);
    default: return gmbl_to_plain_value(L, index);
    }
}

gmb_value gmbl_read(gmbl_reader *reader, int index)
{
    return read_value(reader, index, 0);
}

gmb_value gmbl_read_argument(gmbl_reader *reader, lua_State *L, gmbl_link *link, int index)
{
    if (lua_isnone(L, index)) return gmb_nil();
    gmbl_start_reader(reader, L, link);
    return gmbl_read(reader, index);
}

/* ---- Vectors --------------------------------------------------------------------------------- */

enum { X, Y, Z, AXIS_COUNT };

static bool read_vector_list(lua_State *L, gmbl_link *link, int table, double axes[AXIS_COUNT])
{
    int count = 0;
    for (; count < AXIS_COUNT && lua_rawgeti(L, table, count + 1) == LUA_TNUMBER; count++)
        axes[count] = (double)lua_tonumber(L, -1);
    return count > Y && gmbl_list_ends_at(L, link, table, count);
}

static bool read_vector_map(lua_State *L, gmbl_link *link, int table, double axes[AXIS_COUNT])
{
    static const gmbl_option_set keys = {"a vector", GMBL_VECTOR_KEYS, {"x", "y", "z"}, NULL};
    bool is_given[AXIS_COUNT] = {false};
    for (lua_pushnil(L); lua_next(L, table);) {
        if (lua_type(L, -1) != LUA_TNUMBER) return false;
        double number = (double)lua_tonumber(L, -1);
        lua_pop(L, 1);
        int axis = gmbl_find_option(L, link, &keys);
        if (axis < 0) return false;
        axes[axis] = number;
        is_given[axis] = true;
    }
    return is_given[X] && is_given[Y];
}

void gmbl_check_vector(lua_State *L, gmbl_link *link, int index, const char *what,
                       gmb_vector *vector)
{
    int top = lua_gettop(L);
    double axes[AXIS_COUNT] = {0};
    if (lua_istable(L, index) &&
        (read_vector_list(L, link, index, axes) || read_vector_map(L, link, index, axes)) &&
        isfinite(axes[X] + axes[Y] + axes[Z])) {
        *vector = (gmb_vector){axes[X], axes[Y], axes[Z]};
    } else { /* the core judges all that is not two or three finite numbers */
        gmbl_reader reader;
        gmb_value value = gmbl_read_argument(&reader, L, link, index);
        gmbl_call call = gmbl_enter(L, link);
        gmbl_leave(L, call, gmb_read_vector(call.world, value, what, vector));
    }
    lua_settop(L, top);
}
