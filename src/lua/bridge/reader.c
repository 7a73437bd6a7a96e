#include "bridge/reader.h"

#include <stdlib.h>
#include <string.h>

#include "bridge/arguments.h"
#include "bridge/entries.h"

/* No field nests this deep, so stopping here loses nothing, and ends every cycle. */
enum { MAX_DEPTH = 4, MAX_ENTRIES = 250000, BLOCK_SIZE = 8192 };

typedef struct gmbl_pending_hook {
    struct gmbl_pending_hook *next;
    gmb_value *value;
    gmbl_hook_draft draft;
} gmbl_pending_hook;

void gmbl_start_reader(gmbl_reader *reader, lua_State *L, gmbl_link *link)
{
    lua_pushnil(L);
    reader->L = L;
    reader->link = link;
    reader->anchor = lua_gettop(L);
    reader->takes_hooks = false;
    reader->hooks = NULL;
    reader->entry_count = 0;
    reader->free = (unsigned char *)reader->first_block;
    reader->free_size = sizeof reader->first_block;
}

void *gmbl_reader_allocate(gmbl_reader *reader, size_t size)
{
    size = (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    if (size > reader->free_size) {
        lua_State *L = reader->L;
        reader->free_size = size > BLOCK_SIZE ? size : BLOCK_SIZE;
        reader->free = lua_newuserdatauv(L, reader->free_size, 1);
        lua_pushvalue(L, reader->anchor); /* each block anchors the one before */
        lua_setiuservalue(L, -2, 1);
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
    gmbl_charge_later(reader->link->budget, (double)value.count / GMBL_BYTES_PER_INSTRUCTION);
    if (is_in_table)
        value.string =
            memcpy(gmbl_reader_allocate(reader, value.count + 1), value.string, value.count + 1);
    return value;
}

/* Until gmbl_make_read_hooks, the hook's context is its record here. */
static gmb_value read_function(gmbl_reader *reader, int index)
{
    gmbl_pending_hook *pending = gmbl_reader_allocate(reader, sizeof *pending);
    gmbl_draft_hook(reader->L, reader->link, index, &pending->draft);
    pending->value = NULL;
    pending->next = reader->hooks;
    reader->hooks = pending;
    return gmb_function(NULL, pending);
}

/* Call once a value is where it will stay. */
static void record_hook_place(gmb_value *value)
{
    if (value->type == GMB_HOOK) ((gmbl_pending_hook *)value->hook.context)->value = value;
}

static gmb_value read_value(gmbl_reader *reader, int index, int depth);

static gmb_value read_list(gmbl_reader *reader, int table, size_t count, int depth)
{
    gmb_value *entries = gmbl_reader_allocate(reader, count * sizeof *entries);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(reader->L, table, (lua_Integer)i + 1);
        entries[i] = read_value(reader, lua_gettop(reader->L), depth + 1);
        record_hook_place(&entries[i]);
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
    for (size_t i = 0; i < count; i++)
        record_hook_place(&fields[i].value);
    return gmb_map(fields, count);
}

typedef struct table_shape {
    size_t count, name_count, position_count;
    lua_Integer last_position;
    bool has_zero_byte;
} table_shape;

static table_shape measure_table(lua_State *L, int table)
{
    table_shape shape = {0};
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        shape.count++;
        if (lua_type(L, -2) == LUA_TSTRING) {
            shape.name_count++;
            shape.has_zero_byte |= strlen(lua_tostring(L, -2)) != lua_rawlen(L, -2);
        } else if (lua_isinteger(L, -2) && lua_tointeger(L, -2) > 0) {
            shape.position_count++;
            if (lua_tointeger(L, -2) > shape.last_position)
                shape.last_position = lua_tointeger(L, -2);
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
    if (shape.last_position != (lua_Integer)shape.count) return gmbl_foreign("list with holes");
    return read_list(reader, table, shape.count, depth);
}

static gmb_value read_userdata(gmbl_reader *reader, int index, int depth)
{
    lua_State *L = reader->L;
    if (gmbl_test(L, index, &gmbl_actor_class))
        return gmb_actor_value(gmbl_check_actor(L, reader->link, index, "the value"));

    const gmbl_view *data = gmbl_test(L, index, &gmbl_data_class);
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
    if (type == LUA_TFUNCTION && reader->takes_hooks) return read_function(reader, index);
    switch (type) {
    case LUA_TNIL: return gmb_nil();
    case LUA_TBOOLEAN: return gmb_boolean(lua_toboolean(L, index));
    case LUA_TNUMBER: return gmb_number((double)lua_tonumber(L, index));
    case LUA_TSTRING: return read_string(reader, index, depth > 0);
    case LUA_TTABLE: return read_table(reader, index, depth);
    case LUA_TUSERDATA: return read_userdata(reader, index, depth);
    default: return gmbl_foreign(lua_typename(L, type));
    }
}

void gmbl_read(gmbl_reader *reader, int index, gmb_value *value)
{
    *value = read_value(reader, index, 0);
    record_hook_place(value);
}

void gmbl_read_argument(gmbl_reader *reader, lua_State *L, gmbl_link *link, int index,
                        gmb_value *value)
{
    if (lua_gettop(L) < index) lua_settop(L, index);
    gmbl_start_reader(reader, L, link);
    gmbl_read(reader, index, value);
}

const gmb_vector *gmbl_read_vector(gmbl_reader *reader, int index, const char *what,
                                   gmb_vector *storage)
{
    if (lua_isnil(reader->L, index)) return NULL;
    gmb_value value = read_value(reader, index, 0);
    gmbl_call call = gmbl_enter(reader->L, reader->link);
    gmbl_leave(reader->L, call, gmb_read_vector(call.world, value, what, storage));
    return storage;
}

void gmbl_make_read_hooks(gmbl_reader *reader)
{
    bool are_all_made = true;
    for (gmbl_pending_hook *pending = reader->hooks; pending; pending = pending->next) {
        pending->value->hook = gmbl_make_hook(reader->link, &pending->draft);
        if (!pending->value->hook.context) are_all_made = false;
    }
    if (are_all_made) return;
    gmbl_release_read_hooks(reader);
    gmbl_raise_message(reader->L, "not enough memory");
}

void gmbl_release_read_hooks(gmbl_reader *reader)
{
    for (gmbl_pending_hook *pending = reader->hooks; pending; pending = pending->next)
        pending->value->hook.release(pending->value->hook.context);
}
