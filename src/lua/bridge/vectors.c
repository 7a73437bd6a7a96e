#include "bridge/vectors.h"

#include <math.h>

#include "bridge/options.h"
#include "bridge/reader.h"

enum { X, Y, Z, AXIS_COUNT };

static bool read_list(lua_State *L, gmbl_link *link, int table, double axes[AXIS_COUNT])
{
    int count = 0;
    for (; count < AXIS_COUNT && lua_rawgeti(L, table, count + 1) == LUA_TNUMBER; count++)
        axes[count] = (double)lua_tonumber(L, -1);
    return count > Y && gmbl_list_ends_at(L, link, table, count);
}

static bool read_map(lua_State *L, gmbl_link *link, int table, double axes[AXIS_COUNT])
{
    static const gmbl_option_set keys = {"a vector", GMBL_VECTOR_KEYS, {"x", "y", "z"}};
    bool is_given[AXIS_COUNT] = {false};
    for (lua_pushnil(L); lua_next(L, table);) {
        if (lua_type(L, -1) != LUA_TNUMBER) return false;
        double number = (double)lua_tonumber(L, -1);
        lua_pop(L, 1);
        int axis = gmbl_find_option(L, link, &keys);
        if (axis < 0) return false;
        axes[axis] = number;
        is_given[axis] = true;
    }
    return is_given[X] && is_given[Y];
}

void gmbl_check_vector(lua_State *L, gmbl_link *link, int index, const char *what,
                       gmb_vector *vector)
{
    int top = lua_gettop(L);
    double axes[AXIS_COUNT] = {0};
    if (lua_istable(L, index) &&
        (read_list(L, link, index, axes) || read_map(L, link, index, axes)) &&
        isfinite(axes[X] + axes[Y] + axes[Z])) {
        *vector = (gmb_vector){axes[X], axes[Y], axes[Z]};
    } else { /* the core judges all that is not two or three finite numbers */
        gmbl_reader reader;
        gmb_value value = gmbl_read_argument(&reader, L, link, index);
        gmbl_call call = gmbl_enter(L, link);
        gmbl_leave(L, call, gmb_read_vector(call.world, value, what, vector));
    }
    lua_settop(L, top);
}
