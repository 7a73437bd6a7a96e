/* The kinds of userdata that scripts get, and how their fields and methods are found. */
#ifndef GMBL_OBJECT_H
#define GMBL_OBJECT_H

#include "bridge/link.h"

typedef struct gmbl_class {
    const char *name;
    const char *noun; /* with its article */
    const luaL_Reg *methods;
    const luaL_Reg *metamethods; /* a class without fields brings its own __index and __newindex */

    /* Fields are numbered from 0, the writable ones first; NULL past the last. */
    const char *(*field_name)(int field);
    int writable_count;
    void (*get)(lua_State *L, gmbl_object *object, int field); /* the object is at index 1 */
    void (*set)(lua_State *L, gmbl_object *object, int field); /* the value is at index 3 */
    void (*refuse)(lua_State *L, int field); /* may raise a better error than "read only" */
    void (*explain_unknown)(lua_State *L);   /* likewise, about the key at index 2 */
} gmbl_class;

extern const gmbl_class gmbl_world_class, gmbl_actor_class, gmbl_item_class, gmbl_vital_class,
    gmbl_vitals_class, gmbl_hit_class, gmbl_data_class;

/* Ended by NULL. */
extern const gmbl_class *const gmbl_classes[];

enum { GMBL_MAX_MEMBERS = 48 };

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

_Noreturn void gmbl_raise_bad_self(lua_State *L, const gmbl_class *class);

/* The object that a method was called on. A mod is charged for the call. */
static inline void *gmbl_self(lua_State *L, const gmbl_class *class)
{
    gmbl_object *object = gmbl_test(L, 1, class);
    if (!object) gmbl_raise_bad_self(L, class);
    gmbl_charge_later(object->link->budget, GMBL_CALL_COST);
    return object;
}

/* Pushes a new metatable for the class. */
void gmbl_new_metatable(lua_State *L, const gmbl_class *class);

/* Pushes the state's one metatable for the class, or gives it to the value on top of the stack. */
void gmbl_push_metatable(lua_State *L, const gmbl_class *class);
void gmbl_set_class(lua_State *L, const gmbl_class *class);

/* Pushes a userdata that keeps the link alive. Only its gmbl_object is filled in, and it has no
 * metatable yet. */
void *gmbl_new_object(lua_State *L, gmbl_link *link, const gmbl_class *class, size_t size);

/* A view, such as `actor.data`, keeps the object at `owner` alive, and is the same value for as
 * long as a script holds it. Its second user value is the class's to use. */
typedef struct gmbl_view {
    gmbl_object object;
    gmbl_object *owner;
} gmbl_view;

gmbl_view *gmbl_new_view(lua_State *L, int owner, const gmbl_class *class, size_t size);
void gmbl_push_view(lua_State *L, int owner, const gmbl_class *class);

/* The __tostring of a view, and what its __pairs returns. */
int gmbl_view_tostring(lua_State *L);
int gmbl_push_iteration(lua_State *L, lua_CFunction next);

int gmbl_count_fields(const gmbl_class *class);

/* Writes the names of the class's fields and then its methods, and returns how many. */
size_t gmbl_list_members(const gmbl_class *class, const char *names[GMBL_MAX_MEMBERS]);

#endif
