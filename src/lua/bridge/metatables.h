/* The metatables of the classes, through which scripts find fields and methods. */
#ifndef GMBL_METATABLES_H
#define GMBL_METATABLES_H

#include "bridge/object.h"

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

#endif
