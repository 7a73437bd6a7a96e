/* Charges a mod for the loops inside Lua's library functions, which count as one instruction. */
#include "sandbox/budget.h"
#include "sandbox/pattern_cost.h"
#include "sandbox/sandbox.h"

void gmbl_wrap(lua_State *L, const char *library, const char *name, lua_CFunction wrapper)
{
    lua_getglobal(L, library);
    lua_getfield(L, -1, name);
    lua_pushcclosure(L, wrapper, 1);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

/* The original runs in the wrapper's frame, so that its errors give its name and the script's line.
 */
int gmbl_call_original(lua_State *L)
{
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

static int call_for(lua_State *L, double instructions)
{
    gmbl_charge(L, instructions);
    return gmbl_call_original(L);
}

/* For work that the limits on memory and on the stack keep small. */
static int charge_afterwards(lua_State *L, int result_count, double instructions)
{
    gmbl_charge_later(gmbl_budget_of(L), instructions);
    return result_count;
}

static double text_length(lua_State *L, int index)
{
    return lua_type(L, index) == LUA_TSTRING ? (double)lua_rawlen(L, index) : 0;
}

static double optional_integer(lua_State *L, int index, double otherwise)
{
    return lua_isnoneornil(L, index) ? otherwise : (double)lua_tointeger(L, index);
}

static double list_length(lua_State *L)
{
    return lua_istable(L, 1) ? (double)luaL_len(L, 1) : 0;
}

static int by_values(lua_State *L)
{
    int argument_count = lua_gettop(L);
    int result_count = gmbl_call_original(L);
    return charge_afterwards(L, result_count, (double)argument_count + result_count);
}

static int by_text(lua_State *L)
{
    return call_for(L, text_length(L, 1) / 4);
}

static int metered_rep(lua_State *L)
{
    double count = optional_integer(L, 2, 0);
    bool is_empty = lua_type(L, 1) == LUA_TSTRING && text_length(L, 1) + text_length(L, 3) == 0;
    if (is_empty || count <= 0) return call_for(L, count);
    return charge_afterwards(L, gmbl_call_original(L), count / 2);
}

static int metered_concat(lua_State *L)
{
    return call_for(L, 2 * (optional_integer(L, 4, list_length(L)) - optional_integer(L, 3, 1)));
}

static int metered_insert(lua_State *L)
{
    return call_for(L, lua_gettop(L) == 3 ? list_length(L) - optional_integer(L, 2, 0) : 0);
}

static int metered_remove(lua_State *L)
{
    return call_for(L, lua_isnoneornil(L, 2) ? 0 : list_length(L) - optional_integer(L, 2, 0));
}

static int metered_move(lua_State *L)
{
    return call_for(L, optional_integer(L, 3, 0) - optional_integer(L, 2, 0));
}

/* `start` is the argument that says where to begin, or 0. */
static int metered_search(lua_State *L, gmbl_search wanted, int start)
{
    wanted.subject = luaL_checklstring(L, 1, &wanted.subject_length);
    wanted.pattern = luaL_checklstring(L, 2, &wanted.pattern_length);
    double position = start ? optional_integer(L, start, 1) : 1;
    if (position < 0) position += (double)wanted.subject_length + 1;
    if (position > (double)wanted.subject_length + 1) return gmbl_call_original(L);
    wanted.start = position > 1 ? (size_t)position - 1 : 0;
    return call_for(L, gmbl_search_cost(&wanted, gmbl_budget_left(gmbl_budget_of(L))));
}

static int metered_find(lua_State *L)
{
    return metered_search(
        L, (gmbl_search){.max_matches = 1, .can_anchor = true, .is_plain = lua_toboolean(L, 4)}, 3);
}

static int metered_match(lua_State *L)
{
    return metered_search(L, (gmbl_search){.max_matches = 1, .can_anchor = true}, 3);
}

static int metered_gmatch(lua_State *L)
{
    return metered_search(L, (gmbl_search){.max_matches = GMB_MAX_AMOUNT}, 3);
}

static int metered_gsub(lua_State *L)
{
    gmbl_search wanted = {.max_matches = optional_integer(L, 4, GMB_MAX_AMOUNT),
                          .cost_per_match = text_length(L, 3) / GMBL_BYTES_PER_INSTRUCTION,
                          .can_anchor = true};
    return metered_search(L, wanted, 0);
}

void gmbl_meter_libraries(lua_State *L)
{
    static const struct {
        const char *library, *name;
        lua_CFunction wrapper;
    } meters[] = {
        {"_G", "tonumber", by_text},         {"string", "byte", by_values},
        {"string", "find", metered_find},    {"string", "gmatch", metered_gmatch},
        {"string", "gsub", metered_gsub},    {"string", "match", metered_match},
        {"string", "pack", by_text},         {"string", "packsize", by_text},
        {"string", "rep", metered_rep},      {"string", "unpack", by_text},
        {"table", "concat", metered_concat}, {"table", "insert", metered_insert},
        {"table", "move", metered_move},     {"table", "pack", by_values},
        {"table", "remove", metered_remove}, {"table", "unpack", by_values},
        {"utf8", "codepoint", by_values},    {"utf8", "len", by_text},
        {"utf8", "offset", by_text},
    };
    for (size_t i = 0; i < sizeof meters / sizeof *meters; i++)
        gmbl_wrap(L, meters[i].library, meters[i].name, meters[i].wrapper);
}
