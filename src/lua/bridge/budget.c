#include "bridge/budget.h"

#include <stdio.h>

enum { INSTRUCTIONS_PER_CHECK = 100, MAX_CREDIT = 4096, LONG_STRING = 256 };
enum { MANY_VARARGS = 1024, VARARGS_PER_INSTRUCTION = 32 };

static double limit_of(const gmbl_budget *budget, gmb_world_field limit)
{
    return gmb_world_get(budget->world, limit).number;
}

static bool can_grow(gmbl_budget *budget, size_t growth)
{
    if (growth <= budget->credit) {
        budget->credit -= growth;
        return true;
    }
    double room = limit_of(budget, GMB_WORLD_MOD_MEMORY) - (double)budget->used - (double)growth;
    if (room >= 0) {
        budget->credit = room < MAX_CREDIT ? (size_t)room : MAX_CREDIT;
        return true;
    }
    /* Lua answers a refusal with a full collection, which a mod must not get for free. */
    budget->spent += (double)budget->used / GMBL_BYTES_PER_INSTRUCTION;
    budget->credit = 0;
    budget->refused = true;
    return false;
}

/* For a new block, Lua passes the type of the object in place of the old size. */
static void *allocate(void *context, void *block, size_t old_size_or_type, size_t new_size)
{
    gmbl_budget *budget = context;
    size_t old_size = block ? old_size_or_type : 0;
    if (new_size == 0) {
        if (block) gmbl_heap_free(&budget->heap, block, old_size);
        budget->used -= old_size;
        return NULL;
    }
    if (new_size > old_size && !can_grow(budget, new_size - old_size)) return NULL;
    if (!block && old_size_or_type == LUA_TSTRING && new_size > LONG_STRING)
        budget->spent += (double)new_size / GMBL_BYTES_PER_INSTRUCTION;

    block = block ? gmbl_heap_resize(&budget->heap, block, old_size, new_size)
                  : gmbl_heap_allocate(&budget->heap, new_size);
    if (block)
        budget->used += new_size - old_size;
    else
        budget->refused = false;
    return block;
}

/* One instruction can copy all of `...`, so a function that holds very many runs at a higher price.
 */
static void count_instructions(lua_State *L, lua_Debug *event)
{
    int price = 1;
    for (int varargs = MANY_VARARGS; lua_getlocal(L, event, -varargs); varargs *= 2) {
        lua_pop(L, 1);
        price = varargs / VARARGS_PER_INSTRUCTION;
    }
    gmbl_charge(L, INSTRUCTIONS_PER_CHECK * price);
}

static void start_cause(gmbl_budget *budget, lua_State *L)
{
    budget->cause = gmb_cause(budget->world);
    budget->spent = 0;
    budget->is_exceeded = false;
    lua_sethook(L, count_instructions, LUA_MASKCOUNT, INSTRUCTIONS_PER_CHECK);
}

lua_State *gmbl_new_budgeted_state(gmbl_budget *budget)
{
    lua_State *L = lua_newstate(allocate, budget);
    if (L) start_cause(budget, L);
    return L;
}

gmbl_budget *gmbl_budget_of(lua_State *L)
{
    void *budget;
    lua_getallocf(L, &budget);
    return budget;
}

bool gmbl_budget_resume(gmbl_budget *budget, lua_State *L)
{
    if (budget->cause != gmb_cause(budget->world)) start_cause(budget, L);
    return !budget->is_exceeded;
}

static void exceed(gmbl_budget *budget, lua_State *L, gmb_world_field limit)
{
    char where[GMBL_WHERE_SIZE] = "";
    bool is_placed = L && gmbl_find_where(L, where);
    snprintf(budget->complaint, sizeof budget->complaint, "%s%sthe mod went past %s (%.0f%s)",
             where, is_placed ? ": " : "", gmb_world_field_name(limit), limit_of(budget, limit),
             limit == GMB_WORLD_MOD_MEMORY ? " bytes" : "");
    budget->is_exceeded = true;
    /* From here on every instruction raises, so no handler gets to run. */
    if (L) lua_sethook(L, count_instructions, LUA_MASKCOUNT, 1);
}

bool gmbl_budget_review(gmbl_budget *budget, lua_State *L, int status)
{
    if (status == LUA_ERRMEM && budget->refused && !budget->is_exceeded)
        exceed(budget, L, GMB_WORLD_MOD_MEMORY);
    return budget->is_exceeded;
}

double gmbl_budget_left(const gmbl_budget *budget)
{
    return limit_of(budget, GMB_WORLD_MOD_INSTRUCTIONS) - budget->spent;
}

/* Lua's string buffers fail without collecting first, so garbage must not pile up to the limit. */
static void collect_if_crowded(gmbl_budget *budget, lua_State *L)
{
    double limit = limit_of(budget, GMB_WORLD_MOD_MEMORY);
    if (budget->live > budget->used) budget->live = budget->used;
    if ((double)budget->used < limit / 2 || (double)(budget->used - budget->live) < limit / 8)
        return;
    lua_gc(L, LUA_GCCOLLECT);
    budget->live = budget->used;
}

void gmbl_charge(lua_State *L, double instructions)
{
    gmbl_budget *budget = gmbl_budget_of(L);
    if (instructions > 0) budget->spent += instructions;
    if (!budget->is_exceeded && gmbl_budget_left(budget) < 0)
        exceed(budget, L, GMB_WORLD_MOD_INSTRUCTIONS);
    if (budget->is_exceeded) {
        lua_pushstring(L, budget->complaint);
        gmbl_rethrow(L);
    }
    collect_if_crowded(budget, L);
}
