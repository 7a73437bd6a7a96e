/* The kinds of userdata that scripts get. */
#ifndef GMBL_OBJECT_H
#define GMBL_OBJECT_H

#include "bridge/charges.h"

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
} gmbl_class;

extern const gmbl_class gmbl_world_class, gmbl_actor_class, gmbl_item_class, gmbl_vital_class,
    gmbl_vitals_class, gmbl_hit_class, gmbl_heal_class, gmbl_data_class, gmbl_own_stats_class;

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

/* Returns what a __pairs does: `next`, the object at index 1, and nil. */
int gmbl_push_iteration(lua_State *L, lua_CFunction next);

#endif
