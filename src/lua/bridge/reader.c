#include "bridge/reader.h"

#include <stdlib.h>
#include <string.h>

#include "bridge/arguments.h"
#include "bridge/entries.h"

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
    gmbl_push_entries(L, data);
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
