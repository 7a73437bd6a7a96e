/* Making views. A view keeps its owner alive, and is the same Lua value for as long as a script
 * holds it. */
#ifndef GMBL_VIEWS_H
#define GMBL_VIEWS_H

#include "bridge/object.h"

/* Pushes the view of that class whose owner is at index 1. */
void gmbl_push_view(lua_State *L, const gmbl_class *class);

/* Pushes a new view whose owner is at index 1. `size` leaves room for more than the gmbl_view. */
void *gmbl_new_view(lua_State *L, const gmbl_class *class, size_t size);

/* Pushes a table that lives as long as the view at index 1, and may be given keys that are strings.
 */
void gmbl_push_view_cache(lua_State *L);

/* A __tostring that gives the name of the class. */
int gmbl_view_tostring(lua_State *L);

#endif
