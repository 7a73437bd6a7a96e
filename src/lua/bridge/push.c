#include "bridge/push.h"

#include "bridge/value_copy.h"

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
