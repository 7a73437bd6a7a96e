/* The core's values as Lua values. */
#ifndef GMBL_PUSH_H
#define GMBL_PUSH_H

#include "bridge/handles.h"

/* Whole numbers become integers. */
static inline void gmbl_push_number(lua_State *L, double number)
{
    int64_t whole;
    if (gmbl_to_whole(number, &whole))
        gmbl_push_integer(L, whole);
    else
        lua_pushnumber(L, (lua_Number)number);
}

/* Nil for NULL. */
void gmbl_push_vector(lua_State *L, const gmb_vector *vector);

/* Pushes what the core answered, or raises it if it is a failure. The value may lie in the core's
 * own storage: it is read whole before any finalizer can run. */
void gmbl_push_value(lua_State *L, gmbl_link *link, gmb_value value);

/* These set a field of the table on top of the stack. `text` may be NULL, and may be a string that
 * lasts only as long as the world. */
void gmbl_set_number(lua_State *L, const char *key, double number);
void gmbl_set_boolean(lua_State *L, const char *key, bool boolean);
void gmbl_set_text(lua_State *L, const gmbl_link *link, const char *key, const char *text);

/* Pops a value and adds it to the list below. */
void gmbl_append_unless_nil(lua_State *L);

#endif
