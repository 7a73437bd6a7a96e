#include "bridge/callbacks.h"

#include "bridge/convert.h"
#include "bridge/escape.h"
#include "bridge/hit_objects.h"
#include "bridge/object.h"
#include "bridge/parts.h"

#include <stdlib.h>
#include <string.h>

/* ---- Calling --------------------------------------------------------------------------------- */

typedef struct hook_call {
    const gmbl_hook *hook;
    const gmb_event *event;
} hook_call;

/* What the function has no parameter for is not made. */
static int push_arguments(lua_State *L, const gmbl_hook *hook, const gmb_event *event)
{
    gmbl_link *link = hook->link;
    const int wanted = hook->parameter_count;
    int count = 0;
    if (wanted > 0 && gmb_describe_event((int)event->kind)->has_actor) {
        if (event->item.serial != 0)
            gmbl_push_item(L, link, event->item, NULL);
        else
            gmbl_push_actor(L, link, event->actor);
        count++;
    }
    if (wanted > count && event->hit) {
        gmbl_push_hit(L, link, event->hit, hook->may_keep_hit || count != 1);
        count++;
    }
    for (size_t i = 0; wanted > count && i < event->argument_count; i++, count++)
        gmbl_push_value(L, link, event->arguments[i]);
    if (wanted > count && event->heal) {
        gmbl_push_heal(L, link, event->heal);
        count++;
    }
    if (wanted > count && event->give) {
        gmbl_push_give(L, link, event->give);
        count++;
    }
    return count;
}

static int make_arguments_and_call(lua_State *L, void *context)
{
    const hook_call *call = context;
    gmbl_link *link = call->hook->link;
    lua_rawgeti(link->anchors, GMBL_ANCHOR_HOOKS, call->hook->reference);
    lua_xmove(link->anchors, L, 1);
    lua_call(L, push_arguments(L, call->hook, call->event), 1);
    return 1;
}

/* Pushes the function, the item or actor, and the hit, if those are all that the event has, and
 * none needs to be made. That takes no protected call of its own. */
static bool push_ready_call(lua_State *L, gmbl_link *link, const hook_call *call)
{
    const gmb_event *event = call->event;
    if (!event->hit || event->argument_count > 0 || call->hook->parameter_count < 2) return false;
    if (!gmbl_claim_latest_hit(link, event->hit, call->hook->may_keep_hit)) return false;

    lua_rawgeti(link->anchors, GMBL_ANCHOR_HOOKS, call->hook->reference);
    bool has_handle =
        event->item.serial != 0
            ? gmbl_peek_handle(link, GMBL_ANCHOR_ITEMS, event->item.slot, event->item.serial)
            : gmbl_peek_handle(link, GMBL_ANCHOR_ACTORS, event->actor.slot, event->actor.serial);
    if (!has_handle) {
        lua_pop(link->anchors, 2);
        return false;
    }
    lua_pushvalue(link->anchors, GMBL_ANCHOR_LATEST_HIT);
    lua_xmove(link->anchors, L, 3);
    return true;
}

static gmb_value pop_failure(lua_State *L, const gmbl_link *link, int status)
{
    gmbl_budget *budget = gmbl_link_budget(link);
    bool is_over_limit = budget && gmbl_budget_review(budget, L, status);
    const char *message = is_over_limit ? NULL : gmbl_error_text(L);
    gmbl_pop_to_anchor(L, link, GMBL_ANCHOR_RESULT);
    /* The error's __tostring may have run into a limit too. */
    return gmb_failure(budget && budget->is_exceeded ? budget->cut_off_message : message);
}

typedef struct table_result {
    gmbl_link *link;
    gmb_value value;
} table_result;

/* Returns the memory that holds the value. */
static int read_table_result(lua_State *L, void *context)
{
    table_result *result = context;
    gmbl_reader reader;
    gmbl_start_reader(&reader, L, result->link);
    reader.free_size = 0; /* so that nothing is put on the C stack */
    result->value = gmbl_read(&reader, 1);
    lua_settop(L, reader.anchor);
    return 1;
}

static gmb_value pop_table_result(lua_State *L, gmbl_link *link)
{
    table_result result = {.link = link};
    int status = gmbl_protect(L, read_table_result, &result, 1, 1);
    if (status != LUA_OK) return pop_failure(L, link, status);
    gmbl_pop_to_anchor(L, link, GMBL_ANCHOR_RESULT);
    return result.value;
}

/* What the result points to stays anchored until the link's next result. */
static gmb_value pop_rare_result(lua_State *L, gmbl_link *link, const gmb_event *event)
{
    if (gmb_describe_event((int)event->kind)->takes_parts && gmbl_can_hold_parts(L, -1))
        return pop_table_result(L, link);
    gmb_value result = gmbl_to_plain_value(L, -1);
    gmbl_pop_to_anchor(L, link, GMBL_ANCHOR_RESULT);
    return result;
}

static gmb_value pop_result(lua_State *L, gmbl_link *link, const gmb_event *event)
{
    int type = lua_type(L, -1);
    if (type != LUA_TNUMBER && type != LUA_TNIL) return pop_rare_result(L, link, event);
    double number = type == LUA_TNUMBER ? (double)lua_tonumber(L, -1) : 0;
    lua_pop(L, 1);
    return (gmb_value){.type = type == LUA_TNUMBER ? GMB_NUMBER : GMB_NIL, .number = number};
}

static inline gmb_value call_function(gmbl_link *link, hook_call *call)
{
    lua_State *L = link->caller;
    if (!lua_checkstack(L, 4)) return gmb_failure("not enough memory for Lua's stack");
    gmbl_push_anchored(L, link, GMBL_ANCHOR_EXPLAIN_ERROR);
    int status = push_ready_call(L, link, call)
                     ? lua_pcall(L, 2, 1, -4)
                     : gmbl_protect_with(L, lua_gettop(L), make_arguments_and_call, call, 1);
    const gmb_value result =
        status == LUA_OK ? pop_result(L, link, call->event) : pop_failure(L, link, status);
    lua_pop(L, 1);
    return result;
}

static inline gmb_value take_turn(gmbl_link *link, const gmbl_hook *hook, const gmb_event *event)
{
    hook_call call = {hook, event};
    gmbl_budget *budget = gmbl_link_budget(link);
    gmbl_turn turn;
    gmbl_turn_start start =
        budget ? gmbl_begin_turn(budget, link->caller, call.hook, &turn) : GMBL_BEGUN;
    if (start == GMBL_SKIPPED) return gmb_nil();
    if (start == GMBL_REFUSED) return gmb_failure(budget->cut_off_message);
    gmb_value result = call_function(link, &call);
    if (budget) gmbl_end_turn(budget, &turn);
    return result;
}

gmb_value gmbl_run_hook(gmb_world *world, const gmb_event *event, void *context)
{
    (void)world;
    gmbl_hook *hook = context;
    gmbl_link *link = hook->link;
    if (!link) return gmb_nil();

    gmbl_watch watch;
    gmbl_watched *watched = hook->queued_by ? hook->queued_by : &hook->watched;
    const bool is_watched = link->watch || (*link->lints && watched->calls_left > 0);
    if (is_watched) gmbl_begin_watch(link, &watch, watched);
    const gmb_value result = take_turn(link, hook, event);
    if (is_watched) gmbl_end_watch(link, &watch);
    return result;
}

/* ---- Hooks ----------------------------------------------------------------------------------- */

static void release_hook(void *context)
{
    gmbl_hook *hook = context;
    if (hook && hook->link) {
        luaL_unref(hook->link->anchors, GMBL_ANCHOR_HOOKS, hook->reference);
        *hook->linked_from = hook->next;
        if (hook->next) hook->next->linked_from = hook->linked_from;
    }
    free(hook);
}

/* Until gmbl_make_hooks, the hook's context lies in the reader's memory. */
gmb_value gmbl_read_function(gmbl_reader *reader, int index)
{
    lua_State *L = reader->L;
    lua_Debug function;
    char where[GMBL_WHERE_SIZE];
    lua_pushvalue(L, index);
    int parameter_count = gmbl_inspect_function(L, &function);
    gmbl_format_where(&function, function.linedefined, where);
    size_t where_size = strlen(where) + 1;
    gmbl_hook *pending = gmbl_reader_allocate(reader, sizeof *pending + where_size);
    memcpy(pending + 1, where, where_size);

    gmbl_push_anchored(L, reader->link, GMBL_ANCHOR_HOOKS);
    lua_pushvalue(L, index);
    bool may_keep_hit = parameter_count >= 2 && gmbl_second_parameter_may_escape(L, reader->link);
    *pending = (gmbl_hook){.reference = luaL_ref(L, -2),
                           .parameter_count = parameter_count,
                           .may_keep_hit = may_keep_hit};
    lua_pop(L, 1);
    return gmb_hook_value((gmb_hook){gmbl_run_hook, pending, release_hook, (char *)(pending + 1)});
}

gmb_value gmbl_read_hook(gmbl_reader *reader, int index)
{
    const gmb_value value = gmbl_read_function(reader, index);
    gmbl_hook *hook = value.hook.context;
    hook->watched = (gmbl_watched){hook->reference, GMBL_WATCHED_CALLS};
    return value;
}

gmb_value gmbl_read_queued(gmbl_reader *reader, int index)
{
    const gmb_value value = gmbl_read_function(reader, index);
    const gmbl_watch *running = reader->link->watch;
    ((gmbl_hook *)value.hook.context)->queued_by = running ? running->watched : NULL;
    return value;
}

/* If memory runs out, it drops the function and returns NULL. */
static gmbl_hook *make_hook(gmbl_link *link, const gmbl_hook *pending)
{
    gmbl_hook *hook = malloc(sizeof *hook);
    if (!hook) {
        luaL_unref(link->anchors, GMBL_ANCHOR_HOOKS, pending->reference);
        return NULL;
    }
    *hook = *pending;
    hook->link = link;
    hook->next = link->hooks;
    hook->linked_from = &link->hooks;
    if (hook->next) hook->next->linked_from = &hook->next;
    link->hooks = hook;
    return hook;
}

/* NULL past the last, and for a value that is no list or map. */
static gmb_value *entry_of(const gmb_value *value, size_t index)
{
    if (value->type == GMB_LIST && index < value->count) return (gmb_value *)&value->list[index];
    if (value->type == GMB_MAP && index < value->count)
        return (gmb_value *)&value->map[index].value;
    return NULL;
}

static bool make_all(gmbl_link *link, gmb_value *value)
{
    if (value->type == GMB_HOOK) {
        value->hook.context = make_hook(link, value->hook.context);
        return value->hook.context != NULL;
    }
    bool are_all_made = true;
    for (size_t i = 0; entry_of(value, i); i++)
        are_all_made &= make_all(link, entry_of(value, i));
    return are_all_made;
}

void gmbl_make_hooks(gmbl_reader *reader, gmb_value *value)
{
    gmb_hook_notes_reads(gmbl_world(reader->L, reader->link), gmbl_run_hook);
    if (make_all(reader->link, value)) return;
    gmbl_release_hooks(*value);
    gmbl_raise_no_memory(reader->L);
}

void gmbl_release_hooks(gmb_value value)
{
    if (value.type == GMB_HOOK) release_hook(value.hook.context);
    for (size_t i = 0; entry_of(&value, i); i++)
        gmbl_release_hooks(*entry_of(&value, i));
}

void gmbl_orphan_hooks(gmbl_link *link)
{
    for (gmbl_hook *hook = link->hooks; hook; hook = hook->next)
        hook->link = NULL;
    link->hooks = NULL;
}
