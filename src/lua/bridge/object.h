/* The kinds of userdata that scripts get, and the metatables through which they find fields and
 * methods. */
#ifndef GMBL_OBJECT_H
#define GMBL_OBJECT_H

#include "bridge/link.h"

/* The object is at index 1. A getter pushes the value, and a setter finds it at index 3. */
typedef void gmbl_accessor(lua_State *L, gmbl_object *object, int id);

typedef struct gmbl_field {
    const char *name;
    gmbl_accessor *get;
    gmbl_accessor *set; /* NULL if it is read only */
    int id;             /* is passed to both */
} gmbl_field;

typedef struct gmbl_class {
    const char *name;
    const char *noun; /* with its article */
    bool is_view;     /* its objects are gmbl_view */
    const luaL_Reg *methods;
    const luaL_Reg *metamethods; /* a class without fields brings its own __index and __newindex */

    /* Describes one of the fields in the core's table, from 0 up. Its name is NULL past the last,
     * and its getter is NULL if scripts do not see it. */
    gmbl_field (*core_field)(int index);
    const gmbl_field *fields; /* those that only the bindings have, ended by a NULL name */

    /* These may raise a better error than the usual one. The unknown key is at index 2. */
    void (*explain_unknown)(lua_State *L);
    void (*explain_read_only)(lua_State *L, int id);
    /* On LuaJIT, this may replace the metatable's __index and entries of the table of methods. */
    void (*add_compiled_reads)(lua_State *L, int metatable, int methods);
} gmbl_class;

extern const gmbl_class gmbl_world_class, gmbl_actor_class, gmbl_item_class, gmbl_vital_class,
    gmbl_vitals_class, gmbl_hit_class, gmbl_heal_class, gmbl_give_class, gmbl_data_class,
    gmbl_own_stats_class;

/* Ended by NULL. */
extern const gmbl_class *const gmbl_classes[];

/* NULL unless the value is of that class. Only our userdata begin with a class's address. */
static inline void *gmbl_test(lua_State *L, int index, const gmbl_class *class)
{
    gmbl_object *object = lua_touserdata(L, index);
    bool is_ours = object && lua_rawlen(L, index) >= sizeof *object && object->class == class;
    return is_ours ? object : NULL;
}

/* NULL unless the value is one of ours. */
gmbl_object *gmbl_to_object(lua_State *L, int index);

/* "actor", "item" and so on for ours, and otherwise Lua's name for the type. */
const char *gmbl_type_name(lua_State *L, int index);

/* A value that the core can only name. */
gmb_value gmbl_foreign(const char *type);

/* Nil, a boolean, a number, a string that stays Lua's, or else a foreign value. */
gmb_value gmbl_to_plain_value(lua_State *L, int index);

_Noreturn void gmbl_raise_bad_self(lua_State *L, const gmbl_class *class);

/* The object that a method was called on. A mod is charged for the call. */
static inline void *gmbl_self(lua_State *L, const gmbl_class *class)
{
    gmbl_object *object = gmbl_test(L, 1, class);
    if (!object) gmbl_raise_bad_self(L, class);
    gmbl_charge_link_later(object->link, GMBL_CALL_COST);
    return object;
}

/* A view, such as `actor.data`, shows a piece of the object that owns it, and has that one's
 * `order`. */
typedef struct gmbl_view {
    gmbl_object object;
    gmbl_object *owner;
} gmbl_view;

gmbl_identify gmbl_identify_object;

enum { GMBL_MAX_MEMBERS = 80 };

/* A field, or else a method, of which only `field.name` is set. */
typedef struct gmbl_member {
    gmbl_field field;
    lua_CFunction method;
} gmbl_member;

/* Writes the class's fields and then its methods, and returns how many. */
size_t gmbl_list_members(const gmbl_class *class, gmbl_member members[GMBL_MAX_MEMBERS]);

/* Gives the state's one metatable for the class to the value on top of the stack. */
void gmbl_set_class(lua_State *L, const gmbl_class *class);

/* Puts a copy of the class's metatable at `anchor`. The copy holds the link's world, so an object
 * keeps its world alive at no cost of its own. */
void gmbl_build_link_metatable(lua_State *L, gmbl_link *link, const gmbl_class *class,
                               gmbl_anchor anchor);

/* Pushes a userdata with the link's metatable for its class, which `anchor` holds. Only its
 * gmbl_object is filled in. */
static inline void *gmbl_new_object(lua_State *L, gmbl_link *link, const gmbl_class *class,
                                    gmbl_anchor anchor, size_t size, int user_value_count)
{
    if (!(link->built_metatables >> anchor & 1)) gmbl_build_link_metatable(L, link, class, anchor);
    (void)user_value_count; /* on LuaJIT */
    gmbl_object *object = lua_newuserdatauv(L, size, user_value_count);
    *object = (gmbl_object){class, link, ++link->objects_made};
    gmbl_push_anchored(L, link, anchor);
    lua_setmetatable(L, -2);
    return object;
}

/* Making views. A view keeps its owner alive, and is the same Lua value for as long as a script
 * holds it. */

/* Pushes the view of that class whose owner is at index 1. */
void gmbl_push_view(lua_State *L, const gmbl_class *class);

/* Pushes a new view whose owner is at index 1. `size` leaves room for more than the gmbl_view. */
void *gmbl_new_view(lua_State *L, const gmbl_class *class, size_t size);

/* Pushes a table that lives as long as the view at index 1, and may be given keys that are strings.
 */
void gmbl_push_view_cache(lua_State *L);

/* A __tostring that gives the name of the class. */
int gmbl_view_tostring(lua_State *L);

typedef struct gmbl_heal {
    gmbl_object object;
    gmb_heal heal;
} gmbl_heal;

static inline void gmbl_push_heal(lua_State *L, gmbl_link *link, const gmb_heal *heal)
{
    gmbl_heal *made =
        gmbl_new_object(L, link, &gmbl_heal_class, GMBL_ANCHOR_HEAL_METATABLE, sizeof *made, 0);
    made->heal = *heal;
}

typedef struct gmbl_give {
    gmbl_object object;
    gmb_give give;
} gmbl_give;

static inline void gmbl_push_give(lua_State *L, gmbl_link *link, const gmb_give *give)
{
    gmbl_give *made =
        gmbl_new_object(L, link, &gmbl_give_class, GMBL_ANCHOR_GIVE_METATABLE, sizeof *made, 0);
    made->give = *give;
}

#endif
