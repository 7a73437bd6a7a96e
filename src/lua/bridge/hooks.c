#include "bridge/hooks.h"

#include <limits.h>
#include <stdlib.h>

#include "bridge/hits.h"
#include "bridge/push.h"

/* It is C memory, since the world may hold it after the Lua state has closed. */
typedef struct gmbl_hook {
    gmbl_link *link; /* NULL once orphaned */
    struct gmbl_hook *next, **place;
    int reference;
    int parameter_count;
} gmbl_hook;

typedef struct hook_call {
    const gmbl_hook *hook;
    const gmb_event *event;
} hook_call;

/* What the function has no parameter for is not made. */
static int push_arguments(lua_State *L, gmbl_link *link, const gmb_event *event, int wanted)
{
    int count = 0;
    if (wanted > 0 && event->kind != GMB_ON_WARNING && event->kind != GMB_ON_ERROR) {
        if (event->item.serial != 0)
            gmbl_push_item(L, link, event->item, NULL);
        else
            gmbl_push_actor(L, link, event->actor);
        count++;
    }
    if (wanted > count && event->hit) {
        gmbl_push_hit(L, link, event->hit);
        count++;
    }
    for (size_t i = 0; wanted > count && i < event->argument_count; i++, count++)
        gmbl_push_value(L, link, event->arguments[i]);
    return count;
}

static int call_function(lua_State *L)
{
    const hook_call *call = lua_touserdata(L, 1);
    gmbl_link *link = call->hook->link;
    lua_rawgeti(link->anchors, GMBL_ANCHOR_HOOKS, call->hook->reference);
    lua_xmove(link->anchors, L, 1);
    lua_call(L, push_arguments(L, link, call->event, call->hook->parameter_count), 1);
    return 1;
}

/* The result stays anchored until the next one, for the sake of a string. */
static gmb_value pop_rare_result(lua_State *L, const gmbl_link *link)
{
    gmb_value result = {.type = GMB_STRING};
    if (lua_isboolean(L, -1))
        result = gmb_boolean(lua_toboolean(L, -1));
    else if (lua_type(L, -1) == LUA_TSTRING)
        result.string = lua_tolstring(L, -1, &result.count);
    else
        result = gmbl_foreign(gmbl_type_name(L, -1));
    gmbl_pop_to_anchor(L, link, GMBL_ANCHOR_RESULT);
    return result;
}

static gmb_value pop_result(lua_State *L, const gmbl_link *link)
{
    int type = lua_type(L, -1);
    if (type != LUA_TNUMBER && type != LUA_TNIL) return pop_rare_result(L, link);
    double number = type == LUA_TNUMBER ? (double)lua_tonumber(L, -1) : 0;
    lua_pop(L, 1);
    return (gmb_value){.type = type == LUA_TNUMBER ? GMB_NUMBER : GMB_NIL, .number = number};
}

static gmb_value pop_failure(lua_State *L, const gmbl_link *link, int status)
{
    gmbl_budget *budget = link->budget;
    bool is_over_limit = budget && gmbl_budget_review(budget, L, status);
    const char *message = is_over_limit ? NULL : gmbl_error_text(L);
    gmbl_pop_to_anchor(L, link, GMBL_ANCHOR_RESULT);
    /* The error's __tostring may have run into a limit too. */
    return gmb_failure(budget && budget->is_exceeded ? budget->complaint : message);
}

static gmb_value call_protected(const gmbl_link *link, hook_call *call)
{
    lua_State *L = link->caller;
    if (!lua_checkstack(L, 2)) return gmb_failure("not enough memory for Lua's stack");

    lua_pushcfunction(L, call_function);
    lua_pushlightuserdata(L, call);
    int status = lua_pcall(L, 1, 1, 0);
    return status == LUA_OK ? pop_result(L, link) : pop_failure(L, link, status);
}

static gmb_value call_within_budget(const gmbl_link *link, hook_call *call)
{
    gmbl_turn turn;
    gmbl_admission admission = gmbl_begin_turn(link->budget, link->caller, call->hook, &turn);
    if (admission == GMBL_SKIPPED) return gmb_nil();
    if (admission == GMBL_REFUSED) return gmb_failure(link->budget->complaint);
    gmb_value result = call_protected(link, call);
    gmbl_end_turn(link->budget, &turn);
    return result;
}

static gmb_value run_hook(gmb_world *world, const gmb_event *event, void *context)
{
    (void)world;
    hook_call call = {context, event};
    const gmbl_link *link = call.hook->link;
    if (!link) return gmb_nil();
    return link->budget ? call_within_budget(link, &call) : call_protected(link, &call);
}

static void release_hook(void *context)
{
    gmbl_hook *hook = context;
    if (hook && hook->link) {
        luaL_unref(hook->link->anchors, GMBL_ANCHOR_HOOKS, hook->reference);
        *hook->place = hook->next;
        if (hook->next) hook->next->place = hook->place;
    }
    free(hook);
}

void gmbl_draft_hook(lua_State *L, const gmbl_link *link, int index, gmbl_hook_draft *draft)
{
    lua_Debug function;
    index = lua_absindex(L, index);
    lua_pushvalue(L, index);
    lua_getinfo(L, ">Su", &function);
    draft->parameter_count = function.isvararg ? INT_MAX : function.nparams;
    gmbl_format_where(&function, function.linedefined, draft->where);

    gmbl_push_anchored(L, link, GMBL_ANCHOR_HOOKS);
    lua_pushvalue(L, index);
    draft->reference = luaL_ref(L, -2);
    lua_pop(L, 1);
}

gmb_hook gmbl_make_hook(gmbl_link *link, const gmbl_hook_draft *draft)
{
    gmbl_hook *hook = malloc(sizeof *hook);
    if (hook) {
        *hook =
            (gmbl_hook){link, link->hooks, &link->hooks, draft->reference, draft->parameter_count};
        if (hook->next) hook->next->place = &hook->next;
        link->hooks = hook;
    } else {
        luaL_unref(link->anchors, GMBL_ANCHOR_HOOKS, draft->reference);
    }
    return (gmb_hook){run_hook, hook, release_hook, draft->where};
}

void gmbl_orphan_hooks(gmbl_link *link)
{
    for (gmbl_hook *hook = link->hooks; hook; hook = hook->next)
        hook->link = NULL;
    link->hooks = NULL;
}
