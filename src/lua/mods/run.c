#include "mods/run.h"

#include "api/world.h"
#include "mods/require.h"
#include "mods/sandbox.h"

enum { YOUNG_GROWTH_PERCENT = 50, OLD_GROWTH_PERCENT = 200 };

static int start(lua_State *L)
{
    gmbl_mod *mod = lua_touserdata(L, 1);
    mod->link = gmbl_push_borrowed_world(L, mod->world, &mod->budget);
    gmbl_open_sandbox(L);
    gmbl_open_require(L, mod);
    gmbl_push_main_file(L, mod);
    lua_call(L, 0, 0);

    /* From here on nearly all garbage is young: the hit and the handles of one hook call. */
    lua_gc(L, LUA_GCGEN, YOUNG_GROWTH_PERCENT, OLD_GROWTH_PERCENT);
    return 0;
}

/* `status` is what the mod's protected call returned. */
static gmb_status explain_failure(gmbl_mod *mod, int status, const char **message)
{
    gmbl_budget *budget = &mod->budget;
    if (!gmbl_budget_review(budget, mod->L, status))
        *message = mod->L ? gmbl_error_text(mod->L) : "not enough memory";
    /* The error's __tostring may have run into a limit too. */
    if (!budget->is_exceeded) return status == LUA_ERRMEM ? GMB_NO_MEMORY : GMB_INVALID;
    *message = budget->cut_off_message;
    return GMB_LIMIT;
}

gmb_status gmbl_run_mod(gmbl_mod *mod, const char **message)
{
    lua_State *L = mod->L = gmbl_new_budgeted_state(&mod->budget);
    if (!L) return explain_failure(mod, LUA_ERRMEM, message);

    gmbl_turn turn;
    gmbl_begin_turn(&mod->budget, L, NULL, &turn); /* A new state is always admitted. */
    lua_pushcfunction(L, start);
    lua_pushlightuserdata(L, mod);
    int status = lua_pcall(L, 1, 0, 0);
    gmb_status result = status == LUA_OK ? GMB_OK : explain_failure(mod, status, message);
    gmbl_end_turn(&mod->budget, &turn);
    return result;
}
