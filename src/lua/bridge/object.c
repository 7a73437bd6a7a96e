#include "bridge/object.h"

#include <string.h>

const gmbl_class *const gmbl_classes[] = {
    &gmbl_world_class,  &gmbl_actor_class, &gmbl_item_class, &gmbl_vital_class,
    &gmbl_vitals_class, &gmbl_hit_class,   &gmbl_data_class, NULL};

typedef struct member {
    lua_CFunction method; /* NULL for a field */
    int field;
} member;

/* The first upvalue of __index and __newindex. The second anchors the names. */
typedef struct member_index {
    gmbl_address_map by_name;
    const gmbl_class *class;
    member members[GMBL_MAX_MEMBERS];
} member_index;

gmbl_object *gmbl_to_object(lua_State *L, int index)
{
    gmbl_object *object = NULL;
    for (const gmbl_class *const *class = gmbl_classes; *class && !object; class ++)
        object = gmbl_test(L, index, *class);
    return object;
}

const char *gmbl_type_name(lua_State *L, int index)
{
    const gmbl_object *object = gmbl_to_object(L, index);
    return object ? object->class->name : luaL_typename(L, index);
}

gmb_value gmbl_foreign(const char *type)
{
    return (gmb_value){.type = GMB_FOREIGN, .count = strlen(type), .string = type};
}

_Noreturn void gmbl_raise_bad_self(lua_State *L, const gmbl_class *class)
{
    lua_Debug call;
    bool is_named = lua_getstack(L, 0, &call) && lua_getinfo(L, "n", &call) && call.name;
    const char *method = is_named ? call.name : "method";
    gmbl_raise(L, "expected %s before the colon, got %s: write %s:%s(...) with ':', not '.'",
               class->noun, gmbl_type_name(L, 1), class->name, method);
}

int gmbl_count_fields(const gmbl_class *class)
{
    int count = 0;
    while (class->field_name && class->field_name(count))
        count++;
    return count;
}

size_t gmbl_list_members(const gmbl_class *class, const char *names[GMBL_MAX_MEMBERS])
{
    size_t count = (size_t)gmbl_count_fields(class);
    for (size_t i = 0; i < count; i++)
        names[i] = class->field_name((int)i);
    for (const luaL_Reg *method = class->methods; method && method->name; method++)
        names[count++] = method->name;
    return count;
}

static _Noreturn void raise_unknown_member(lua_State *L, const gmbl_class *class)
{
    if (class->explain_unknown) class->explain_unknown(L);
    const char *names[GMBL_MAX_MEMBERS];
    size_t count = gmbl_list_members(class, names);
    gmbl_raise_unknown(L, 2, "field", class->noun, names, count);
}

static gmbl_object *indexed_object(lua_State *L, const gmbl_class *class)
{
    gmbl_object *object = gmbl_test(L, 1, class);
    if (!object) gmbl_raise_bad_self(L, class);
    gmbl_charge_later(object->link->budget, GMBL_FIELD_COST);
    return object;
}

static const member *find_member(lua_State *L, member_index *index)
{
    const member *found = gmbl_find_address(L, &index->by_name, 2)->value;
    if (!found) raise_unknown_member(L, index->class);
    return found;
}

static int get_member(lua_State *L)
{
    member_index *index = lua_touserdata(L, lua_upvalueindex(1));
    const member *found = find_member(L, index);
    if (found->method)
        lua_pushcfunction(L, found->method);
    else
        index->class->get(L, indexed_object(L, index->class), found->field);
    return 1;
}

static int set_member(lua_State *L)
{
    member_index *index = lua_touserdata(L, lua_upvalueindex(1));
    const gmbl_class *class = index->class;
    const member *found = find_member(L, index);
    if (found->method)
        gmbl_raise(L, "%s.%s is a method and cannot be replaced", class->name, lua_tostring(L, 2));
    if (found->field >= class->writable_count) {
        if (class->refuse) class->refuse(L, found->field);
        gmbl_raise(L, "%s.%s is read-only", class->name, class->field_name(found->field));
    }
    class->set(L, indexed_object(L, class), found->field);
    return 0;
}

static void add_members(lua_State *L, const gmbl_class *class)
{
    static const luaL_Reg accessors[] = {
        {"__index", get_member}, {"__newindex", set_member}, {NULL, NULL}};

    const char *names[GMBL_MAX_MEMBERS];
    int count = (int)gmbl_list_members(class, names);
    int field_count = gmbl_count_fields(class);
    member_index *index = memset(lua_newuserdatauv(L, sizeof *index, 0), 0, sizeof *index);
    index->class = class;
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        index->members[i] =
            (member){i < field_count ? NULL : class->methods[i - field_count].func, i};
        lua_pushstring(L, names[i]); /* Lua has only one copy of a string this short */
        gmbl_add_address(L, &index->by_name, -1, &index->members[i]);
        lua_rawseti(L, -2, i + 1);
    }
    luaL_setfuncs(L, accessors, 2);
}

void gmbl_new_metatable(lua_State *L, const gmbl_class *class)
{
    lua_createtable(L, 0, 8);
    if (class->field_name) add_members(L, class); /* first, so that __index has no collision */
    luaL_setfuncs(L, class->metamethods, 0);
    lua_pushstring(L, class->name);
    lua_setfield(L, -2, "__name");
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
}

void gmbl_push_metatable(lua_State *L, const gmbl_class *class)
{
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, class) != LUA_TNIL) return;
    lua_pop(L, 1);
    gmbl_new_metatable(L, class);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, class);
}

void gmbl_set_class(lua_State *L, const gmbl_class *class)
{
    gmbl_push_metatable(L, class);
    lua_setmetatable(L, -2);
}

static void *new_userdata(lua_State *L, gmbl_link *link, const gmbl_class *class, size_t size,
                          int user_value_count)
{
    gmbl_object *object = lua_newuserdatauv(L, size, user_value_count);
    *object = (gmbl_object){class, link, ++link->objects_made};
    return object;
}

void *gmbl_new_object(lua_State *L, gmbl_link *link, const gmbl_class *class, size_t size)
{
    /* A mod's link lasts as long as its state. */
    if (link->budget) return new_userdata(L, link, class, size, 0);

    void *object = new_userdata(L, link, class, size, 1);
    gmbl_push_anchored(L, link, GMBL_ANCHOR_WORLD);
    lua_setiuservalue(L, -2, 1);
    return object;
}

gmbl_view *gmbl_new_view(lua_State *L, int owner, const gmbl_class *class, size_t size)
{
    gmbl_object *owning_object = lua_touserdata(L, owner);
    gmbl_view *view = new_userdata(L, owning_object->link, class, size, 2);
    view->owner = owning_object;
    gmbl_set_class(L, class);
    lua_pushvalue(L, owner);
    lua_setiuservalue(L, -2, 1);
    return view;
}

void gmbl_push_view(lua_State *L, int owner, const gmbl_class *class)
{
    gmbl_object *owning_object = lua_touserdata(L, owner);
    /* An actor has two views, so it needs two keys that nothing else has. */
    const char *key = (const char *)owning_object + (class == &gmbl_vitals_class);
    gmbl_push_anchored(L, owning_object->link, GMBL_ANCHOR_VIEWS);
    if (lua_rawgetp(L, -1, key) == LUA_TNIL) {
        lua_pop(L, 1);
        gmbl_new_view(L, owner, class, sizeof(gmbl_view));
        lua_pushvalue(L, -1);
        lua_rawsetp(L, -3, key);
    }
    lua_remove(L, -2);
}

int gmbl_view_tostring(lua_State *L)
{
    lua_pushstring(L, gmbl_type_name(L, 1));
    return 1;
}

int gmbl_push_iteration(lua_State *L, lua_CFunction next)
{
    lua_pushcfunction(L, next);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}
