/* Reading CSV files from a script. */
#include "api/methods.h"
#include "api/world.h"
#include "boundary.h"
#include "bridge/arguments.h"
#include "bridge/push.h"

/* What looking for a file costs a mod. */
enum { SEARCH_COST = 10000 };

int gmbl_world_define_from(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    const gmbl_budget *budget = gmbl_link_budget(link);
    gmbm_sheet_request request = {.kind = gmbl_check_kind(L, 2),
                                  .caller = budget ? budget->mod : NULL,
                                  .redefines = link->may_redefine};
    request.path = gmbl_check_text(L, 3, "the path");
    gmbl_charge_link(L, link, SEARCH_COST + (double)lua_rawlen(L, 3));

    gmbm_sheet_result result;
    gmbl_call call = gmbl_enter(L, link);
    gmb_status status = gmbm_define_from(call.world, &request, &result);
    if (status != GMB_OK && request.caller && result.blames_row) {
        /* Tools take the first position in a mod's error, and that should be the row. */
        gmbl_leave_quietly(call);
        lua_pushstring(L, gmb_message(call.world));
        gmbl_rethrow(L);
    }
    gmbl_leave(L, call, status);
    gmbl_push_value(L, link, result.names);
    return 1;
}

/* Turns { number, cells... }, on top of the stack, into { line = number, cells... }. */
static void move_number_to_field(lua_State *L)
{
    int count = (int)lua_rawlen(L, -1);
    lua_rawgeti(L, -1, 1);
    lua_setfield(L, -2, "line");
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(L, -1, i + 1);
        lua_rawseti(L, -2, i);
    }
}

/* Takes a path and a cell that the header has. Returns the rows from the header on, each a list of
 * cells with its number as `line`, and then the separator. */
int gmbl_read_csv(lua_State *L)
{
    const char *path = gmbl_check_text(L, 1, "the path");
    const char *header_cell = gmbl_check_text(L, 2, "the header's cell");
    /* A world of its own holds the reader's memory, so that an error cannot leak it. */
    lua_pushcfunction(L, gmbl_create_world);
    lua_call(L, 0, 1);
    gmbl_link *link = gmbl_test(L, -1, &gmbl_world_class);

    gmbm_csv_result result;
    if (gmbm_read_csv(link->world, path, header_cell, &result) != GMB_OK) {
        lua_pushstring(L, gmb_message(link->world));
        gmbl_rethrow(L);
    }
    gmbl_push_value(L, link, result.rows);
    for (int i = 1; i <= (int)result.rows.count; i++) {
        lua_rawgeti(L, -1, i);
        move_number_to_field(L);
        lua_pop(L, 1);
    }
    lua_pushlstring(L, &result.separator, 1);
    return 2;
}

/* Takes a cell and its file's separator. Returns the number, or nil and what is wrong. */
int gmbl_csv_number(lua_State *L)
{
    const char *cell = gmbl_check_text(L, 1, "the cell");
    const char *separator = gmbl_check_text(L, 2, "the separator");
    double number = 0;
    const char *problem = gmbm_read_csv_number(cell, separator[0], &number);
    if (!problem) {
        gmbl_push_number(L, number);
        return 1;
    }
    const char *quoted = gmbl_push_quoted(L, cell, lua_rawlen(L, 1));
    lua_pushnil(L);
    lua_pushfstring(L, "%s %s", quoted, problem);
    return 2;
}
