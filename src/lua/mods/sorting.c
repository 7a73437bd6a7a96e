#include "mods/sorting.h"

#include <limits.h>
#include <math.h>

#include "bridge/budget.h"

void gmbl_charge_for_sorting(lua_State *L, lua_Integer count)
{
    gmbl_charge(L, (double)count * (GMBL_FIELD_COST + 4 * log2((double)count + 1)));
}

enum { LIST = 1, ORDER, FROM, TO };

static bool is_less(lua_State *L, lua_Integer left, lua_Integer right)
{
    bool has_order = !lua_isnil(L, ORDER);
    lua_pushvalue(L, ORDER);
    lua_rawgeti(L, FROM, left);
    lua_rawgeti(L, FROM, right);
    if (has_order) lua_call(L, 2, 1);
    bool answer = has_order ? lua_toboolean(L, -1) : lua_compare(L, -2, -1, LUA_OPLT);
    lua_settop(L, TO);
    return answer;
}

static void merge(lua_State *L, lua_Integer start, lua_Integer middle, lua_Integer end)
{
    lua_Integer left = start;
    lua_Integer right = middle;
    for (lua_Integer i = start; i < end; i++) {
        bool takes_right = right < end && (left == middle || is_less(L, right, left));
        lua_rawgeti(L, FROM, takes_right ? right++ : left++);
        lua_rawseti(L, TO, i);
    }
}

int gmbl_stable_sort(lua_State *L)
{
    luaL_checktype(L, LIST, LUA_TTABLE);
    if (!lua_isnoneornil(L, ORDER)) luaL_checktype(L, ORDER, LUA_TFUNCTION);
    lua_Integer count = luaL_len(L, LIST);
    if (count < 2) return 0;
    luaL_argcheck(L, count < INT_MAX, LIST, "array too big");
    gmbl_charge_for_sorting(L, count);

    lua_settop(L, ORDER);
    lua_createtable(L, (int)count, 0);
    lua_createtable(L, (int)count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_geti(L, LIST, i);
        lua_rawseti(L, FROM, i);
    }
    lua_Integer end = count + 1;
    for (lua_Integer width = 1; width < count; width *= 2) {
        for (lua_Integer start = 1; start < end; start += 2 * width)
            merge(L, start, start + width < end ? start + width : end,
                  start + 2 * width < end ? start + 2 * width : end);
        lua_insert(L, FROM);
    }
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, FROM, i);
        lua_seti(L, LIST, i);
    }
    return 0;
}
