#include "bridge/parts.h"

#include "bridge/arguments.h"
#include "bridge/convert.h"

/* The two readers below take the usual forms straight into the struct. They return 0 for all else,
 * which the core then reads or refuses. */

static size_t read_pairs(lua_State *L, gmbl_link *link, int table, int top, gmb_part *parts)
{
    enum { SLOTS_PER_PAIR = 3, PAIRS_THAT_FIT = 3 }; /* in the slots that every C function has */
    const size_t length = lua_rawlen(L, table);
    if (length == 0 || length > GMB_MAX_PARTS) return 0;
    const int count = (int)length;
    if (count > PAIRS_THAT_FIT) gmbl_reserve_stack(L, count * SLOTS_PER_PAIR + LUA_MINSTACK);

    /* What is read stays on the stack, which is quicker than popping it. */
    for (int i = 0, pair = top + 1; i < count; i++, pair += SLOTS_PER_PAIR) {
        if (lua_rawgeti(L, table, i + 1) != LUA_TTABLE || lua_rawgeti(L, pair, 1) != LUA_TNUMBER)
            return 0;
        lua_rawgeti(L, pair, 2);
        parts[i] = (gmb_part){(double)lua_tonumber(L, pair + 1), gmbl_try_name(L, link, pair + 2)};
        if (!parts[i].type || !gmbl_list_ends_at(L, link, pair, 2)) return 0;
    }
    return gmbl_list_ends_at(L, link, table, count) ? length : 0;
}

static size_t read_amounts(lua_State *L, gmbl_link *link, int table, gmb_part *parts)
{
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, table); count++) {
        if (count == GMB_MAX_PARTS || lua_type(L, -1) != LUA_TNUMBER) return 0;
        gmb_part part = {(double)lua_tonumber(L, -1), gmbl_try_name(L, link, lua_gettop(L) - 1)};
        if (!part.type || !(part.amount >= 0)) return 0;
        size_t index = count;
        for (; index > 0 && parts[index - 1].amount <= part.amount; index--) {
            if (parts[index - 1].amount == part.amount) return 0; /* the core orders by name */
            parts[index] = parts[index - 1];
        }
        parts[index] = part;
        lua_pop(L, 1);
    }
    return count;
}

size_t gmbl_read_parts(lua_State *L, gmbl_link *link, int index, gmb_part parts[GMB_MAX_PARTS])
{
    int top = lua_gettop(L);
    bool is_table = lua_istable(L, index);
    size_t count = is_table ? read_pairs(L, link, index, top, parts) : 0;
    if (is_table && count == 0) {
        lua_settop(L, top);
        count = read_amounts(L, link, index, parts);
    }
    if (count == 0) {
        gmbl_reader reader;
        gmb_value value = gmbl_read_argument(&reader, L, link, index);
        gmbl_call call = gmbl_enter(L, link);
        gmbl_leave(L, call, gmb_read_parts(call.world, value, parts, &count));
    }
    lua_settop(L, top);
    gmbl_charge_link_later(link, (double)count * GMBL_FIELD_COST);
    return count;
}
