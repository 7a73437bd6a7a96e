#include "bridge/object.h"

#include <assert.h>
#include <string.h>

/* ---- Objects --------------------------------------------------------------------------------- */

const gmbl_class *const gmbl_classes[] = {&gmbl_world_class,
                                          &gmbl_actor_class,
                                          &gmbl_item_class,
                                          &gmbl_vital_class,
                                          &gmbl_vitals_class,
                                          &gmbl_hit_class,
                                          &gmbl_heal_class,
                                          &gmbl_give_class,
                                          &gmbl_data_class,
                                          &gmbl_own_stats_class,
                                          NULL};

gmbl_object *gmbl_to_object(lua_State *L, int index)
{
    gmbl_object *object = NULL;
    for (size_t i = 0; gmbl_classes[i] && !object; i++)
        object = gmbl_test(L, index, gmbl_classes[i]);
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

gmb_value gmbl_to_plain_value(lua_State *L, int index)
{
    gmb_value text = {.type = GMB_STRING};
    switch (lua_type(L, index)) {
    case LUA_TNIL: return gmb_nil();
    case LUA_TBOOLEAN: return gmb_boolean(lua_toboolean(L, index));
    case LUA_TNUMBER: return gmb_number((double)lua_tonumber(L, index));
    case LUA_TSTRING: text.string = lua_tolstring(L, index, &text.count); return text;
    default: return gmbl_foreign(gmbl_type_name(L, index));
    }
}

_Noreturn void gmbl_raise_bad_self(lua_State *L, const gmbl_class *class)
{
    lua_Debug call;
    bool is_named = lua_getstack(L, 0, &call) && lua_getinfo(L, "n", &call) && call.name;
    const char *method = is_named ? call.name : "method";
    gmbl_raise(L, "expected %s before the colon, got %s: write %s:%s(...) with ':', not '.'",
               class->noun, gmbl_type_name(L, 1), class->name, method);
}

/* ---- Metatables ------------------------------------------------------------------------------ */

/* The first upvalue of __index and __newindex. The second is a table that anchors the names, and
 * maps those of methods to their functions. */
typedef struct member_index {
    gmbl_address_map by_name;
    const gmbl_class *class;
    size_t count;
    gmbl_member members[];
} member_index;

static void add_member(gmbl_member members[GMBL_MAX_MEMBERS], size_t *count, gmbl_member member)
{
    assert(*count < GMBL_MAX_MEMBERS);
    members[(*count)++] = member;
}

size_t gmbl_list_members(const gmbl_class *class, gmbl_member members[GMBL_MAX_MEMBERS])
{
    size_t count = 0;
    for (int i = 0; class->core_field && class->core_field(i).name; i++)
        if (class->core_field(i).get)
            add_member(members, &count, (gmbl_member){.field = class->core_field(i)});
    for (const gmbl_field *field = class->fields; field && field->name; field++)
        add_member(members, &count, (gmbl_member){.field = *field});
    for (const luaL_Reg *method = class->methods; method && method->name; method++)
        add_member(members, &count, (gmbl_member){{.name = method->name}, method->func});
    return count;
}

/* Its name is NULL if the class has no such member. */
static gmbl_member member_named(const gmbl_class *class, const char *name)
{
    gmbl_member members[GMBL_MAX_MEMBERS];
    for (size_t i = gmbl_list_members(class, members); i-- > 0;)
        if (strcmp(members[i].field.name, name) == 0) return members[i];
    return (gmbl_member){{NULL, NULL, NULL, 0}, NULL};
}

/* Raises an error if the key at index 2 belongs to an object that is easily taken for this one. */
static void explain_other_object(lua_State *L, const gmbl_class *class, const char *key)
{
    const gmbl_object *object = gmbl_test(L, 1, class);
    const bool is_item = class == &gmbl_item_class;
    if (!object || !(is_item || class == &gmbl_actor_class || class == &gmbl_hit_class)) return;
    if (class != &gmbl_hit_class && gmb_in_hook(object->link->world) &&
        member_named(&gmbl_hit_class, key).field.name)
        gmbl_raise(L,
                   "unknown field '%s' in %s (a hit has it: the first argument is the %s, so write "
                   "function(%s, hit))",
                   key, class->noun, class->name, class->name);
    if (class == &gmbl_actor_class && member_named(&gmbl_item_class, key).method)
        gmbl_raise(L, "unknown field '%s' in %s (an item has it: write actor:item(name):%s%s)", key,
                   class->noun, key, strcmp(key, "remove") == 0 ? "; an actor has 'destroy'" : "");
    const gmbl_member of_actor = member_named(&gmbl_actor_class, key);
    if (of_actor.field.name && strcmp(key, "destroy") != 0) /* which means item:remove */
        gmbl_raise(L, "unknown field '%s' in %s (an actor has it: write %s%s%s)", key, class->noun,
                   is_item ? "item.owner" : "hit.target", of_actor.method ? ":" : ".", key);
}

/* Pushes "item.data.hits" for the key at index 2. */
static const char *push_place_in_data(lua_State *L, const gmbl_class *class, const char *key)
{
    const char *quoted = gmbl_push_quoted(L, key, lua_rawlen(L, 2));
    const size_t length =
        strspn(key, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
    const bool is_plain = length + 2 == strlen(quoted);
    return lua_pushfstring(L, is_plain ? "%s.data.%s" : "%s.data[%s]", class->name,
                           is_plain ? key : quoted);
}

/* Lua 5.5 can have several copies of one short string, so this compares the text before it raises
 * an error. */
static const gmbl_member *find_member_by_text(lua_State *L, const member_index *index,
                                              bool is_write)
{
    size_t length = 0;
    const char *key = lua_type(L, 2) == LUA_TSTRING ? lua_tolstring(L, 2, &length) : "";
    const char *names[GMBL_MAX_MEMBERS];
    for (size_t i = 0; i < index->count; i++) {
        names[i] = index->members[i].field.name;
        if (strlen(names[i]) == length && strcmp(names[i], key) == 0) return &index->members[i];
    }
    if (index->class->explain_unknown) index->class->explain_unknown(L);
    if (strlen(key) == length) explain_other_object(L, index->class, key);

    const gmbl_class *class = index->class;
    const char *nearest = gmb_nearest(key, names, index->count);
    const bool is_misspelt = nearest && (!is_write || member_named(class, nearest).field.set);
    const char *owner = class->noun;
    if (*key && !is_misspelt && member_named(class, "data").field.name)
        owner = lua_pushfstring(L, "%s; a value of your own goes in %s", owner,
                                push_place_in_data(L, class, key));
    if (is_write && owner != class->noun)
        gmbl_raise(L, "unknown field %s in %s", gmbl_push_quoted(L, key, length), owner);
    gmbl_raise_unknown(L, 2, "field", owner, names, index->count);
}

static inline const gmbl_member *find_member(lua_State *L, member_index *index, bool is_write)
{
    const gmbl_member *found = gmbl_find_address(&index->by_name, gmbl_string_address(L, 2))->value;
    return found ? found : find_member_by_text(L, index, is_write);
}

static inline gmbl_object *indexed_object(lua_State *L, const gmbl_class *class)
{
    gmbl_object *object = gmbl_test(L, 1, class);
    if (!object) gmbl_raise_bad_self(L, class);
    gmbl_charge_link_later(object->link, GMBL_FIELD_COST);
    return object;
}

static int get_member(lua_State *L)
{
    member_index *index = lua_touserdata(L, lua_upvalueindex(1));
    const gmbl_member *found = find_member(L, index, false);
    if (found->method)
        lua_pushcfunction(L, found->method);
    else
        found->field.get(L, indexed_object(L, index->class), found->field.id);
    return 1;
}

static int set_member(lua_State *L)
{
    member_index *index = lua_touserdata(L, lua_upvalueindex(1));
    const gmbl_class *class = index->class;
    const gmbl_member *found = find_member(L, index, true);
    if (found->method)
        gmbl_raise(L, "%s.%s is a method and cannot be replaced", class->name, found->field.name);
    if (!found->field.set) {
        if (class->explain_read_only) class->explain_read_only(L, found->field.id);
        gmbl_raise(L, "%s.%s is read-only", class->name, found->field.name);
    }
    lua_settop(L, 3);
    found->field.set(L, indexed_object(L, class), found->field.id);
    return 0;
}

/* On LuaJIT, pushing a C function allocates, and compiled code finds a method in a table for next
 * to nothing. So there __index is a Lua function. Its tail call keeps its own line out of errors.
 */
static void find_methods_in_lua(lua_State *L, int metatable, int methods)
{
    static const char source[] = "local methods, get = ... "
                                 "return function(object, key) "
                                 "  local method = methods[key] "
                                 "  if method then return method end "
                                 "  return get(object, key) "
                                 "end";
    if (luaL_loadbuffer(L, source, sizeof source - 1, "=gambeson") != LUA_OK) gmbl_rethrow(L);
    lua_pushvalue(L, methods);
    lua_getfield(L, metatable, "__index");
    lua_call(L, 2, 1);
    lua_setfield(L, metatable, "__index");
}

/* The metatable is on top of the stack. */
static void add_accessors(lua_State *L, const gmbl_class *class)
{
    static const luaL_Reg accessors[] = {
        {"__index", get_member}, {"__newindex", set_member}, {NULL, NULL}};

    int metatable = lua_gettop(L);
    gmbl_member members[GMBL_MAX_MEMBERS];
    size_t count = gmbl_list_members(class, members);
    size_t size = sizeof(member_index) + count * sizeof *members;
    member_index *index = memset(lua_newuserdatauv(L, size, 0), 0, size);
    index->class = class;
    index->count = count;
    lua_createtable(L, 0, (int)count);
    int methods = lua_gettop(L);
    for (size_t i = 0; i < count; i++) {
        index->members[i] = members[i];
        lua_pushstring(L, members[i].field.name);
        gmbl_add_address(&index->by_name, gmbl_string_address(L, -1), &index->members[i]);
        if (members[i].method)
            lua_pushcfunction(L, members[i].method);
        else
            lua_pushboolean(L, false);
        lua_rawset(L, methods);
    }
    lua_pushvalue(L, metatable);
    lua_pushvalue(L, methods - 1);
    lua_pushvalue(L, methods);
    luaL_setfuncs(L, accessors, 2);
    if (GMBL_LUAJIT) find_methods_in_lua(L, metatable, methods);
    if (GMBL_LUAJIT && class->add_compiled_reads) class->add_compiled_reads(L, metatable, methods);
    lua_settop(L, metatable);
}

static void push_metatable(lua_State *L, const gmbl_class *class)
{
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, class) != LUA_TNIL) return;
    lua_pop(L, 1);
    gmbl_reserve_stack(L, LUA_MINSTACK);
    lua_createtable(L, 0, 8);
    if (class->fields) add_accessors(L, class); /* first, so that __index has no collision */
    luaL_setfuncs(L, class->metamethods, 0);
    lua_pushstring(L, class->name);
    lua_setfield(L, -2, "__name");
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, class);
}

void gmbl_set_class(lua_State *L, const gmbl_class *class)
{
    push_metatable(L, class);
    lua_setmetatable(L, -2);
}

void gmbl_build_link_metatable(lua_State *L, gmbl_link *link, const gmbl_class *class,
                               gmbl_anchor anchor)
{
    gmbl_reserve_stack(L, LUA_MINSTACK);
    push_metatable(L, class);
    int original = lua_gettop(L);
    lua_createtable(L, 1, 8);
    int copy = lua_gettop(L);
    lua_getfield(L, original, "__index");
    lua_setfield(L, copy, "__index"); /* first here too */
    for (lua_pushnil(L); lua_next(L, original);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, copy);
    }
    gmbl_push_anchored(L, link, GMBL_ANCHOR_WORLD);
    lua_rawseti(L, copy, 1);
    gmbl_pop_to_anchor(L, link, anchor);
    lua_pop(L, 1);
    link->built_metatables |= UINT32_C(1) << anchor;
}

/* ---- Views ----------------------------------------------------------------------------------- */

void *gmbl_new_view(lua_State *L, const gmbl_class *class, size_t size)
{
    gmbl_object *owner = lua_touserdata(L, 1);
    gmbl_view *view = lua_newuserdatauv(L, size, 1);
    *view = (gmbl_view){{class, owner->link, owner->order}, owner};
    gmbl_set_class(L, class);
    lua_pushvalue(L, 1);
    gmbl_set_user_value(L, -2);
    return view;
}

/* An owner has a view of several classes, so each takes the address of another of its bytes. */
static const void *key_of_view(const gmbl_object *owner, const gmbl_class *class)
{
    size_t position = 0;
    while (gmbl_classes[position] != class)
        position++;
    return (const char *)owner + position;
}

void gmbl_push_view(lua_State *L, const gmbl_class *class)
{
    const gmbl_object *owner = lua_touserdata(L, 1);
    const void *key = key_of_view(owner, class);
    gmbl_push_anchored(L, owner->link, GMBL_ANCHOR_VIEWS);
    if (lua_rawgetp(L, -1, key) == LUA_TNIL) {
        lua_pop(L, 1);
        gmbl_new_view(L, class, sizeof(gmbl_view));
        lua_pushvalue(L, -1);
        lua_rawsetp(L, -3, key);
    }
    lua_remove(L, -2);
}

/* The table takes the owner's place as the view's user value, and holds the owner itself. */
void gmbl_push_view_cache(lua_State *L)
{
    gmbl_push_user_value(L, 1);
    if (lua_istable(L, -1)) return;
    lua_createtable(L, 1, 1);
    lua_insert(L, -2);
    lua_rawseti(L, -2, 1);
    lua_pushvalue(L, -1);
    gmbl_set_user_value(L, 1);
}

int gmbl_view_tostring(lua_State *L)
{
    lua_pushstring(L, gmbl_type_name(L, 1));
    return 1;
}

/* Views have their owners' order, which an actor and an item may share, and an actor's vitals do. A
 * number made from the vital's name, or else from the owner's class, tells them apart. */
static uint64_t distinguish_view(lua_State *L, int index, const gmbl_view *view)
{
    bool is_vital = view->object.class == &gmbl_vital_class;
    if (is_vital) lua_getfield(L, index, "name");
    uint64_t number = 0;
    for (const char *at = is_vital ? lua_tostring(L, -1) : view->owner->class->name; *at; at++)
        number = number * UINT64_C(0x100000001B3) + (unsigned char)*at;
    if (is_vital) lua_pop(L, 1);
    return number;
}

bool gmbl_identify_object(lua_State *L, int index, gmbl_identity *identity)
{
    const gmbl_object *object = gmbl_to_object(L, index);
    if (!object) return false;
    *identity = (gmbl_identity){object->class->name, object->order, 0};
    if (object->class->is_view)
        identity->view = distinguish_view(L, index, (const gmbl_view *)object);
    return true;
}
